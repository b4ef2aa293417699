//! The prefilter: which pairs are worth aligning, and where to start.

use block_aligner::scores::{BLOSUM62, Matrix};

use crate::residue::{self, ALPHABET, COUNT};

/// Classes of residues that often replace each other (Murphy, Wallqvist and Levy, 2000).
const CLASSES: [&[u8]; 11] =
    [b"KR", b"EQ", b"DN", b"C", b"G", b"H", b"ILVM", b"FYW", b"P", b"ST", b"A"];
/// The positions that make a word. Gaps make neighbouring words less dependent.
const SHAPES: [[usize; 6]; 3] = [[0, 1, 2, 4, 5, 7], [0, 1, 3, 6, 8, 9], [0, 2, 3, 7, 10, 11]];
const WORDS_PER_SHAPE: usize = CLASSES.len().pow(6);
/// A word is compared with this many earlier occurrences. Links chain, so a large family still joins,
/// and the work stays linear in the number of proteins.
const OCCURRENCES: usize = 64;
/// The most diagonals of one pair that are scored. Repeats give hundreds.
const DIAGONALS: usize = 3;
/// How far an ungapped match is followed each way from a word.
const REACH: usize = 40;
const MIN_UNGAPPED_SCORE: i32 = 62;
/// The most partners that one protein is aligned with.
const MAX_CANDIDATES: usize = 40;

/// A place where an earlier protein resembles the query.
#[derive(Debug, Clone, Copy)]
pub(super) struct Anchor {
    pub target: usize,
    pub in_query: usize,
    pub in_target: usize,
    score: i32,
}

#[derive(Clone, Copy, Default)]
struct Occurrence {
    protein: u32,
    position: u32,
}

pub(super) struct Index {
    codes: Vec<Vec<u8>>,
    lengths: Vec<u32>,
    /// Where each word's occurrences begin. They are in the order of the proteins.
    starts: Vec<u32>,
    occurrences: Vec<Occurrence>,
    scores: [[i8; 32]; 32],
}

/// A hit is a target, a diagonal and a query position, packed so that sorting groups them.
const POSITION_BITS: u32 = 19;

