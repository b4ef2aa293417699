//! From evidence to probabilities: multinomial logistic regression, fitted by Newton's method.
//!
//! Scores are not rescaled first. Where the features say little they are small, and the penalty then
//! keeps the probabilities near the priors.

use hubs_reduce::linalg::{Cholesky, multiply};
use hubs_reduce::parameters::{ANY, Parameters, Reader};
use ndarray::{Array1, Array2, Axis, concatenate, s};

use super::evidence::Evidence;
use crate::Result;
use crate::training::softmax;

const PENALTY: f64 = 1.0;
/// The intercepts are free but for this, which fixes the sum that softmax leaves open.
const INTERCEPT_PENALTY: f64 = 1e-4;
const MAX_STEPS: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Logistic {
    /// A row for each score and a last one for the intercept, by classes.
    weights: Array2<f64>,
    /// A row for each column of the evidence's context.
    context: Array2<f64>,
}

/// Rows to learn from, each of which counts as `weight` rows.
pub(super) struct Lesson {
    pub evidence: Evidence,
    pub labels: Vec<usize>,
    pub weight: f64,
}

impl Logistic {
    /// There must be at least one lesson.
    pub fn fit(lessons: &[Lesson], classes: usize) -> Result<Self> {
        let problem = Problem::new(lessons, classes);
        let mut weights = Array2::zeros((problem.inputs.ncols(), classes));
        let mut loss = problem.loss(&weights);
        for _ in 0..MAX_STEPS {
            let step = problem.newton_step(&weights)?;
            let trials = (0..30).map(|halvings| &weights - &step * 0.5_f64.powi(halvings));
            let better =
                trials.map(|trial| (problem.loss(&trial), trial)).find(|trial| trial.0 <= loss);
            let Some((lower, trial)) = better else { break };
            weights = trial;
            if std::mem::replace(&mut loss, lower) - lower < 1e-8 {
                break;
            }
        }
        let (own, context) =
            weights.view().split_at(Axis(0), lessons[0].evidence.scores.ncols() + 1);
        Ok(Self { weights: own.to_owned(), context: context.to_owned() })
    }

    pub fn probabilities(&self, evidence: &Evidence) -> Array2<f64> {
        let of_context = multiply(evidence.context(self.classes()).view(), self.context.view());
        softmax(multiply(evidence.with_intercept().view(), self.weights.view()) + of_context)
    }

    /// What each score adds to the log-odds of a class, against the mean of the others.
    pub fn slopes(&self, class: usize) -> Array1<f64> {
        let of_scores = self.weights.slice(s![..-1, ..]);
        let others =
            (of_scores.sum_axis(Axis(1)) - of_scores.column(class)) / (self.classes() - 1) as f64;
        &of_scores.column(class) - others
    }

    pub fn classes(&self) -> usize {
        self.weights.ncols()
    }

    pub fn store(&self) -> Parameters {
        Parameters::new().with("weights", &self.weights).with("context", &self.context)
    }

    /// A model that has no weights for the context ignores it.
    pub fn restore(stored: &Reader, scores: usize) -> Result<Self> {
        let weights: Array2<f64> = stored.matrix("weights", scores + 1, ANY)?;
        let (rows, classes) = (Evidence::context_width(scores, weights.ncols()), weights.ncols());
        let context =
            stored.optional("context", |stored, name| stored.matrix(name, rows, classes))?;
        Ok(Self { weights, context: context.unwrap_or_else(|| Array2::zeros((rows, classes))) })
    }
}

struct Problem {
    inputs: Array2<f64>,
    labels: Vec<usize>,
    /// What each row counts for.
    counts: Array1<f64>,
    /// One for each input.
    penalties: Array2<f64>,
}

