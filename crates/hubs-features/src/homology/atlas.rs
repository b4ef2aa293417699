//! Reference proteins whose partners have been counted, and the search for a protein's homologs among them.
//!
//! ```
//! use hubs_features::Sequence;
//! use hubs_features::homology::atlas::Atlas;
//!
//! let nedd8 = "MLIKVKTLTGKEIEIDIEPTDKVERIKERVEEKEGIPPQQQRLIYSGKQMNDEKTAADYKILGGSVLHLVLALRGGGGLRQ";
//! let (atlas, sequence) = (Atlas::built_in(), Sequence::parse(nedd8).unwrap());
//! let closest = atlas.search(&[&sequence])[0][0];
//! assert_eq!(atlas.references()[closest.reference].name, "NEDD8");
//! assert_eq!(atlas.overlap(&sequence, &closest).identity, 1.0);
//! ```

mod features;
mod file;
mod reference;

pub use super::search::Homolog;
pub use reference::{Assay, Reference, degree_ranks};

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::align::{Aligner, alignable};
use super::search::{Sequences, search};
use crate::Sequence;

/// Queries are searched for in batches of about this many residues, which bounds the memory.
pub const BATCH_RESIDUES: usize = 3_800_000;
const BATCH_QUERIES: usize = 20_000;

/// Reference proteins of several species.
#[derive(Debug, Clone)]
pub struct Atlas {
    species: Vec<String>,
    references: Vec<Reference>,
    /// What is kept of each one's sequence.
    sequences: Sequences,
    /// The last reference with each sequence.
    by_fingerprint: FxHashMap<u64, usize>,
}

/// What an alignment shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Overlap {
    /// The share of its columns that are identical.
    pub identity: f64,
    /// The share of the query that it covers.
    pub coverage: f64,
    /// Whether it would put the two in one family.
    pub is_family: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            species: Vec::new(),
            references: Vec::new(),
            sequences: Sequences::targets(),
            by_fingerprint: FxHashMap::default(),
        }
    }
}

impl Atlas {
    /// The atlas inside this crate. It is unpacked when it is first asked for.
    pub fn built_in() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
            Atlas::from_bytes(include_bytes!("../../atlas/references.tsv.zst"))
                .expect("the built-in atlas is whole")
        });
        &ATLAS
    }

    /// Adds a species, and returns its place.
    pub fn add_species(&mut self, name: &str) -> usize {
        self.species.push(name.to_owned());
        self.species.len() - 1
    }

    /// Adds a protein of a species that was added. `kept` is what is to be searched of its sequence.
    pub fn add(&mut self, reference: Reference, kept: &Sequence) {
        self.add_letters(reference, &alignable(kept));
    }

    fn add_letters(&mut self, reference: Reference, letters: &[u8]) {
        self.by_fingerprint.insert(reference.fingerprint, self.references.len());
        self.references.push(reference);
        self.sequences.push(letters);
    }

    /// The species' names.
    pub fn species(&self) -> &[String] {
        &self.species
    }

    /// The proteins.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// The letters that are searched for a reference.
    pub fn letters(&self, reference: usize) -> &[u8] {
        self.sequences.get(reference)
    }

    /// The reference with this very sequence. Of several, it is the one added last.
    pub fn find(&self, sequence: &Sequence) -> Option<usize> {
        self.by_fingerprint.get(&sequence.fingerprint()).copied()
    }

    /// Each sequence's best few homologs in each species, the most similar first.
    ///
    /// A call reads the whole atlas, so many sequences are best given at once.
    pub fn search(&self, sequences: &[&Sequence]) -> Vec<Vec<Homolog>> {
        let mut homologs = Vec::with_capacity(sequences.len());
        while homologs.len() < sequences.len() {
            let (mut queries, mut residues) = (Sequences::queries(), 0);
            for sequence in sequences[homologs.len()..].iter().take(BATCH_QUERIES) {
                queries.push(&alignable(sequence));
                residues += sequence.len();
                if residues >= BATCH_RESIDUES {
                    break;
                }
            }
            homologs.extend(search(&queries, &self.sequences, |target| {
                self.references[target].species
            }));
        }
        homologs
    }

    /// Aligns a sequence with one of its homologs again, and counts the columns.
    pub fn overlap(&self, sequence: &Sequence, homolog: &Homolog) -> Overlap {
        let (query, target) = (alignable(sequence), self.letters(homolog.reference));
        let mut aligner = Aligner::<true>::with_capacity(query.len().max(target.len()));
        let extent = aligner.align((&query, homolog.anchor.0), (target, homolog.anchor.1));
        Overlap {
            identity: extent.identities as f64 / extent.columns.max(1) as f64,
            coverage: extent.in_query as f64 / query.len() as f64,
            is_family: extent.links(query.len(), target.len()),
        }
    }
}
