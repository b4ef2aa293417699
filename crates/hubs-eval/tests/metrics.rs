//! Metrics against scikit-learn's values in `oracle/`, and their edge cases.

use hubs_eval::{Calibration, Confusion, Error, Ranking};
use serde_json::Value;

fn oracle<T: serde::de::DeserializeOwned>(name: &str) -> T {
    let values: Value = serde_json::from_str(include_str!("oracle/metrics.json")).unwrap();
    serde_json::from_value(values[name].clone()).unwrap()
}

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-10, "got {got}, expected {expected}");
}

#[test]
fn confusion_metrics_match_the_oracle() {
    let confusion =
        Confusion::new(&oracle::<Vec<_>>("truth"), &oracle::<Vec<_>>("calls"), 4).unwrap();
    assert_eq!(
        confusion.counts().iter().copied().collect::<Vec<_>>(),
        oracle::<Vec<Vec<usize>>>("counts").concat()
    );
    assert_close(confusion.accuracy(), oracle("accuracy"));
    assert_close(confusion.balanced_accuracy(), oracle("balanced_accuracy"));
    assert_close(confusion.matthews().unwrap(), oracle("matthews"));
    assert_close(confusion.pearson().unwrap(), oracle("pearson"));
    for (class, expected) in
        confusion.per_class().into_iter().zip(oracle::<Vec<[f64; 4]>>("per_class"))
    {
        for (got, expected) in
            [class.sensitivity, class.specificity, class.ppv, class.npv].into_iter().zip(expected)
        {
            assert_close(got.unwrap(), expected);
        }
    }
}

#[test]
fn curves_with_ties_match_the_oracle() {
    let (scores, outcomes): (Vec<f64>, Vec<bool>) = (oracle("scores"), oracle("outcomes"));
    let ranking = Ranking::new(&scores, &outcomes).unwrap();
    let expected: Vec<(f64, f64)> = oracle("roc");
    assert_eq!(ranking.roc_curve().len(), expected.len());
    for (got, expected) in ranking.roc_curve().into_iter().zip(expected) {
        assert_close(got.0, expected.0);
        assert_close(got.1, expected.1);
    }
    assert_close(ranking.roc_area(), oracle("roc_area"));
    assert_close(ranking.average_precision(), oracle("average_precision"));
    assert_close(
        Calibration::new(&scores, &outcomes).unwrap().expected_error(),
        oracle("calibration_error"),
    );
}

#[test]
fn scores_of_exactly_zero_count_as_ties() {
    let ranking = Ranking::new(&[0.9, 0.0, -0.0, 0.0], &[true, true, true, false]).unwrap();
    assert_close(ranking.roc_area(), 2.0 / 3.0);
}

#[test]
fn metrics_that_do_not_exist_are_none() {
    let confusion = Confusion::new(&[0, 1], &[0, 0], 3).unwrap();
    assert_eq!(
        (confusion.matthews(), confusion.pearson(), confusion.per_class()[1].ppv),
        (None, None, None)
    );
    assert_eq!(confusion.balanced_accuracy(), 0.5);
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(Ranking::new(&[0.1, f64::NAN], &[true, false]), Err(Error::NotANumber(1)));
    assert_eq!(Ranking::new(&[0.1, 0.2], &[true, true]), Err(Error::OneClass));
    assert_eq!(Confusion::new(&[0, 2], &[0, 0], 2), Err(Error::Label { label: 2, classes: 2 }));
    assert_eq!(Confusion::new(&[0], &[], 2).unwrap_err().to_string(), "expected 1 calls, got 0");
}
