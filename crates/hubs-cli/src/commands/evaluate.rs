use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use hubs_eval::Split;
use rustc_hash::FxHashMap;

use super::learning::{LearningArgs, Lesson};
use crate::console::Console;
use crate::dataset::Dataset;
use crate::evaluation::{self, Baselines, Calls, Outcome};
use crate::output::{OutputFile, create_folder};
use crate::report::evaluation::Evaluation;
use crate::table::{Cells, Destination, TableWriter};

const EXAMPLES: &str = "\
Examples:
  hubs evaluate proteins.fasta --labels labels.tsv -o evaluation
  hubs evaluate proteins.fasta --labels labels.tsv --go sgd.gaf.gz --ontology go-basic.obo -o evaluation
  hubs evaluate dataset.toml --method fusion --groups mmseqs_cluster.tsv -o evaluation";

/// Measure how well roles can be predicted, by cross-validation with homologs kept together
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for report.html, metrics.json and predictions.tsv
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    learning: LearningArgs,
}

impl Args {
    pub fn run(self, console: Console) -> Result<()> {
        let inputs = self.learning.paths()?;
        let Lesson { data, method, options } = self.learning.load(console)?;
        let folds = evaluation::folds(&data, method.seed)?;
        create_folder(&self.output)?;
        let mut report = OutputFile::create(&self.output.join("report.html"), &inputs)?;
        let mut metrics = OutputFile::create(&self.output.join("metrics.json"), &inputs)?;
        let predictions = Destination::new(Some(&self.output.join("predictions.tsv")), &inputs)?;

        let splits = Split::from_folds(&folds);
        let progress = console.spinner("Cross-validating");
        let (outcome, baselines) = rayon::join(
            || Outcome::of(&method, &data, &splits),
            || Baselines::of(&method, &data, &splits),
        );
        let evaluation =
            Evaluation::new(&data, &method, outcome?, baselines?, options.keep_interaction_go)?;
        drop(progress);

        // All three are written before any takes its name, so a failure leaves an earlier set whole.
        let predictions = write_predictions(predictions, &data, evaluation.calls(), &folds)?;
        report.write_all(evaluation.page()?.html()?.as_bytes())?;
        metrics.write_all(format!("{:#}\n", evaluation.metrics()).as_bytes())?;
        predictions.finish()?;
        metrics.commit()?;
        report.commit()?;
        console.say(format_args!(
            "{}\nReport: {}",
            evaluation.verdict(),
            self.output.join("report.html").display()
        ));
        Ok(())
    }
}

fn write_predictions(
    destination: Destination,
    data: &Dataset,
    calls: &Calls,
    folds: &[usize],
) -> Result<TableWriter> {
    // Only `--groups` can put one sequence in two folds.
    let mut folds_of: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
    data.proteins.iter().zip(folds).for_each(|(protein, &fold)| {
        folds_of.entry(protein.sequence.letters()).or_default().push(fold)
    });
    let seen = data.proteins.iter().zip(folds).map(|(protein, fold)| {
        folds_of[protein.sequence.letters()].iter().any(|other| other != fold)
    });

    let mut cells = calls
        .cells(data.proteins.iter().map(|protein| protein.id.clone()).collect(), seen.collect());
    cells.push(Cells::text(data.labels.iter().map(|&class| data.classes[class].name())));
    cells.push(Cells::Counts(folds.iter().map(|&fold| fold as u32 + 1).collect()));
    destination.write(
        [Calls::header(&data.classes), vec!["truth".to_owned(), "fold".to_owned()]].concat(),
        cells,
    )
}
