use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::failure::{ONLY_SEQUENCES, options_for};
use crate::model::Model;
use crate::report::{Grid, decimal, role_counts};

/// Describe a model: its training, what it needs, and how well it did
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  hubs inspect general\n  hubs inspect my.hubs")]
pub struct Args {
    /// A file from `hubs train`, or general, general-esm, quick or yeast-roles
    model: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let model = Model::open(&self.model)?;
        let mut facts =
            Grid::new("model", "", ["Model".to_owned(), self.model.display().to_string()]);
        facts.row("Trained on", [&model.description]);
        facts.row("Roles", [role_counts(model.classes.iter().copied())]);
        facts.row("Method", [model.fitted().method()]);
        if let Some(kernel) = model.fitted().kernel() {
            facts.row("Compares with", [format!("{} training proteins", kernel.support().len())]);
        }
        if let Some(name) = model.esm_model() {
            facts.row("ESM-2 model", [name]);
        }
        if model.keep_interaction_go {
            facts.row(
                "Caution",
                ["it reads GO annotations that come from interactions, so its scores flatter it"],
            );
        }
        facts.row("Trained by", [format!("hubs {}", model.trained_by)]);

        let scores = model.score_table();
        Ok(write!(std::io::stdout(), "{facts}\n{}\n{scores}", sets(&model))?)
    }
}

fn sets(model: &Model) -> Grid {
    let weights = model.fitted().kernel().map(|kernel| kernel.weights()).unwrap_or_default();
    let mut grid = Grid::new("sets", "", ["Set", "Columns", "Weight", "Needs"]);
    for (place, set) in model.sets.iter().enumerate() {
        let is_needed = model.needed_sets().any(|needed| needed.name == set.name);
        let needs = match is_needed {
            true if model.is_atlas(set) => ONLY_SEQUENCES.to_owned(),
            true => options_for(&set.name),
            false => "nothing".to_owned(),
        };
        grid.row(
            &set.name,
            [set.columns.len().to_string(), decimal(weights.get(place).copied()), needs],
        );
    }
    grid
}
