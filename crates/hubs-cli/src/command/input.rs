//! The options that name the proteins, what is known of them, and their features.

use std::path::PathBuf;

use anyhow::Result;
use hubs_features::proteome::{Files, NamedTable, SetOptions};

use super::conditions::ConditionArgs;
use super::usage::{require, require_one_stdin};
use crate::pipeline::Inputs;

/// The options that name the proteins and what is known of them.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// A protein FASTA file, or a dataset.toml that names it and the files below
    input: PathBuf,
    /// A table of ids that name the same protein; may be repeated
    #[arg(long, value_name = "FILE")]
    ids: Vec<PathBuf>,
    /// A folder of PSI-BLAST matrices, one ID.pssm for each protein
    #[arg(long, value_name = "DIR")]
    pssm: Option<PathBuf>,
    /// The output of InterProScan, HMMER, pfam_scan or eggNOG-mapper, or a table of proteins and domains
    #[arg(long, value_name = "FILE")]
    domains: Option<PathBuf>,
    /// A GAF or GPAD file, or a table of proteins and GO terms
    #[arg(long, value_name = "FILE")]
    go: Option<PathBuf>,
    /// The Gene Ontology as OBO, which --go needs
    #[arg(long, value_name = "FILE")]
    ontology: Option<PathBuf>,
    /// A table of disordered regions, or InterProScan's output with MobiDB-lite
    #[arg(long, value_name = "FILE")]
    disorder: Option<PathBuf>,
    /// A gene-by-condition table, as features; may be repeated
    #[arg(long, value_name = "FILE")]
    expression: Vec<PathBuf>,
    #[command(flatten)]
    conditions: ConditionArgs,
    /// A table from `hubs features`, or numbers of your own as the set NAME; may be repeated
    #[arg(long = "table", value_name = "[NAME=]FILE")]
    tables: Vec<NamedTable>,
    /// The model behind the set `esm`: 8M, 35M, 150M or a folder [default: 8M]
    #[arg(long, value_name = "MODEL")]
    pub esm_model: Option<String>,
}

impl InputArgs {
    /// The files of the manifest, if there is one, and of the options, which take precedence.
    pub fn inputs(&self) -> Result<Inputs> {
        let is_manifest =
            self.input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let mut inputs = match self.input.join("dataset.toml") {
            inside if inside.is_file() => Inputs::from_manifest(&inside)?,
            _ if is_manifest => Inputs::from_manifest(&self.input)?,
            _ => Inputs {
                proteome: Files { proteins: self.input.clone(), ..Files::default() },
                ..Inputs::default()
            },
        };
        let files = &mut inputs.proteome;
        files.ids.extend_from_slice(&self.ids);
        files.tables.extend_from_slice(&self.tables);
        if !self.expression.is_empty() {
            files.expression.clone_from(&self.expression);
        }
        files.expression_options = self.conditions.options(&files.expression)?;
        files.pssm = self.pssm.clone().or(files.pssm.take());
        files.domains = self.domains.clone().or(files.domains.take());
        files.go = self.go.clone().or(files.go.take());
        files.ontology = self.ontology.clone().or(files.ontology.take());
        files.disorder = self.disorder.clone().or(files.disorder.take());
        require(
            files.go.is_none() || files.ontology.is_some(),
            "--go needs --ontology, to add ancestors and to drop the terms that come from interactions",
        )?;
        require_one_stdin(&inputs.paths())?;
        Ok(inputs)
    }
}

/// The options that choose features.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Features")]
pub struct SetArgs {
    /// The feature sets [default: all that the inputs allow; esm is computed only when named]
    #[arg(long, value_name = "A,B", value_delimiter = ',', long_help = sets_help())]
    sets: Option<Vec<String>>,
    /// Use GO annotations that come from interactions. They give roles away, so scores will flatter
    #[arg(long)]
    keep_interaction_go: bool,
}

fn sets_help() -> String {
    let names: Vec<_> = hubs_features::Set::ALL.iter().map(|set| set.name).collect();
    format!(
        "The feature sets: {}, or the NAME of a table. To evaluate or train, also atlas: the ranks of homologs in other species.\n\n[default: all that the inputs allow; esm is computed only when named]",
        names.join(", ")
    )
}

impl SetArgs {
    pub fn options(&self, input: &InputArgs) -> SetOptions {
        let distinct = |names: &Vec<String>| {
            let mut seen = rustc_hash::FxHashSet::default();
            names
                .iter()
                .map(|name| name.trim().to_owned())
                .filter(|name| seen.insert(name.clone()))
                .collect()
        };
        SetOptions {
            sets: self.sets.as_ref().map(distinct),
            keep_interaction_go: self.keep_interaction_go,
            keep_every_column: false,
            esm_model: input.esm_model.clone(),
        }
    }
}
