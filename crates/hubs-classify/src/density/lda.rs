use hubs_reduce::linalg::{class_means, gram, multiply, solve_least_norm};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::Result;

/// Gaussians that share one covariance, which makes their log-likelihoods linear.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PooledLda {
    weights: Array2<f64>,
    offsets: Array1<f64>,
}

impl PooledLda {
    /// Directions without variance within the classes are left out, by the solution of least norm.
    pub fn fit(x: ArrayView2<f64>, labels: &[usize]) -> Result<Self> {
        let (means, _) = class_means(x, labels);
        let residuals = (&x - &means.select(Axis(0), labels)) / (x.nrows() as f64).sqrt();
        let weights = if x.ncols() <= x.nrows() {
            solve_least_norm(gram(residuals.t()).view(), means.t())?
        } else {
            // (RᵀR)⁺ = Rᵀ (RRᵀ)⁺ (RRᵀ)⁺ R, which needs only the smaller matrix.
            let small = gram(residuals.view());
            let once =
                solve_least_norm(small.view(), multiply(residuals.view(), means.t()).view())?;
            multiply(residuals.t(), solve_least_norm(small.view(), once.view())?.view())
        };
        Ok(Self { offsets: -0.5 * (&weights * &means.t()).sum_axis(Axis(0)), weights })
    }

    /// Up to a term that all classes share.
    pub fn log_likelihoods(&self, x: ArrayView2<f64>) -> Array2<f64> {
        multiply(x, self.weights.view()) + &self.offsets
    }
}
