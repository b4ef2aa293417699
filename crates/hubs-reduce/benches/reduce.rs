//! Each reducer on a tall and a wide matrix.

use divan::Bencher;
use hubs_reduce::Reducer;
use ndarray::Array2;

fn main() {
    divan::main();
}

#[divan::bench(args = Reducer::ALL.map(Reducer::name), consts = [300, 2_000, 20_000], max_time = 1)]
fn fit_400_columns<const ROWS: usize>(bencher: Bencher, name: &str) {
    let reducer = Reducer::ALL.into_iter().find(|reducer| reducer.name() == name).unwrap();
    let labels: Vec<_> = (0..ROWS).map(|row| row % 4).collect();
    let x = Array2::from_shape_fn((ROWS, 400), |(row, column)| ((row * (column + 1)) as f64).sin());
    bencher.bench(|| reducer.fit(x.view(), &labels, 3, 0).unwrap());
}
