//! Shows how the boundary between two classes moves when missing the second costs more.

use hubs_classify::{Classifier, Costs, Training};
use ndarray::{Array1, Array2, Axis, array};

fn main() -> Result<(), hubs_classify::Error> {
    let labels: Vec<usize> = (0..100).map(|row| row % 2).collect();
    let rows =
        Array2::from_shape_fn((100, 1), |(row, _)| 2.0 * labels[row] as f64 + (row as f64).sin());
    let model = Classifier::Gaussian.fit(rows.view(), &Training::new(&labels))?;

    let grid = Array1::linspace(0.0, 2.0, 11).insert_axis(Axis(1));
    let probabilities = model.probabilities(grid.view())?;
    let cautious = Costs::new(array![[0.0, 1.0], [9.0, 0.0]])?;
    println!("equal costs: {:?}", Costs::equal(2).decide(probabilities.view())?);
    println!("1 against 9: {:?}", cautious.decide(probabilities.view())?);
    Ok(())
}
