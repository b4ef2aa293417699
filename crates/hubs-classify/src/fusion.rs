//! The pipeline of Mirzarezaee et al. (2010): reduce each feature set, join them, and classify.

use hubs_reduce::linalg::column_means;
use hubs_reduce::{Reducer, Reduction};
use ndarray::{Array1, Array2, Axis, concatenate};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::block::select_rows;
use crate::error::{check_limit, check_size};
use crate::{Block, Classifier, Error, Explanation, FittedClassifier, Result, Training};

/// The pipeline works on dense matrices, and holds a few copies of them.
const MAX_CELLS: usize = 100_000_000;

/// The steps of the pipeline, before they have seen data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fusion {
    /// How each block is reduced, and to how many columns. `None` keeps all.
    pub reducer: Option<(Reducer, usize)>,
    /// What classifies the joined columns.
    pub classifier: Classifier,
}

/// A fitted [`Fusion`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FittedFusion {
    blocks: Vec<BlockReduction>,
    /// The mean of each block's reduced training rows.
    means: Vec<Array1<f64>>,
    classifier: FittedClassifier,
}

impl Fusion {
    /// Fits every step on these rows.
    pub fn fit(&self, blocks: &[Block], training: &Training) -> Result<FittedFusion> {
        training.priors(Block::check_all(blocks)?)?;
        let layouts: Vec<_> = blocks.par_iter().map(Columns::fit).collect();
        let columns: usize = layouts.iter().map(Columns::count).sum();
        check_limit("cells of training rows", columns * training.labels.len(), MAX_CELLS)?;
        let fitted = blocks
            .par_iter()
            .zip(layouts)
            .map(|(block, columns)| BlockReduction::fit_on(columns, block, self.reducer, training));
        let (reductions, columns): (Vec<_>, Vec<_>) =
            fitted.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        Ok(FittedFusion {
            blocks: reductions,
            means: columns.iter().map(|columns| column_means(columns.view())).collect(),
            classifier: self.classifier.fit(fuse(&columns).view(), training)?,
        })
    }
}

impl FittedFusion {
    /// Each row's probability of each class.
    pub fn probabilities(&self, blocks: &[Block]) -> Result<Array2<f64>> {
        self.classifier.probabilities(fuse(&self.reduce(blocks)?).view())
    }

    /// The probabilities, and what they would be with each block at its training mean.
    pub fn explain(&self, blocks: &[Block]) -> Result<Explanation> {
        let reduced = self.reduce(blocks)?;
        let without = |block: usize| {
            let mut reduced = reduced.clone();
            reduced[block].assign(&self.means[block]);
            self.classifier.probabilities(fuse(&reduced).view())
        };
        Ok(Explanation {
            probabilities: self.classifier.probabilities(fuse(&reduced).view())?,
            without: (0..blocks.len()).map(without).collect::<Result<_>>()?,
            nearest: vec![Vec::new(); blocks[0].rows()],
        })
    }

    fn reduce(&self, blocks: &[Block]) -> Result<Vec<Array2<f64>>> {
        check_size("blocks", self.blocks.len(), blocks.len())?;
        Block::check_all(blocks)?;
        self.blocks
            .iter()
            .zip(blocks)
            .map(|(reduction, block)| reduction.transform(block))
            .collect()
    }
}

/// Joins matrices side by side. Panics if there are none, or if their numbers of rows differ.
pub fn fuse<'a>(matrices: impl IntoIterator<Item = &'a Array2<f64>>) -> Array2<f64> {
    let views: Vec<_> = matrices.into_iter().map(Array2::view).collect();
    concatenate(Axis(1), &views).expect("the matrices have the same rows")
}

/// The pipeline's first step for one block. It is public so that many classifiers can share one fit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BlockReduction {
    columns: Columns,
    reduction: Option<Reduction>,
}

/// How a block becomes a matrix.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Columns {
    /// Unknown rows get the training mean.
    Numbers { means: Array1<f64> },
    /// A column of 0 and 1 for each term that a training row has.
    Terms { vocabulary: Vec<u32> },
}

impl BlockReduction {
    /// Fits on a block, and returns that block's reduced rows too.
    pub fn fit(
        block: &Block,
        reducer: Option<(Reducer, usize)>,
        training: &Training,
    ) -> Result<(Self, Array2<f64>)> {
        Self::fit_on(Columns::fit(block), block, reducer, training)
    }

    fn fit_on(
        columns: Columns,
        block: &Block,
        reducer: Option<(Reducer, usize)>,
        training: &Training,
    ) -> Result<(Self, Array2<f64>)> {
        let matrix = columns.apply(block)?;
        let reduction = reducer
            .map(|(reducer, dimensions)| {
                reducer.fit(matrix.view(), training.labels, dimensions, training.seed)
            })
            .transpose()?;
        let fitted = Self { columns, reduction };
        let reduced = fitted.reduce(matrix)?;
        Ok((fitted, reduced))
    }

    /// Reduces other rows.
    pub fn transform(&self, block: &Block) -> Result<Array2<f64>> {
        self.reduce(self.columns.apply(block)?)
    }

    fn reduce(&self, matrix: Array2<f64>) -> Result<Array2<f64>> {
        Ok(match &self.reduction {
            Some(reduction) => reduction.transform(matrix.view())?,
            None => matrix,
        })
    }
}

impl Columns {
    fn fit(block: &Block) -> Self {
        match block {
            Block::Numbers { matrix, .. } => Self::Numbers {
                means: column_means(select_rows(matrix, &block.known_rows()).view()),
            },
            Block::Terms(rows) => {
                let mut vocabulary = rows.concat();
                vocabulary.sort_unstable();
                vocabulary.dedup();
                Self::Terms { vocabulary }
            }
        }
    }

    fn count(&self) -> usize {
        match self {
            Self::Numbers { means } => means.len(),
            Self::Terms { vocabulary } => vocabulary.len(),
        }
    }

    fn apply(&self, block: &Block) -> Result<Array2<f64>> {
        match (self, block) {
            (Self::Numbers { means }, Block::Numbers { matrix, known }) => {
                check_size("columns", means.len(), matrix.ncols())?;
                let mut matrix = matrix.clone();
                matrix
                    .rows_mut()
                    .into_iter()
                    .zip(known)
                    .filter(|(_, known)| !**known)
                    .for_each(|(mut row, _)| row.assign(means));
                Ok(matrix)
            }
            (Self::Terms { vocabulary }, Block::Terms(rows)) => {
                let mut matrix = Array2::zeros((rows.len(), vocabulary.len().max(1)));
                for (row, terms) in rows.iter().enumerate() {
                    terms
                        .iter()
                        .filter_map(|term| vocabulary.binary_search(term).ok())
                        .for_each(|column| matrix[[row, column]] = 1.0);
                }
                Ok(matrix)
            }
            _ => Err(Error::BlockKind),
        }
    }
}
