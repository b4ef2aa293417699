use std::path::PathBuf;

use anyhow::Result;
use hubs_features::network::roles::Role;
use hubs_features::{Features, Protein};

use super::console::Console;
use super::input::InputArgs;
use super::{failure, predictions};
use crate::model::{Model, Predictor};
use crate::pipeline::Stream;
use crate::table::{Cells, Destination};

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
    pub fn run(self, console: &Console) -> Result<()> {
        let inputs = self.input.inputs()?;
        let destination = Destination::new(
            self.output.as_deref(),
            &[inputs.paths(), vec![self.model.clone()]].concat(),
        )?;
        let model = Model::open(&self.model)?;
        let options = model.set_options(self.input.esm_model.clone());
        let stream = Stream::open(&inputs.proteome, &options, console.progress())
            .map_err(failure::of_a_models_inputs)?;
        let predictor = Predictor::new(&model, &stream.sets, stream.joined_proteins())?;
        predictor.notes().iter().for_each(|note| console.say(note));

        let format = destination.format;
        let mut writer = destination.start(self.header(&model))?;
        let (proteins, _) = stream.run(
            |proteins, features| Ok(format.prepare(self.cells(&predictor, proteins, features)?)),
            |rows| writer.write(rows),
            console.progress(),
        )?;
        writer.finish()?;
        console.say(format_args!("{proteins} proteins, predicted by {}", self.model.display()));
        Ok(())
    }

    fn header(&self, model: &Model) -> Vec<String> {
        let mut header = predictions::header(&model.roles());
        if self.explain {
            header.extend(model.sets.iter().map(|set| format!("share_{}", set.name)));
            header.push("similar".to_owned());
        }
        header.push("known".to_owned());
        header
    }

    fn cells(
        &self,
        predictor: &Predictor,
        proteins: Vec<Protein>,
        features: Vec<Features>,
    ) -> Result<Vec<Cells>> {
        let (prediction, reasons) = if self.explain {
            let (prediction, reasons) = predictor.explain(&proteins, features)?;
            let similar = Cells::text(reasons.similar.iter().map(|similar| listed(similar)));
            (prediction, vec![Cells::Numbers(reasons.shares), similar])
        } else {
            (predictor.predict(&proteins, features)?, Vec::new())
        };
        let ids = Cells::text(proteins.into_iter().map(|protein| protein.id));
        let mut cells = predictions::cells(ids, &prediction.calls, prediction.seen);
        cells.extend(reasons);
        cells.push(Cells::column(prediction.known));
        Ok(cells)
    }
}

fn listed(proteins: &[(&str, Role)]) -> String {
    proteins.iter().map(|(id, role)| format!("{id} ({role})")).collect::<Vec<_>>().join("; ")
}
