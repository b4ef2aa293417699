use hubs_reduce::linalg::standardiser;
use hubs_reduce::parameters::{ANY, Parameters, Reader, Stored};
use hubs_reduce::{Reducer, Reduction};
use ndarray::{Array1, Array2};

use crate::block::{Experience, fill_gaps, restore_terms, select_rows, store_whole};
use crate::bounds::{Bounds, Bulk};
use crate::error::check_size;
use crate::{Block, BlockShape, Error, Result, Training};

/// The pipeline's first step for one block. It is public so that many classifiers can share one fit.
#[derive(Debug, Clone, PartialEq)]
pub struct BlockReduction {
    pub(super) columns: Columns,
    reduction: Option<Reduction>,
}

/// How a block becomes a matrix.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Columns {
    /// Unknown rows and missing values get the training mean. The factors take the units away.
    Numbers { bounds: Bounds, means: Array1<f64>, factors: Array1<f64> },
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

    pub(super) fn fit_on(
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

    /// The columns that it gives.
    pub(super) fn dimensions(&self) -> usize {
        self.reduction.as_ref().map_or(self.columns.width(), Reduction::dimensions)
    }

    fn reduce(&self, matrix: Array2<f64>) -> Result<Array2<f64>> {
        Ok(match &self.reduction {
            Some(reduction) => reduction.transform(matrix.view())?,
            None => matrix,
        })
    }
}

impl Columns {
    pub fn fit(block: &Block) -> Self {
        match block {
            Block::Numbers { matrix, .. } => {
                let mut rows = select_rows(matrix, &block.known_rows());
                let have_one_unit = are_shares(&rows);
                let bounds: Bounds = Bulk::of_columns(&rows).into_iter().map(Bulk::range).collect();
                bounds.apply(&mut rows);
                fill_gaps(&mut rows);
                let (means, mut factors) = standardiser(rows.view());
                if have_one_unit {
                    factors.fill(1.0);
                }
                Self::Numbers { bounds, means, factors }
            }
            Block::Terms(rows) => {
                let mut vocabulary = rows.concat();
                vocabulary.sort_unstable();
                vocabulary.dedup();
                Self::Terms { vocabulary }
            }
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Numbers { means, .. } => means.len(),
            Self::Terms { vocabulary } => vocabulary.len(),
        }
    }

    /// A block without terms gets one column of zeros.
    fn width(&self) -> usize {
        match self {
            Self::Numbers { means, .. } => means.len(),
            Self::Terms { vocabulary } => vocabulary.len().max(1),
        }
    }

    pub fn shape(&self) -> BlockShape {
        match self {
            Self::Numbers { means, .. } => BlockShape::Numbers(means.len()),
            Self::Terms { vocabulary } => BlockShape::of_terms(vocabulary),
        }
    }

    pub fn experience(&self) -> Experience<'_> {
        match self {
            Self::Numbers { bounds, .. } => Experience::Numbers(bounds),
            Self::Terms { vocabulary } => Experience::Terms(vocabulary),
        }
    }

    fn apply(&self, block: &Block) -> Result<Array2<f64>> {
        match (self, block) {
            (Self::Numbers { bounds, means, factors }, Block::Numbers { matrix, known }) => {
                check_size("columns", means.len(), matrix.ncols())?;
                let mut matrix = matrix.clone();
                bounds.apply(&mut matrix);
                for (mut row, &is_known) in matrix.rows_mut().into_iter().zip(known) {
                    row.zip_mut_with(means, |value, &mean| {
                        *value = if is_known && !value.is_nan() { *value } else { mean }
                    });
                }
                Ok(matrix * factors)
            }
            (Self::Terms { vocabulary }, Block::Terms(rows)) => {
                let mut matrix = Array2::zeros((rows.len(), self.width()));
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

/// Whether nearly all rows add up to 1, as compositions do. Such columns have no units to take away,
/// and which of them vary most is worth knowing.
fn are_shares(rows: &Array2<f64>) -> bool {
    let whole = rows.rows().into_iter().filter(|row| (row.sum() - 1.0).abs() < 1e-2).count();
    10 * whole > 9 * rows.nrows()
}

impl Stored for BlockReduction {
    type Error = Error;

    fn store(&self) -> Result<Parameters> {
        let stored = match &self.columns {
            Columns::Numbers { bounds, means, factors } => bounds
                .store(Parameters::new())
                .with("kind", "numbers")
                .with("means", means)
                .with("factors", factors),
            Columns::Terms { vocabulary } => {
                Parameters::new().with("kind", "terms").with("terms", store_whole(vocabulary))
            }
        };
        Ok(match &self.reduction {
            Some(reduction) => stored.with_part("reduction", reduction.store()?),
            None => stored.with("reduction.kind", "none"),
        })
    }

    fn restore(stored: &Reader) -> Result<Self> {
        let columns = match stored.text("kind")? {
            "numbers" => {
                let means = stored.vector("means", ANY)?;
                let factors =
                    stored.optional("factors", |stored, name| stored.vector(name, means.len()))?;
                Columns::Numbers {
                    bounds: Bounds::restore(stored, means.len())?,
                    factors: factors.unwrap_or_else(|| Array1::ones(means.len())),
                    means,
                }
            }
            "terms" => Columns::Terms { vocabulary: restore_terms(stored, "terms")? },
            _ => return Err(stored.fault("kind", "numbers or terms").into()),
        };
        let stored = stored.part("reduction");
        if stored.text("kind")? == "none" {
            return Ok(Self { columns, reduction: None });
        }
        let reduction = Reduction::restore(&stored)?;
        stored.require("columns", reduction.columns() == columns.width(), columns.width())?;
        Ok(Self { columns, reduction: Some(reduction) })
    }
}

hubs_reduce::serde_as_parameters!(BlockReduction);
