//! From a FASTA file and its companions to feature sets.

mod annotations;
mod files;
mod manifest;
mod options;
mod stream;

pub(crate) use files::option_for;
pub use files::{Files, NamedTable};
pub use options::{FeatureOptions, InputArgs};
pub(crate) use options::{SetArgs, require_one_stdin};
pub use stream::Stream;

use anyhow::{Result, bail};
use hubs_features::esm::{self, Esm};
use hubs_features::ids::{IdTable, Resolver};
use hubs_features::{Features, Protein, Set, Source, Summary, fasta, sequence};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::console::Console;

/// Proteins in memory, and the ways to find them by name.
#[derive(Debug)]
pub struct Proteome {
    /// In the file's order.
    pub proteins: Vec<Protein>,
    /// Knows the names in the headers and in the tables of ids.
    pub resolver: Resolver,
    /// What became of each file that has been read.
    pub summaries: Vec<Summary>,
}

impl Proteome {
    /// Reads the FASTA file, and learns further names from the tables of ids and from a GAF.
    pub fn of(files: &Files) -> Result<Self> {
        // A pipe can be read only once, and its annotations come first.
        let gaf = files
            .go
            .as_deref()
            .filter(|path| path.is_file())
            .map(IdTable::from_annotations)
            .transpose()?
            .flatten();
        let mut proteome = Self::read(
            &files.proteins,
            &read_ids(&files.ids)?.into_iter().chain(gaf).collect::<Vec<_>>(),
        )?;
        proteome.summaries.retain(|summary| Some(&summary.file) != files.go.as_ref());
        Ok(proteome)
    }

    /// Reads a FASTA file, and learns further names from tables of ids.
    pub fn read(path: &std::path::Path, ids: &[IdTable]) -> Result<Self> {
        let (proteins, summary) = fasta::read(path)?;
        let mut resolver = Resolver::new(&proteins);
        let mut summaries = vec![summary];
        summaries.extend(IdTable::teach_all(ids, &mut resolver)?);
        Ok(Self { proteins, resolver, summaries })
    }
}

/// Reads tables of ids.
pub fn read_ids(paths: &[std::path::PathBuf]) -> Result<Vec<IdTable>> {
    Ok(paths.iter().map(|path| IdTable::read(path)).collect::<Result<_, _>>()?)
}

enum Provider {
    Sequence(sequence::Encoder),
    Esm(Box<Esm>),
    /// A row for every protein of the proteome.
    Read(Features),
}

/// The chosen feature sets, ready to give their rows.
pub struct Sets {
    names: Vec<String>,
    providers: Vec<Provider>,
}

impl Sets {
    /// Reads what the sets need. Without a proteome, only the sets of the sequence can be had.
    ///
    /// When no sets are named, all that the files allow are taken, but `esm` is not computed.
    pub fn prepare(
        files: &Files,
        options: &FeatureOptions,
        proteome: Option<&mut Proteome>,
        console: Console,
    ) -> Result<Self> {
        let mut read = proteome
            .map(|proteome| annotations::read(files, options, proteome))
            .transpose()?
            .unwrap_or_default();
        let names = options.sets.clone().unwrap_or_else(|| {
            let is_there = |set: &&Set| {
                matches!(set.source, Source::Sequence(_))
                    || read.iter().any(|(name, _)| name == set.name)
            };
            let own = read
                .iter()
                .map(|(name, _)| name.clone())
                .filter(|name| name.parse::<Set>().is_err());
            Set::ALL.iter().filter(is_there).map(Set::to_string).chain(own).collect()
        });
        let mut provider = |name: &String| {
            if let Some(position) = read.iter().position(|(known, _)| known == name) {
                return Ok(Provider::Read(read.swap_remove(position).1));
            }
            let needed = format!(
                "{} set `{name}`",
                if options.sets_are_a_models { "the model's" } else { "the" }
            );
            match name.parse::<Set>().map(|set| set.source) {
                Ok(Source::Sequence(encoder)) => Ok(Provider::Sequence(encoder)),
                Ok(Source::Esm) => {
                    let announce = |url: &str| console.say(format_args!("Downloading {url}"));
                    let folder = esm::fetch(
                        options.esm_model.as_deref().unwrap_or(esm::DEFAULT_MODEL),
                        announce,
                    )?;
                    Ok(Provider::Esm(Box::new(Esm::load(&folder)?)))
                }
                Ok(source) => {
                    bail!("{needed} needs {}, or a --table that holds it", option_for(source))
                }
                Err(_) if options.sets_are_a_models => {
                    bail!("{needed} needs --table {name}=FILE")
                }
                Err(error) => {
                    Err(crate::UsageError(format!("{error}, or the NAME of a --table NAME=FILE"))
                        .into())
                }
            }
        };
        Ok(Self { providers: names.iter().map(&mut provider).collect::<Result<_>>()?, names })
    }

    /// The sets' names.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The hash of the ESM-2 weights, where embeddings are computed.
    pub fn esm_fingerprint(&self) -> Option<u64> {
        self.providers.iter().find_map(|provider| match provider {
            Provider::Esm(esm) => Some(esm.fingerprint()),
            Provider::Sequence(_) | Provider::Read(_) => None,
        })
    }

    /// Each set's column names.
    pub fn columns(&self) -> Vec<Vec<String>> {
        self.features(&[], &[], &ProgressBar::hidden())
            .into_iter()
            .map(|features| features.columns)
            .collect()
    }

    /// Each set's values for some proteins. `rows` are their positions in the proteome.
    pub fn features(
        &self,
        proteins: &[Protein],
        rows: &[usize],
        progress: &ProgressBar,
    ) -> Vec<Features> {
        let features = self.providers.par_iter().map(|provider| match provider {
            Provider::Sequence(encoder) => encoder.features(proteins),
            Provider::Esm(esm) => esm.features(proteins, |_| progress.inc(1)),
            Provider::Read(features) => features.select(rows),
        });
        let features = features.collect();
        if self.esm_fingerprint().is_none() {
            progress.inc(proteins.len() as u64);
        }
        features
    }
}
