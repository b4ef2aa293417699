use std::path::{Path, PathBuf};
use std::str::FromStr;

use hubs_features::Source;

/// The files that describe a set of proteins.
#[derive(Debug, Clone, Default)]
pub struct Files {
    /// The `dataset.toml` that named the others, if one did.
    pub manifest: Option<PathBuf>,
    /// The FASTA file.
    pub proteins: PathBuf,
    /// Tables of ids.
    pub ids: Vec<PathBuf>,
    /// A folder of PSI-BLAST matrices.
    pub pssm: Option<PathBuf>,
    /// Domains.
    pub domains: Option<PathBuf>,
    /// GO annotations.
    pub go: Option<PathBuf>,
    /// The ontology of those annotations.
    pub ontology: Option<PathBuf>,
    /// Disordered regions.
    pub disorder: Option<PathBuf>,
    /// Tables of features.
    pub tables: Vec<NamedTable>,
    /// Known roles.
    pub labels: Option<PathBuf>,
    /// Families to keep together.
    pub groups: Option<PathBuf>,
}

impl Files {
    /// Every path, so that no output takes the place of one.
    pub fn paths(&self) -> Vec<PathBuf> {
        let optional = [
            &self.manifest,
            &self.pssm,
            &self.domains,
            &self.go,
            &self.ontology,
            &self.disorder,
            &self.labels,
            &self.groups,
        ];
        let tables = self.tables.iter().map(|table| &table.path);
        optional
            .into_iter()
            .flatten()
            .chain([&self.proteins])
            .chain(&self.ids)
            .chain(tables)
            .cloned()
            .collect()
    }

    /// Whether any file has to be joined to the proteins to give features.
    pub(super) fn has_annotations(&self) -> bool {
        [&self.pssm, &self.domains, &self.go, &self.disorder].iter().any(|path| path.is_some())
            || !self.tables.is_empty()
    }
}

/// The option that supplies a kind of set.
pub(crate) fn option_for(source: Source) -> &'static str {
    match source {
        Source::Sequence(_) | Source::Esm => "only the FASTA file",
        Source::Pssm(_) => "--pssm DIR",
        Source::Domains => "--domains FILE",
        Source::Repeats => "--domains FILE, with positions",
        Source::Go(_) => "--go FILE and --ontology FILE",
        Source::Disorder => "--disorder FILE",
    }
}

/// A table, and the name of the set that its own columns make: `NAME=FILE`, or `FILE` for its stem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedTable {
    /// The set's name.
    pub name: String,
    /// The file.
    pub path: PathBuf,
}

impl FromStr for NamedTable {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
        };
        Ok(match text.split_once('=').filter(|(name, _)| is_name(name)) {
            Some((name, path)) => Self { name: name.to_owned(), path: path.into() },
            None => {
                let stem = Path::new(text).file_prefix().unwrap_or_default().to_string_lossy();
                Self { name: stem.replace([',', '='], "-"), path: text.into() }
            }
        })
    }
}
