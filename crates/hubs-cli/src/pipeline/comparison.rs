use hubs_classify::Method;
use hubs_eval::Split;

use super::{Answers, Dataset, Difference, Estimate, Evaluation, HeldOut, Result};

/// Another method, on the folds of an [`Evaluation`].
#[derive(Debug, Clone)]
pub struct Comparison {
    /// The other method.
    pub method: Method,
    /// The sets that it read.
    pub sets: Vec<String>,
    /// Its scores in mapped modules, and the evaluated method's lead over them.
    pub mapped: (Estimate, Difference),
    /// The same in unmapped modules, where those were scored.
    pub unmapped: Option<(Estimate, Difference)>,
}

impl Evaluation<'_> {
    /// Adds a method to compare with. `data` has the same proteins, and may have other sets.
    pub fn compare_with(&mut self, method: &Method, data: &Dataset) -> Result<()> {
        let (expected, got) = (self.folds.len(), data.labels.len());
        if expected != got {
            return Err(hubs_eval::Error::Size { what: "proteins", expected, got }.into());
        }
        let seed = self.method.seed;
        let against = |own: &Answers, other: Answers| -> Result<_> {
            Ok((other.estimate(seed)?, own.lead_over(&other, seed)))
        };
        let calls = HeldOut::of(method, data, &Split::from_folds(&self.folds))?.calls;
        let unmapped = self
            .unmapped
            .as_ref()
            .ok()
            .map(|unmapped| against(&unmapped.answers, unmapped.splits.answers(method, data)?));
        let comparison = Comparison {
            method: method.clone(),
            sets: data.sets.iter().map(|set| set.name.clone()).collect(),
            mapped: against(&self.data.answers(self.calls.clone()), self.data.answers(calls))?,
            unmapped: unmapped.transpose()?,
        };
        self.comparisons.push(comparison);
        Ok(())
    }
}
