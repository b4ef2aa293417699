use hubs_reduce::linalg::standardiser;
use hubs_reduce::{check_matrix, check_rows};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::density::{Gaussian, Independent, Mixture, NeighbourDensity, Parzen, PooledLda};
use crate::error::{check_limit, check_size};
use crate::training::{rows_by_class, softmax};
use crate::voting::Voting;
use crate::{Result, Training};

/// Each Gaussian holds the square of this, and takes its cube to fit.
const MAX_GAUSSIAN_COLUMNS: usize = 2500;

/// A way to get class probabilities from one matrix, before it has seen data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Classifier {
    /// Bayes' rule with a full-covariance Gaussian for each class.
    Gaussian,
    /// Bayes' rule with a mixture of Gaussians for each class.
    Mixture {
        /// The number of components of each class, or one number for all.
        components: Vec<usize>,
    },
    /// Bayes' rule with Gaussian Parzen windows.
    Parzen {
        /// In standard deviations of the columns. `None` takes Scott's rule.
        bandwidth: Option<f64>,
    },
    /// Bayes' rule with the density that the distance to a class's k-th nearest row implies.
    KnnDensity {
        /// `None` takes the square root of the class's size.
        k: Option<usize>,
    },
    /// The votes of the k nearest rows, and of all that tie with the k-th.
    Knn {
        /// `None` chooses k by balanced accuracy over the training folds.
        k: Option<usize>,
    },
    /// Linear discriminant analysis with one pooled covariance, which may be singular.
    Lda,
    /// Gaussian naive Bayes.
    NaiveBayes,
}

impl Classifier {
    /// Every classifier, with its default settings.
    pub fn all() -> [Self; 7] {
        [
            Self::Gaussian,
            Self::Mixture { components: vec![3] },
            Self::Parzen { bandwidth: None },
            Self::KnnDensity { k: None },
            Self::Knn { k: None },
            Self::Lda,
            Self::NaiveBayes,
        ]
    }

    /// A short name.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Gaussian => "gaussian",
            Self::Mixture { .. } => "mixture",
            Self::Parzen { .. } => "parzen",
            Self::KnnDensity { .. } => "knn-density",
            Self::Knn { .. } => "knn",
            Self::Lda => "lda",
            Self::NaiveBayes => "naive-bayes",
        }
    }

    /// Learns from rows. Columns are standardised first, so their units do not matter.
    pub fn fit(&self, x: ArrayView2<f64>, training: &Training) -> Result<FittedClassifier> {
        check_rows(x, training.labels)?;
        let priors = training.priors(x.nrows())?;
        let scaler = Scaler::fit(x);
        if matches!(self, Self::Gaussian | Self::Mixture { .. }) {
            check_limit("columns of a full covariance", scaler.kept.len(), MAX_GAUSSIAN_COLUMNS)?;
        }
        let x = scaler.apply(x);
        let classes: Vec<_> = rows_by_class(training.labels)
            .iter()
            .map(|rows| crate::block::select_rows(&x, rows))
            .collect();
        let model = match self {
            Self::Gaussian => Model::Gaussian(
                classes
                    .iter()
                    .map(|rows| Gaussian::fit(rows.view(), None))
                    .collect::<Result<_>>()?,
            ),
            Self::Mixture { components } => {
                if components.len() != 1 {
                    check_size("component counts", classes.len(), components.len())?;
                }
                let mixtures = classes.iter().zip(components.iter().cycle());
                Model::Mixture(
                    mixtures
                        .map(|(rows, &count)| Mixture::fit(rows.view(), count, training.seed))
                        .collect::<Result<_>>()?,
                )
            }
            Self::Parzen { bandwidth } => Model::Parzen(
                classes
                    .into_iter()
                    .map(|rows| Parzen::fit(rows, *bandwidth))
                    .collect::<Result<_>>()?,
            ),
            Self::KnnDensity { k } => Model::KnnDensity(
                classes
                    .into_iter()
                    .map(|rows| NeighbourDensity::fit(rows, *k))
                    .collect::<Result<_>>()?,
            ),
            Self::Knn { k } => Model::Knn(Voting::fit(x, training, *k)?),
            Self::Lda => Model::Lda(PooledLda::fit(x.view(), training.labels)?),
            Self::NaiveBayes => Model::NaiveBayes(
                classes.iter().map(|rows| Independent::fit(rows.view())).collect::<Result<_>>()?,
            ),
        };
        Ok(FittedClassifier { scaler, priors, model })
    }
}

/// A fitted [`Classifier`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FittedClassifier {
    scaler: Scaler,
    priors: Array1<f64>,
    model: Model,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Model {
    Gaussian(Vec<Gaussian>),
    Mixture(Vec<Mixture>),
    Parzen(Vec<Parzen>),
    KnnDensity(Vec<NeighbourDensity>),
    Knn(Voting),
    Lda(PooledLda),
    NaiveBayes(Vec<Independent>),
}

impl FittedClassifier {
    /// Each row's probability of each class.
    pub fn probabilities(&self, x: ArrayView2<f64>) -> Result<Array2<f64>> {
        check_matrix(x, self.scaler.columns)?;
        let x = self.scaler.apply(x);
        let x = x.view();
        let log_likelihoods = match &self.model {
            Model::Knn(voting) => return voting.shares(x),
            Model::Gaussian(classes) => by_class(x, classes, Gaussian::log_density)?,
            Model::Mixture(classes) => by_class(x, classes, Mixture::log_density)?,
            Model::Parzen(classes) => by_class(x, classes, Parzen::log_density)?,
            Model::KnnDensity(classes) => by_class(x, classes, NeighbourDensity::log_density)?,
            Model::Lda(lda) => lda.log_likelihoods(x),
            Model::NaiveBayes(classes) => by_class(x, classes, Independent::log_density)?,
        };
        Ok(softmax(log_likelihoods + self.priors.mapv(f64::ln)))
    }
}

pub(crate) fn by_class<D>(
    x: ArrayView2<f64>,
    densities: &[D],
    log_density: impl Fn(&D, ArrayView2<f64>) -> Result<Array1<f64>>,
) -> Result<Array2<f64>> {
    let mut logs = Array2::zeros((x.nrows(), densities.len()));
    for (mut column, density) in logs.columns_mut().into_iter().zip(densities) {
        column.assign(&log_density(density, x)?);
    }
    Ok(logs)
}

/// Drops the constant columns, which would distort densities, and standardises the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Scaler {
    columns: usize,
    kept: Vec<usize>,
    means: Array1<f64>,
    factors: Array1<f64>,
}

impl Scaler {
    fn fit(x: ArrayView2<f64>) -> Self {
        let (means, factors) = standardiser(x);
        let mut kept: Vec<_> = (0..x.ncols()).filter(|&column| factors[column] > 0.0).collect();
        if kept.is_empty() {
            kept.push(0);
        }
        Self {
            columns: x.ncols(),
            means: means.select(Axis(0), &kept),
            factors: factors.select(Axis(0), &kept),
            kept,
        }
    }

    fn apply(&self, x: ArrayView2<f64>) -> Array2<f64> {
        Array2::from_shape_fn((x.nrows(), self.kept.len()), |(row, column)| {
            (x[[row, self.kept[column]]] - self.means[column]) * self.factors[column]
        })
    }
}
