//! Shows how far apart each reducer keeps two classes that differ in one quiet column.

use hubs_reduce::Reducer;
use ndarray::{Array2, s};

fn main() -> Result<(), hubs_reduce::Error> {
    let labels: Vec<usize> = (0..200).map(|row| row / 100).collect();
    let rows = Array2::from_shape_fn((200, 6), |(row, column)| {
        let noise = ((row * (2 * column + 3)) as f64).sin();
        if column == 0 { labels[row] as f64 + 0.1 * noise } else { 3.0 * noise }
    });
    for reducer in Reducer::ALL {
        let reduced = reducer.fit(rows.view(), &labels, 1, 0)?.transform(rows.view())?;
        let gap = (reduced.slice(s![..100, 0]).sum() - reduced.slice(s![100.., 0]).sum()) / 100.0;
        println!("{:<14}{:.2}", reducer.name(), gap.abs() / reduced.column(0).std(0.0));
    }
    Ok(())
}
