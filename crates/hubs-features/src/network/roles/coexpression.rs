//! The line between party and date hubs, found in each expression file.
//!
//! How high an avPCC can get depends on the conditions and the noise of an experiment, so no one
//! cut-off suits them all. The hubs are split in two where they differ most. A split always finds two
//! classes, so a party hub must also beat random partners, and so must a file's hubs as a whole.

use std::path::PathBuf;

use rayon::prelude::*;

use super::chance::{self, Moments};
use super::{Thresholds, modes};
use crate::network::Network;
use crate::network::expression::{Expression, Profiles};

/// Fewer hubs with an avPCC than these are not split, and their modes are not counted.
pub const MIN_HUBS: usize = 30;
/// The cut-off for so few hubs: the one of Han et al. (2004).
pub const FALLBACK_CUT_OFF: f64 = 0.5;

/// The standard errors by which chance is exceeded once in twenty times, and next to never.
const SIGNIFICANT: f64 = 1.645;
const BEYOND_DOUBT: f64 = 4.5;
/// Where hubs are fewer than this, the next best connected proteins help to judge a file.
const WITNESSES: usize = 200;

/// Where a cut-off came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The caller fixed it.
    Given,
    /// It splits the hubs' avPCCs best.
    Split,
    /// The best split was over halfway from chance to 1, among hubs that are all co-expressed.
    Ceiling,
    /// There are fewer hubs than [`MIN_HUBS`].
    FewHubs,
}

/// A hub in one expression file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hub {
    /// Its mean correlation with its partners.
    pub avpcc: f64,
    /// The standard error of that mean.
    pub standard_error: f64,
    /// Whether it beats random partners. It does where that was not, or could not be, tested.
    pub beats_chance: bool,
}

/// What one expression file says of the hubs.
#[derive(Debug, Clone, PartialEq)]
pub struct Coexpression {
    /// The file, or the files that were judged as one.
    pub files: Vec<PathBuf>,
    /// A place for each node, filled for the hubs that have an avPCC.
    pub hubs: Vec<Option<Hub>>,
    /// The lowest avPCC of a party hub. There is none if partners are no more alike than strangers.
    pub cut_off: Option<(f64, Basis)>,
    /// The hubs' mean avPCC with random partners.
    pub chance: Option<f64>,
    /// Whether the dip test finds more than one mode, if there are enough hubs to ask.
    pub has_two_modes: Option<bool>,
}

/// Each node's avPCC over all files, and what each file says.
pub(super) fn judge(
    network: &Network,
    expression: &Expression,
    hub_min: usize,
    thresholds: Thresholds,
) -> (Vec<Option<f64>>, Vec<Coexpression>) {
    let judge = Judge { network, hub_min, thresholds };
    let joined = judge.with_partners(&expression.joined, 0);
    let experiments = expression.experiments.iter();
    let verdicts = if thresholds.party_min.is_some() {
        let files = experiments.flat_map(|experiment| experiment.files.clone()).collect();
        vec![judge.verdict(files, &expression.joined, &joined)]
    } else {
        let verdicts =
            experiments.map(|experiment| match (experiment.files.clone(), &experiment.profiles) {
                (files, Some(own)) => {
                    judge.verdict(files, own, &judge.with_partners(own, judge.witness_min()))
                }
                (files, None) => judge.verdict(files, &expression.joined, &joined),
            });
        verdicts.collect()
    };
    (joined.into_iter().map(|partners| Some(partners?.mean)).collect(), verdicts)
}

struct Judge<'a> {
    network: &'a Network,
    hub_min: usize,
    thresholds: Thresholds,
}

