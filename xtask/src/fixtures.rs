//! Remakes the computed files: the fixtures' tables and the built-in models.

mod models;
mod tables;

use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Step {
    /// Roles and repeats, from the producers' files in --data
    Labels,
    /// Yeast's PSSM sets, by a search of --database
    Pssm,
    /// Yeast's embeddings; downloads ESM-2
    Esm,
    /// The built-in models, from the fixtures; downloads ESM-2
    Models,
}

/// Remake the fixtures' computed tables and the built-in models
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder with the producers' files that fixtures/README.md lists
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Swiss-Prot as FASTA, for the PSSMs
    #[arg(long, value_name = "FASTA")]
    database: Option<PathBuf>,
    /// The steps to run [default: all that the options allow]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Step>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let runs = |step: Step, is_possible: bool| {
            if self.only.is_empty() { is_possible } else { self.only.contains(&step) }
        };
        if runs(Step::Labels, self.data.is_some()) {
            tables::labels(self.data.as_ref().context("the labels need --data")?)?;
        }
        if runs(Step::Pssm, self.database.is_some()) {
            tables::pssm(self.database.as_ref().context("the PSSMs need --database")?)?;
        }
        if runs(Step::Esm, true) {
            tables::esm()?;
        }
        if runs(Step::Models, true) {
            models::train_all()?;
        }
        Ok(())
    }
}
