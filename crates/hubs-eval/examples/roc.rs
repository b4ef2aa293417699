//! Prints the ROC curve of scores with a tie, and its area.

use hubs_eval::Ranking;

fn main() -> Result<(), hubs_eval::Error> {
    let scores = [0.9, 0.8, 0.5, 0.5, 0.0, 0.0];
    let is_hub = [true, true, true, false, true, false];

    let ranking = Ranking::new(&scores, &is_hub)?;
    for (false_positive_rate, sensitivity) in ranking.roc_curve() {
        println!("{false_positive_rate:.2}\t{sensitivity:.2}");
    }
    println!("area {:.3}", ranking.roc_area());
    Ok(())
}
