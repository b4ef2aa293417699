//! One suite for every reducer, every classifier, and both forms of the kernel method.

use hubs_classify::parameters::{Parameters, Stored, Value};
use hubs_classify::{
    Block, Classifier, CostRule, FittedMethod, Fusion, Kernel, Learner, Method, Reducer, Result,
    Training,
};
use ndarray::{Array2, ArrayD, Axis, Slice};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

#[derive(Debug)]
struct Subject(Learner);

struct Fitted(FittedMethod);

fn subjects() -> impl Iterator<Item = Subject> {
    let reducers = Reducer::ALL
        .map(|reducer| Fusion { reducer: Some((reducer, 2)), classifier: Classifier::Gaussian });
    let classifiers = Classifier::all().map(|classifier| Fusion { reducer: None, classifier });
    let kernels = [Kernel::default(), Kernel { exact_rows: 0, landmarks: 40 }];
    let fusions = reducers.into_iter().chain(classifiers).map(Learner::Fusion);
    fusions.chain(kernels.map(Learner::Kernel)).map(Subject)
}

#[derive(Clone)]
struct Data {
    blocks: Vec<Block>,
    labels: Vec<usize>,
    folds: Vec<usize>,
}

impl Data {
    fn new(rows: usize, columns: usize, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let labels: Vec<_> = (0..rows).map(|row| row % 3).collect();
        let mut value = |(row, column): (usize, usize)| {
            random.gen_range(-1.0..1.0)
                + if column % 3 == labels[row] { 2.0 + column as f64 / 4.0 } else { 0.0 }
        };
        let numbers = Array2::from_shape_fn((rows, columns), &mut value);
        let terms = labels
            .iter()
            .map(|&label| {
                (0..6)
                    .filter(|&term| random.gen_bool(if term as usize == label { 0.8 } else { 0.3 }))
                    .collect()
            })
            .collect();
        Self {
            blocks: vec![numbers.into(), Block::Terms(terms)],
            folds: (0..rows).map(|row| row % 5).collect(),
            labels,
        }
    }

    fn select(&self, rows: &[usize]) -> Self {
        let pick = |values: &[usize]| rows.iter().map(|&row| values[row]).collect();
        Self {
            blocks: Block::select_all(&self.blocks, rows),
            labels: pick(&self.labels),
            folds: pick(&self.folds),
        }
    }

    fn edited(&self, edit: impl FnOnce(&mut Array2<f64>)) -> Self {
        let mut data = self.clone();
        let Block::Numbers { matrix, .. } = &mut data.blocks[0] else { unreachable!() };
        edit(matrix);
        data
    }
}

impl Subject {
    fn fit(&self, data: &Data) -> Result<Fitted> {
        let training =
            Training::new(&data.labels).with_groups(&data.folds).with_tuning_folds(&data.folds);
        let method = Method { learner: self.0.clone(), costs: CostRule::Equal, seed: 0 };
        method.fit(&data.blocks, &training).map(Fitted)
    }
}

impl Fitted {
    fn predict(&self, data: &Data) -> Result<Array2<f64>> {
        self.0.probabilities(&data.blocks)
    }

    fn bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.0).unwrap()
    }
}

/// Runs a check on each subject, with its model of some training rows, and some other rows.
fn for_all(check: impl Fn(&Subject, &Fitted, &Data, &Data) -> bool) {
    let (train, test) = (Data::new(90, 5, 1), Data::new(30, 5, 2));
    let failures: Vec<_> = subjects()
        .filter(|subject| !check(subject, &subject.fit(&train).unwrap(), &train, &test))
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

fn are_close(a: &Array2<f64>, b: &Array2<f64>) -> bool {
    a.dim() == b.dim() && (a - b).iter().all(|difference| difference.abs() < 1e-4)
}

fn are_probabilities(values: &Array2<f64>) -> bool {
    values.iter().all(|value| (0.0..=1.0).contains(value))
        && values.sum_axis(Axis(1)).iter().all(|sum| (sum - 1.0).abs() < 1e-9)
}

#[test]
fn clear_classes_are_learnt() {
    for_all(|_, model, _, test| {
        let calls =
            hubs_classify::Costs::equal(3).decide(model.predict(test).unwrap().view()).unwrap();
        calls.iter().zip(&test.labels).filter(|(call, label)| call == label).count() >= 20
    });
}

#[test]
fn the_order_of_the_training_rows_does_not_matter() {
    for_all(|subject, model, train, test| {
        let reordered = train.select(&(0..90).map(|row| row * 37 % 90).collect::<Vec<_>>());
        are_close(
            &subject.fit(&reordered).unwrap().predict(test).unwrap(),
            &model.predict(test).unwrap(),
        )
    });
}

#[test]
fn a_row_does_not_depend_on_the_rows_beside_it() {
    for_all(|_, model, _, test| {
        let all = model.predict(test).unwrap();
        [&[][..], &[7], &[29, 3, 3]].iter().all(|rows| {
            are_close(&model.predict(&test.select(rows)).unwrap(), &all.select(Axis(0), rows))
        })
    });
}

#[test]
fn refitting_gives_the_same_bytes() {
    for_all(|subject, model, train, test| {
        subject.fit(test).unwrap().bytes() != model.bytes()
            && subject.fit(train).unwrap().bytes() == model.bytes()
    });
}

#[test]
fn a_saved_model_predicts_the_same_bits() {
    for_all(|_, model, _, test| {
        let binary = postcard::from_bytes(&model.bytes()).unwrap();
        let json = serde_json::from_str(&serde_json::to_string(&model.0).unwrap()).unwrap();
        [binary, json]
            .map(Fitted)
            .iter()
            .all(|restored| restored.0 == model.0 && restored.predict(test) == model.predict(test))
    });
}

#[test]
fn the_thread_count_changes_no_bit() {
    let large = Data::new(900, 5, 3);
    for_all(|subject, _, _, _| {
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let model = subject.fit(&large).unwrap();
                (model.predict(&large).unwrap(), model.bytes())
            })
        });
        one == three
    });
}

