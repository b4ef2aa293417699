//! The blocks' weights and the ridge, by maximum marginal likelihood.
//!
//! The rows are dealt into small hands, whose likelihoods are summed. That is far cheaper than one
//! large factorisation for each step. It also parts the members of a fold, so no block earns weight
//! by merely recognising them.

use hubs_reduce::linalg::{Cholesky, gram};
use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;

use super::component::{Component, Measure};
use super::rows::Rows;
use crate::Result;
use crate::training::pick;

const HAND_ROWS: usize = 400;
const MAX_HANDS: usize = 12;
const MAX_STEPS: usize = 25;
/// The plain fixed-point step is safe but slow. Below 2, a longer one still converges.
const STEP_POWER: f64 = 1.5;
/// Steps end when no weight moves by more than this share of the total.
const TOLERANCE: f64 = 1e-3;
/// A block that falls below this share of the weight is dropped.
const MIN_SHARE: f64 = 0.002;
/// Keeps the system well conditioned where labels are free of noise.
const MIN_RIDGE: f64 = 0.01;

struct Hand {
    kernels: Vec<Array2<f32>>,
    targets: Array2<f64>,
}

/// A weight for each block, and the ridge.
pub(super) fn learn(rows: &Rows, measures: &[Measure]) -> Result<(Vec<f64>, f64)> {
    let deck = rows.folds.concat();
    let count = deck.len().div_ceil(HAND_ROWS);
    let deal = |hand: usize| {
        Hand::new(
            rows,
            measures,
            &deck.iter().skip(hand).step_by(count).copied().collect::<Vec<_>>(),
        )
    };
    let hands: Vec<_> =
        (0..count.min(MAX_HANDS)).into_par_iter().map(deal).collect::<Result<_>>()?;

    let mut weights = vec![0.5 / measures.len() as f64; measures.len()];
    let mut ridge = 0.5;
    for _ in 0..MAX_STEPS {
        let parts: Vec<_> =
            hands.par_iter().map(|hand| hand.gradient(&weights, ridge)).collect::<Result<_>>()?;
        let sums = parts.into_iter().reduce(|sum, part| sum + part).unwrap_or_default();
        // The gradient is `fit - penalty`, so their ratio is 1 at the optimum.
        let step = |term: usize| match (sums[[term, 0]], sums[[term, 1]]) {
            (fit, penalty) if penalty > 1e-9 => (fit / penalty).clamp(0.1, 10.0).powf(STEP_POWER),
            _ => 0.0,
        };
        let before = weights.clone();
        weights.iter_mut().enumerate().for_each(|(block, weight)| *weight *= step(block));
        ridge = (ridge * step(weights.len())).max(MIN_RIDGE);
        let total: f64 = weights.iter().sum();
        weights
            .iter_mut()
            .filter(|weight| **weight < MIN_SHARE * total)
            .for_each(|weight| *weight = 0.0);
        if weights
            .iter()
            .zip(before)
            .all(|(now, before)| (now - before).abs() <= TOLERANCE * (total + ridge))
        {
            break;
        }
    }
    Ok((weights, ridge))
}

impl Hand {
    fn new(rows: &Rows, measures: &[Measure], members: &[usize]) -> Result<Self> {
        let originals = pick(&rows.order, members);
        let kernel = |(block, measure): (&crate::Block, &Measure)| {
            let block = block.select(&originals);
            let mut kernel = Array2::zeros((members.len(), members.len()));
            Component::new(measure.clone(), &block, 1.0)?
                .add_to(&block, &mut kernel)
                .map(|()| kernel)
        };
        let kernels = rows.blocks.par_iter().zip(measures).map(kernel).collect::<Result<_>>()?;
        Ok(Self { kernels, targets: rows.targets.select(Axis(0), members) })
    }

    /// For each block and then the ridge: `tr(Aᵀ K A)` and `targets × tr(C⁻¹ K)`, where `A = C⁻¹ Y`.
    fn gradient(&self, weights: &[f64], ridge: f64) -> Result<Array2<f64>> {
        let active = || {
            self.kernels.iter().zip(weights).enumerate().filter(|(_, (_, weight))| **weight > 0.0)
        };
        let mut covariance = Array2::from_diag_elem(self.targets.nrows(), ridge as f32);
        active().for_each(|(_, (kernel, &weight))| covariance.scaled_add(weight as f32, kernel));
        let factor = Cholesky::new(covariance.mapv(f64::from).view())?;
        let sides = [
            gram(factor.solve(self.targets.view()).view()),
            factor.inverse() * self.targets.ncols() as f64,
        ];

        let mut sums = Array2::zeros((weights.len() + 1, 2));
        sums.row_mut(weights.len())
            .assign(&Array1::from_iter(sides.iter().map(|side| side.diag().sum())));
        let sides = sides.map(|side| side.mapv(|value| value as f32));
        for (block, (kernel, _)) in active() {
            for (column, side) in sides.iter().enumerate() {
                sums[[block, column]] = symmetric_inner_product(kernel, side);
            }
        }
        Ok(sums)
    }
}

/// The sum of the products of two symmetric matrices' elements, read from their lower halves.
fn symmetric_inner_product(a: &Array2<f32>, b: &Array2<f32>) -> f64 {
    let row = |row: usize| {
        let below = ndarray::s![row, ..row];
        f64::from(2.0 * a.slice(below).dot(&b.slice(below)) + a[[row, row]] * b[[row, row]])
    };
    (0..a.nrows()).map(row).sum()
}
