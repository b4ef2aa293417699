//! The cut from 28 scales to 20 of Latha et al. (2011).
//!
//! The paper draws as many hubs as there are columns, solves `R c = 1`, and drops the columns whose
//! coefficients are smallest in modulus. `R` is singular, so the solution of least norm is taken.

use ndarray::{Array1, Array2, ArrayView2, Axis};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::linalg::{gram, multiply, solve_least_norm};
use crate::{Error, Result, check_matrix};

/// Means of scales give one solution whatever the draw. Other columns do not, so draws are averaged.
const DRAWS: usize = 25;

/// The mean modulus of each column's coefficient in `R c = 1`, over square draws `R` of the rows.
pub fn column_contributions(x: ArrayView2<f64>, seed: u64) -> Result<Array1<f64>> {
    if x.is_empty() {
        return Err(Error::Empty);
    }
    check_matrix(x, x.ncols())?;
    // Sorted by content, so that the draws do not depend on the order of the rows.
    let mut rows: Vec<_> = (0..x.nrows()).collect();
    rows.sort_by_cached_key(|&row| {
        x.row(row).iter().map(|value| value.to_bits()).collect::<Vec<_>>()
    });
    let draws = if x.nrows() > x.ncols() { DRAWS } else { 1 };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut contributions = Array1::zeros(x.ncols());
    for _ in 0..draws {
        let drawn: Vec<_> = rows.choose_multiple(&mut random, x.ncols()).copied().collect();
        let system = x.select(Axis(0), &drawn);
        let dual =
            solve_least_norm(gram(system.view()).view(), Array2::ones((drawn.len(), 1)).view())?;
        contributions += &multiply(system.t(), dual.view()).column(0).mapv(f64::abs);
    }
    Ok(contributions / draws as f64)
}

pub(crate) fn fit(
    x: ArrayView2<f64>,
    labels: &[usize],
    kept: usize,
    seed: u64,
) -> Result<Vec<usize>> {
    let hub = labels.iter().max();
    let hubs: Vec<_> = (0..labels.len()).filter(|&row| Some(&labels[row]) == hub).collect();
    let contributions = column_contributions(x.select(Axis(0), &hubs).view(), seed)?;
    let mut columns: Vec<_> = (0..x.ncols()).collect();
    columns.sort_by(|&a, &b| contributions[b].total_cmp(&contributions[a]));
    columns.truncate(kept);
    columns.sort_unstable();
    Ok(columns)
}
