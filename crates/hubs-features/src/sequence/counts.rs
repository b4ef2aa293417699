use super::PerResidue;
use crate::residue::{COUNT, code};

/// Room for every code. A power of two, so that masking an index replaces its bounds check.
const SLOTS: usize = 32;

pub(super) fn composition(letters: &[u8]) -> PerResidue {
    let mut counts = [0_u32; 256];
    for &letter in letters {
        counts[usize::from(letter)] += 1;
    }
    let counts = crate::residue::ALPHABET.map(|letter| counts[usize::from(letter)]);
    let total = f64::from(counts.iter().sum::<u32>().max(1));
    counts.map(|count| f64::from(count) / total)
}

/// Shares of ordered pairs: the first residue by row, the second by column.
pub(super) fn pairs(letters: &[u8], gap: usize) -> [PerResidue; COUNT] {
    let mut counts = [[0_u32; SLOTS]; SLOTS];
    for (&first, &second) in letters.iter().zip(letters.get(gap + 1..).unwrap_or_default()) {
        counts[code(first) % SLOTS][code(second) % SLOTS] += 1;
    }
    let total: u32 = counts[..COUNT].iter().flat_map(|row| &row[..COUNT]).sum();
    let total = f64::from(total.max(1));
    std::array::from_fn(|first| {
        std::array::from_fn(|second| f64::from(counts[first][second]) / total)
    })
}
