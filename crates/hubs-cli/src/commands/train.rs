use std::path::PathBuf;

use anyhow::Result;
use hubs_eval::Split;

use super::learning::{LearningArgs, Lesson};
use crate::console::Console;
use crate::evaluation::{self, Outcome};
use crate::method::FOLDS;
use crate::model::{HeldOutScore, Model};
use crate::output::OutputFile;
use crate::report::{decimal, role_counts};

const EXAMPLES: &str = "\
Examples:
  hubs train proteins.fasta --labels labels.tsv -o my.hubs
  hubs train proteins.fasta --labels labels.tsv --task hub --sets esm -o my.hubs";

/// Train a model on proteins with known roles
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The model file
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    learning: LearningArgs,
}

impl Args {
    pub fn run(self, console: Console) -> Result<()> {
        let file = OutputFile::create(&self.output, &self.learning.paths()?)?;
        let Lesson { data, method, options } = self.learning.load(console)?;
        let splits = Split::from_folds(&evaluation::folds(&data, method.seed)?);
        let rows: Vec<_> = (0..data.labels.len()).collect();

        let progress = console.spinner("Training and cross-validating");
        let (model, outcome) = rayon::join(
            || Model::train(method.clone(), &data, &rows, &options),
            || Outcome::of(&method, &data, &splits),
        );
        let (mut model, scores) = (model?, outcome?.scores(&data)?);
        drop(progress);

        let proteins = self.learning.files()?.proteins;
        let source = proteins.file_name().unwrap_or_default().display();
        model.description =
            format!("{} proteins of {source}, in {} families", rows.len(), data.family_sizes().0);
        model.scores.push(HeldOutScore::new(
            format!("{FOLDS}-fold cross-validation, families kept together"),
            &scores,
        ));
        file.save(model.to_bytes()?)?;
        console.say(format_args!(
            "Trained on {}. Cross-validated balanced accuracy {}, hub AUC {}",
            role_counts(data.counts()),
            decimal(scores.balanced_accuracy),
            decimal(scores.hub_auc),
        ));
        Ok(())
    }
}
