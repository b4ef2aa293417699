//! Remote homologs of a batch of queries among many targets.
//!
//! The queries' spaced words are indexed, and the targets are read past that index, so one query costs
//! no more than a pass over the targets. Identities around a shared word filter it, an ungapped score
//! filters the pair, and the best pairs are aligned. A query's hits do not depend on the other queries.

mod index;
mod scan;
mod sequences;

pub(super) use sequences::Sequences;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::index::{Index, SHAPES};
use self::scan::Candidate;
use super::align::Aligner;
use super::residues::RESIDUES;

/// About 39 bits, which chance reaches for one query in a hundred.
const MIN_SCORE: i32 = 90;
/// The most targets of one group that a query is aligned with.
const ALIGNMENTS: usize = 3;
/// A target with less than this share of the group's best evidence is not aligned.
const MIN_EVIDENCE: f64 = 0.4;

/// A reference protein that resembles a query.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Homolog {
    /// Its place among the atlas's references.
    pub reference: usize,
    /// The score of their alignment over that of the query with itself, from 0 to 1.
    pub similarity: f64,
    /// Positions in the query and the reference that the alignment passes through.
    pub anchor: (usize, usize),
}

/// Each query's best hits in each group of targets, the most similar first.
pub(super) fn search(
    queries: &Sequences,
    targets: &Sequences,
    group_of: impl Fn(usize) -> usize + Sync,
) -> Vec<Vec<Homolog>> {
    let mut candidates = vec![Vec::new(); queries.count()];
    // Two at a time, so that one is built while the other is read, and memory stays bounded.
    for shapes in SHAPES.chunks(2) {
        let scan = |&shape| scan::candidates(&Index::new(queries, shape), queries, targets);
        let found: Vec<_> = shapes.par_iter().map(scan).collect();
        found
            .into_iter()
            .flatten()
            .flatten()
            .for_each(|(query, found)| candidates[query as usize].push(found));
        candidates.par_iter_mut().for_each(merge);
    }
    let aligner = || Aligner::with_capacity(1024);
    let hits =
        candidates.into_par_iter().enumerate().map_init(aligner, |aligner, (query, found)| {
            align(aligner, queries.get(query), targets, found, &group_of)
        });
    hits.collect()
}

/// Leaves one candidate for each target: the best, with the words of all.
fn merge(candidates: &mut Vec<Candidate>) {
    candidates.sort_by_key(|found| (found.target, Reverse(found.score)));
    candidates.dedup_by(|next, kept| {
        let is_same = next.target == kept.target;
        kept.words = kept.words.saturating_add(if is_same { next.words } else { 0 });
        is_same
    });
}

fn align(
    aligner: &mut Aligner<false>,
    query: &[u8],
    targets: &Sequences,
    mut candidates: Vec<Candidate>,
    group_of: impl Fn(usize) -> usize,
) -> Vec<Homolog> {
    let own: i32 = query.iter().map(|&letter| RESIDUES.score(letter, letter).max(0)).sum();
    let group = |found: &Candidate| group_of(found.target as usize);
    candidates.sort_by_key(|found| (group(found), Reverse(found.evidence())));
    let mut hits = Vec::new();
    for group in candidates.chunk_by(|a, b| group(a) == group(b)) {
        let least = MIN_EVIDENCE * f64::from(group[0].evidence());
        for found in
            group.iter().take(ALIGNMENTS).filter(|found| f64::from(found.evidence()) >= least)
        {
            let (target, anchor) =
                (found.target as usize, (found.in_query as usize, found.in_target as usize));
            let score = aligner.align((query, anchor.0), (targets.get(target), anchor.1)).score;
            if score >= MIN_SCORE {
                hits.push(Homolog {
                    reference: target,
                    similarity: (f64::from(score) / f64::from(own)).min(1.0),
                    anchor,
                });
            }
        }
    }
    hits.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
    hits
}
