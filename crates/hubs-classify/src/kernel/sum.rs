//! The sum of the blocks' kernels.

use ndarray::{Array2, Axis};
use rayon::prelude::*;

use super::component::Component;
use crate::{Block, Error, Result};

/// Rows whose similarities are computed at once, few enough to stay in the cache.
pub(super) const TILE_ROWS: usize = 128;

pub(super) fn weights(components: &[Option<Component>]) -> Vec<f64> {
    components.iter().map(|component| component.as_ref().map_or(0.0, Component::weight)).collect()
}

/// The whole kernel between some rows of the blocks and the support rows.
pub(super) fn summed_similarities(
    components: &[Option<Component>],
    blocks: &[Block],
    rows: &[usize],
    support: usize,
) -> Result<Array2<f64>> {
    let mut all = Array2::zeros((rows.len(), support));
    let tiles = all.axis_chunks_iter_mut(Axis(0), TILE_ROWS).into_par_iter();
    tiles.zip(rows.par_chunks(TILE_ROWS)).try_for_each(|(mut out, tile)| {
        out.zip_mut_with(
            &sum_tile(components, &Block::select_all(blocks, tile), support)?,
            |out, &value| *out = f64::from(value),
        );
        Ok::<_, Error>(())
    })?;
    Ok(all)
}

pub(super) fn sum_tile(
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
