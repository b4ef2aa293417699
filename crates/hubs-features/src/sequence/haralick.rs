//! Texture statistics of a co-occurrence matrix (Haralick, Shanmugam and Dinstein, 1973).
//!
//! Residues take the grey levels 0 to 19 in alphabetical order. Entropies are in bits.

use super::PerResidue;
use crate::residue::COUNT;

pub(super) const NAMES: [&str; 12] = [
    "energy",
    "correlation",
    "inertia",
    "entropy",
    "inverse_difference_moment",
    "sum_average",
    "sum_variance",
    "sum_entropy",
    "difference_average",
    "difference_variance",
    "difference_entropy",
    "information_correlation",
];

pub(super) fn statistics(shares: &[PerResidue; COUNT]) -> [f64; 12] {
    let (mut first, mut second, mut difference) = ([0.0; COUNT], [0.0; COUNT], [0.0; COUNT]);
    let mut sum = [0.0; 2 * COUNT - 1];
    for (i, row) in shares.iter().enumerate() {
        for (j, share) in row.iter().enumerate() {
            first[i] += share;
            second[j] += share;
            sum[i + j] += share;
            difference[i.abs_diff(j)] += share;
        }
    }
    let joint = shares.as_flattened();
    let covariance = (variance(&sum) - variance(&first) - variance(&second)) / 2.0;
    let (joint_entropy, first_entropy, second_entropy) =
        (entropy(joint), entropy(&first), entropy(&second));
    [
        joint.iter().map(|share| share * share).sum(),
        ratio(covariance, variance(&first) * variance(&second), f64::sqrt),
        expectation(&difference, |level| level * level),
        joint_entropy,
        expectation(&difference, |level| 1.0 / (1.0 + level * level)),
        mean(&sum),
        variance(&sum),
        entropy(&sum),
        mean(&difference),
        variance(&difference),
        entropy(&difference),
        ratio(
            joint_entropy - first_entropy - second_entropy,
            first_entropy.max(second_entropy),
            |x| x,
        ),
    ]
}

/// Zero where a sequence has too few kinds of residue for the ratio to exist.
fn ratio(numerator: f64, spread: f64, to_denominator: fn(f64) -> f64) -> f64 {
    if spread > 1e-12 { numerator / to_denominator(spread) } else { 0.0 }
}

fn expectation(shares: &[f64], of: impl Fn(f64) -> f64) -> f64 {
    shares.iter().enumerate().map(|(level, share)| share * of(level as f64)).sum()
}

fn mean(shares: &[f64]) -> f64 {
    expectation(shares, |level| level)
}

fn variance(shares: &[f64]) -> f64 {
    let mean = mean(shares);
    expectation(shares, |level| (level - mean).powi(2))
}

fn entropy(shares: &[f64]) -> f64 {
    shares.iter().filter(|&&share| share > 0.0).fold(0.0, |bits, share| bits - share * share.log2())
}
