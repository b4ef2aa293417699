use std::path::PathBuf;

use hubs_features::Proteome;
use hubs_features::network::roles::LabelTable;
use hubs_features::proteome::Files;

use super::{Error, Labels, Result, Task};
use crate::table;

/// The files of one data set.
#[derive(Debug, Clone, Default)]
pub struct Inputs {
    /// The `dataset.toml` that named the others, if one did.
    pub manifest: Option<PathBuf>,
    /// The proteins and their annotations.
    pub proteome: Files,
    /// Known roles.
    pub labels: Option<PathBuf>,
    /// Families to keep together.
    pub groups: Option<PathBuf>,
}

impl Inputs {
    /// Reads the proteins, their roles and any given families, but computes nothing yet.
    pub fn open_labelled(&self, task: Option<Task>) -> Result<(Proteome, Labels)> {
        let path = self.labels.as_ref().ok_or(Error::NoLabels)?;
        let proteome = open_proteome(&self.proteome)?;
        let mut labels = Labels::read(path, &proteome, task)?;
        if let Some(path) = &self.groups {
            labels = labels.read_families(path, &proteome)?;
        }
        Ok((proteome, labels))
    }

    /// Reads the proteins and all of their roles, whatever the task.
    pub fn open_label_table(&self) -> Result<(Proteome, LabelTable)> {
        let path = self.labels.as_ref().ok_or(Error::NoLabels)?;
        let proteome = open_proteome(&self.proteome)?;
        let table = LabelTable::read(table::open(path)?, proteome.resolver())?;
        Ok((proteome, table))
    }

    /// Every path, so that no output takes the place of one.
    pub fn paths(&self) -> Vec<PathBuf> {
        let own = [&self.manifest, &self.labels, &self.groups].into_iter().flatten().cloned();
        own.chain(self.proteome.paths()).collect()
    }
}

/// A proteome whose tables may also be Parquet or Arrow.
pub fn open_proteome(files: &Files) -> Result<Proteome> {
    Ok(Proteome::open(files)?.with_table_reader(table::open))
}
