use ndarray::{Array2, ArrayView1, Axis, concatenate, s};

/// Keeps the odds finite for a row of which nothing is known.
const LEAST_KNOWN: f64 = 0.02;

/// Some rows' scores, and how much was known to give them.
#[derive(Debug, Clone)]
pub(super) struct Evidence {
    /// Rows by targets.
    pub scores: Array2<f64>,
    /// The share of the blocks' weight whose values the row has.
    pub known: Vec<f64>,
}

impl Evidence {
    /// What a logistic regression reads besides the scores: the unknown share, every score times the
    /// odds of that share, and the products of the scores of the measurements. Scores shrink with the
    /// known weight, and the odds make up for that.
    pub fn context(&self, classes: usize) -> Array2<f64> {
        let targets = self.scores.ncols();
        let mut context =
            Array2::zeros((self.scores.nrows(), Self::context_width(targets, classes)));
        for (row, mut cells) in context.rows_mut().into_iter().enumerate() {
            let scores = self.scores.row(row);
            let unknown = 1.0 - self.known[row];
            let gated = [unknown]
                .into_iter()
                .chain(times(scores, unknown / (self.known[row] + LEAST_KNOWN)));
            let products = (classes..targets)
                .flat_map(|first| times(scores.slice_move(s![first..]), scores[first]));
            cells.iter_mut().zip(gated.chain(products)).for_each(|(cell, value)| *cell = value);
        }
        context
    }

    pub fn context_width(targets: usize, classes: usize) -> usize {
        let measurements = targets.saturating_sub(classes);
        1 + targets + measurements * (measurements + 1) / 2
    }

    /// The scores, a column of ones, and the context.
    pub fn inputs(&self, classes: usize) -> Array2<f64> {
        concatenate![Axis(1), self.with_intercept(), self.context(classes)]
    }

    pub fn with_intercept(&self) -> Array2<f64> {
        let mut inputs = Array2::ones((self.scores.nrows(), self.scores.ncols() + 1));
        inputs.slice_mut(s![.., ..-1]).assign(&self.scores);
        inputs
    }
}

fn times(values: ArrayView1<f64>, factor: f64) -> impl Iterator<Item = f64> {
    values.into_iter().map(move |value| value * factor)
}
