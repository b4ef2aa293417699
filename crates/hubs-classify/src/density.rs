//! Class densities over standardised columns. Each gives a log-density, and Bayes' rule does the rest.

mod gaussian;
mod independent;
mod lda;
mod mixture;
mod neighbour;
mod parzen;

pub(crate) use gaussian::Gaussian;
pub(crate) use independent::Independent;
pub(crate) use lda::PooledLda;
pub(crate) use mixture::Mixture;
pub(crate) use neighbour::NeighbourDensity;
pub(crate) use parzen::Parzen;

/// Added to every variance, so that a singular or tiny class still has a density.
const VARIANCE_FLOOR: f64 = 1e-6;
