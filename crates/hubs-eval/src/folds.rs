use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::error::check_size;
use crate::{Error, Result, shuffled};

/// Each row's fold. A group's rows share one, and each class is spread as evenly as that allows.
///
/// Groups are placed from the largest down, each in the fold that most lacks its classes.
pub fn stratified_folds(
    labels: &[usize],
    groups: Option<&[usize]>,
    folds: usize,
    seed: u64,
) -> Result<Vec<usize>> {
    place_groups(labels, groups, folds, seed, || 1.0)
}

/// Like [`stratified_folds`], for repeating over seeds when some groups are large.
///
/// There, the largest groups meet in the same folds under every seed. Here each counts as up to
/// five times larger or smaller than it is when they are put in order, so the folds really differ.
pub fn varied_folds(
    labels: &[usize],
    groups: &[usize],
    folds: usize,
    seed: u64,
) -> Result<Vec<usize>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    place_groups(labels, Some(groups), folds, seed, || 5.0_f64.powf(random.gen_range(-1.0..1.0)))
}

fn place_groups(
    labels: &[usize],
    groups: Option<&[usize]>,
    folds: usize,
    seed: u64,
    mut stretch: impl FnMut() -> f64,
) -> Result<Vec<usize>> {
    let mut members = match groups {
        Some(groups) => {
            check_size("groups", labels.len(), groups.len())?;
            rows_by_value(groups)
        }
        None => (0..labels.len()).map(|row| vec![row]).collect(),
    };
    if folds < 2 || members.len() < folds {
        return Err(Error::Folds { folds, groups: members.len() });
    }
    members = shuffled(&members, seed);
    members.sort_by_cached_key(|rows| Reverse((rows.len() as f64 * stretch()).to_bits()));

    let classes = rows_by_value(labels);
    let mut class_of = vec![0; labels.len()];
    for (class, rows) in classes.iter().enumerate() {
        rows.iter().for_each(|&row| class_of[row] = class);
    }
    let mut counts = vec![vec![0_usize; classes.len()]; folds];
    let mut assignment = vec![0; labels.len()];
    for rows in members {
        let crowding = |counts: &[usize]| {
            let share =
                |&row: &usize| counts[class_of[row]] as f64 / classes[class_of[row]].len() as f64;
            (rows.iter().map(share).sum::<f64>(), counts.iter().sum::<usize>())
        };
        let loads = counts.iter().map(|counts| crowding(counts)).enumerate();
        let fold = loads
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map_or(0, |(fold, _)| fold);
        for row in rows {
            counts[fold][class_of[row]] += 1;
            assignment[row] = fold;
        }
    }
    Ok(assignment)
}

/// The rows that hold each distinct value, in the order of the values.
pub(crate) fn rows_by_value(values: &[usize]) -> Vec<Vec<usize>> {
    let mut rows: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (row, &value) in values.iter().enumerate() {
        rows.entry(value).or_default().push(row);
    }
    rows.into_values().collect()
}
