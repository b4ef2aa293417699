use std::path::PathBuf;

use anyhow::{Result, ensure};
use hubs_features::expression::{Expression, ExpressionTable};
use hubs_features::network::{Network, ScoreFilter};
use hubs_features::roles::{self, Label, Role};
use rayon::prelude::*;

use super::rule::RuleArgs;
use crate::cli::{number_in, require};
use crate::console::Console;
use crate::input::{Proteome, read_ids, require_one_stdin};
use crate::output::OutputFile;
use crate::report;
use crate::table::{Cells, Destination};

const EXAMPLES: &str = "\
Examples:
  hubs label 4932.protein.physical.links.full.v12.0.txt.gz --expression gasch.tsv --report roles.html
  hubs label intact.mitab --proteins uniprot.fasta --rule top -o labels.tsv
  hubs label links.txt --score experiments --min-score 400 --rule fold-change --fold 3";

/// Give each protein of a known network its role
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An edge list, or a SIF, PSI-MITAB, BioGRID TAB3 or STRING file
    network: PathBuf,
    /// A FASTA file: list its proteins, under its ids and in its order
    #[arg(long, value_name = "FASTA")]
    proteins: Option<PathBuf>,
    /// A table of ids that name the same protein; may be repeated
    #[arg(long, value_name = "FILE")]
    ids: Vec<PathBuf>,
    /// A gene-by-condition table, to tell party hubs from date hubs; may be repeated
    #[arg(long, value_name = "FILE")]
    expression: Vec<PathBuf>,
    /// The column of scores [default for STRING: experiments, or else combined_score]
    #[arg(long, value_name = "COLUMN")]
    score: Option<String>,
    /// The lowest score that counts [default for STRING: 700]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number_in(-1e15, 1e15))]
    min_score: Option<f64>,
    /// A .tsv, .csv, .parquet or .arrow file [default: TSV on stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also draw the degrees and avPCCs, with the cut-offs, in an HTML file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    rule: RuleArgs,
}

impl Args {
    pub fn run(self, console: Console) -> Result<()> {
        let (rule, is_chosen) = self.rule.rule()?;
        let inputs: Vec<_> = [&self.network]
            .into_iter()
            .chain(&self.proteins)
            .chain(&self.ids)
            .chain(&self.expression)
            .cloned()
            .collect();
        require_one_stdin(&inputs)?;
        require(
            self.report.is_none() || self.report != self.output,
            "--report and --output name the same file",
        )?;
        let destination = Destination::new(self.output.as_deref(), &inputs)?;
        let report_file =
            self.report.as_ref().map(|path| OutputFile::create(path, &inputs)).transpose()?;

        let Joined { network, expression, proteome, summaries } = self.read()?;
        console.summarise(&summaries);
        let thresholds = self.rule.thresholds();
        let labels = roles::assign(&network, expression.as_ref(), rule, thresholds);
        let hubs = labels.iter().filter(|label| label.role.is_hub()).count();
        ensure!(
            is_chosen || 2 * hubs <= labels.len(),
            "{}: {hubs} of its {} proteins have over 8 partners, too many to be hubs. For so dense a network, \
             use --rule top or --rule fold-change; --rule degree keeps the fixed cut-off",
            self.network.display(),
            labels.len(),
        );

        let rows = listed(&network, &labels, proteome.as_ref());
        let counts = Role::ALL
            .map(|role| (role, rows.iter().filter(|(_, label)| label.role == role).count()));
        let table = destination
            .write(["id", "degree", "avpcc", "role"].map(str::to_owned).to_vec(), cells(&rows))?;
        if let Some(file) = report_file {
            let cut_offs = rule.cut_offs(&network, thresholds);
            file.save(
                report::roles::page(&labels, cut_offs, thresholds.party_min, &summaries)?.html()?,
            )?;
        }
        table.finish()?;
        console.say(report::role_counts(counts));
        Ok(())
    }

    fn read(&self) -> Result<Joined> {
        let ids = read_ids(&self.ids)?;
        let read_network = || -> Result<_> {
            let proteome =
                self.proteins.as_ref().map(|path| Proteome::read(path, &ids)).transpose()?;
            let filter = ScoreFilter { column: self.score.clone(), minimum: self.min_score };
            Ok((
                Network::read(
                    &self.network,
                    &filter,
                    proteome.as_ref().map(|proteome| &proteome.resolver),
                )?,
                proteome,
            ))
        };
        let read_tables = || {
            self.expression.par_iter().map(|path| ExpressionTable::read(path)).collect::<Vec<_>>()
        };
        let (network, tables) = rayon::join(read_network, read_tables);
        let ((network, summary), proteome) = network?;
        let tables = tables.into_iter().collect::<Result<Vec<_>, _>>()?;

        let mut summaries =
            proteome.as_ref().map_or(Vec::new(), |proteome| proteome.summaries.clone());
        summaries.push(summary);
        let mut expression = None;
        if !tables.is_empty() {
            let (joined, more) = Expression::join(
                &tables,
                &network,
                proteome.as_ref().map(|proteome| &proteome.resolver),
                &ids,
            )?;
            expression = Some(joined);
            summaries.extend(more);
        }
        Ok(Joined { network, expression, proteome, summaries })
    }
}

struct Joined {
    network: Network,
    expression: Option<Expression>,
    proteome: Option<Proteome>,
    summaries: Vec<hubs_features::Summary>,
}

/// The network's nodes, or the FASTA file's proteins that are among them.
fn listed<'a>(
    network: &'a Network,
    labels: &[Label],
    proteome: Option<&'a Proteome>,
) -> Vec<(&'a str, Label)> {
    let nodes = network.nodes().iter().zip(labels.iter().copied());
    let Some(proteome) = proteome else {
        return nodes.map(|(node, label)| (node.id.as_str(), label)).collect();
    };
    let mut found: Vec<_> =
        nodes.filter_map(|(node, label)| Some((node.protein?, label))).collect();
    found.sort_unstable_by_key(|&(protein, _)| protein);
    found
        .into_iter()
        .map(|(protein, label)| (proteome.proteins[protein].id.as_str(), label))
        .collect()
}

fn cells(rows: &[(&str, Label)]) -> Vec<Cells> {
    let labels = rows.iter().map(|(_, label)| label);
    vec![
        Cells::text(rows.iter().map(|&(id, _)| id)),
        Cells::Counts(labels.clone().map(|label| label.degree as u32).collect()),
        Cells::column(labels.clone().map(|label| label.avpcc.unwrap_or(f64::NAN))),
        Cells::text(labels.map(|label| label.role.name())),
    ]
}
