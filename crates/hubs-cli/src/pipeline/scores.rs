use hubs_classify::Costs;
use hubs_eval::{Calibration, Confusion, Ranking};
use hubs_features::network::roles::Role;
use serde::Serialize;

use super::{Calls, Result};

/// How good some calls are.
#[derive(Debug, Clone, Serialize)]
pub struct Scores {
    /// The mean of the classes' sensitivities.
    pub balanced_accuracy: f64,
    /// The share of right calls.
    pub accuracy: f64,
    /// The ROC area of hubs against non-hubs.
    pub hub_auc: Option<f64>,
    /// The ROC area of party against date hubs.
    pub party_date_auc: Option<f64>,
    /// Matthews' correlation.
    pub matthews: Option<f64>,
    /// Pearson's correlation of the classes, numbered in order.
    pub pearson: Option<f64>,
    /// The expected calibration error of the most probable class.
    pub calibration_error: f64,
    /// The counts behind them.
    #[serde(skip)]
    pub confusion: Confusion,
}

impl Scores {
    /// Scores calls against each protein's true class.
    pub fn new(truth: &[usize], calls: &Calls) -> Result<Self> {
        let confusion = Confusion::new(truth, &calls.called, calls.classes.len())?;
        Ok(Self {
            balanced_accuracy: confusion.balanced_accuracy(),
            accuracy: confusion.accuracy(),
            hub_auc: calls.hub_auc(truth),
            party_date_auc: calls
                .ranking(truth, |role| role == Role::Party, |role| role == Role::Date)
                .map(|ranking| ranking.roc_area()),
            matthews: confusion.matthews(),
            pearson: confusion.pearson(),
            calibration_error: calls.calibration(truth)?.expected_error(),
            confusion,
        })
    }
}

impl Calls {
    /// How the probability of the positive roles ranks them against the negative ones. Between two
    /// kinds of hub, it is the probability given that a protein is one of them.
    pub fn ranking(
        &self,
        truth: &[usize],
        is_positive: impl Fn(Role) -> bool,
        is_negative: impl Fn(Role) -> bool,
    ) -> Option<Ranking> {
        rank(self.contrast(truth, is_positive, is_negative))
    }

    /// Each protein's score in that ranking, and whether it is positive. One of neither kind has none.
    pub(super) fn contrast(
        &self,
        truth: &[usize],
        is_positive: impl Fn(Role) -> bool,
        is_negative: impl Fn(Role) -> bool,
    ) -> Vec<Option<(f64, bool)>> {
        let mut scores = self.probability_of(&is_positive);
        if self.classes.iter().all(|&role| role.is_hub() || !is_negative(role)) {
            scores
                .iter_mut()
                .zip(self.probability_of(Role::is_hub))
                .for_each(|(score, hub)| *score /= hub.max(f64::MIN_POSITIVE));
        }
        let roles = truth.iter().map(|&class| self.classes[class]);
        let compared = |(score, role)| {
            (is_positive(role) || is_negative(role)).then(|| (score, is_positive(role)))
        };
        scores.into_iter().zip(roles).map(compared).collect()
    }

    /// The ROC area of hubs against non-hubs.
    pub fn hub_auc(&self, truth: &[usize]) -> Option<f64> {
        self.ranking(truth, Role::is_hub, |role| role == Role::NonHub)
            .map(|ranking| ranking.roc_area())
    }

    /// How often the most probable class is right, against its probability.
    pub fn calibration(&self, truth: &[usize]) -> Result<Calibration> {
        let likeliest = Costs::equal(self.classes.len()).decide(self.probabilities.view())?;
        let stated: Vec<_> = likeliest
            .iter()
            .enumerate()
            .map(|(row, &class)| self.probabilities[[row, class]])
            .collect();
        let came_true: Vec<_> =
            likeliest.iter().zip(truth).map(|(class, truth)| class == truth).collect();
        Ok(Calibration::new(&stated, &came_true)?)
    }
}

pub(super) fn rank(contrast: impl IntoIterator<Item = Option<(f64, bool)>>) -> Option<Ranking> {
    let (scores, outcomes): (Vec<_>, Vec<_>) = contrast.into_iter().flatten().unzip();
    Ranking::new(&scores, &outcomes).ok()
}