#[test]
fn infinity_is_refused_with_its_place() {
    let refuses = |error: hubs_classify::Error| {
        error.to_string() == "the value in row 4, column 2 is not a finite number"
    };
    for_all(|subject, model, train, _| {
        let spoilt = train.edited(|matrix| matrix[[4, 2]] = f64::INFINITY);
        subject.fit(&spoilt).is_err_and(refuses) && model.predict(&spoilt).is_err_and(refuses)
    });
}

#[test]
fn a_missing_value_counts_as_the_training_mean() {
    for_all(|subject, model, train, test| {
        let Block::Numbers { matrix, .. } = &train.blocks[0] else { unreachable!() };
        let column = matrix.column(2);
        let (of_all, of_others) = (column.mean().unwrap(), (column.sum() - column[4]) / 89.0);
        let with = |data: &Data, value: f64| data.edited(|matrix| matrix[[4, 2]] = value);
        let [gap, mean] =
            [f64::NAN, of_all].map(|value| model.predict(&with(test, value)).unwrap());
        let [fitted_on_gap, fitted_on_mean] = [f64::NAN, of_others]
            .map(|value| subject.fit(&with(train, value)).unwrap().predict(test).unwrap());
        // The kernel method also trusts a row a little less for what it lacks.
        let tolerance = if model.0.kernel().is_some() { 0.1 } else { 1e-4 };
        (gap - mean).iter().all(|difference| difference.abs() < tolerance)
            && (fitted_on_gap - fitted_on_mean).abs().mean().unwrap() < 0.02
    });
}

#[test]
fn one_class_no_rows_and_wrong_shapes_are_refused() {
    for_all(|subject, model, train, _| {
        let mut swapped = train.clone();
        swapped.blocks.reverse();
        subject
            .fit(&train.select(&[0, 3, 6, 9]))
            .is_err_and(|error| error.to_string().contains("two classes"))
            && subject
                .fit(&train.select(&[0, 2, 3, 5]))
                .is_err_and(|error| error.to_string() == "class 1 has no training row")
            && subject.fit(&train.select(&[])).is_err()
            && model
                .predict(&Data::new(4, 3, 0))
                .is_err_and(|error| error.to_string() == "expected 5 columns, got 3")
            && model.predict(&swapped).is_err()
    });
}

#[test]
fn degenerate_data_still_gives_probabilities() {
    for_all(|subject, _, train, test| {
        let far = test.edited(|matrix| *matrix *= 1e9);
        let awkward = [
            train.edited(|matrix| matrix.column_mut(1).fill(0.1)),
            train.edited(|matrix| matrix.fill(3.0)),
            train.edited(|matrix| matrix.slice_mut(ndarray::s![10.., ..]).fill(0.0)),
            train.edited(|matrix| {
                matrix.rows_mut().into_iter().for_each(|mut row| row[4] = row[0] - row[1])
            }),
            Data {
                blocks: vec![train.blocks[0].clone(), Block::Terms(vec![Vec::new(); 90])],
                ..train.clone()
            },
            train.select(&[0, 1, 2]),
            train.select(&[0, 3, 6, 9, 12, 15, 1, 2]),
        ];
        awkward.iter().all(|data| {
            [test, &far]
                .iter()
                .all(|rows| are_probabilities(&subject.fit(data).unwrap().predict(rows).unwrap()))
        })
    });
}

