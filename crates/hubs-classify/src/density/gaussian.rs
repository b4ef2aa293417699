use std::f64::consts::TAU;

use hubs_reduce::linalg::{Cholesky, gram, multiply};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use super::VARIANCE_FLOOR;
use crate::Result;

/// A multivariate normal distribution, fitted by maximum likelihood.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gaussian {
    mean: Array1<f64>,
    /// Turns centred rows into standard normal ones.
    whitening: Array2<f64>,
    log_normaliser: f64,
}

impl Gaussian {
    pub fn fit(x: ArrayView2<f64>, weights: Option<ArrayView1<f64>>) -> Result<Self> {
        let mut weights =
            weights.map_or_else(|| Array1::ones(x.nrows()), |weights| weights.to_owned());
        weights /= weights.sum();
        let mean = weights.dot(&x);
        let residuals = (&x - &mean) * weights.mapv(f64::sqrt).insert_axis(Axis(1));
        let mut covariance = gram(residuals.t());
        covariance.diag_mut().mapv_inplace(|variance| variance + VARIANCE_FLOOR);
        let factor = Cholesky::new(covariance.view())?;
        let log_normaliser = -0.5 * (x.ncols() as f64 * TAU.ln() + factor.log_determinant());
        Ok(Self { mean, whitening: factor.inverse_root(), log_normaliser })
    }

    pub fn log_density(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        let white = multiply((&x - &self.mean).view(), self.whitening.view());
        Ok(white.map_axis(Axis(1), |row| self.log_normaliser - 0.5 * row.dot(&row)))
    }
}
