use ndarray::Array2;
use rayon::prelude::*;

use crate::error::check_size;
use crate::folds::rows_by_value;
use crate::{Error, shuffled};

/// The rows to fit on and the rows to test on, each in ascending order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    /// The rows that a model may see.
    pub train: Vec<usize>,
    /// The rows that it is scored on.
    pub test: Vec<usize>,
}

impl Split {
    /// One random split that trains on `train_rows(size)` rows of each class, and tests on the rest.
    pub fn stratified(labels: &[usize], train_rows: impl Fn(usize) -> usize, seed: u64) -> Self {
        let order = shuffled(&(0..labels.len()).collect::<Vec<_>>(), seed);
        let mut is_test = vec![true; labels.len()];
        for class in rows_by_value(&pick(labels, &order)) {
            class
                .iter()
                .take(train_rows(class.len()))
                .for_each(|&place| is_test[order[place]] = false);
        }
        Self::by(labels.len(), |row| is_test[row])
    }

    /// K-fold cross-validation: each fold is tested once, after training on the others.
    pub fn from_folds(folds: &[usize]) -> Vec<Self> {
        rows_by_value(folds)
            .iter()
            .map(|rows| Self::by(folds.len(), |row| folds[row] == folds[rows[0]]))
            .collect()
    }

    /// The jackknife: each row is tested after training on all others.
    pub fn jackknife(rows: usize) -> Vec<Self> {
        (0..rows).map(|left_out| Self::by(rows, |row| row == left_out)).collect()
    }

    /// The self-consistency test, which scores the training rows and so flatters every model.
    pub fn self_consistency(rows: usize) -> Vec<Self> {
        vec![Self { train: (0..rows).collect(), test: (0..rows).collect() }]
    }

    fn by(rows: usize, is_test: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..rows).partition(|&row| is_test(row));
        Self { train, test }
    }
}

/// The values at these rows.
pub fn pick<T: Clone>(values: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| values[row].clone()).collect()
}

/// Runs the splits in parallel, and puts what each says of its test rows back in the rows' order.
///
/// `fit_and_score` returns a row for each test row. The splits must test each row once.
pub fn cross_validate<E: From<Error> + Send>(
    splits: &[Split],
    fit_and_score: impl Fn(&Split) -> Result<Array2<f64>, E> + Sync,
) -> Result<Array2<f64>, E> {
    let mut tested: Vec<_> = splits.iter().flat_map(|split| &split.test).collect();
    let rows = tested.iter().max().map(|&&last| last + 1).ok_or(Error::Empty)?;
    check_size("test rows", rows, tested.len())?;
    tested.sort_unstable();
    tested.dedup();
    check_size("distinct test rows", rows, tested.len())?;

    // Collected first, so that the error reported is the same at any thread count.
    let results: Vec<_> = splits.par_iter().map(&fit_and_score).collect();
    let results = results.into_iter().collect::<Result<Vec<_>, E>>()?;
    let mut scores = Array2::zeros((rows, results[0].ncols()));
    for (split, result) in splits.iter().zip(results) {
        check_size("rows of scores", split.test.len(), result.nrows())?;
        check_size("columns of scores", scores.ncols(), result.ncols())?;
        split
            .test
            .iter()
            .zip(result.rows())
            .for_each(|(&row, values)| scores.row_mut(row).assign(&values));
    }
    Ok(scores)
}