#[test]
fn dense_methods_refuse_what_would_not_fit_in_memory() {
    let gaussian = Subject(Learner::Fusion(Fusion::new(None, Classifier::Gaussian)));
    let unique_terms = Data {
        blocks: vec![Block::Terms((0..12_000).map(|row| vec![row]).collect())],
        ..Data::new(12_000, 1, 0)
    };
    for data in [Data::new(6, 2501, 0), unique_terms] {
        assert!(matches!(gaussian.fit(&data), Err(hubs_classify::Error::TooLarge { .. })));
    }
}

#[test]
fn more_columns_than_rows_are_fine() {
    for_all(|subject, _, _, _| {
        are_probabilities(
            &subject.fit(&Data::new(15, 200, 4)).unwrap().predict(&Data::new(9, 200, 5)).unwrap(),
        )
    });
}

/// An array that is shorter, longer or empty along each axis, or has one axis more.
fn reshaped<T: Clone>(array: &ArrayD<T>) -> Vec<ArrayD<T>> {
    let mut arrays = vec![array.clone().insert_axis(Axis(0))];
    for axis in (0..array.ndim()).map(Axis).filter(|&axis| array.len_of(axis) > 0) {
        arrays.extend([0, -1].map(|end| array.slice_axis(axis, Slice::from(..end)).to_owned()));
        arrays.push(ndarray::concatenate![axis, array.view(), array.view()]);
    }
    arrays
}

/// Other shapes, and each of the numbers in the first place and in all.
fn altered<T: Clone>(array: &ArrayD<T>, numbers: &[T]) -> Vec<ArrayD<T>> {
    let mut arrays = reshaped(array);
    for number in numbers {
        let mut first = array.clone();
        first.iter_mut().take(1).for_each(|value| *value = number.clone());
        arrays.extend([first, array.mapv(|_| number.clone())]);
    }
    arrays
}

fn with_value(stored: &Parameters, name: &str, value: Value) -> Result<FittedMethod> {
    FittedMethod::restore(&stored.clone().with(name, value).reader())
}

#[test]
fn no_altered_parameter_makes_a_model_panic() {
    const NUMBERS: [f64; 8] = [0.0, -1.0, 1e-300, 1e30, 1e100, 1e200, f64::MAX, f64::MIN];
    for_all(|_, model, _, test| {
        let (stored, test) = (model.0.store().unwrap(), test.select(&[0, 1, 2]));
        stored.0.iter().all(|(name, value)| {
            let values: Vec<_> = match value {
                Value::Text(_) => {
                    let kinds = ["", "none", "unused", "terms", "numbers", "linear", "kernel"];
                    let classifiers = Classifier::all().map(|classifier| classifier.name());
                    kinds.into_iter().chain(classifiers).map(Value::from).collect()
                }
                Value::F64(array) => altered(array, &NUMBERS).into_iter().map(Value::F64).collect(),
                Value::F32(array) => {
                    altered(array, &NUMBERS.map(|n| (n as f32).clamp(f32::MIN, f32::MAX)))
                        .into_iter()
                        .map(Value::F32)
                        .collect()
                }
                Value::Whole(array) => {
                    let numbers = [0, 1, 2, 5, 90, u32::MAX.into(), u64::MAX];
                    altered(array, &numbers).into_iter().map(Value::Whole).collect()
                }
            };
            let mut models =
                values.into_iter().filter_map(|value| with_value(&stored, name, value).ok());
            models.all(|model| {
                let explained = model.explain(&test.blocks, 2).ok();
                explained.is_none_or(|explained| are_probabilities(&explained.probabilities))
            })
        })
    });
}

#[test]
fn a_stored_model_is_refused_without_a_value_or_with_one_of_another_shape_or_not_finite() {
    for_all(|_, model, _, _| {
        let stored = model.0.store().unwrap();
        stored.0.iter().all(|(name, value)| {
            let mut without = stored.clone();
            without.0.remove(name);
            let unsound: Vec<_> = match value {
                // A class may have any number of rows.
                Value::F64(array) if name.contains("classes") && name.ends_with("rows") => {
                    vec![Value::F64(array.mapv(|_| f64::NAN)), Value::F64(array.t().to_owned())]
                }
                Value::F64(array) if !array.is_empty() => {
                    altered(array, &[f64::NAN, f64::INFINITY]).into_iter().map(Value::F64).collect()
                }
                Value::F32(array) => {
                    altered(array, &[f32::NAN]).into_iter().map(Value::F32).collect()
                }
                _ => vec![Value::from(0.5)],
            };
            // A model of format 1 has none of these.
            let is_optional = [".lows", ".highs", ".context", "fusion.blocks.0.factors"]
                .iter()
                .any(|end| name.ends_with(end));
            FittedMethod::restore(&without.reader()).is_ok() == is_optional
                && unsound.into_iter().all(|value| with_value(&stored, name, value).is_err())
        })
    });
}
