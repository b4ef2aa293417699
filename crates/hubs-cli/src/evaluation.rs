//! Cross-validation of a method, beside baselines.

mod calls;
mod scores;

pub use calls::Calls;
pub use scores::Scores;

use anyhow::{Result, ensure};
use hubs_classify::{Block, Classifier, Fusion};
use hubs_eval::{Split, pick, shuffled, stratified_folds};
use ndarray::{Array2, Axis};
use rayon::prelude::*;

use crate::dataset::{Dataset, Schema};
use crate::method::{CostRule, FOLDS, Learner, Method};

/// Each protein's fold. Families stay together, and every training set has every class.
pub fn folds(data: &Dataset, seed: u64) -> Result<Vec<usize>> {
    let (families, _) = data.family_sizes();
    ensure!(
        families >= FOLDS,
        "cross-validation needs {FOLDS} families of proteins, and the labelled ones form only {families}"
    );
    let folds = stratified_folds(&data.labels, Some(&data.families), FOLDS, seed)?;
    for (class, role) in data.classes.iter().enumerate() {
        let mut own = folds
            .iter()
            .zip(&data.labels)
            .filter(|(_, label)| **label == class)
            .map(|(fold, _)| fold);
        let first = own.next();
        ensure!(
            own.any(|fold| Some(fold) != first),
            "the {role} proteins are all of one family, too few to learn from and test on; try --task hub"
        );
    }
    Ok(folds)
}

/// What a method says of the test rows of some splits, after fitting on each split's training rows.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// The test rows, in ascending order.
    pub rows: Vec<usize>,
    /// The calls on those rows.
    pub calls: Calls,
    /// For each set, the calls without its part.
    pub without: Vec<Calls>,
}

impl Outcome {
    /// Runs the splits in parallel.
    pub fn of(method: &Method, data: &Dataset, splits: &[Split]) -> Result<Self> {
        let run = |split: &Split| {
            let fitted = method.fit(data, &split.train)?;
            let explanation = fitted.explain(&Block::select_all(&data.blocks, &split.test), 0)?;
            let variants = [explanation.probabilities].into_iter().chain(explanation.without);
            variants
                .map(|probabilities| Calls::new(&data.classes, probabilities, &fitted.costs))
                .collect::<Result<Vec<_>>>()
        };
        let parts: Vec<_> = splits.par_iter().with_max_len(1).map(run).collect();
        let parts = parts.into_iter().collect::<Result<Vec<_>>>()?;

        let tested: Vec<_> = splits.iter().flat_map(|split| split.test.iter().copied()).collect();
        let mut order: Vec<_> = (0..tested.len()).collect();
        order.sort_by_key(|&place| tested[place]);
        let gather = |variant: usize| {
            Ok(Calls::concatenate(parts.iter().map(|part| &part[variant]))?.select(&order))
        };
        Ok(Self {
            rows: pick(&tested, &order),
            calls: gather(0)?,
            without: (1..=data.blocks.len()).map(gather).collect::<Result<_>>()?,
        })
    }

    /// The calls against the truth.
    pub fn scores(&self, data: &Dataset) -> Result<Scores> {
        Scores::new(&pick(&data.labels, &self.rows), &self.calls)
    }
}

/// The scores that a model must beat to be worth anything.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Baselines {
    /// Always calling the commonest class.
    pub majority: Scores,
    /// A Gaussian classifier on the logarithm of the length.
    pub length: Scores,
    /// The same method, on labels that were shuffled among the proteins.
    pub shuffled: Scores,
}

impl Baselines {
    /// Scores the baselines on the same splits as the method.
    pub fn of(method: &Method, data: &Dataset, splits: &[Split]) -> Result<Self> {
        let score =
            |method: &Method, data: &Dataset| Outcome::of(method, data, splits)?.scores(data);
        let by_one_column = |value: fn(usize) -> f64, costs: CostRule| {
            let column = Array2::from_shape_fn((data.labels.len(), 1), |(row, _)| {
                value(data.proteins[row].sequence.len())
            });
            let schema = Schema { name: "baseline".to_owned(), columns: Vec::new() };
            let learner =
                Learner::Fusion(Fusion { reducer: None, classifier: Classifier::Gaussian });
            score(
                &Method { learner, costs, seed: method.seed },
                &data.with_features(vec![schema], vec![column.into()]),
            )
        };
        // A constant column leaves only the priors, which differ a little by fold but rank nothing.
        let majority = by_one_column(|_| 0.0, CostRule::Equal)?;
        Ok(Self {
            majority: Scores {
                hub_auc: majority.hub_auc.and(Some(0.5)),
                party_date_auc: majority.party_date_auc.and(Some(0.5)),
                ..majority
            },
            length: by_one_column(|length| (length as f64).ln(), CostRule::Balanced)?,
            shuffled: score(method, &with_shuffled_labels(data, splits, method.seed))?,
        })
    }

    /// Each baseline with its name.
    pub fn named(&self) -> [(&'static str, &Scores); 3] {
        [
            ("Majority role", &self.majority),
            ("Length alone", &self.length),
            ("Shuffled labels", &self.shuffled),
        ]
    }
}

/// Shuffles labels within each test set and within the remaining rows, so that splits keep their counts.
pub fn with_shuffled_labels(data: &Dataset, splits: &[Split], seed: u64) -> Dataset {
    let mut parts = vec![splits.len(); data.labels.len()];
    for (part, split) in splits.iter().enumerate() {
        split.test.iter().for_each(|&row| parts[row] = part);
    }
    let mut sources = vec![0; parts.len()];
    for part in 0..=splits.len() {
        let rows: Vec<_> = (0..parts.len()).filter(|&row| parts[row] == part).collect();
        let drawn = shuffled(&rows, seed.wrapping_add(1 + part as u64));
        rows.into_iter().zip(drawn).for_each(|(row, source)| sources[row] = source);
    }
    Dataset {
        labels: pick(&data.labels, &sources),
        measurements: data.measurements.select(Axis(0), &sources),
        ..data.clone()
    }
}