impl Problem {
    fn new(lessons: &[Lesson], classes: usize) -> Self {
        let parts: Vec<_> = lessons.iter().map(|lesson| lesson.evidence.inputs(classes)).collect();
        let inputs = concatenate(Axis(0), &parts.iter().map(Array2::view).collect::<Vec<_>>());
        let inputs = inputs.expect("all lessons have the same targets");
        let mut penalties = Array2::from_elem((inputs.ncols(), 1), PENALTY);
        penalties[[lessons[0].evidence.scores.ncols(), 0]] = INTERCEPT_PENALTY;
        Self {
            labels: lessons.iter().flat_map(|lesson| lesson.labels.clone()).collect(),
            counts: lessons
                .iter()
                .flat_map(|lesson| vec![lesson.weight; lesson.labels.len()])
                .collect(),
            inputs,
            penalties,
        }
    }

    fn loss(&self, weights: &Array2<f64>) -> f64 {
        let probabilities = softmax(multiply(self.inputs.view(), weights.view()));
        let surprise =
            |(row, &label): (usize, &usize)| -self.counts[row] * probabilities[[row, label]].ln();
        self.labels.iter().enumerate().map(surprise).sum::<f64>()
            + 0.5 * (weights * weights * &self.penalties).sum()
    }

    fn newton_step(&self, weights: &Array2<f64>) -> Result<Array2<f64>> {
        let Self { inputs, labels, counts, penalties } = self;
        let (width, classes) = weights.dim();
        let probabilities = softmax(multiply(inputs.view(), weights.view()));
        let mut errors = probabilities.clone();
        labels.iter().enumerate().for_each(|(row, &label)| errors[[row, label]] -= 1.0);
        errors *= &counts.view().insert_axis(Axis(1));
        let gradient = multiply(inputs.t(), errors.view()) + weights * penalties;

        // Parameters are in the order of `weights`: by input, then by class.
        let diagonal: Array1<_> =
            penalties.iter().flat_map(|&penalty| vec![penalty; classes]).collect();
        let mut hessian = Array2::from_diag(&diagonal);
        for (a, b) in (0..classes).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let curvature =
                &probabilities.column(a) * (f64::from(a == b) - &probabilities.column(b)) * counts;
            let block = multiply(inputs.t(), (inputs * &curvature.insert_axis(Axis(1))).view());
            hessian.slice_mut(s![a..;classes, b..;classes]).scaled_add(1.0, &block);
            hessian.slice_mut(s![b..;classes, a..;classes]).scaled_add(f64::from(a != b), &block);
        }
        let flat = Array2::from_shape_fn((width * classes, 1), |(place, _)| {
            gradient[[place / classes, place % classes]]
        });
        let step = Cholesky::new(hessian.view())?.solve(flat.view());
        Ok(Array2::from_shape_fn((width, classes), |(input, class)| {
            step[[input * classes + class, 0]]
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_of_weight_two_counts_as_two_and_the_fit_is_a_minimum() {
        let lesson = |phase: f64, weight: f64| {
            let scores = Array2::from_shape_fn((30, 4), |(row, column)| {
                f64::from(row % 3 == column) + (phase * (row * 7 + column * column) as f64).sin()
            });
            let known = (0..30).map(|row| f64::from(row % 5) / 4.0).collect();
            Lesson {
                evidence: Evidence { scores, known },
                labels: (0..30).map(|row| row % 3).collect(),
                weight,
            }
        };
        let twice = [lesson(1.0, 1.0), lesson(2.0, 1.0), lesson(2.0, 1.0)];
        let fitted = Logistic::fit(&[lesson(1.0, 1.0), lesson(2.0, 2.0)], 3).unwrap();
        let (problem, best) =
            (Problem::new(&twice, 3), concatenate![Axis(0), fitted.weights, fitted.context]);
        for (place, _) in best.indexed_iter() {
            for step in [-1e-3, 1e-3] {
                let mut moved = best.clone();
                moved[place] += step;
                assert!(problem.loss(&moved) > problem.loss(&best), "{place:?}");
            }
        }
    }
}
