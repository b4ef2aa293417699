//! Classifiers against the values of scikit-learn and SciPy in `oracle/`, and linfa's known traps.

use hubs_classify::{Block, Classifier, Costs, Fusion, Kernel, Reducer, Training};
use ndarray::{Array2, ShapeBuilder, array};
use serde_json::{Value, from_value};

fn oracle() -> Value {
    serde_json::from_str(include_str!("oracle/classifiers.json")).unwrap()
}

/// Laid out by columns, which linfa's tree cannot take.
fn matrix(rows: &Value) -> Array2<f64> {
    let rows: Vec<Vec<f64>> = from_value(rows.clone()).unwrap();
    Array2::from_shape_fn((rows.len(), rows[0].len()).f(), |(row, column)| rows[row][column])
}

fn labels(case: &Value) -> Vec<usize> {
    from_value(case["labels"].clone()).unwrap()
}

fn distance(a: &Array2<f64>, b: &Array2<f64>) -> f64 {
    (a - b).fold(
        0.0,
        |largest, difference| if difference.abs() <= largest { largest } else { difference.abs() },
    )
}

fn check(case: &Value, name: &str, classifier: &Classifier, tolerance: f64) {
    let labels = labels(case);
    let folds: Vec<_> = (0..labels.len()).map(|row| row / 21).collect();
    let model = classifier
        .fit(matrix(&case["x"]).view(), &Training::new(&labels).with_tuning_folds(&folds))
        .unwrap();
    let got = model.probabilities(matrix(&case["queries"]).view()).unwrap();
    assert!(distance(&got, &matrix(&case[name])) < tolerance, "{name}: {got}");
}

#[test]
fn classifiers_match_with_few_and_many_columns() {
    for case in oracle()["cases"].as_array().unwrap() {
        for classifier in [
            Classifier::Gaussian,
            Classifier::Parzen { bandwidth: None },
            Classifier::KnnDensity { k: Some(4) },
            Classifier::Knn { k: Some(5) },
            Classifier::Lda,
            Classifier::NaiveBayes,
        ] {
            check(case, classifier.name(), &classifier, 1e-8);
        }
        check(case, "knn-tuned", &Classifier::Knn { k: None }, 1e-8);
        check(case, "gaussian", &Classifier::Mixture { components: vec![1] }, 1e-8);
    }
}

#[test]
fn mixtures_with_a_count_for_each_class_match() {
    check(&oracle()["mixture"], "mixture", &Classifier::Mixture { components: vec![2, 1] }, 1e-4);
}

#[test]
fn the_kernel_method_matches_a_slow_implementation() {
    let case = &oracle()["kernel"];
    let blocks =
        [matrix(&case["x"]).into(), Block::Terms(from_value(case["terms"].clone()).unwrap())];
    let [train, test] =
        [0..60, 60..70].map(|rows| Block::select_all(&blocks, &rows.collect::<Vec<_>>()));
    let model = Kernel::default().fit(&train, &Training::new(&labels(case))).unwrap();
    // The tolerance is that of the search for weights, which stops a little short of the optimum,
    // and of the random gaps that the probabilities are rehearsed on.
    assert!(
        (model.weights()[0] - case["weights"][0].as_f64().unwrap()).abs() < 0.01,
        "{:?}",
        model.weights()
    );
    assert!(distance(&model.probabilities(&test).unwrap(), &matrix(&case["kernel"])) < 0.01);

    let low_rank =
        Kernel { exact_rows: 0, landmarks: 59 }.fit(&train, &Training::new(&labels(case))).unwrap();
    assert_eq!(low_rank.support().len(), 59);
    let gaps = low_rank.probabilities(&test).unwrap() - matrix(&case["kernel"]);
    assert!(gaps.mapv(f64::abs).mean().unwrap() < 0.03, "{gaps}");
}

#[test]
fn a_row_that_lacks_a_block_is_scored_on_the_others() {
    let case = &oracle()["kernel"];
    let blocks =
        [matrix(&case["x"]).into(), Block::Terms(from_value(case["terms"].clone()).unwrap())];
    let train = Block::select_all(&blocks, &(0..60).collect::<Vec<_>>());
    let model = Kernel::default().fit(&train, &Training::new(&labels(case))).unwrap();
    let explanation = model.explain(&blocks, 1).unwrap();
    let lacking =
        model.probabilities(&[blocks[0].clone(), Block::Terms(vec![Vec::new(); 70])]).unwrap();
    assert!(
        distance(&lacking, &explanation.without[1]) < 1e-5
            && distance(&lacking, &explanation.probabilities) > 0.05
    );
    assert!((0..60).all(|row| explanation.nearest[row] == [row]));
}

#[test]
fn gaussian_bayes_cannot_tell_ica_from_pca() {
    let case = &oracle()["cases"][1];
    let [pca, ica] = [Reducer::Pca, Reducer::Ica].map(|reducer| {
        let fusion = Fusion { reducer: Some((reducer, 3)), classifier: Classifier::Gaussian };
        let model =
            fusion.fit(&[matrix(&case["x"]).into()], &Training::new(&labels(case))).unwrap();
        model.probabilities(&[matrix(&case["queries"]).into()]).unwrap()
    });
    assert!(distance(&pca, &ica) < 1e-8);
}

#[test]
fn every_row_that_ties_with_the_kth_votes() {
    for columns in [2, 20] {
        let x = Array2::from_shape_fn((45, columns), |(row, column)| {
            if row < 40 { 0.0 } else { (row + column) as f64 }
        });
        let labels: Vec<_> = (0..45).map(|row| usize::from(row >= 10)).collect();
        let model = Classifier::Knn { k: Some(3) }.fit(x.view(), &Training::new(&labels)).unwrap();
        assert_eq!(
            model.probabilities(Array2::zeros((1, columns)).view()).unwrap(),
            array![[0.25, 0.75]]
        );
    }
}

#[test]
fn costs_are_read_with_the_truth_in_the_rows() {
    // By hand, the risks are 0.21, 0.24, 0.18 and 0.18, then 0.049, 0.124, 0.196 and 0.196.
    let probabilities = array![[0.55, 0.25, 0.1, 0.1], [0.83, 0.13, 0.02, 0.02]];
    assert_eq!(Costs::mirzarezaee().decide(probabilities.view()).unwrap(), [2, 0]);
    assert_eq!(Costs::equal(4).decide(probabilities.view()).unwrap(), [0, 0]);
    assert_eq!(
        Costs::balanced(array![0.7, 0.1, 0.1, 0.1].view()).decide(probabilities.view()).unwrap(),
        [1, 1]
    );
    assert!(Costs::new(array![[0.0, 1.0]]).is_err() && Costs::new(array![[f64::NAN]]).is_err());
}
