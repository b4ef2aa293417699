use ndarray::{Array1, Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::VARIANCE_FLOOR;
use crate::neighbours::nearest;
use crate::{Error, Result};

/// The share of a class's rows in the ball that reaches its k-th nearest, over the ball's volume.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct NeighbourDensity {
    rows: Array2<f64>,
    k: usize,
}

impl NeighbourDensity {
    pub fn fit(rows: Array2<f64>, k: Option<usize>) -> Result<Self> {
        match k.unwrap_or(rows.nrows().isqrt()) {
            0 => Err(Error::Setting("k must be at least 1")),
            k => Ok(Self { k, rows }),
        }
    }

    /// Up to the volume of the unit ball, which all classes share.
    pub fn log_density(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        let log_density = |found: &Vec<crate::neighbours::Neighbour>| {
            let squared_radius =
                found.last().map_or(0.0, |last| last.squared_distance).max(VARIANCE_FLOOR);
            (found.len() as f64 / self.rows.nrows() as f64).ln()
                - 0.5 * x.ncols() as f64 * squared_radius.ln()
        };
        Ok(nearest(self.rows.view(), x, self.k)?.iter().map(log_density).collect())
    }
}
