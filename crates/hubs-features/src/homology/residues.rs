//! How alike two residues are, and two stretches without gaps.

use std::sync::LazyLock;

use block_aligner::scores::{BLOSUM62, Matrix};

/// Classes of residues that often replace each other (Murphy, Wallqvist and Levy, 2000).
pub(super) const CLASSES: [&[u8]; 11] =
    [b"KR", b"EQ", b"DN", b"C", b"G", b"H", b"ILVM", b"FYW", b"P", b"ST", b"A"];
/// The class of whatever is no standard residue.
pub(super) const UNKNOWN: usize = CLASSES.len();
/// How far an ungapped match is followed each way from a word.
pub(super) const REACH: usize = 40;
/// Letters differ in their last five bits. Masking an index with those replaces its bounds check.
const CODES: usize = 32;

/// Tables by upper-case letter.
pub(super) struct Residues {
    classes: [u8; CODES],
    scores: [[i8; CODES]; CODES],
}

pub(super) static RESIDUES: LazyLock<Residues> = LazyLock::new(|| {
    let class = |code: usize| CLASSES.iter().position(|class| class.contains(&(b'@' + code as u8)));
    let score = |a: usize, b: usize| {
        class(a).and(class(b)).map_or(-1, |_| BLOSUM62.get(b'@' + a as u8, b'@' + b as u8))
    };
    Residues {
        classes: std::array::from_fn(|code| class(code).unwrap_or(UNKNOWN) as u8),
        scores: std::array::from_fn(|a| std::array::from_fn(|b| score(a, b))),
    }
});

impl Residues {
    pub fn class(&self, letter: u8) -> usize {
        self.classes[usize::from(letter) % CODES].into()
    }

    pub fn score(&self, a: u8, b: u8) -> i32 {
        self.scores[usize::from(a) % CODES][usize::from(b) % CODES].into()
    }

    /// The best score of a stretch through these positions of two sequences.
    pub fn ungapped(
        &self,
        (query, in_query): (&[u8], usize),
        (target, in_target): (&[u8], usize),
    ) -> i32 {
        let (query_before, query_after) = query.split_at(in_query);
        let (target_before, target_after) = target.split_at(in_target);
        self.best_prefix(query_after.iter().zip(target_after))
            + self.best_prefix(query_before.iter().rev().zip(target_before.iter().rev()))
    }

    fn best_prefix<'a>(&self, pairs: impl Iterator<Item = (&'a u8, &'a u8)>) -> i32 {
        let (mut sum, mut best) = (0, 0);
        for (&a, &b) in pairs.take(REACH) {
            sum += self.score(a, b);
            best = best.max(sum);
        }
        best
    }
}
