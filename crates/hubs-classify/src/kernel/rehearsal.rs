//! What the model would say of its training rows if they were new, in the three ways that a row can be.
//!
//! Its group may be left out, or its whole module, or it may lack some of its blocks as well. The
//! probabilities are fitted to all three, so that they rest on what holds beyond a row's neighbours.

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::component::Component;
use super::evidence::Evidence;
use super::logistic::Lesson;
use super::ridge::Ridge;
use super::rows::Rows;
use super::sum::{summed_similarities, weights};
use crate::training::pick;
use crate::{Block, Result};

/// What the second and third way count for, beside the first.
const MODULES_WEIGHT: f64 = 0.5;
const GAPS_WEIGHT: f64 = 0.2;
/// The rows that are tried with gaps. Each costs as much as a prediction.
const GAP_ROWS: usize = 384;
/// Leaving out costs the cube of the rows, so a larger module goes in pieces.
const MAX_MODULE_ROWS: usize = 1500;

pub(super) fn lessons(
    rows: &Rows,
    components: &[Option<Component>],
    ridge: &Ridge,
    seed: u64,
) -> Result<Vec<Lesson>> {
    let known = pick(&Block::known_weight(rows.blocks, &weights(components)), &rows.order);
    let lesson = |errors: &Array2<f64>, weight: f64| Lesson {
        evidence: Evidence { scores: &rows.targets - errors, known: known.clone() },
        labels: rows.labels.clone(),
        weight,
    };
    let errors = ridge.left_out_errors(&rows.groups)?;
    let mut lessons =
        vec![lesson(&errors, 1.0), with_gaps(rows, components, (ridge, &errors), seed)?];
    if let Some(modules) = &rows.modules {
        let pieces = modules.iter().flat_map(|rows| rows.chunks(MAX_MODULE_ROWS));
        let pieces: Vec<_> = pieces.map(<[usize]>::to_vec).collect();
        lessons.push(lesson(&ridge.left_out_errors(&pieces)?, MODULES_WEIGHT));
    }
    Ok(lessons)
}

/// Each row loses a random share of its blocks. Few rows are each tried several times.
fn with_gaps(
    Rows { blocks, order, labels, groups, .. }: &Rows,
    components: &[Option<Component>],
    (ridge, errors): (&Ridge, &Array2<f64>),
    seed: u64,
) -> Result<Lesson> {
    let tried: Vec<_> = (0..order.len()).cycle().take(GAP_ROWS).collect();
    let mut blocks = Block::select_all(blocks, &pick(order, &tried));
    let (weights, mut random) = (weights(components), Xoshiro256PlusPlus::seed_from_u64(seed));
    for row in 0..GAP_ROWS {
        let chance = random.gen_range(0.0..1.0);
        let weighted = blocks.iter_mut().zip(&weights).filter(|(_, weight)| **weight > 0.0);
        weighted.filter(|_| random.gen_bool(chance)).for_each(|(block, _)| block.forget(row));
    }
    let mut group_of = vec![&[][..]; order.len()];
    groups.iter().for_each(|rows| rows.iter().for_each(|&row| group_of[row] = rows));
    let (all, support) = (Vec::from_iter(0..GAP_ROWS), ridge.coefficients.nrows());
    let kernel = summed_similarities(components, &blocks, &all, support)?;
    let evidence = Evidence {
        scores: ridge.scores_without(kernel, &pick(&group_of, &tried), errors),
        known: Block::known_weight(&blocks, &weights),
    };
    let weight = GAPS_WEIGHT * order.len() as f64 / GAP_ROWS as f64;
    Ok(Lesson { evidence, labels: pick(labels, &tried), weight })
}
