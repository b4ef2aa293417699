//! Pearson's correlation between rows that have gaps.

use ndarray::parallel::prelude::*;
use ndarray::{Array1, Array2, Axis};

/// Fewer shared conditions than these give no correlation.
pub const MIN_CONDITIONS: usize = 10;

/// Genes by conditions. Unknown values are zero, so each sum skips them without a branch.
#[derive(Debug, Clone)]
pub(crate) struct Profiles {
    /// 1 for each condition that has a value, or else 0.
    known: Array2<f64>,
    values: Array2<f64>,
    squares: Array2<f64>,
}

impl Profiles {
    /// NaN marks a condition without a value.
    pub fn new(values: Array2<f64>) -> Self {
        let values = values.as_standard_layout();
        let known = values.mapv(|value| f64::from(!value.is_nan()));
        let values = values.mapv(|value| if value.is_nan() { 0.0 } else { value });
        Self { known, squares: &values * &values, values }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let [known, values, squares] =
            [&self.known, &self.values, &self.squares].map(|all| all.select(Axis(0), rows));
        Self { known, values, squares }
    }

    /// A row's highest value, if it has enough for a correlation.
    pub fn peak(&self, row: usize) -> Option<f64> {
        let peak = || self.values.row(row).fold(0.0, |peak: f64, &value| peak.max(value));
        (self.known.row(row).sum() >= MIN_CONDITIONS as f64).then(peak)
    }

    /// Over the conditions that both rows have.
    pub fn correlation(&self, a: usize, b: usize) -> Option<f64> {
        pearson(self.factors(self).map(|(left, right)| left.row(a).dot(&right.row(b))))
    }

    /// The correlation of each of these rows with each of the others.
    pub fn correlations(&self, others: &Self) -> Array2<Option<f64>> {
        let sums = self.factors(others).map(|(left, right)| left.dot(&right.t()));
        Array2::from_shape_fn(sums[0].dim(), |cell| pearson(sums.each_ref().map(|sum| sum[cell])))
    }

    /// What is multiplied for each of the sums that [`pearson`] takes.
    fn factors<'a>(&'a self, other: &'a Self) -> [(&'a Array2<f64>, &'a Array2<f64>); 6] {
        [
            (&self.known, &other.known),
            (&self.values, &other.known),
            (&self.known, &other.values),
            (&self.values, &other.values),
            (&self.squares, &other.known),
            (&self.known, &other.squares),
        ]
    }
}

fn pearson([n, x, y, xy, xx, yy]: [f64; 6]) -> Option<f64> {
    let (spread_x, spread_y) = (xx - x * x / n, yy - y * y / n);
    let is_defined = n >= MIN_CONDITIONS as f64 && spread_x.min(spread_y) > 1e-10;
    is_defined.then(|| ((xy - x * y / n) / (spread_x * spread_y).sqrt()).clamp(-1.0, 1.0))
}

pub(super) fn mean_of_known(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values
        .filter(|value| !value.is_nan())
        .fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Standardises each row, and returns the deviations that they had. A flat profile says nothing about
/// co-expression, so it becomes unknown.
pub(super) fn standardise(profiles: &mut Array2<f64>) -> Array1<f64> {
    let deviations = profiles.axis_iter_mut(Axis(0)).into_par_iter().map(|mut row| {
        let mean = mean_of_known(row.iter().copied());
        let deviation = mean_of_known(row.iter().map(|value| (value - mean).powi(2))).sqrt();
        let scale = if deviation > 1e-12 * mean.abs() { 1.0 / deviation } else { f64::NAN };
        row.mapv_inplace(|value| (value - mean) * scale);
        deviation
    });
    deviations.collect::<Vec<_>>().into()
}
