//! Where each spaced word of one shape occurs among the queries.

use super::sequences::{Sequences, WINDOW};
use crate::homology::residues::{RESIDUES, UNKNOWN};

/// The seven positions that make a word, as bits. They were chosen to overlap little at any shift.
pub(super) const SHAPES: [u16; 8] = [
    0b111010111,
    0b1101100111,
    0b11010010111,
    0b110110001011,
    0b1110001001011,
    0b11001001010011,
    0b110101000000111,
    0b1110000010001011,
];
/// A word is left out where the sixteen residues around it are of fewer kinds. Runs like `QQPQQ` are no sign of kinship.
const MIN_LETTERS: u32 = 7;

/// A shape, spread to four bits for each class.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    mask: u64,
    span: usize,
}

impl Shape {
    fn new(bits: u16) -> Self {
        let mask = (0..16).filter(|bit| bits >> bit & 1 == 1).map(|bit| 0xf << (4 * bit)).sum();
        Self { mask, span: 16 - bits.leading_zeros() as usize }
    }

    /// Fills `words` with the hash of each word, and the position of its middle.
    pub fn words(self, letters: &[u8], words: &mut Vec<(u32, u32)>) {
        let residues = &*RESIDUES;
        let next = |classes: u64, &letter: &u8| classes << 4 | residues.class(letter) as u64;
        let (first, rest) = letters.split_at(letters.len().min(self.span - 1));
        let mut classes = first.iter().fold(0, next);
        words.resize(rest.len(), (0, 0));
        for ((place, letter), word) in rest.iter().enumerate().zip(words) {
            classes = next(classes, letter);
            let kept = classes & self.mask;
            let hash = (kept ^ kept >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
            *word = (hash as u32, (place + self.span / 2) as u32);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Among all letters of the queries.
    pub position: u32,
    /// The word.
    pub check: u32,
}

/// A word is known by its hash, whose first bits choose its bucket.
pub(super) struct Index {
    pub shape: Shape,
    /// Bits that say which words may be there. They fit the cache, and turn most words of the targets away.
    filter: Vec<u64>,
    filter_shift: u32,
    bucket_shift: u32,
    /// Where each bucket's entries begin, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The query in each stretch of letters. Padding leaves no stretch with two.
    owners: Vec<u32>,
}

impl Index {
    pub fn new(queries: &Sequences, shape: u16) -> Self {
        let (shape, bits) = (Shape::new(shape), queries.size().next_power_of_two().ilog2());
        let (bucket_bits, filter_bits) = (bits - 1, (bits + 3).max(17));
        let mut index = Self {
            shape,
            filter: vec![0; 1 << (filter_bits - 6)],
            filter_shift: 32 - filter_bits,
            bucket_shift: 32 - bucket_bits,
            starts: vec![0; (1 << bucket_bits) + 2],
            entries: Vec::new(),
            owners: vec![0; queries.size() / WINDOW + 1],
        };
        let (mut words, mut own) = (Vec::with_capacity(queries.size()), Vec::new());
        for query in 0..queries.count() {
            let (letters, start) = (queries.get(query), queries.start(query));
            index.owners[start / WINDOW..(start + letters.len()).div_ceil(WINDOW)]
                .fill(query as u32);
            // A repeated word is left out, or proteins of many repeats would meet at every pair of them.
            let (is_telling, mut recent) = (complex_stretches(letters), [0; 1024]);
            shape.words(letters, &mut own);
            for &(check, position) in &own {
                if std::mem::replace(&mut recent[(check >> 22) as usize], check) != check
                    && is_telling[position as usize]
                {
                    words.push(Entry { position: start as u32 + position, check });
                }
            }
        }
        index.sort(&words);
        index
    }

    /// A counting sort. Counts are kept two places on, so that filling leaves each start in its place.
    fn sort(&mut self, words: &[Entry]) {
        for word in words {
            let bit = (word.check >> self.filter_shift) as usize;
            self.filter[bit / 64] |= 1 << (bit % 64);
            self.starts[(word.check >> self.bucket_shift) as usize + 2] += 1;
        }
        (2..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.entries = vec![Entry::default(); words.len()];
        for &word in words {
            let slot = &mut self.starts[(word.check >> self.bucket_shift) as usize + 1];
            self.entries[*slot as usize] = word;
            *slot += 1;
        }
    }

    pub fn may_have(&self, word: u32) -> bool {
        let bit = (word >> self.filter_shift) as usize;
        self.filter[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The start and the end of the entries that may be a word's.
    pub fn find(&self, word: u32) -> [u32; 2] {
        let bucket = (word >> self.bucket_shift) as usize;
        [self.starts[bucket], self.starts[bucket + 1]]
    }

    /// Brings some buckets into the cache.
    pub fn prefetch(&self, buckets: &[[u32; 2]]) {
        let firsts = buckets.iter().filter_map(|bucket| self.entries.get(bucket[0] as usize));
        std::hint::black_box(firsts.fold(0, |any, entry| any ^ entry.check));
    }

    pub fn entries(&self, [start, end]: [u32; 2]) -> &[Entry] {
        &self.entries[start as usize..end as usize]
    }

    pub fn owner(&self, entry: Entry) -> usize {
        self.owners[entry.position as usize / WINDOW] as usize
    }
}

/// Whether each position lies among enough kinds of standard residue.
fn complex_stretches(letters: &[u8]) -> Vec<bool> {
    let residues = &*RESIDUES;
    let bit = |&letter: &u8| u32::from(residues.class(letter) != UNKNOWN) << (letter % 32);
    let mut kinds: Vec<u32> =
        [0; 8].into_iter().chain(letters.iter().map(bit)).chain([0; 8]).collect();
    // Each pass doubles the stretch that a position has seen.
    for step in [1, 2, 4, 8] {
        kinds = kinds.iter().zip(&kinds[step..]).map(|(a, b)| a | b).collect();
    }
    kinds.into_iter().map(|kinds| kinds.count_ones() >= MIN_LETTERS).collect()
}
