//! Kernel ridge regression on a weighted sum of one kernel for each block.
//!
//! 1. The targets are the one-hot labels and any measurements behind them.
//! 2. The blocks' weights and the ridge maximise a Gaussian process's marginal likelihood.
//! 3. One factorisation gives the model, and each row's scores with its whole fold left out.
//! 4. A multinomial logistic regression on those scores turns scores into probabilities.
//!
//! The exact form takes cubic time in the rows. The low-rank form is linear in them.

mod calibration;
mod component;
mod numbers;
mod ridge;
mod rows;
mod terms;
mod weights;

use hubs_reduce::linalg::multiply_f32;
use ndarray::{Array2, ArrayView1, Axis, concatenate};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::calibration::Calibration;
use self::component::{Component, Measure};
use self::rows::Rows;
use crate::error::check_size;
use crate::{Block, Error, Explanation, Result, Training};

/// Rows whose similarities are computed at once, few enough to stay in the cache.
const TILE_ROWS: usize = 128;

/// The settings of the kernel method.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kernel {
    /// The most rows that are fitted exactly.
    pub exact_rows: usize,
    /// With more rows, all are fitted through their similarity to this many of them (Nyström's method).
    pub landmarks: usize,
}

impl Default for Kernel {
    fn default() -> Self {
        Self { exact_rows: 4000, landmarks: 2000 }
    }
}

/// A fitted [`Kernel`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FittedKernel {
    /// One for each block, or none where a block has no weight.
    components: Vec<Option<Component>>,
    /// The training rows that new rows are compared with.
    support: Vec<usize>,
    /// Support rows by targets.
    coefficients: Array2<f32>,
    calibration: Calibration,
}

impl Kernel {
    /// Fits every step on these rows. Without folds, each row is a fold of its own.
    pub fn fit(&self, blocks: &[Block], training: &Training) -> Result<FittedKernel> {
        training.priors(Block::check_all(blocks)?)?;
        if self.landmarks == 0 {
            return Err(Error::Setting("the low-rank form needs at least one landmark"));
        }
        let measures: Vec<_> = blocks.par_iter().map(Measure::fit).collect();
        let order = random_order(blocks, &measures, training.seed);
        let rows = Rows::new(blocks, training, order);
        let (weights, ridge) = weights::learn(&rows, &measures)?;

        let is_exact = rows.order.len() <= self.exact_rows.max(self.landmarks);
        let support = if is_exact { &rows.order } else { &rows.order[..self.landmarks] };
        let component = |((block, measure), weight): ((&Block, Measure), f64)| {
            (weight > 0.0)
                .then(|| Component::new(measure, &block.select(support), weight))
                .transpose()
        };
        let components: Vec<_> =
            blocks.par_iter().zip(measures).zip(weights).map(component).collect::<Result<_>>()?;
        let similarities = summed_similarities(&components, &rows, support.len())?;
        let solve = if is_exact { ridge::exact } else { ridge::low_rank };
        let solution = solve(similarities, ridge, &rows.targets, &rows.folds)?;
        Ok(FittedKernel {
            components,
            support: support.to_vec(),
            coefficients: solution.coefficients.mapv(|value| value as f32),
            calibration: Calibration::fit(&solution.left_out, &rows.labels, rows.classes)?,
        })
    }
}

/// A shuffle by the rows' content, so that the order in which they came does not matter.
fn random_order(blocks: &[Block], measures: &[Measure], seed: u64) -> Vec<usize> {
    let key = |&row: &usize| {
        let signatures =
            blocks.iter().zip(measures).map(|(block, measure)| measure.signature(block, row));
        signatures
            .fold(seed, |state, signature| SplitMix64::seed_from_u64(state ^ signature).next_u64())
    };
    let mut order: Vec<_> = (0..blocks[0].rows()).collect();
    order.sort_by_cached_key(key);
    order
}

impl FittedKernel {
    /// Each row's probability of each class. A block that knows nothing of a row adds nothing to it.
    pub fn probabilities(&self, blocks: &[Block]) -> Result<Array2<f64>> {
        let tiles = self.map_tiles(blocks, |tile| {
            Ok(self.scores(&sum_tile(&self.components, tile, self.support.len())?))
        })?;
        Ok(self.calibration.probabilities(&stack(tiles.iter(), self.coefficients.ncols())))
    }