impl Index {
    pub fn new(sequences: &[Vec<u8>]) -> Self {
        let codes: Vec<Vec<u8>> = sequences
            .iter()
            .map(|letters| letters.iter().map(|&letter| residue::code(letter) as u8).collect())
            .collect();
        let mut starts = vec![0_u32; SHAPES.len() * WORDS_PER_SHAPE + 2];
        codes.iter().for_each(|codes| for_each_word(codes, |word, _| starts[word + 2] += 1));
        (2..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut occurrences = vec![Occurrence::default(); starts[starts.len() - 1] as usize];
        for (codes, protein) in codes.iter().zip(0..) {
            for_each_word(codes, |word, position| {
                occurrences[starts[word + 1] as usize] =
                    Occurrence { protein, position: position as u32 };
                starts[word + 1] += 1;
            });
        }
        let score = |a: usize, b: usize| {
            ALPHABET.get(a).zip(ALPHABET.get(b)).map_or(-1, |(&a, &b)| BLOSUM62.get(a, b))
        };
        let scores = std::array::from_fn(|a| std::array::from_fn(|b| score(a, b)));
        Self {
            lengths: codes.iter().map(|codes| codes.len() as u32).collect(),
            codes,
            starts,
            occurrences,
            scores,
        }
    }

    /// The best anchor in each earlier protein that resembles the query. `hits` is scratch space.
    pub fn candidates(&self, query: usize, hits: &mut Vec<u64>) -> Vec<Anchor> {
        // An alignment cannot cover half of a protein that is over twice as long as its partner.
        let length = self.lengths[query];
        let lengths = (length / 2).saturating_sub(REACH as u32)..=2 * length + REACH as u32;
        hits.clear();
        // Each pass is free of branches on what it loads, so its cache misses overlap.
        let mut words = Vec::new();
        for_each_word(&self.codes[query], |word, position| words.push((word, position)));
        let lists: Vec<_> = words
            .iter()
            .map(|&(word, _)| self.starts[word] as usize..self.starts[word + 1] as usize)
            .collect();
        let firsts: Vec<_> =
            lists.iter().map(|list| self.occurrences[list.start].protein as usize).collect();
        let shared = words.into_iter().zip(lists).zip(firsts).filter(|&(_, first)| first < query);
        shared.for_each(|(((_, position), list), _)| {
            let all = &self.occurrences[list];
            let earlier = &all[..all.partition_point(|other| (other.protein as usize) < query)];
            hits.extend(
                earlier
                    .iter()
                    .rev()
                    .take(OCCURRENCES)
                    .filter(|other| lengths.contains(&self.lengths[other.protein as usize]))
                    .map(|other| {
                        let diagonal = u64::from(other.position) + crate::MAX_RESIDUES as u64
                            - position as u64;
                        (u64::from(other.protein) << POSITION_BITS | diagonal) << POSITION_BITS
                            | position as u64
                    }),
            );
        });
        hits.sort_unstable();
        let best_anchor = |target: &[u64]| {
            let mut diagonals: Vec<_> = target
                .chunk_by(|a, b| a >> POSITION_BITS == b >> POSITION_BITS)
                .filter(|hits| hits.len() >= 2)
                .collect();
            diagonals.sort_by_key(|hits| std::cmp::Reverse(hits.len()));
            let anchors = diagonals
                .iter()
                .take(DIAGONALS)
                .filter_map(|hits| self.anchor(query, hits[hits.len() / 2]));
            anchors.min_by_key(|anchor| -anchor.score)
        };
        let targets = hits.chunk_by(|a, b| a >> (2 * POSITION_BITS) == b >> (2 * POSITION_BITS));
        let mut anchors: Vec<Anchor> = targets.filter_map(best_anchor).collect();
        anchors.sort_by_key(|anchor| -anchor.score);
        anchors.truncate(MAX_CANDIDATES);
        anchors
    }

    fn anchor(&self, query: usize, hit: u64) -> Option<Anchor> {
        let field = |shift: u32| (hit >> shift) as usize % (1 << POSITION_BITS);
        let (target, in_query) = ((hit >> (2 * POSITION_BITS)) as usize, field(0));
        let in_target = field(POSITION_BITS) + in_query - crate::MAX_RESIDUES;
        let (a, b) = (&self.codes[query], &self.codes[target]);
        let score = self.best_prefix(a[in_query..].iter().zip(&b[in_target..]))
            + self.best_prefix(a[..in_query].iter().rev().zip(b[..in_target].iter().rev()));
        (score >= MIN_UNGAPPED_SCORE).then_some(Anchor { target, in_query, in_target, score })
    }

    fn best_prefix<'a>(&self, pairs: impl Iterator<Item = (&'a u8, &'a u8)>) -> i32 {
        let (mut sum, mut best) = (0, 0);
        for (&a, &b) in pairs.take(REACH) {
            sum += i32::from(self.scores[usize::from(a) % 32][usize::from(b) % 32]);
            best = best.max(sum);
        }
        best
    }
}

/// Calls `visit` with each word and its position. Words of under three classes are left out, because
/// runs like `QQQQ` are no sign of kinship.
fn for_each_word(codes: &[u8], mut visit: impl FnMut(usize, usize)) {
    let class_of: [usize; COUNT + 1] = std::array::from_fn(|code| {
        CLASSES
            .iter()
            .position(|class| ALPHABET.get(code).is_some_and(|letter| class.contains(letter)))
            .unwrap_or(CLASSES.len())
    });
    let classes: Vec<usize> = codes.iter().map(|&code| class_of[usize::from(code)]).collect();
    for (number, shape) in SHAPES.iter().enumerate() {
        for (position, window) in classes.windows(shape[5] + 1).enumerate() {
            let (word, seen) = shape.iter().fold((0, 0_u32), |(word, seen), &at| {
                (word * CLASSES.len() + window[at], seen | 1 << window[at])
            });
            if seen >> CLASSES.len() == 0 && seen.count_ones() >= 3 {
                visit(number * WORDS_PER_SHAPE + word, position);
            }
        }
    }
}
