use ndarray::{Array1, Array2, ArrayView2, Axis};

use crate::error::check_size;
use crate::{Error, Result};

/// How often each true class (row) was called each class (column).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Confusion {
    counts: Array2<usize>,
}

/// One class against the rest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ClassMetrics {
    /// TP / (TP + FN).
    pub sensitivity: Option<f64>,
    /// TN / (TN + FP).
    pub specificity: Option<f64>,
    /// The positive predictive value, TP / (TP + FP).
    pub ppv: Option<f64>,
    /// The negative predictive value, TN / (TN + FN).
    pub npv: Option<f64>,
}

fn ratio(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}

impl Confusion {
    /// Counts calls against the truth. Labels run from 0 to `classes - 1`.
    pub fn new(truth: &[usize], calls: &[usize], classes: usize) -> Result<Self> {
        check_size("calls", truth.len(), calls.len())?;
        if truth.is_empty() {
            return Err(Error::Empty);
        }
        let mut counts = Array2::zeros((classes, classes));
        for (&truth, &call) in truth.iter().zip(calls) {
            *counts
                .get_mut([truth, call])
                .ok_or(Error::Label { label: truth.max(call), classes })? += 1;
        }
        Ok(Self { counts })
    }

    /// The counts.
    pub fn counts(&self) -> ArrayView2<'_, usize> {
        self.counts.view()
    }

    /// The share of rows that were called right.
    pub fn accuracy(&self) -> f64 {
        self.counts.diag().sum() as f64 / self.counts.sum() as f64
    }

    /// The mean sensitivity of the classes that occur.
    pub fn balanced_accuracy(&self) -> f64 {
        let recalls: Vec<_> =
            self.per_class().iter().filter_map(|class| class.sensitivity).collect();
        recalls.iter().sum::<f64>() / recalls.len() as f64
    }

    /// Each class against the rest.
    pub fn per_class(&self) -> Vec<ClassMetrics> {
        let (actual, called, total) = self.margins();
        let class = |class: usize| {
            let hits = self.counts[[class, class]] as f64;
            let rejections = total - actual[class] - called[class] + hits;
            ClassMetrics {
                sensitivity: ratio(hits, actual[class]),
                specificity: ratio(rejections, total - actual[class]),
                ppv: ratio(hits, called[class]),
                npv: ratio(rejections, total - called[class]),
            }
        };
        (0..actual.len()).map(class).collect()
    }

    /// Matthews' correlation, in Gorodkin's form for any number of classes.
    pub fn matthews(&self) -> Option<f64> {
        let (actual, called, total) = self.margins();
        let spread = |margin: &Array1<f64>| total * total - margin.dot(margin);
        let agreement = self.counts.diag().sum() as f64 * total - actual.dot(&called);
        ratio(agreement, (spread(&actual) * spread(&called)).sqrt())
    }

    /// Pearson's correlation of true and called labels, taken as numbers.
    pub fn pearson(&self) -> Option<f64> {
        let (actual, called, total) = self.margins();
        let labels = Array1::range(0.0, actual.len() as f64, 1.0);
        let spread = |margin: &Array1<f64>| {
            total * margin.dot(&(&labels * &labels)) - margin.dot(&labels).powi(2)
        };
        let products: usize =
            self.counts.indexed_iter().map(|((truth, call), count)| truth * call * count).sum();
        let covariance = total * products as f64 - actual.dot(&labels) * called.dot(&labels);
        ratio(covariance, (spread(&actual) * spread(&called)).sqrt())
    }

    fn margins(&self) -> (Array1<f64>, Array1<f64>, f64) {
        let margin = |axis| self.counts.sum_axis(Axis(axis)).mapv(|count| count as f64);
        (margin(1), margin(0), self.counts.sum() as f64)
    }
}
