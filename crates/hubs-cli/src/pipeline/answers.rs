use hubs_eval::{Confusion, Ranking, bootstrap_interval, pick};
use hubs_features::network::roles::Role;
use serde::Serialize;

use super::scores::rank;
use super::{Calls, Result, Scores};

/// Calls beside the truth, with what it takes to say how sure their scores are.
///
/// A protein has a row for each time that it was tested.
#[derive(Debug, Clone)]
pub struct Answers {
    /// Each row's true class.
    pub truth: Vec<usize>,
    /// What was said of it.
    pub calls: Calls,
    /// Rows of one group succeed or fail together, so they are resampled as one.
    pub groups: Vec<usize>,
    /// Where the folds have unlike priors, each row's fold. ROC areas then compare only within folds.
    pub uneven_folds: Option<Vec<usize>>,
}

/// Scores, with the 95% intervals of the two main ones.
#[derive(Debug, Clone, Serialize)]
pub struct Estimate {
    /// The scores.
    #[serde(flatten)]
    pub scores: Scores,
    /// The interval of the balanced accuracy.
    pub balanced_accuracy_interval: (f64, f64),
    /// The interval of the hub AUC.
    pub hub_auc_interval: Option<(f64, f64)>,
}

/// By how much one method's scores exceed another's on the same rows, with 95% intervals.
#[derive(Debug, Clone, Serialize)]
pub struct Difference {
    /// In balanced accuracy.
    pub balanced_accuracy: f64,
    /// Its interval.
    pub balanced_accuracy_interval: (f64, f64),
    /// In hub AUC.
    pub hub_auc: Option<f64>,
    /// Its interval.
    pub hub_auc_interval: Option<(f64, f64)>,
}

impl Answers {
    /// The scores over all rows.
    pub fn scores(&self) -> Result<Scores> {
        let all = self.all_rows();
        Ok(Scores {
            hub_auc: self.hub_auc()(&all),
            party_date_auc: self.roc_area(|role| role == Role::Party, Role::Date)(&all),
            ..Scores::new(&self.truth, &self.calls)?
        })
    }

    /// The scores with their intervals.
    pub fn estimate(&self, seed: u64) -> Result<Estimate> {
        let interval = bootstrap_interval(&self.groups, seed, |rows| self.balanced_accuracy(rows));
        Ok(Estimate {
            scores: self.scores()?,
            balanced_accuracy_interval: interval.unwrap_or((0.0, 1.0)),
            hub_auc_interval: bootstrap_interval(&self.groups, seed, self.hub_auc()),
        })
    }

    /// These scores less those of other answers to the same rows. Both meet the same resamples.
    pub(super) fn lead_over(&self, other: &Self, seed: u64) -> Difference {
        let (own_auc, other_auc) = (self.hub_auc(), other.hub_auc());
        let accuracy =
            |rows: &[usize]| Some(self.balanced_accuracy(rows)? - other.balanced_accuracy(rows)?);
        let auc = |rows: &[usize]| Some(own_auc(rows)? - other_auc(rows)?);
        let all = self.all_rows();
        Difference {
            balanced_accuracy: accuracy(&all).unwrap_or(0.0),
            balanced_accuracy_interval: bootstrap_interval(&self.groups, seed, accuracy)
                .unwrap_or((-1.0, 1.0)),
            hub_auc: auc(&all),
            hub_auc_interval: bootstrap_interval(&self.groups, seed, auc),
        }
    }

    fn all_rows(&self) -> Vec<usize> {
        (0..self.truth.len()).collect()
    }

    fn balanced_accuracy(&self, rows: &[usize]) -> Option<f64> {
        let (truth, called) = (pick(&self.truth, rows), pick(&self.calls.called, rows));
        Some(Confusion::new(&truth, &called, self.calls.classes.len()).ok()?.balanced_accuracy())
    }

    fn hub_auc(&self) -> impl Fn(&[usize]) -> Option<f64> + Sync {
        self.roc_area(Role::is_hub, Role::NonHub)
    }

    /// A function from some rows to their ROC area.
    fn roc_area(
        &self,
        is_positive: fn(Role) -> bool,
        negative: Role,
    ) -> impl Fn(&[usize]) -> Option<f64> + Sync {
        let contrast = self.calls.contrast(&self.truth, is_positive, |role| role == negative);
        let folds = self.uneven_folds.as_deref().unwrap_or_default();
        let count = folds.iter().max().map_or(1, |last| last + 1);
        move |rows| {
            let mut by_fold = vec![Vec::new(); count];
            rows.iter().for_each(|&row| by_fold[*folds.get(row).unwrap_or(&0)].push(contrast[row]));
            Ranking::roc_area_within(by_fold.into_iter().filter_map(rank))
        }
    }
}
