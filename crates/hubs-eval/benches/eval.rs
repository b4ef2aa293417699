//! Splits and metrics, from a proteome's size to ten times that.

use divan::Bencher;
use hubs_eval::{Confusion, Ranking, bootstrap_interval, pick, stratified_folds};

const SIZES: [usize; 2] = [17_459, 174_590];

fn main() {
    divan::main();
}

fn numbered(rows: usize, number: fn(usize) -> usize) -> Vec<usize> {
    (0..rows).map(number).collect()
}

#[divan::bench(args = SIZES, max_time = 1)]
fn folds(bencher: Bencher, rows: usize) {
    let (labels, groups) = (numbered(rows, |row| row % 4), numbered(rows, |row| row / 3));
    bencher.bench(|| stratified_folds(&labels, Some(&groups), 5, 0));
}

#[divan::bench(args = SIZES, max_time = 1)]
fn roc_area(bencher: Bencher, rows: usize) {
    let (scores, outcomes): (Vec<_>, Vec<_>) =
        (0..rows).map(|row| ((row as f64).sin(), row % 3 == 0)).unzip();
    bencher.bench(|| Ranking::new(&scores, &outcomes).unwrap().roc_area());
}

#[divan::bench(args = SIZES, max_time = 1)]
fn bootstrap(bencher: Bencher, rows: usize) {
    let (truth, calls, groups) = (
        numbered(rows, |row| row % 4),
        numbered(rows, |row| row % 3),
        numbered(rows, |row| row / 3),
    );
    let statistic = |rows: &[usize]| {
        Some(Confusion::new(&pick(&truth, rows), &pick(&calls, rows), 4).ok()?.balanced_accuracy())
    };
    bencher.bench(|| bootstrap_interval(&groups, 0, statistic));
}
