//! What a protein's homologs say of it, as numbers that mean the same in every organism.

use super::{Atlas, Homolog, Reference};
use crate::{Features, Sequence};

const COLUMNS: [&str; 7] =
    ["closest", "species", "conservation", "literature", "complex", "two_hybrid", "rank"];
/// A homolog counts less as it falls behind its species' best, and not at all below this share of it.
const FADE: f64 = 0.6;
/// A mean rank is drawn towards the average, as if by one more homolog of this similarity.
const PRIOR: f64 = 0.2;

/// An organism is a close relative of a species if a tenth of its proteins have a homolog this similar
/// there, or a hundred have one that is all but the same.
const CLOSE: f64 = 0.7;
const SAME: f64 = 0.97;

impl Atlas {
    /// Whether each species is the organism of these proteins or a close relative, whose networks would
    /// give its own away. `homologs` are the proteins', from [`search`](Self::search).
    pub fn relatives(&self, sequences: &[&Sequence], homologs: &[Vec<Homolog>]) -> Vec<bool> {
        let is_relative = |species: usize| {
            let is_own = |reference: usize| self.references[reference].species == species;
            let count = |least: f64| {
                let has_one = |(sequence, homologs): &(&&Sequence, &Vec<Homolog>)| {
                    self.find(sequence).is_some_and(is_own)
                        || homologs
                            .iter()
                            .any(|homolog| homolog.similarity >= least && is_own(homolog.reference))
                };
                sequences.iter().zip(homologs).filter(has_one).count()
            };
            10 * count(CLOSE) >= sequences.len() || count(SAME) >= 100
        };
        (0..self.species.len()).map(is_relative).collect()
    }

    /// The homologs that are of no species that is left out.
    pub fn outside(&self, homologs: &[Homolog], is_left_out: &[bool]) -> Vec<Homolog> {
        let is_kept = |homolog: &&Homolog| !is_left_out[self.references[homolog.reference].species];
        homologs.iter().filter(is_kept).copied().collect()
    }

    /// A row for each protein's homologs, without those of the species that are left out.
    ///
    /// It has the best similarity, the share of the species that have a homolog, and the mean of their
    /// best similarities. Then come the homologs' ranks: for each kind of assay, and [pooled](Reference::rank).
    pub fn features(&self, homologs: &[Vec<Homolog>], is_left_out: &[bool]) -> Features {
        let searched = is_left_out.iter().filter(|&&is_left_out| !is_left_out).count().max(1);
        Features::compute(COLUMNS.map(str::to_owned).to_vec(), homologs, |homologs, row| {
            row.copy_from_slice(&self.describe(&self.outside(homologs, is_left_out), searched));
            true
        })
    }

    fn describe(&self, homologs: &[Homolog], searched: usize) -> [f64; COLUMNS.len()] {
        let (mut bests, mut weighted) = (Vec::new(), Vec::new());
        for species in 0..self.species.len() {
            let own = homologs
                .iter()
                .map(|homolog| (&self.references[homolog.reference], homolog.similarity));
            let own = own.filter(|(reference, _)| reference.species == species);
            let Some(best) = own.clone().map(|(_, similarity)| similarity).reduce(f64::max) else {
                continue;
            };
            let share = |similarity: f64| (similarity / best - FADE).max(0.0);
            let total: f64 = own.clone().map(|(_, similarity)| share(similarity)).sum();
            weighted.extend(own.map(|(reference, similarity)| {
                (reference, similarity * share(similarity) / total)
            }));
            bests.push(best);
        }
        let mean = |rank: fn(&Reference) -> Option<f64>| {
            let ranked =
                weighted.iter().filter_map(|&(reference, weight)| Some((rank(reference)?, weight)));
            // The cube stretches the top ranks, where the hubs are. Its mean over all ranks is a quarter.
            let (sum, weights) = ranked.fold((0.0, PRIOR), |(sum, weights), (rank, weight)| {
                (sum + weight * (4.0 * rank.powi(3) - 1.0), weights + weight)
            });
            sum / weights
        };
        [
            bests.iter().copied().fold(0.0, f64::max),
            bests.len() as f64 / searched as f64,
            bests.iter().fold(0.0, |sum, best| sum + best) / searched as f64,
            mean(|reference| reference.ranks[0]),
            mean(|reference| reference.ranks[1]),
            mean(|reference| reference.ranks[2]),
            mean(Reference::rank),
        ]
    }
}
