use std::collections::BTreeSet;

use crate::folds::rows_by_value;
use crate::shuffled;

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

    /// The same split, less the training rows that share a group with a test row.
    ///
    /// Folds can keep one kind of group whole. This keeps a second kind apart, where joining the two
    /// would chain most rows together. Panics if a row has no group.
    pub fn apart(mut self, groups: &[usize]) -> Self {
        let tested: BTreeSet<_> = self.test.iter().map(|&row| groups[row]).collect();
        self.train.retain(|&row| !tested.contains(&groups[row]));
        self
    }

    /// The rows that any of the splits tests, in ascending order.
    pub fn tested_rows(splits: &[Self]) -> Vec<usize> {
        let mut rows: Vec<_> = splits.iter().flat_map(|split| &split.test).copied().collect();
        rows.sort_unstable();
        rows.dedup();
        rows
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
