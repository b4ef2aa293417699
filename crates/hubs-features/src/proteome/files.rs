use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::network::expression::ExpressionOptions;

/// The files that describe a set of proteins.
#[derive(Debug, Clone, Default)]
pub struct Files {
    /// The FASTA file.
    pub proteins: PathBuf,
    /// Tables of ids.
    pub ids: Vec<PathBuf>,
    /// A folder of PSI-BLAST matrices.
    pub pssm: Option<PathBuf>,
    /// Domains.
    pub domains: Option<PathBuf>,
    /// GO annotations.
    pub go: Option<PathBuf>,
    /// The ontology of those annotations.
    pub ontology: Option<PathBuf>,
    /// Disordered regions.
    pub disorder: Option<PathBuf>,
    /// Tables of features.
    pub tables: Vec<NamedTable>,
    /// Tables of genes by conditions.
    pub expression: Vec<PathBuf>,
    /// How to read those.
    pub expression_options: ExpressionOptions,
}

impl Files {
    /// Every path.
    pub fn paths(&self) -> Vec<PathBuf> {
        let optional = [&self.pssm, &self.domains, &self.go, &self.ontology, &self.disorder];
        let tables = self.tables.iter().map(|table| &table.path);
        optional
            .into_iter()
            .flatten()
            .chain([&self.proteins])
            .chain(&self.ids)
            .chain(tables)
            .chain(&self.expression)
            .cloned()
            .collect()
    }

    /// Whether any file has to be joined to the proteins to give features.
    pub fn has_annotations(&self) -> bool {
        [&self.pssm, &self.domains, &self.go, &self.disorder].iter().any(|path| path.is_some())
            || !self.tables.is_empty()
            || !self.expression.is_empty()
    }
}

/// A table, and the name of the set that its own columns make: `NAME=FILE`, or `FILE` for its stem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedTable {
    /// The set's name.
    pub name: String,
    /// The file.
    pub path: PathBuf,
}

impl FromStr for NamedTable {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        Ok(match text.split_once('=').filter(|(name, _)| is_name(name)) {
            Some((name, path)) => Self { name: name.to_owned(), path: path.into() },
            None => {
                let stem = Path::new(text).file_prefix().unwrap_or_default().to_string_lossy();
                Self { name: stem.replace([',', '='], "-"), path: text.into() }
            }
        })
    }
}
