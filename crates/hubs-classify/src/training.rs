use ndarray::{Array1, Array2, ArrayView2};

use crate::error::check_size;
use crate::{Error, Result};

/// What is known about the training rows, besides their features.
#[derive(Debug, Clone, Copy)]
pub struct Training<'a> {
    /// Each row's class. Classes run from 0 without a gap.
    pub labels: &'a [usize],
    /// Each row's group. Rows that would give each other away, such as homologs, belong in one. The
    /// kernel method calibrates itself on each row's scores with its whole group left out.
    pub groups: Option<&'a [usize]>,
    /// Each row's module: a wider group, of which a new row may be the first that the model meets. The
    /// kernel method calibrates itself for that case too. Modules are never needed to predict.
    pub modules: Option<&'a [usize]>,
    /// Each row's fold, for a classifier that chooses a setting by refitting without each fold.
    pub tuning_folds: Option<&'a [usize]>,
    /// Measurements behind the labels, a column each, with NaN where unknown. The kernel method
    /// learns them beside the labels. They are targets, and never needed to predict.
    pub measurements: Option<ArrayView2<'a, f64>>,
    /// The source of all randomness.
    pub seed: u64,
}

impl<'a> Training<'a> {
    /// Labels, and nothing else.
    pub fn new(labels: &'a [usize]) -> Self {
        Self {
            labels,
            groups: None,
            modules: None,
            tuning_folds: None,
            measurements: None,
            seed: 0,
        }
    }

    /// The same, with groups.
    pub fn with_groups(self, groups: &'a [usize]) -> Self {
        Self { groups: Some(groups), ..self }
    }

    /// The same, with modules.
    pub fn with_modules(self, modules: &'a [usize]) -> Self {
        Self { modules: Some(modules), ..self }
    }

    /// The same, with tuning folds.
    pub fn with_tuning_folds(self, folds: &'a [usize]) -> Self {
        Self { tuning_folds: Some(folds), ..self }
    }

    /// Checks the sizes and the classes, and returns each class's share of the rows.
    pub(crate) fn priors(&self, rows: usize) -> Result<Array1<f64>> {
        check_size("labels", rows, self.labels.len())?;
        check_size("groups", rows, self.groups.map_or(rows, <[usize]>::len))?;
        check_size("modules", rows, self.modules.map_or(rows, <[usize]>::len))?;
        check_size("tuning folds", rows, self.tuning_folds.map_or(rows, <[usize]>::len))?;
        check_size(
            "rows of measurements",
            rows,
            self.measurements.map_or(rows, |values| values.nrows()),
        )?;
        let classes = self.labels.iter().max().ok_or(hubs_reduce::Error::Empty)? + 1;
        if self.labels.iter().all(|&label| label + 1 == classes) {
            return Err(hubs_reduce::Error::OneClass.into());
        }
        let count = |class: usize| match self.labels.iter().filter(|&&label| label == class).count()
        {
            0 => Err(Error::AbsentClass(class)),
            count => Ok(count as f64 / rows as f64),
        };
        (0..classes).map(count).collect()
    }
}

/// The rows that hold each value from 0 to the largest.
pub(crate) fn rows_by_class(labels: &[usize]) -> Vec<Vec<usize>> {
    let mut rows = vec![Vec::new(); labels.iter().max().map_or(0, |last| last + 1)];
    labels.iter().enumerate().for_each(|(row, &label)| rows[label].push(row));
    rows
}

/// The rows that hold each distinct value, in the order of the values.
pub(crate) fn rows_by_value(values: &[usize]) -> Vec<Vec<usize>> {
    let mut rows: Vec<_> = (0..values.len()).collect();
    rows.sort_by_key(|&row| values[row]);
    rows.chunk_by(|&a, &b| values[a] == values[b]).map(<[usize]>::to_vec).collect()
}

pub(crate) fn pick<T: Clone>(values: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| values[row].clone()).collect()
}

/// `ln Σ exp`, which neither overflows nor underflows.
pub(crate) fn log_sum_exp<'a>(logs: impl IntoIterator<Item = &'a f64, IntoIter: Clone>) -> f64 {
    let logs = logs.into_iter();
    let largest = logs.clone().copied().fold(f64::NEG_INFINITY, f64::max);
    if largest.is_finite() {
        largest + logs.map(|log| (log - largest).exp()).sum::<f64>().ln()
    } else {
        largest
    }
}

/// Turns each row of log-weights into probabilities. A row that rules everything out becomes uniform.
pub(crate) fn softmax(mut logs: Array2<f64>) -> Array2<f64> {
    for mut row in logs.rows_mut() {
        let largest = row.fold(f64::NEG_INFINITY, |largest, &log| largest.max(log));
        row.mapv_inplace(
            |log| if largest.is_finite() { (log - largest).exp().max(0.0) } else { 1.0 },
        );
        let total = row.sum();
        row /= total;
    }
    logs
}
