//! FastICA (Hyvärinen and Oja, 2000): a rotation of whitened principal components.

use linfa::DatasetBase;
use linfa::traits::{Fit, Predict};
use linfa_ica::fast_ica::FastIca;
use ndarray::{Array2, ArrayView2, Axis, s};

use crate::linalg::multiply;
use crate::projection::Projection;
use crate::{Error, Result, pca};

pub(crate) fn fit(x: ArrayView2<f64>, dimensions: usize, seed: u64) -> Result<Projection> {
    let whitening = pca::whiten(x, dimensions)?;
    let rank = whitening
        .axes
        .columns()
        .into_iter()
        .take_while(|axis| axis.iter().any(|&weight| weight != 0.0))
        .count();
    if rank < 2 {
        return Ok(whitening);
    }
    let white = whitening.apply(x).slice(s![.., ..rank]).to_owned();
    let ica =
        FastIca::params().ncomponents(rank).max_iter(500).tol(1e-10).random_state(seed as usize);
    let ica = ica
        .fit(&DatasetBase::from(white.view()))
        .map_err(|error| Error::Numerical(error.to_string()))?;
    // linfa keeps its matrix private, and scales sources to variance 1/n.
    let rotation = ica.predict(&Array2::eye(rank)) * (x.nrows() as f64).sqrt();

    // Sources have no order of their own. The least Gaussian comes first, whatever the seed.
    let sources = multiply(white.view(), rotation.view());
    let kurtosis = sources.map_axis(Axis(0), |source| {
        (source.mapv(|value| value.powi(4)).sum() / x.nrows() as f64 - 3.0).abs()
    });
    let mut order: Vec<_> = (0..rank).collect();
    order.sort_by(|&a, &b| kurtosis[b].total_cmp(&kurtosis[a]));
    let axes =
        multiply(whitening.axes.slice(s![.., ..rank]), rotation.select(Axis(1), &order).view());
    Ok(Projection::new(whitening.mean, axes.view(), dimensions))
}
