//! Supervised PCA by the Hilbert-Schmidt independence criterion, with the delta kernel on labels.
//!
//! Its matrix `Xᵀ H L H X` is the Gram matrix of the centred class sums, so the cost is one pass.

use ndarray::{ArrayView2, Axis};

use crate::linalg::{class_means, column_means};
use crate::projection::Projection;
use crate::{Result, pca};

pub(crate) fn fit(x: ArrayView2<f64>, labels: &[usize], dimensions: usize) -> Result<Projection> {
    let mean = column_means(x);
    let (centres, counts) = class_means(x, labels);
    let sums = (centres - &mean) * counts.insert_axis(Axis(1));
    Ok(Projection::new(mean, pca::leading_axes(sums.view(), dimensions)?.view(), dimensions))
}
