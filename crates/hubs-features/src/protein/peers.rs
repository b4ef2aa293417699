//! How alike a protein is to the genes that are most like it.
//!
//! The subunits of a large complex share their annotations and their expression, so each has many
//! close peers. That holds for a complex that no training protein belongs to. Peers are sought among
//! all genes of a file, so a protein's values do not depend on which others were asked for.

/// The places, from the closest peer down, whose similarities are kept.
pub(crate) const RANKS: [usize; 7] = [1, 2, 4, 8, 16, 32, 64];
/// A file with fewer genes is an extract, which says nothing of how many peers a protein has.
pub(crate) const MIN_GENES: usize = 500;

pub(crate) fn columns() -> impl Iterator<Item = String> {
    RANKS.into_iter().map(|rank| format!("peer{rank}"))
}

/// The similarity at each of the [`RANKS`]. None counts as less than zero.
pub(crate) fn at_ranks(similarities: impl IntoIterator<Item = f32>) -> [f64; RANKS.len()] {
    const KEPT: usize = RANKS[RANKS.len() - 1];
    let mut best = [0.0_f32; KEPT];
    for similarity in similarities {
        if similarity > best[KEPT - 1] {
            let place = best.partition_point(|&other| other >= similarity);
            best.copy_within(place..KEPT - 1, place + 1);
            best[place] = similarity;
        }
    }
    RANKS.map(|rank| f64::from(best[rank - 1]))
}
