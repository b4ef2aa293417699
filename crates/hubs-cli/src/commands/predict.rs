use std::path::PathBuf;

use anyhow::Result;

use crate::console::Console;
use crate::input::{InputArgs, Stream};
use crate::model::{Model, Predictor};
use crate::table::Destination;

const EXAMPLES: &str = "\
Examples:
  hubs predict proteins.fasta
  hubs predict proteins.fasta --model yeast-roles --explain -o roles.csv
  hubs predict proteins.fasta --model my.hubs --go sgd.gaf.gz --ontology go-basic.obo

`hubs inspect MODEL` tells what a model needs and how far to trust it.";

/// Predict each protein's role
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file from `hubs train`, or general, general-esm or yeast-roles
    #[arg(long, value_name = "FILE|NAME", default_value = "general")]
    model: PathBuf,
    /// Add each feature set's share in the call, and the most similar training proteins
    #[arg(long)]
    explain: bool,
    /// A .tsv, .csv, .parquet or .arrow file [default: TSV on stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self, console: Console) -> Result<()> {
        let files = self.input.files()?;
        let destination = Destination::new(
            self.output.as_deref(),
            &[files.paths(), vec![self.model.clone()]].concat(),
        )?;
        let model = Model::open(&self.model)?;
        let stream = Stream::open(&files, &model.feature_options(self.input.esm_model), console)?;
        let predictor = Predictor::new(&model, &stream.sets, self.explain)?;

        let format = destination.format;
        let mut writer = destination.start(predictor.header())?;
        let proteins = stream.run(
            |proteins, features| Ok(format.prepare(predictor.predict(proteins, features)?)),
            |rows| writer.write(rows),
        )?;
        writer.finish()?;
        console.say(format_args!("{proteins} proteins, predicted by {}", self.model.display()));
        Ok(())
    }
}
