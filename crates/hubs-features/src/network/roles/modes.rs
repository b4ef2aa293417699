//! Where to split some numbers in two, and whether they have two modes at all.

/// The point between two of the ascending values that leaves least variance on its sides (Otsu, 1979).
pub(super) fn best_split(sorted: &[f64]) -> Option<f64> {
    let (count, total) = (sorted.len() as f64, sorted.iter().sum::<f64>());
    let mut sum = 0.0;
    let splits = sorted.windows(2).zip(1..).map(|(pair, below)| {
        sum += pair[0];
        let (below, above) = (f64::from(below), count - f64::from(below));
        let gap = (total - sum) / above - sum / below;
        (below * above * gap * gap, pair[0].midpoint(pair[1]))
    });
    splits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, split)| split)
}

/// Whether the dip test (Hartigan and Hartigan, 1985) rejects a single mode at the 5% level.
pub(super) fn has_two_modes(sorted: &[f64]) -> bool {
    // Within 1% of the simulated critical values, from 30 values up.
    let root = (sorted.len() as f64).sqrt();
    dip(sorted) * root > 0.544 - 0.33 / root
}

/// The distance from the values' distribution function to the nearest one that has a single mode.
///
/// Such a function is convex below its mode and concave above. The range that can hold the mode
/// narrows until the two hulls over it lie closer together than the misfit outside it.
fn dip(sorted: &[f64]) -> f64 {
    // Ties are parted, so that every slope exists.
    let x: Vec<_> = sorted.iter().zip(0..).map(|(x, rank)| x + f64::from(rank) * 1e-12).collect();
    let (mut low, mut high, mut misfit) = (0, x.len().saturating_sub(1), 1.0_f64);
    while low < high {
        let (lower, upper) = (Hull::new(&x, low, high, 1.0), Hull::new(&x, low, high, -1.0));
        let gap = |&rank: &usize| upper.at(rank) - lower.at(rank) + 1.0;
        let corners = lower.corners.iter().chain(&upper.corners);
        let widest = *corners.max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(&low);
        let (next_low, next_high) = (lower.around(widest).0, upper.around(widest).1);
        if gap(&widest) <= misfit || (next_low, next_high) == (low, high) {
            break;
        }
        let below = (low..=next_low).map(|rank| rank as f64 - lower.at(rank));
        let above = (next_high..=high).map(|rank| upper.at(rank) - rank as f64);
        misfit = below.chain(above).fold(misfit, |misfit, distance| misfit.max(distance + 1.0));
        (low, high) = (next_low, next_high);
    }
    misfit / (2 * x.len()) as f64
}

/// One side of the convex hull of the points (value, rank).
struct Hull<'a> {
    x: &'a [f64],
    corners: Vec<usize>,
}

impl<'a> Hull<'a> {
    /// The lower side if `sign` is 1, and the upper if it is -1.
    fn new(x: &'a [f64], low: usize, high: usize, sign: f64) -> Self {
        let slope = |a: usize, b: usize| sign * (b - a) as f64 / (x[b] - x[a]);
        let mut corners = Vec::new();
        for next in low..=high {
            while matches!(corners[..], [.., a, b] if slope(a, b) >= slope(b, next)) {
                corners.pop();
            }
            corners.push(next);
        }
        Self { x, corners }
    }

    /// The last corner up to a rank, and the first from it on.
    fn around(&self, rank: usize) -> (usize, usize) {
        match self.corners.binary_search(&rank) {
            Ok(_) => (rank, rank),
            Err(next) => (self.corners[next - 1], self.corners[next]),
        }
    }

    fn at(&self, rank: usize) -> f64 {
        let (x, (a, b)) = (self.x, self.around(rank));
        a as f64 + if a == b { 0.0 } else { (b - a) as f64 * (x[rank] - x[a]) / (x[b] - x[a]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Evenly spread numbers from 0 to 1, bent by a function.
    fn sample(count: u32, bend: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut values: Vec<_> =
            (1..=count).map(|n| bend((f64::from(n * n) * 0.618_033_988_7).fract())).collect();
        values.sort_by(f64::total_cmp);
        values
    }

    /// The expected values are from Python's diptest 0.12, and from trying every split in NumPy.
    #[test]
    fn the_dip_and_the_split_match_their_oracles() {
        let two = |u: f64| u * u + if u > 0.6 { 0.5 } else { 0.0 };
        for (values, expected_dip, has_two, split) in [
            (sample(40, |u| u), 0.070617096, false, 0.505391548),
            (sample(300, |u| (u / (1.0 - u)).ln()), 0.011325551, false, 0.093383204),
            (sample(200, two), 0.088362991, true, 0.609354187),
        ] {
            assert!((dip(&values) - expected_dip).abs() < 1e-7, "{}", dip(&values));
            assert_eq!(has_two_modes(&values), has_two);
            assert!((best_split(&values).unwrap() - split).abs() < 1e-7);
        }
    }
}
