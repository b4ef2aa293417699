//! Fisher's multiple discriminant on standardised columns, with a shrunken within-class covariance.
//!
//! The between-class scatter has the rank of the class means, so one Cholesky solve and an
//! eigenproblem as small as the number of classes suffice. The cost is that of the smaller Gram matrix.

use ndarray::{Array2, ArrayView2, Axis, azip};

use crate::Result;
use crate::linalg::{Cholesky, class_means, gram, multiply, positive_eigen, standardiser};
use crate::projection::Projection;

/// Keeps the covariance invertible when its columns are collinear.
const MIN_SHRINKAGE: f64 = 1e-6;

pub(crate) fn fit(
    x: ArrayView2<f64>,
    labels: &[usize],
    dimensions: usize,
    shrinkage: Option<f64>,
) -> Result<Projection> {
    let rows = x.nrows() as f64;
    let (mean, factors) = standardiser(x);
    let (centres, counts) = class_means(x, labels);
    let (mut residuals, scales) = (Array2::zeros(x.dim()), &factors / rows.sqrt());
    for ((out, row), &label) in residuals.rows_mut().into_iter().zip(x.rows()).zip(labels) {
        azip!((out in out, value in row, centre in centres.row(label), scale in &scales) *out = (value - centre) * scale);
    }
    let centres = (centres - &mean) * &factors;
    let between = centres * (counts / rows).mapv(f64::sqrt).insert_axis(Axis(1));

    let varying = factors.iter().filter(|&&factor| factor > 0.0).count().max(1);
    let directions = solve_within(residuals.view(), between.t(), varying, shrinkage)?;
    let (ratios, rotation) = positive_eigen(multiply(between.view(), directions.view()).view())?;
    // Scaled to unit variance within classes, as the shrunken covariance measures it.
    let axes = multiply(directions.view(), rotation.view()) / ratios.mapv(f64::sqrt)
        * factors.insert_axis(Axis(1));
    Ok(Projection::new(mean, axes.view(), dimensions))
}

/// Solves `((1 - s) RᵀR + s m I) x = b`, where `m` is the mean variance.
fn solve_within(
    residuals: ArrayView2<f64>,
    b: ArrayView2<f64>,
    varying: usize,
    shrinkage: Option<f64>,
) -> Result<Array2<f64>> {
    let is_wide = residuals.ncols() > residuals.nrows();
    let mut system = gram(if is_wide { residuals } else { residuals.reversed_axes() });
    let mean_variance = (system.diag().sum() / varying as f64).max(1e-12);
    let shrinkage = shrinkage
        .unwrap_or_else(|| ledoit_wolf(residuals, &system, varying))
        .clamp(MIN_SHRINKAGE, 1.0);
    let ridge = shrinkage * mean_variance;
    system *= 1.0 - shrinkage;
    system.diag_mut().mapv_inplace(|value| value + ridge);
    let factor = Cholesky::new(system.view())?;
    if !is_wide {
        return Ok(factor.solve(b));
    }
    // Woodbury's identity.
    let explained = multiply(residuals.t(), factor.solve(multiply(residuals, b).view()).view());
    Ok((&b - explained * (1.0 - shrinkage)) / ridge)
}

/// The shrinkage of Ledoit and Wolf (2004). Either Gram matrix has the covariance's trace and norm.
fn ledoit_wolf(residuals: ArrayView2<f64>, gram: &Array2<f64>, columns: usize) -> f64 {
    let norm = gram.rows().into_iter().map(|row| row.dot(&row)).sum::<f64>();
    let distance_to_target = norm - gram.diag().sum().powi(2) / columns as f64;
    let fourth_moments: f64 = residuals.rows().into_iter().map(|row| row.dot(&row).powi(2)).sum();
    let sampling_error = fourth_moments - norm / residuals.nrows() as f64;
    if distance_to_target > 0.0 { sampling_error / distance_to_target } else { 1.0 }
}
