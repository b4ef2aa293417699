//! The range that a column's values keep to, so that no wild cell sets its scale.
//!
//! A typing error or a code such as -9999 would otherwise take all of a column's variance, and leave
//! the other rows alike. The bounds come from order statistics, and lie so far out that clean data
//! next to never reach them: about seven standard deviations, in a normal column.

use hubs_reduce::parameters::{Parameters, Reader};
use ndarray::{Array1, Array2, ArrayView1, Axis, Zip};
use rayon::prelude::*;

use crate::Result;

/// A value this many interquartile ranges beyond a quartile is no measurement, however many there are.
const GROSS: f64 = 100.0;
/// One in this many values at either end may be wild.
const TAIL: usize = 100;
/// Fewer values than these cannot tell which of them is wild.
const MIN_VALUES: usize = 8;
/// Columns that are copied out at once: a cache line of each row.
const STRIPE: usize = 8;

/// Where the bulk of a column lies.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Bulk {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Bulk {
    /// Of each column. Missing values are passed over.
    pub fn of_columns(rows: &Array2<f64>) -> Vec<Self> {
        let stripes = rows.axis_chunks_iter(Axis(1), STRIPE).into_par_iter();
        let of_stripe = |stripe: ndarray::ArrayView2<f64>| {
            let mut columns = vec![Vec::with_capacity(stripe.nrows()); stripe.ncols()];
            for row in stripe.rows() {
                let present = columns.iter_mut().zip(row).filter(|(_, value)| !value.is_nan());
                present.for_each(|(column, &value)| column.push(value));
            }
            columns.into_iter().map(Self::of)
        };
        stripes.flat_map_iter(of_stripe).collect()
    }

    fn of(mut values: Vec<f64>) -> Self {
        let count = values.len();
        if count == 0 {
            return Self::default();
        }
        let (below, &mut median, above) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
        if count < MIN_VALUES {
            return Self::whole(&values, median);
        }
        let inward = |below: &mut [f64], above: &mut [f64], from_low: usize, from_high: usize| {
            let last = above.len() - 1;
            let low =
                *below.select_nth_unstable_by(from_low.min(below.len() - 1), f64::total_cmp).1;
            (low, *above.select_nth_unstable_by(last - from_high.min(last), f64::total_cmp).1)
        };
        let (first, third) = inward(below, above, count / 4, count / 4);
        let reach = if third > first { GROSS * (third - first) } else { f64::INFINITY };
        let gross_low = below.iter().filter(|&&value| value < first - reach).count();
        let gross_high = above.iter().filter(|&&value| value > third + reach).count();
        let tail = count.div_ceil(TAIL);
        let (low, high) = inward(below, above, gross_low + tail, gross_high + tail);
        // A rare flag is all tail.
        if low == high { Self::whole(&values, median) } else { Self { low, median, high } }
    }

    fn whole(values: &[f64], median: f64) -> Self {
        let [low, high] =
            [f64::min, f64::max].map(|pick| values.iter().copied().fold(median, pick));
        Self { low, median, high }
    }

    /// As far again as the bulk is wide, on either side.
    pub fn range(self) -> (f64, f64) {
        let width = self.high - self.low;
        ((self.low - width).max(f64::MIN), (self.high + width).min(f64::MAX))
    }
}

/// The lowest and highest value that counts as itself, for each column.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Bounds {
    pub lows: Array1<f64>,
    pub highs: Array1<f64>,
}

impl FromIterator<(f64, f64)> for Bounds {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(ranges: I) -> Self {
        let (lows, highs): (Vec<_>, Vec<_>) = ranges.into_iter().unzip();
        Self { lows: lows.into(), highs: highs.into() }
    }
}

impl Bounds {
    /// Moves each value into its column's range. A missing value stays missing.
    pub fn apply(&self, rows: &mut Array2<f64>) {
        Zip::from(rows)
            .and_broadcast(&self.lows)
            .and_broadcast(&self.highs)
            .for_each(|value, &low, &high| *value = within(*value, low, high));
    }

    /// How many of a row's values lie in their ranges.
    pub fn count_within(&self, row: ArrayView1<f64>) -> usize {
        let ranges = self.lows.iter().zip(&self.highs);
        row.iter().zip(ranges).filter(|&(value, (low, high))| (low..=high).contains(&value)).count()
    }

    pub fn store(&self, stored: Parameters) -> Parameters {
        stored.with("lows", &self.lows).with("highs", &self.highs)
    }

    /// A model that has no bounds takes every value as it is.
    pub fn restore(stored: &Reader, columns: usize) -> Result<Self> {
        let read = |name: &str, open: f64| {
            let values = stored.optional(name, |stored, name| stored.vector(name, columns));
            values.map(|values| values.unwrap_or_else(|| Array1::from_elem(columns, open)))
        };
        let (lows, highs) = (read("lows", f64::MIN)?, read("highs", f64::MAX)?);
        let are_ordered = lows.iter().zip(&highs).all(|(low, high)| low <= high);
        stored.require("highs", are_ordered, "numbers no lower than the lows")?;
        Ok(Self { lows, highs })
    }
}

/// Like `clamp`, without the check that keeps a loop from being vectorised.
pub(crate) fn within(value: f64, low: f64, high: f64) -> f64 {
    let value = if value < low { low } else { value };
    if value > high { high } else { value }
}
