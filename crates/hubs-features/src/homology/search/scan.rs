//! One pass of the targets past the index of one shape.

use rayon::prelude::*;

use super::index::{Entry, Index};
use super::sequences::{Sequences, WINDOW};
use crate::homology::residues::RESIDUES;

/// Of the letters in the window around a shared word. Chance gives about seven.
const MIN_IDENTITIES: u8 = 12;
const MIN_UNGAPPED_SCORE: i32 = 58;
/// The ungapped scores that one pair is given in one pass.
const TRIES: u16 = 3;
const TARGETS_PER_TASK: usize = 1024;

/// A target that resembles a query.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Candidate {
    pub target: u32,
    pub in_query: u32,
    pub in_target: u32,
    /// The best ungapped score, through those positions.
    pub score: u16,
    /// The shared words with enough identities around them.
    pub words: u16,
}

impl Candidate {
    /// A guess at the gapped score. The ungapped one sees one stretch, and the words see them all.
    pub fn evidence(&self) -> u32 {
        u32::from(self.score) + 2 * u32::from(self.words)
    }
}

/// Each query with a candidate of its own, in the order of the targets.
pub(super) fn candidates(
    index: &Index,
    queries: &Sequences,
    targets: &Sequences,
) -> Vec<Vec<(u32, Candidate)>> {
    let task = |first: usize| {
        let mut scan = Scan::new(index, queries, targets);
        (first..targets.count().min(first + TARGETS_PER_TASK)).for_each(|target| scan.read(target));
        scan.found
    };
    (0..targets.count())
        .into_par_iter()
        .step_by(TARGETS_PER_TASK)
        .with_max_len(1)
        .map(task)
        .collect()
}

struct Scan<'a> {
    index: &'a Index,
    queries: &'a Sequences,
    targets: &'a Sequences,
    /// The words of the target in hand, with their positions.
    words: Vec<(u32, u32)>,
    buckets: Vec<[u32; 2]>,
    /// A word of a query, and the position of the same word in the target.
    shared: Vec<(Entry, u32)>,
    /// What each query has in the target in hand, and the queries that have anything.
    best: Vec<Candidate>,
    touched: Vec<u32>,
    found: Vec<(u32, Candidate)>,
}

impl<'a> Scan<'a> {
    fn new(index: &'a Index, queries: &'a Sequences, targets: &'a Sequences) -> Self {
        let best = vec![Candidate::default(); queries.count()];
        Self {
            index,
            queries,
            targets,
            best,
            words: Vec::new(),
            buckets: Vec::new(),
            shared: Vec::new(),
            touched: Vec::new(),
            found: Vec::new(),
        }
    }

    fn read(&mut self, target: usize) {
        let (letters, start) = (self.targets.get(target), self.targets.start(target));
        self.find_shared(letters);
        let shared = &mut self.shared;
        keep(shared, |&(entry, position)| {
            let windows = (
                self.queries.window(entry.position as usize),
                self.targets.window(start + position as usize),
            );
            identities(windows) >= MIN_IDENTITIES
        });
        for &(entry, in_target) in &*shared {
            let query = self.index.owner(entry);
            let best = &mut self.best[query];
            self.touched.extend((best.words == 0).then_some(query as u32));
            best.words = best.words.saturating_add(1);
            if best.words <= TRIES {
                let in_query = entry.position as usize - self.queries.start(query);
                let score = RESIDUES
                    .ungapped((self.queries.get(query), in_query), (letters, in_target as usize));
                if score >= MIN_UNGAPPED_SCORE.max(i32::from(best.score) + 1) {
                    let (target, in_query, score) = (target as u32, in_query as u32, score as u16);
                    *best = Candidate { target, in_query, in_target, score, ..*best };
                }
            }
        }
        let pairs = self
            .touched
            .drain(..)
            .map(|query| (query, std::mem::take(&mut self.best[query as usize])));
        self.found.extend(pairs.filter(|(_, best)| best.score > 0));
    }

    /// Each step is a pass that only loads, so that its cache misses overlap.
    fn find_shared(&mut self, letters: &[u8]) {
        let Self { index, words, buckets, shared, .. } = self;
        index.shape.words(letters, words);
        keep(words, |&(word, _)| index.may_have(word));
        buckets.clear();
        buckets.extend(words.iter().map(|&(word, _)| index.find(word)));
        index.prefetch(buckets);
        shared.clear();
        for (&bucket, &(word, position)) in buckets.iter().zip(&*words) {
            let same = index.entries(bucket).iter().filter(|entry| entry.check == word);
            shared.extend(same.map(|&entry| (entry, position)));
        }
    }
}

/// Like `retain`, but 64 verdicts are reached before any is acted on. A processor that may not read
/// past a write to an unknown place would otherwise wait for each in turn.
fn keep<T: Copy>(items: &mut Vec<T>, is_kept: impl Fn(&T) -> bool) {
    let mut count = 0;
    for first in (0..items.len()).step_by(64) {
        let some = items[first..].iter().take(64).enumerate();
        let mut verdicts =
            some.fold(0_u64, |bits, (place, item)| bits | u64::from(is_kept(item)) << place);
        while verdicts != 0 {
            items[count] = items[first + verdicts.trailing_zeros() as usize];
            (count, verdicts) = (count + 1, verdicts & (verdicts - 1));
        }
    }
    items.truncate(count);
}

fn identities((query, target): (&[u8; WINDOW], &[u8; WINDOW])) -> u8 {
    query.iter().zip(target).fold(0, |count, (a, b)| count + u8::from(a == b))
}
