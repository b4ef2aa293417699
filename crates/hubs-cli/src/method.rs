//! Methods: a way to get probabilities, and a rule that turns them into calls.

mod costs;

pub use costs::CostRule;

use std::fmt;

use anyhow::Result;
use hubs_classify::{
    Block, Classifier, Costs, Explanation, FittedFusion, FittedKernel, Fusion, Kernel, Reducer,
    Training,
};
use hubs_eval::{pick, stratified_folds};
use hubs_features::roles::Role;
use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;

/// The columns that each set is reduced to in paper 1.
pub const REDUCED_COLUMNS: usize = 3;
/// The folds of a cross-validation.
pub const FOLDS: usize = 5;

/// What gives the probabilities.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Learner {
    /// One kernel for each set.
    Kernel(Kernel),
    /// Each set reduced, then all classified together.
    Fusion(Fusion),
}

/// Everything that is settled before fitting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Method {
    /// What gives the probabilities.
    pub learner: Learner,
    /// What turns them into calls.
    pub costs: CostRule,
    /// The source of all randomness.
    pub seed: u64,
}

impl Method {
    /// The default method.
    pub fn kernel(seed: u64) -> Self {
        Self { learner: Learner::Kernel(Kernel::default()), costs: CostRule::Balanced, seed }
    }

    /// Paper 1's method. Its cost matrix is for the four roles, so other tasks get balanced costs.
    pub fn fusion(classes: &[Role], seed: u64) -> Self {
        let fusion = Fusion {
            reducer: Some((Reducer::Fisher { shrinkage: None }, REDUCED_COLUMNS)),
            classifier: Classifier::Gaussian,
        };
        Self {
            learner: Learner::Fusion(fusion),
            costs: CostRule::paper(classes).unwrap_or(CostRule::Balanced),
            seed,
        }
    }

    /// Paper 2's method: pooled LDA, with equal priors.
    pub fn lda(seed: u64) -> Self {
        Self {
            learner: Learner::Fusion(Fusion { reducer: None, classifier: Classifier::Lda }),
            costs: CostRule::Balanced,
            seed,
        }
    }

    /// Fits on a copy of some rows, so that no step can see another.
    pub fn fit(&self, data: &Dataset, rows: &[usize]) -> Result<Fitted> {
        let blocks = Block::select_all(&data.blocks, rows);
        let (labels, families) = (pick(&data.labels, rows), pick(&data.families, rows));
        let measurements = data.measurements.select(Axis(0), rows);
        let training = Training {
            labels: &labels,
            folds: Some(&families),
            measurements: Some(measurements.view()),
            seed: self.seed,
        };
        let predictor = match &self.learner {
            Learner::Kernel(kernel) => Predictor::Kernel(kernel.fit(&blocks, &training)?),
            Learner::Fusion(fusion) => {
                // With fewer families than folds, the families are the folds.
                let folds = stratified_folds(&labels, Some(&families), FOLDS, self.seed)
                    .unwrap_or_else(|_| families.clone());
                Predictor::Fusion(fusion.fit(&blocks, &training.with_folds(&folds))?)
            }
        };
        let share = |class: usize| {
            labels.iter().filter(|&&label| label == class).count() as f64 / labels.len() as f64
        };
        let priors: Array1<f64> = (0..data.classes.len()).map(share).collect();
        Ok(Fitted { predictor, costs: self.costs.for_priors(priors.view()) })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.learner {
            Learner::Kernel(_) => write!(f, "kernel")?,
            Learner::Fusion(Fusion { reducer: None, classifier }) => {
                write!(f, "{}", classifier.name())?
            }
            Learner::Fusion(Fusion { reducer: Some((reducer, columns)), classifier }) => {
                write!(
                    f,
                    "fusion ({} to {columns} columns a set, {})",
                    reducer.name(),
                    classifier.name()
                )?;
            }
        }
        write!(f, " with {} costs, seed {}", self.costs.name(), self.seed)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Predictor {
    Kernel(FittedKernel),
    Fusion(FittedFusion),
}

/// A fitted [`Method`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fitted {
    predictor: Predictor,
    /// The costs that calls minimise.
    pub costs: Costs,
}

impl Fitted {
    /// Each row's probability of each class.
    pub fn probabilities(&self, blocks: &[Block]) -> Result<Array2<f64>> {
        Ok(match &self.predictor {
            Predictor::Kernel(kernel) => kernel.probabilities(blocks)?,
            Predictor::Fusion(fusion) => fusion.probabilities(blocks)?,
        })
    }

    /// The probabilities, each set's part in them, and up to `neighbours` similar training rows.
    pub fn explain(&self, blocks: &[Block], neighbours: usize) -> Result<Explanation> {
        Ok(match &self.predictor {
            Predictor::Kernel(kernel) => kernel.explain(blocks, neighbours)?,
            Predictor::Fusion(fusion) => fusion.explain(blocks)?,
        })
    }

    /// The kernel model, if it is one.
    pub fn kernel(&self) -> Option<&FittedKernel> {
        match &self.predictor {
            Predictor::Kernel(kernel) => Some(kernel),
            Predictor::Fusion(_) => None,
        }
    }
}
