//! Remakes the computed files: the fixtures' tables and the built-in models.

mod atlas;
mod general;
mod models;
mod species_test;
mod tables;

use std::path::PathBuf;

use anyhow::{Context, Result};

use self::general::{GENERAL, GENERAL_ESM, QUICK};
use crate::interactomes;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Step {
    /// Roles and repeats, from the producers' files in --data
    Labels,
    /// Yeast's PSSM sets, by a search of --database
    Pssm,
    /// Yeast's embeddings; downloads ESM-2
    Esm,
    /// The atlas, from the networks in --data. The models read it once this task has been built again
    Atlas,
    /// The model `general`, and its table for each species, from the networks in --data
    General,
    /// The same for `general-esm`; downloads ESM-2
    GeneralEsm,
    /// The same for `quick`
    Quick,
    /// The model `yeast-roles`, from the fixtures; downloads ESM-2
    YeastRoles,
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
        let species = || {
            interactomes::read_all(
                self.data.as_ref().context("the atlas and its models need --data")?,
            )
        };
        if runs(Step::Atlas, self.data.is_some()) && atlas::pack(&species()?)? {
            println!(
                "The atlas has changed. Run this again, so that the models are trained on it."
            );
            return Ok(());
        }
        for (step, recipe) in
            [(Step::General, GENERAL), (Step::Quick, QUICK), (Step::GeneralEsm, GENERAL_ESM)]
        {
            if runs(step, self.data.is_some()) {
                let (model, test) = recipe.train(&species()?)?;
                let table = test.table(recipe.name);
                println!("{}\n{table}", table.caption);
                models::save(recipe.name, &model)?;
            }
        }
        if runs(Step::YeastRoles, true) {
            models::save("yeast-roles", &models::yeast_roles()?)?;
        }
        Ok(())
    }
}
