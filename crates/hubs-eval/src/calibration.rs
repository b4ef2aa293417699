use crate::Result;
use crate::error::check_scores;

const BINS: usize = 10;

/// Stated probabilities against what happened, in ten bins of equal width.
#[derive(Debug, Clone, PartialEq)]
pub struct Calibration {
    /// The bins that hold a row, from low probabilities to high.
    pub bins: Vec<CalibrationBin>,
}

/// Rows with similar stated probabilities.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct CalibrationBin {
    /// Their number.
    pub rows: usize,
    /// Their mean probability.
    pub stated: f64,
    /// The share of them that came true.
    pub observed: f64,
}

impl Calibration {
    /// Bins the probabilities of events by their size.
    pub fn new(probabilities: &[f64], happened: &[bool]) -> Result<Self> {
        check_scores(probabilities, happened)?;
        let mut bins = vec![CalibrationBin::default(); BINS];
        for (&probability, &happened) in probabilities.iter().zip(happened) {
            let bin = &mut bins[((probability * BINS as f64) as usize).min(BINS - 1)];
            bin.rows += 1;
            bin.stated += (probability - bin.stated) / bin.rows as f64;
            bin.observed += (f64::from(happened) - bin.observed) / bin.rows as f64;
        }
        bins.retain(|bin| bin.rows > 0);
        Ok(Self { bins })
    }

    /// The expected calibration error: the mean gap between stated and observed, weighted by rows.
    pub fn expected_error(&self) -> f64 {
        let rows: usize = self.bins.iter().map(|bin| bin.rows).sum();
        self.bins.iter().map(|bin| bin.rows as f64 * (bin.stated - bin.observed).abs()).sum::<f64>()
            / rows as f64
    }
}
