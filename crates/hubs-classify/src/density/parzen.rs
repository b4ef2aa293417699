use std::f64::consts::TAU;

use ndarray::{Array1, Array2, ArrayView2, Zip};
use serde::{Deserialize, Serialize};

use crate::neighbours::squared_distance;
use crate::training::log_sum_exp;
use crate::{Error, Result};

/// The mean of a round Gaussian at each training row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parzen {
    rows: Array2<f64>,
    bandwidth: f64,
}

impl Parzen {
    pub fn fit(rows: Array2<f64>, bandwidth: Option<f64>) -> Result<Self> {
        let bandwidth = bandwidth
            .unwrap_or_else(|| (rows.nrows() as f64).powf(-1.0 / (rows.ncols() as f64 + 4.0)));
        if bandwidth > 0.0 && bandwidth.is_finite() {
            Ok(Self { rows, bandwidth })
        } else {
            Err(Error::Setting("a bandwidth must be positive"))
        }
    }

    pub fn log_density(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        let variance = self.bandwidth * self.bandwidth;
        let log_normaliser =
            -0.5 * x.ncols() as f64 * (TAU * variance).ln() - (self.rows.nrows() as f64).ln();
        Ok(Zip::from(x.rows()).par_map_collect(|query| {
            let logs: Vec<_> = self
                .rows
                .rows()
                .into_iter()
                .map(|row| -0.5 * squared_distance(row, query) / variance)
                .collect();
            log_normaliser + log_sum_exp(&logs)
        }))
    }
}
