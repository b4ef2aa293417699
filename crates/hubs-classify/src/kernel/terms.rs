//! The similarity of sets of terms: Jaccard's index, with terms weighted by their information content.
//!
//! It is the mean of three indices, whose weights are the information content to the powers 0, 1
//! and 3. The first sees broad likeness, and the last little but the rarest terms that two rows share.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

/// The three weights of a term. The fourth lane is idle, and lets one vector instruction add all.
type Weights = [f32; 4];

/// How many training rows have each term.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Frequencies {
    rows: u32,
    /// Terms in ascending order, with their counts.
    counts: Vec<(u32, u32)>,
}

impl Frequencies {
    pub fn fit(rows: &[Vec<u32>]) -> Self {
        let mut terms = rows.concat();
        terms.sort_unstable();
        let counts = terms.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();
        Self { rows: rows.len() as u32, counts }
    }

    fn place(&self, term: u32) -> Option<usize> {
        self.counts.binary_search_by_key(&term, |&(term, _)| term).ok()
    }

    pub fn count(&self, term: u32) -> u32 {
        self.place(term).map_or(0, |place| self.counts[place].1)
    }

    /// The weights of the term at a place, or of one that no training row has.
    fn weights(&self, place: Option<usize>) -> Weights {
        let count = place.map_or(0, |place| self.counts[place].1);
        let information = ((self.rows as f32 + 1.0) / (count as f32 + 1.0)).ln();
        [1.0, information, information.powi(3), 0.0]
    }
}

fn add(sum: &mut Weights, weights: Weights) {
    *sum = std::array::from_fn(|lane| sum[lane] + weights[lane]);
}

/// Support rows, indexed by term.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct TermIndex {
    frequencies: Frequencies,
    /// The support rows that have each of the frequencies' terms.
    holders: Vec<Vec<u32>>,
    /// The summed weights of each support row.
    totals: Vec<Weights>,
}

impl TermIndex {
    pub fn new(frequencies: Frequencies, rows: &[Vec<u32>]) -> Self {
        let mut holders = vec![Vec::new(); frequencies.counts.len()];
        let mut totals = vec![Weights::default(); rows.len()];
        for ((terms, total), row) in rows.iter().zip(&mut totals).zip(0..) {
            for place in terms.iter().filter_map(|&term| frequencies.place(term)) {
                holders[place].push(row);
                add(total, frequencies.weights(Some(place)));
            }
        }
        Self { frequencies, holders, totals }
    }

    pub fn similarities(&self, rows: &[Vec<u32>]) -> Array2<f32> {
        let mut similarities = Array2::zeros((rows.len(), self.totals.len()));
        let mut shared = vec![Weights::default(); self.totals.len()];
        for (terms, mut out) in rows.iter().zip(similarities.rows_mut()) {
            // A little weight of its own keeps an empty union from dividing by zero.
            let mut own = [1e-12; 4];
            for place in terms.iter().map(|&term| self.frequencies.place(term)) {
                let weights = self.frequencies.weights(place);
                add(&mut own, weights);
                let holders = place.map_or(&[][..], |place| &self.holders[place]);
                holders.iter().for_each(|&row| add(&mut shared[row as usize], weights));
            }
            let out = out.as_slice_mut().expect("a new matrix is laid out by rows");
            for ((out, shared), total) in out.iter_mut().zip(&mut shared).zip(&self.totals) {
                let indices: Weights = std::array::from_fn(|lane| {
                    shared[lane] / (own[lane] + total[lane] - shared[lane])
                });
                *out = (indices[0] + indices[1] + indices[2]) * (1.0 / 3.0);
                *shared = Weights::default();
            }
        }
        similarities
    }
}
