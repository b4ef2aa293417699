//! The set `go-peers`: Jaccard's index with a protein's closest peers, weighted by information content.

use rayon::prelude::*;

use super::Ontology;
use crate::Features;
use crate::protein::peers;

/// A term that more than one in this many genes have makes nobody a peer, and would cost the most.
const COMMON: usize = 10;

/// Something that a file annotates.
#[derive(Debug, Clone)]
pub(super) struct Gene {
    /// Its place among our proteins, if it is one.
    pub protein: Option<usize>,
    /// Without their ancestors.
    pub terms: Vec<usize>,
}

pub(super) fn are_enough(genes: &[Gene]) -> bool {
    genes.len() >= peers::MIN_GENES
}

/// `proteins` has each protein's terms with their ancestors.
pub(super) fn features(proteins: &[Vec<usize>], genes: &[Gene], ontology: &Ontology) -> Features {
    let index = Index::new(genes, ontology);
    let row = |(protein, terms): (usize, &Vec<usize>)| {
        (are_enough(genes) && !terms.is_empty()).then(|| {
            let others = index.similarities(terms).zip(genes);
            let others = others.filter(|(_, gene)| gene.protein != Some(protein));
            peers::at_ranks(others.map(|(similarity, _)| similarity)).to_vec()
        })
    };
    let rows: Vec<_> = proteins.par_iter().enumerate().map(row).collect();
    Features::from_rows(peers::columns().collect(), &rows)
}

/// Weights are whole numbers, so that their sums do not depend on the order of the terms.
struct Index {
    /// Each term's weight, and the genes that have it. A common term has neither.
    terms: Vec<(u32, Vec<u32>)>,
    /// The summed weights of each gene.
    totals: Vec<u32>,
}

impl Index {
    fn new(genes: &[Gene], ontology: &Ontology) -> Self {
        let whole: Vec<_> =
            genes.par_iter().map(|gene| ontology.with_ancestors(&gene.terms)).collect();
        let mut holders = vec![Vec::new(); ontology.terms.len()];
        for (terms, gene) in whole.iter().zip(0..) {
            terms.iter().for_each(|&term| holders[term].push(gene));
        }
        let weighted = |holders: Vec<u32>| {
            let information = ((genes.len() + 1) as f64 / (holders.len() + 1) as f64).ln();
            if holders.len() * COMMON > genes.len() {
                (0, Vec::new())
            } else {
                ((information * 1000.0).round() as u32, holders)
            }
        };
        let terms: Vec<_> = holders.into_iter().map(weighted).collect();
        let totals = whole.iter().map(|own| own.iter().map(|&term| terms[term].0).sum()).collect();
        Self { terms, totals }
    }

    fn similarities(&self, terms: &[usize]) -> impl Iterator<Item = f32> {
        let (mut own, mut shared) = (0, vec![0; self.totals.len()]);
        for (weight, holders) in terms.iter().map(|&term| &self.terms[term]) {
            own += weight;
            holders.iter().for_each(|&gene| shared[gene as usize] += weight);
        }
        let index = move |(shared, total): (u32, &u32)| {
            shared as f32 / (own + total - shared).max(1) as f32
        };
        shared.into_iter().zip(&self.totals).map(index)
    }
}
