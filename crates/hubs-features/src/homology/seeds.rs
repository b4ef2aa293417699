//! The prefilter: which pairs are worth aligning, and where to start.

use std::cmp::Reverse;

use super::residues::{REACH, RESIDUES};
use super::words::{Occurrence, WordIndex};
use crate::MAX_RESIDUES;

/// A word is compared with this many earlier occurrences. Links chain, so a large family still joins,
/// and the work stays linear in the number of proteins.
const OCCURRENCES: usize = 64;
/// The most diagonals of one pair that are scored. Repeats give hundreds.
const DIAGONALS: usize = 3;
const MIN_UNGAPPED_SCORE: i32 = 62;
/// The most partners that one protein is aligned with.
const MAX_CANDIDATES: usize = 40;

/// A place where an earlier protein resembles the query.
#[derive(Debug, Clone, Copy)]
pub(super) struct Anchor {
    pub target: usize,
    pub in_query: usize,
    pub in_target: usize,
    score: i32,
}

/// A shared word: its target, diagonal and query position, packed so that sorting groups them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit(u64);

impl Hit {
    /// Enough for a diagonal, which is shifted by the longest sequence so that it is never negative.
    const BITS: u32 = 19;

    fn new(in_query: usize, other: &Occurrence) -> Self {
        let diagonal = u64::from(other.position) + (MAX_RESIDUES - in_query) as u64;
        Self((u64::from(other.protein) << Self::BITS | diagonal) << Self::BITS | in_query as u64)
    }

    fn target(self) -> usize {
        (self.0 >> (2 * Self::BITS)) as usize
    }

    fn diagonal(self) -> usize {
        (self.0 >> Self::BITS) as usize % (1 << Self::BITS)
    }

    fn in_query(self) -> usize {
        self.0 as usize % (1 << Self::BITS)
    }

    fn in_target(self) -> usize {
        self.diagonal() + self.in_query() - MAX_RESIDUES
    }
}

pub(super) struct Index<'a> {
    sequences: &'a [Vec<u8>],
    /// Apart from the sequences, so that many fit in the cache.
    lengths: Vec<u32>,
    words: WordIndex,
}

impl<'a> Index<'a> {
    pub fn new(sequences: &'a [Vec<u8>]) -> Self {
        let lengths = sequences.iter().map(|letters| letters.len() as u32).collect();
        Self { sequences, lengths, words: WordIndex::new(sequences) }
    }

    /// The best anchor in each earlier protein that resembles the query. `hits` is scratch space.
    pub fn candidates(&self, query: usize, hits: &mut Vec<Hit>) -> Vec<Anchor> {
        self.find_hits(query, hits);
        let targets = hits.chunk_by(|a, b| a.target() == b.target());
        let mut anchors: Vec<_> =
            targets.filter_map(|hits| self.best_anchor(query, hits)).collect();
        anchors.sort_by_key(|anchor| Reverse(anchor.score));
        anchors.truncate(MAX_CANDIDATES);
        anchors
    }

    /// Fills `hits` with the words that the query shares with earlier proteins, in order.
    fn find_hits(&self, query: usize, hits: &mut Vec<Hit>) {
        // An alignment cannot cover half of a protein that is over twice as long as its partner.
        let length = self.lengths[query];
        let lengths = (length / 2).saturating_sub(REACH as u32)..=2 * length + REACH as u32;
        let can_match =
            |other: &&Occurrence| lengths.contains(&self.lengths[other.protein as usize]);
        hits.clear();
        self.words.for_each_shared(query, &self.sequences[query], |position, earlier| {
            let latest = earlier.iter().rev().take(OCCURRENCES);
            hits.extend(latest.filter(can_match).map(|other| Hit::new(position, other)));
        });
        hits.sort_unstable();
    }

    /// Scores the middle hit of one target's fullest diagonals. A diagonal needs two hits.
    fn best_anchor(&self, query: usize, hits: &[Hit]) -> Option<Anchor> {
        let diagonals = hits.chunk_by(|a, b| a.diagonal() == b.diagonal());
        let mut diagonals: Vec<_> = diagonals.filter(|hits| hits.len() >= 2).collect();
        diagonals.sort_by_key(|hits| Reverse(hits.len()));
        let middles = diagonals.iter().take(DIAGONALS).map(|hits| hits[hits.len() / 2]);
        middles.filter_map(|hit| self.anchor(query, hit)).min_by_key(|anchor| Reverse(anchor.score))
    }

    fn anchor(&self, query: usize, hit: Hit) -> Option<Anchor> {
        let (target, in_query, in_target) = (hit.target(), hit.in_query(), hit.in_target());
        let score = RESIDUES
            .ungapped((&self.sequences[query], in_query), (&self.sequences[target], in_target));
        (score >= MIN_UNGAPPED_SCORE).then_some(Anchor { target, in_query, in_target, score })
    }
}
