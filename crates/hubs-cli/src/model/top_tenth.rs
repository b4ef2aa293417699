//! The call of a model whose hubs are the top tenth of any organism.
//!
//! It is made at one probability, so that a protein gets the same call in any company. But organisms,
//! and the parts of them that get studied, differ in how conserved their proteins are. So where the
//! input is about a proteome, the line moves as far as it must to call a share near a tenth.

use std::ops::RangeInclusive;

use hubs_classify::Costs;
use hubs_features::network::roles::Role;
use ndarray::array;

use super::{Model, Result};
use crate::pipeline::Calls;

/// The numbers of proteins that are taken for one organism's.
pub(super) const PROTEOME: RangeInclusive<usize> = 500..=100_000;
const FEWEST_CALLED: f64 = 0.05;
const MOST_CALLED: f64 = 0.18;

impl Model {
    /// Says that its hubs are the top tenth of any organism, to be called from this probability up.
    pub fn for_top_tenth(self, threshold: f64) -> Result<Self> {
        let costs = Costs::new(array![[0.0, threshold], [1.0 - threshold, 0.0]])?;
        Ok(Self { fitted: self.fitted.with_costs(costs)?, is_for_top_tenth: true, ..self })
    }

    /// Whether its hubs are the top tenth of any organism.
    pub fn is_for_top_tenth(&self) -> bool {
        self.is_for_top_tenth
    }

    /// Mends the calls on a whole input, if that is a proteome in which far from a tenth are called.
    pub fn settle(&self, calls: &mut Calls) {
        let p_hub = calls.probability_of(Role::is_hub);
        if let Some(line) =
            self.moved_line(&p_hub, calls.roles().filter(|role| role.is_hub()).count())
        {
            calls.called = p_hub.into_iter().map(|p_hub| usize::from(p_hub > line)).collect();
        }
    }

    /// The probability that hubs must exceed, if it is to be another than usual.
    pub(super) fn moved_line(&self, p_hub: &[f64], called: usize) -> Option<f64> {
        let [fewest, most] =
            [FEWEST_CALLED, MOST_CALLED].map(|share| (share * p_hub.len() as f64) as usize);
        let wanted = called.clamp(fewest, most);
        (self.is_for_top_tenth && PROTEOME.contains(&p_hub.len()) && wanted != called)
            .then(|| *p_hub.to_vec().select_nth_unstable_by(wanted, |a, b| b.total_cmp(a)).1)
    }
}