impl Judge<'_> {
    fn witness_min(&self) -> usize {
        self.hub_min.min(self.network.degree_at_rank(WITNESSES))
    }

    /// The correlations with their partners of the nodes from a degree up.
    fn with_partners(&self, profiles: &Profiles, min_degree: usize) -> Vec<Option<Moments>> {
        let of_node = |node: usize| {
            let partners =
                Some(self.network.partners(node)).filter(|all| all.len() >= min_degree)?;
            let values: Vec<_> =
                partners.filter_map(|other| profiles.correlation(node, other)).collect();
            (values.len() >= self.thresholds.min_partners.max(1)).then(|| Moments::of(&values))
        };
        (0..self.network.nodes().len()).into_par_iter().map(of_node).collect()
    }

    fn verdict(
        &self,
        files: Vec<PathBuf>,
        profiles: &Profiles,
        partners: &[Option<Moments>],
    ) -> Coexpression {
        let (network, given) = (self.network, self.thresholds.party_min);
        let witness_min = self.witness_min();
        let is_witness =
            |&node: &usize| partners[node].is_some() && network.degree(node) >= witness_min;
        let witnesses: Vec<_> = (0..partners.len()).filter(is_witness).collect();
        let strangers = chance::with_strangers(network, profiles, &witnesses);

        let (mut hubs, mut excesses, mut chances) =
            (vec![None; partners.len()], Vec::new(), Vec::new());
        for (node, strangers) in witnesses.into_iter().zip(strangers) {
            let Some(own) = partners[node] else { continue };
            let excess = strangers.map(|strangers| own.excess_over(strangers));
            excesses.extend(excess);
            if network.degree(node) >= self.hub_min {
                chances.extend(strangers.map(|strangers| strangers.mean));
                hubs[node] = Some(Hub {
                    avpcc: own.mean,
                    standard_error: own.standard_error(),
                    beats_chance: given.is_some()
                        || excess.is_none_or(|excess| excess > SIGNIFICANT),
                });
            }
        }
        let chance = (!chances.is_empty()).then(|| Moments::of(&chances).mean);
        let mut avpccs: Vec<_> = hubs.iter().flatten().map(|hub| hub.avpcc).collect();
        avpccs.sort_by(f64::total_cmp);
        let cut_off = match given {
            Some(cut_off) => Some((cut_off, Basis::Given)),
            None => have_signal(&excesses).then(|| cut_off(&avpccs, chance)),
        };
        let has_two_modes = (avpccs.len() >= MIN_HUBS).then(|| modes::has_two_modes(&avpccs));
        Coexpression { files, hubs, cut_off, chance, has_two_modes }
    }
}

/// Whether clearly more proteins beat random partners than the one in twenty that would by chance.
fn have_signal(excesses: &[f64]) -> bool {
    let count = excesses.len() as f64;
    let significant = excesses.iter().filter(|&&excess| excess > SIGNIFICANT).count() as f64;
    // Each pair counts for both its ends, and proteins share partners, so the tests are not independent.
    let by_chance = (0.05 * count + 3.0 * (2.0 * 0.05 * 0.95 * count).sqrt()).max(0.15 * count);
    significant >= by_chance || excesses.iter().any(|&excess| excess > BEYOND_DOUBT)
}

fn cut_off(sorted: &[f64], chance: Option<f64>) -> (f64, Basis) {
    let ceiling = chance.unwrap_or(0.0).max(0.0).midpoint(1.0);
    match modes::best_split(sorted).filter(|_| sorted.len() >= MIN_HUBS) {
        Some(split) if split > ceiling => (ceiling, Basis::Ceiling),
        Some(split) => (split, Basis::Split),
        None => (FALLBACK_CUT_OFF, Basis::FewHubs),
    }
}

impl Coexpression {
    /// Whether this file makes a node a party hub, if it can tell.
    pub fn is_party(&self, node: usize) -> Option<bool> {
        let (hub, (cut_off, _)) = self.hubs[node].zip(self.cut_off)?;
        Some(hub.avpcc >= cut_off && hub.beats_chance)
    }

    /// By how many standard errors a hub lies above the line. One that fails chance is not above it.
    pub(super) fn margin(&self, node: usize) -> Option<f64> {
        let (hub, (cut_off, _)) = self.hubs[node].zip(self.cut_off)?;
        let margin = (hub.avpcc - cut_off) / hub.standard_error.max(1e-9);
        Some(if hub.beats_chance { margin } else { margin.min(0.0) })
    }
}
