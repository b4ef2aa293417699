use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_bayes::{GaussianNb, NaiveBayes};
use ndarray::{Array1, ArrayView2, Axis, concatenate};
use serde::{Deserialize, Serialize};

use super::VARIANCE_FLOOR;
use crate::{Error, Result};

/// A Gaussian with independent columns: one class of naive Bayes.
///
/// Each class has a linfa model of its own, because a model of several keeps them in a hash map,
/// whose order would reach the saved bytes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Independent(GaussianNb<f64, usize>);

impl Independent {
    pub fn fit(x: ArrayView2<f64>) -> Result<Self> {
        // linfa's floor is a multiple of the largest variance, which may be zero. Mirror images a
        // floor's deviation to each side add exactly that floor to every variance instead.
        let step = VARIANCE_FLOOR.sqrt();
        let rows = concatenate![Axis(0), &x + step, &x - step];
        let data = DatasetBase::new(rows, Array1::zeros(2 * x.nrows()));
        GaussianNb::params().var_smoothing(0.0).fit(&data).map(Self).map_err(Error::library)
    }

    /// linfa's own probabilities underflow, so only its log-likelihood is used.
    pub fn log_density(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        self.0.joint_log_likelihood(x).into_values().next().ok_or(Error::AbsentClass(0))
    }
}
