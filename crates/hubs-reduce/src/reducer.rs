use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::autoencoder::Encoder;
use crate::projection::Projection;
use crate::{Error, Result, check_matrix, check_rows, fisher, hsic, ica, pca, selection};

/// A way to reduce columns, before it has seen data.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reducer {
    /// The directions of greatest variance.
    Pca,
    /// Fisher's multiple discriminant, which has one direction fewer than there are classes.
    Fisher {
        /// How far the within-class covariance moves towards the identity, from 0 to 1.
        /// `None` takes Ledoit and Wolf's estimate.
        shrinkage: Option<f64>,
    },
    /// The directions that depend most on the labels (Barshan et al., 2011).
    Hsic,
    /// FastICA on the leading principal components.
    Ica,
    /// The bottleneck of an autoencoder (Scholz et al., 2007), on the leading principal components.
    NonLinearPca,
    /// The columns that contribute most to the rows of the highest label (Latha et al., 2011).
    Selection,
}

impl Reducer {
    /// Every reducer, with its default settings.
    pub const ALL: [Self; 6] = [
        Self::Pca,
        Self::Fisher { shrinkage: None },
        Self::Hsic,
        Self::Ica,
        Self::NonLinearPca,
        Self::Selection,
    ];

    /// A short name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pca => "pca",
            Self::Fisher { .. } => "fisher",
            Self::Hsic => "hsic",
            Self::Ica => "ica",
            Self::NonLinearPca => "nlpca",
            Self::Selection => "select",
        }
    }

    /// Whether fitting reads the labels. If not, they may be empty.
    pub fn is_supervised(self) -> bool {
        matches!(self, Self::Fisher { .. } | Self::Hsic | Self::Selection)
    }

    /// Learns a reduction to `dimensions` columns, or to as many as `x` has if that is fewer.
    pub fn fit(
        self,
        x: ArrayView2<f64>,
        labels: &[usize],
        dimensions: usize,
        seed: u64,
    ) -> Result<Reduction> {
        if x.is_empty() || dimensions == 0 {
            return Err(Error::Empty);
        }
        if self.is_supervised() {
            check_rows(x, labels)?
        } else {
            check_matrix(x, x.ncols())?
        }
        let dimensions = dimensions.min(x.ncols());
        let map = match self {
            Self::Pca => Map::Linear(pca::fit(x, dimensions)?),
            Self::Fisher { shrinkage } => {
                Map::Linear(fisher::fit(x, labels, dimensions, shrinkage)?)
            }
            Self::Hsic => Map::Linear(hsic::fit(x, labels, dimensions)?),
            Self::Ica => Map::Linear(ica::fit(x, dimensions, seed)?),
            Self::NonLinearPca => Map::Encoder(Box::new(Encoder::fit(x, dimensions, seed)?)),
            Self::Selection => Map::Columns(selection::fit(x, labels, dimensions, seed)?),
        };
        Ok(Reduction { columns: x.ncols(), map })
    }
}

/// A fitted [`Reducer`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reduction {
    columns: usize,
    map: Map,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Map {
    Linear(Projection),
    Encoder(Box<Encoder>),
    Columns(Vec<usize>),
}

impl Reduction {
    /// Reduces rows, each on its own.
    pub fn transform(&self, x: ArrayView2<f64>) -> Result<Array2<f64>> {
        check_matrix(x, self.columns)?;
        Ok(match &self.map {
            Map::Linear(projection) => projection.apply(x),
            Map::Encoder(encoder) => encoder.apply(x),
            Map::Columns(kept) => x.select(Axis(1), kept),
        })
    }

    /// The columns that [`Reducer::Selection`] kept, in ascending order.
    pub fn kept_columns(&self) -> Option<&[usize]> {
        match &self.map {
            Map::Columns(kept) => Some(kept),
            Map::Linear(_) | Map::Encoder(_) => None,
        }
    }
}
