//! Why a model made its calls, in terms that a biologist can check.

use std::collections::BTreeMap;
use std::fmt;

use hubs_classify::{Block, Explanation};
use hubs_eval::pick;
use hubs_features::homology::atlas::{Assay, Atlas};
use hubs_features::network::roles::Role;
use hubs_features::{Protein, Sequence};
use ndarray::{Array2, Axis};
use rayon::prelude::*;

use super::lookup::Found;
use super::predictor::Examined;
use super::{Model, Predictor, Result};

const NEIGHBOURS: usize = 3;
const TERMS: usize = 5;

/// Why a model made its calls.
#[derive(Debug, Clone)]
pub struct Reasons<'a> {
    /// Proteins by sets: each set's signed share in the log-odds of the call.
    pub shares: Array2<f64>,
    /// The ids and roles of the most similar training proteins that the model keeps.
    pub similar: Vec<Vec<(&'a str, Role)>>,
    /// Each protein's closest reference proteins in the atlas, one of a species.
    pub relatives: Vec<Vec<Relative>>,
    /// The GO terms and domains that speak most for each call, under the kernel method.
    pub terms: Vec<Vec<Term>>,
}

/// A reference protein that resembles the one in question.
#[derive(Debug, Clone, PartialEq)]
pub struct Relative {
    /// Its gene's name or its accession.
    pub name: String,
    /// Its species.
    pub species: String,
    /// The share of identical columns in their alignment.
    pub identity: f64,
    /// The share of the protein in question that the alignment covers.
    pub coverage: f64,
    /// Its degree rank for each [`Assay`].
    pub ranks: [Option<f64>; 3],
}

/// A GO term or a domain family.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// Its id.
    pub id: String,
    /// Its name, if the files gave one.
    pub name: Option<String>,
    /// What it adds to the log-odds of the call, over all sets that have it.
    pub weight: f64,
}

impl fmt::Display for Relative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = Assay::ALL.into_iter().zip(self.ranks);
        let ranks: Vec<_> = ranks
            .filter_map(|(assay, rank)| Some(format!("{:.2} {}", rank?, assay.name())))
            .collect();
        let [identity, coverage] = [self.identity, self.coverage].map(|share| 100.0 * share);
        let (Self { name, species, .. }, ranks) = (self, ranks.join(", "));
        write!(
            f,
            "{name} ({species}, {identity:.0}% identity over {coverage:.0}%, degree rank {ranks})"
        )
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{name} ({})", self.id),
            None => f.write_str(&self.id),
        }
    }
}

impl<'a> Predictor<'a> {
    /// The reasons for the calls on some rows of a batch.
    pub(super) fn reasons(
        &self,
        proteins: &[Protein],
        examined: &Examined,
        called: &[usize],
        rows: &[usize],
    ) -> Result<Reasons<'a>> {
        let Model { training, classes, fitted, .. } = self.model;
        let explanation = fitted.explain(&Block::select_all(&examined.blocks, rows), NEIGHBOURS)?;
        let describe = |&row: &usize| (training[row].0.as_str(), classes[training[row].1].0);
        let relatives = |&row: &usize| match self.search.as_ref().zip(examined.found.get(row)) {
            Some((search, found)) => relatives(&search.atlas, &proteins[row].sequence, found),
            None => Vec::new(),
        };
        Ok(Reasons {
            shares: shares(&explanation, &pick(called, rows)),
            similar: explanation
                .nearest
                .iter()
                .map(|rows| rows.iter().map(describe).collect())
                .collect(),
            relatives: rows.par_iter().map(relatives).collect(),
            terms: rows
                .par_iter()
                .map(|&row| self.terms(&examined.blocks, row, called[row]))
                .collect(),
        })
    }

    fn terms(&self, blocks: &[Block], row: usize, class: usize) -> Vec<Term> {
        let Some(kernel) = self.model.fitted.kernel().filter(|_| self.model.names_terms()) else {
            return Vec::new();
        };
        let mut weights = BTreeMap::new();
        for (set, parts) in self.model.sets.iter().zip(kernel.term_parts(blocks, row, class)) {
            let known = parts
                .into_iter()
                .filter_map(|(term, part)| Some((set.columns.get(term as usize)?, part)));
            known.for_each(|(id, part)| *weights.entry(id).or_insert(0.0) += part);
        }
        let mut weights: Vec<_> = weights.into_iter().filter(|&(_, weight)| weight > 0.0).collect();
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        let term = |(id, weight): (&String, f64)| Term {
            id: id.clone(),
            name: self.reading.term_names.get(id).cloned(),
            weight,
        };
        weights.into_iter().take(TERMS).map(term).collect()
    }
}

impl Model {
    /// Whether its reasons name terms.
    pub fn names_terms(&self) -> bool {
        self.fitted.kernel().is_some() && self.needed_sets().any(|set| set.has_terms)
    }
}

fn relatives(atlas: &Atlas, sequence: &Sequence, found: &Found) -> Vec<Relative> {
    let homologs = found.homologs.iter().map(|homolog| (homolog.reference, Some(homolog)));
    let mut has_spoken = vec![false; atlas.species().len()];
    let all = found.same.map(|same| (same, None)).into_iter().chain(homologs);
    let firsts = all.filter(|&(place, _)| {
        !std::mem::replace(&mut has_spoken[atlas.references()[place].species], true)
    });
    let relative = |(place, homolog): (usize, Option<_>)| {
        let (reference, overlap) =
            (&atlas.references()[place], homolog.map(|homolog| atlas.overlap(sequence, homolog)));
        Relative {
            name: reference.name.clone(),
            species: atlas.species()[reference.species].clone(),
            identity: overlap.map_or(1.0, |overlap| overlap.identity),
            coverage: overlap.map_or(1.0, |overlap| overlap.coverage),
            ranks: reference.ranks,
        }
    };
    firsts.take(NEIGHBOURS).map(relative).collect()
}

/// What each set adds to the log-odds of the called role, as a share of all that the sets add or take.
fn shares(explanation: &Explanation, called: &[usize]) -> Array2<f64> {
    let log_odds = |probabilities: &Array2<f64>, row: usize| {
        let others = probabilities
            .row(row)
            .indexed_iter()
            .filter(|&(class, _)| class != called[row])
            .map(|(_, p)| *p)
            .sum::<f64>();
        probabilities[[row, called[row]]].max(f64::MIN_POSITIVE).ln()
            - others.max(f64::MIN_POSITIVE).ln()
    };
    let gains = Array2::from_shape_fn((called.len(), explanation.without.len()), |(row, set)| {
        log_odds(&explanation.probabilities, row) - log_odds(&explanation.without[set], row)
    });
    let totals = gains.mapv(f64::abs).sum_axis(Axis(1)).mapv(|total| total.max(1e-9));
    gains / totals.insert_axis(Axis(1))
}
