//! Families of homologous proteins, to be kept together in cross-validation.
//!
//! Two spaced words in common on one diagonal make a candidate. An ungapped score filters the
//! candidates, and a gapped alignment decides. Proteins are linked at 30% identity over half of both,
//! and a family is a connected set of links.

mod align;
mod clusters;
mod seeds;

pub use clusters::read_clusters;

use rayon::prelude::*;

use crate::Sequence;

/// Each sequence's family. Families are numbered from 0, in the order of their first members.
pub fn find(sequences: &[&Sequence]) -> Vec<usize> {
    let mut by_letters = rustc_hash::FxHashMap::default();
    let mut distinct = Vec::new();
    let twins: Vec<usize> = sequences
        .iter()
        .map(|sequence| {
            *by_letters.entry(sequence.letters()).or_insert_with(|| {
                distinct.push(align::alignable(sequence));
                distinct.len() - 1
            })
        })
        .collect();
    let index = seeds::Index::new(&distinct);
    let links: Vec<Vec<usize>> = (0..distinct.len())
        .into_par_iter()
        .map_init(
            || (seeds::Scratch::default(), align::Aligner::with_capacity(1024)),
            |(scratch, aligner), query| {
                let mut candidates = index.candidates(query, scratch);
                candidates.retain(|anchor| {
                    aligner.are_homologs(&distinct[query], &distinct[anchor.target], anchor)
                });
                candidates.iter().map(|anchor| anchor.target).collect()
            },
        )
        .collect();
    let pairs = links
        .iter()
        .enumerate()
        .flat_map(|(query, targets)| targets.iter().map(move |&target| (query, target)));
    let families = connect(distinct.len(), pairs);
    twins.into_iter().map(|twin| families[twin]).collect()
}

/// The connected components of a graph, numbered in the order of their first members.
fn connect(count: usize, links: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut item: usize) -> usize {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    }
    let mut parents: Vec<_> = (0..count).collect();
    for (a, b) in links {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b)] = a.min(b);
    }
    let mut numbers = vec![0; count];
    let mut next = 0..;
    for item in 0..count {
        let first = root(&mut parents, item);
        numbers[item] =
            if first == item { next.next().unwrap_or_default() } else { numbers[first] };
    }
    numbers
}
