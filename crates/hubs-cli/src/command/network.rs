//! The options that name a network and its expression data, and say how to read them.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hubs_features::network::{Evidence, NetworkOptions, ScoreFilter};

use super::conditions::ConditionArgs;
use super::usage::{UsageError, number_in};
use crate::pipeline::NetworkFiles;

#[derive(Debug, clap::Args)]
pub struct NetworkArgs {
    /// An edge list, SIF, PSI-MITAB, GraphML, or a database's own file, such as STRING's or BioGRID's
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
    /// The column of scores [default: the database's own; for STRING's downloads, experiments]
    #[arg(long, value_name = "COLUMN")]
    score: Option<String>,
    /// The lowest score that counts [default for STRING's downloads: 700]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number_in(-1e15, 1e15))]
    min_score: Option<f64>,
    /// The two columns that hold the proteins, by header or by number from 1
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// Also count these kinds of row, which show no contact
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = evidence())]
    include: Vec<Evidence>,
    #[command(flatten)]
    conditions: ConditionArgs,
}

fn evidence() -> impl TypedValueParser<Value = Evidence> {
    let named = |name: String| {
        Evidence::ALL.into_iter().find(|kind| kind.name() == name).ok_or("unknown kind")
    };
    PossibleValuesParser::new(Evidence::ALL.map(Evidence::name)).try_map(named)
}

impl NetworkArgs {
    pub fn files(self) -> Result<NetworkFiles> {
        let expression_options = self.conditions.options(&self.expression)?;
        let columns = self.columns.map(<[String; 2]>::try_from).transpose();
        Ok(NetworkFiles {
            network: self.network,
            network_options: NetworkOptions {
                filter: ScoreFilter { column: self.score, minimum: self.min_score },
                columns: columns.map_err(|_| {
                    UsageError("--columns takes two columns, like --columns 1,3".to_owned())
                })?,
                include: self.include,
            },
            proteins: self.proteins,
            ids: self.ids,
            expression: self.expression,
            expression_options,
        })
    }
}
