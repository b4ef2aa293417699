//! Spaced words of a reduced alphabet, and an index of where each occurs.

use std::ops::Range;

use super::residues::{CLASSES, RESIDUES, UNKNOWN};

/// The positions that make a word. Gaps make neighbouring words less dependent.
const SHAPES: [[usize; 6]; 3] = [[0, 1, 2, 4, 5, 7], [0, 1, 3, 6, 8, 9], [0, 2, 3, 7, 10, 11]];
const WORDS_PER_SHAPE: usize = CLASSES.len().pow(6);
/// A word of fewer classes is left out, because runs like `QQQQ` are no sign of kinship.
const MIN_CLASSES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub protein: u32,
    pub position: u32,
}

pub(super) struct WordIndex {
    /// Where each word's occurrences begin. They are in the order of the proteins.
    starts: Vec<u32>,
    occurrences: Vec<Occurrence>,
}

impl WordIndex {
    /// A counting sort of the words in these sequences.
    pub fn new(proteins: &[Vec<u8>]) -> Self {
        // Counts are kept two places on. Summed, `starts[word + 1]` is then the word's next free
        // slot, and once filled it is the start of the next word.
        let mut starts = vec![0_u32; SHAPES.len() * WORDS_PER_SHAPE + 2];
        for letters in proteins {
            for_each_word(letters, |word, _| starts[word + 2] += 1);
        }
        (2..starts.len()).for_each(|word| starts[word] += starts[word - 1]);

        let mut occurrences = vec![Occurrence::default(); starts[starts.len() - 1] as usize];
        for (letters, protein) in proteins.iter().zip(0..) {
            for_each_word(letters, |word, position| {
                let slot = &mut starts[word + 1];
                occurrences[*slot as usize] = Occurrence { protein, position: position as u32 };
                *slot += 1;
            });
        }
        Self { starts, occurrences }
    }

    /// Calls `visit` with the position of each word of an indexed protein, and with that word's
    /// occurrences in earlier proteins, if it has any.
    pub fn for_each_shared(
        &self,
        protein: usize,
        letters: &[u8],
        mut visit: impl FnMut(usize, &[Occurrence]),
    ) {
        // Three passes, each free of branches on what it loads, so that its cache misses overlap.
        let mut words = Vec::new();
        for_each_word(letters, |word, position| words.push((word, position)));
        let lists: Vec<_> = words.iter().map(|&(word, _)| self.list(word)).collect();
        let firsts: Vec<_> = lists.iter().map(|list| self.occurrences[list.start]).collect();

        let is_earlier = |other: &Occurrence| (other.protein as usize) < protein;
        for ((&(_, position), list), first) in words.iter().zip(lists).zip(&firsts) {
            if is_earlier(first) {
                let all = &self.occurrences[list];
                visit(position, &all[..all.partition_point(is_earlier)]);
            }
        }
    }

    fn list(&self, word: usize) -> Range<usize> {
        self.starts[word] as usize..self.starts[word + 1] as usize
    }
}

/// Calls `visit` with each word and its position.
fn for_each_word(letters: &[u8], mut visit: impl FnMut(usize, usize)) {
    let residues = &*RESIDUES;
    let classes: Vec<usize> = letters.iter().map(|&letter| residues.class(letter)).collect();
    for (number, shape) in SHAPES.iter().enumerate() {
        for (position, window) in classes.windows(shape[5] + 1).enumerate() {
            let (mut word, mut seen) = (0, 0_u32);
            for class in shape.map(|at| window[at]) {
                word = word * CLASSES.len() + class;
                seen |= 1 << class;
            }
            if seen & 1 << UNKNOWN == 0 && seen.count_ones() >= MIN_CLASSES {
                visit(number * WORDS_PER_SHAPE + word, position);
            }
        }
    }
}
