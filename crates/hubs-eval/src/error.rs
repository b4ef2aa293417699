/// Why something could not be split or measured.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two things that must be of one size are not.
    #[error("expected {expected} {what}, got {got}")]
    Size {
        /// What was counted.
        what: &'static str,
        /// The size that would fit.
        expected: usize,
        /// The size that was given.
        got: usize,
    },
    /// A label is not below the number of classes.
    #[error("expected labels below {classes}, got {label}")]
    Label {
        /// The label.
        label: usize,
        /// The number of classes.
        classes: usize,
    },
    /// There are fewer than two folds, or fewer groups than folds.
    #[error("cannot make {folds} folds from {groups} groups of rows")]
    Folds {
        /// The folds that were asked for.
        folds: usize,
        /// The groups, or the rows where there are no groups.
        groups: usize,
    },
    /// A ranking needs both positives and negatives.
    #[error("expected both positive and negative rows")]
    OneClass,
    /// A score is NaN.
    #[error("the score of row {0} is not a number")]
    NotANumber(usize),
    /// There are no rows.
    #[error("expected at least one row")]
    Empty,
}

/// The result of everything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

pub(crate) fn check_size(what: &'static str, expected: usize, got: usize) -> Result<()> {
    if expected == got { Ok(()) } else { Err(Error::Size { what, expected, got }) }
}

pub(crate) fn check_scores(scores: &[f64], outcomes: &[bool]) -> Result<()> {
    check_size("scores", outcomes.len(), scores.len())?;
    match scores.iter().position(|score| score.is_nan()) {
        Some(row) => Err(Error::NotANumber(row)),
        None if scores.is_empty() => Err(Error::Empty),
        None => Ok(()),
    }
}
