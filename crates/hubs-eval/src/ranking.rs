use crate::error::check_scores;
use crate::{Error, Result};

/// How scores order positives and negatives. Rows with equal scores cross a threshold together.
#[derive(Debug, Clone, PartialEq)]
pub struct Ranking {
    /// False and true positives at each distinct threshold, from (0, 0) to all.
    counts: Vec<(f64, f64)>,
}

impl Ranking {
    /// Ranks rows by their scores, the highest first.
    pub fn new(scores: &[f64], is_positive: &[bool]) -> Result<Self> {
        check_scores(scores, is_positive)?;
        if is_positive.iter().all(|&outcome| outcome == is_positive[0]) {
            return Err(Error::OneClass);
        }
        let mut rows: Vec<_> = scores.iter().copied().zip(is_positive.iter().copied()).collect();
        rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut counts = vec![(0.0, 0.0)];
        for tied in rows.chunk_by(|a, b| a.0 == b.0) {
            let positives = tied.iter().filter(|row| row.1).count();
            let (false_so_far, true_so_far) = counts[counts.len() - 1];
            counts.push((
                false_so_far + (tied.len() - positives) as f64,
                true_so_far + positives as f64,
            ));
        }
        Ok(Self { counts })
    }

    /// The false positive rate and the sensitivity at each threshold.
    pub fn roc_curve(&self) -> Vec<(f64, f64)> {
        let (negatives, positives) = self.totals();
        self.counts.iter().map(|(wrong, right)| (wrong / negatives, right / positives)).collect()
    }

    /// The chance that a positive outranks a negative, with a tie counting half.
    pub fn roc_area(&self) -> f64 {
        self.roc_curve()
            .windows(2)
            .map(|pair| (pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1) / 2.0)
            .sum()
    }

    /// The ROC area over the pairs that lie within one of the rankings, if there are any.
    ///
    /// Folds whose classes are unevenly spread give models with different priors. Pooling their scores
    /// would compare those priors, and put a model that knows nothing below one half.
    pub fn roc_area_within(rankings: impl IntoIterator<Item = Self>) -> Option<f64> {
        let (mut won, mut all) = (0.0, 0.0);
        for ranking in rankings {
            let (negatives, positives) = ranking.totals();
            won += negatives * positives * ranking.roc_area();
            all += negatives * positives;
        }
        (all > 0.0).then(|| won / all)
    }

    /// The recall and the precision at each threshold.
    pub fn precision_recall_curve(&self) -> Vec<(f64, f64)> {
        let (_, positives) = self.totals();
        self.counts[1..]
            .iter()
            .map(|(wrong, right)| (right / positives, right / (right + wrong)))
            .collect()
    }

    /// The precision at each threshold, weighted by the recall that it gains.
    pub fn average_precision(&self) -> f64 {
        let gains = self.precision_recall_curve().into_iter();
        gains
            .scan(0.0, |before, (recall, precision)| {
                Some((recall - std::mem::replace(before, recall)) * precision)
            })
            .sum()
    }

    fn totals(&self) -> (f64, f64) {
        self.counts[self.counts.len() - 1]
    }
}