    /// The probabilities, each block's part in them, and up to `neighbours` similar training rows.
    pub fn explain(&self, blocks: &[Block], neighbours: usize) -> Result<Explanation> {
        let tiles = self.map_tiles(blocks, |tile| {
            let mut sum = Array2::zeros((tile[0].rows(), self.support.len()));
            let mut parts = Vec::new();
            for (component, block) in self.components.iter().zip(tile) {
                let mut own = Array2::zeros(sum.dim());
                component
                    .as_ref()
                    .map(|component| component.add_to(block, &mut own))
                    .transpose()?;
                sum += &own;
                parts.push(self.scores(&own));
            }
            let nearest: Vec<_> =
                sum.rows().into_iter().map(|row| self.nearest(row, neighbours)).collect();
            Ok((self.scores(&sum), parts, nearest))
        })?;
        let targets = self.coefficients.ncols();
        let scores = stack(tiles.iter().map(|tile| &tile.0), targets);
        let without = |block: usize| {
            self.calibration
                .probabilities(&(&scores - stack(tiles.iter().map(|tile| &tile.1[block]), targets)))
        };
        Ok(Explanation {
            probabilities: self.calibration.probabilities(&scores),
            without: (0..blocks.len()).map(without).collect(),
            nearest: tiles.into_iter().flat_map(|tile| tile.2).collect(),
        })
    }

    /// Each block's share of the kernel.
    pub fn weights(&self) -> Vec<f64> {
        let weights = self
            .components
            .iter()
            .map(|component| component.as_ref().map_or(0.0, Component::weight));
        let total = weights.clone().sum::<f64>().max(f64::MIN_POSITIVE);
        weights.map(|weight| weight / total).collect()
    }

    /// The training rows that the model keeps: all of them, or the landmarks.
    pub fn support(&self) -> &[usize] {
        &self.support
    }

    fn map_tiles<T: Send>(
        &self,
        blocks: &[Block],
        work: impl Fn(&[Block]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        check_size("blocks", self.components.len(), blocks.len())?;
        let rows: Vec<_> = (0..Block::check_all(blocks)?).collect();
        rows.par_chunks(TILE_ROWS).map(|rows| work(&Block::select_all(blocks, rows))).collect()
    }

    fn scores(&self, similarities: &Array2<f32>) -> Array2<f64> {
        multiply_f32(similarities.view(), self.coefficients.view()).mapv(f64::from)
    }

    fn nearest(&self, similarities: ArrayView1<f32>, count: usize) -> Vec<usize> {
        let mut places: Vec<_> =
            (0..similarities.len()).filter(|&place| similarities[place] > 0.0).collect();
        let closer =
            |a: &usize, b: &usize| similarities[*b].total_cmp(&similarities[*a]).then(a.cmp(b));
        if count < places.len() {
            places.select_nth_unstable_by(count, closer);
            places.truncate(count);
        }
        places.sort_by(closer);
        places.into_iter().map(|place| self.support[place]).collect()
    }
}

fn stack<'a>(tiles: impl Iterator<Item = &'a Array2<f64>>, columns: usize) -> Array2<f64> {
    concatenate(Axis(0), &tiles.map(Array2::view).collect::<Vec<_>>())
        .unwrap_or_else(|_| Array2::zeros((0, columns)))
}

fn sum_tile(
    components: &[Option<Component>],
    tile: &[Block],
    support: usize,
) -> Result<Array2<f32>> {
    let mut sum = Array2::zeros((tile[0].rows(), support));
    for (component, block) in components.iter().zip(tile) {
        component.as_ref().map(|component| component.add_to(block, &mut sum)).transpose()?;
    }
    Ok(sum)
}

/// The whole kernel between all rows and the support rows.
fn summed_similarities(
    components: &[Option<Component>],
    rows: &Rows,
    support: usize,
) -> Result<Array2<f64>> {
    let mut all = Array2::zeros((rows.order.len(), support));
    let tiles = all.axis_chunks_iter_mut(Axis(0), TILE_ROWS).into_par_iter();
    tiles.zip(rows.order.par_chunks(TILE_ROWS)).try_for_each(|(mut out, tile)| {
        out.zip_mut_with(
            &sum_tile(components, &Block::select_all(rows.blocks, tile), support)?,
            |out, &value| *out = f64::from(value),
        );
        Ok::<_, Error>(())
    })?;
    Ok(all)
}
