//! Wild numbers, inputs that say nothing, and labels that cannot be learnt.

use hubs_classify::{Block, Classifier, Fusion, Learner, Method, Reducer, Training};
use hubs_eval::{Calibration, Confusion, Split, cross_validate, pick};
use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::world::{World, column, joined, noise, numbers, random_fasta, table_of};

/// Normal columns, in the first two of which every other row is `gap` higher.
fn columns(rows: usize, gap: f64, seed: u64) -> Array2<f64> {
    let noise = Array2::from_shape_vec((rows, 4), noise(4 * rows, seed)).unwrap();
    Array2::from_shape_fn((rows, 4), |(row, column)| {
        noise[[row, column]] + if column < 2 { gap * (row % 2) as f64 } else { 0.0 }
    })
}

fn score(method: &Method, matrix: Array2<f64>) -> f64 {
    let labels: Vec<_> = (0..matrix.nrows()).map(|row| row % 2).collect();
    let (folds, blocks): (Vec<_>, _) =
        ((0..labels.len()).map(|row| row / 2 % 5).collect(), [Block::from(matrix)]);
    let calls = cross_validate(&Split::from_folds(&folds), |split| {
        let (labels, folds) = (pick(&labels, &split.train), pick(&folds, &split.train));
        let fitted = method
            .fit(
                &Block::select_all(&blocks, &split.train),
                &Training::new(&labels).with_tuning_folds(&folds),
            )
            .unwrap();
        Ok::<_, hubs_eval::Error>(fitted.predict(&Block::select_all(&blocks, &split.test)).unwrap())
    });
    Confusion::new(&labels, &calls.unwrap(), 2).unwrap().balanced_accuracy()
}

fn methods() -> Vec<Method> {
    let reduced = Reducer::ALL.map(|reducer| Fusion::new(Some(reducer), Classifier::Gaussian));
    let whole = Classifier::all().map(|classifier| Fusion::new(None, classifier));
    let fusions = reduced
        .into_iter()
        .chain(whole)
        .map(|fusion| Method { learner: Learner::Fusion(fusion), ..Method::lda(0) });
    fusions.chain([Method::kernel(0)]).collect()
}

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(0), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn one_wild_cell_or_any_unit_hardly_moves_a_score(
        seed in 0..1000_u64,
        (row, column) in (0..300_usize, 0..3_usize),
        wild in prop::sample::select(vec![-9999.0, 15.0, 1000.0, 1e6, -1e300, f64::MAX]),
        unit in prop::sample::select(vec![1e-160, 1e-6, -3.0, 1e9, 1e160, 1e300]),
    ) {
        let clean = columns(300, 2.5, seed);
        let (mut spoilt, mut scaled) = (clean.clone(), clean.clone());
        spoilt[[row, column]] = wild;
        scaled.column_mut(column).mapv_inplace(|value| value * unit);
        for method in methods() {
            let [clean, spoilt, scaled] = [&clean, &spoilt, &scaled].map(|matrix| score(&method, matrix.clone()));
            prop_assert!(clean > 0.85 && (spoilt - clean).abs() < 0.02 && (scaled - clean).abs() < 0.02, "{method}: {clean} {spoilt} {scaled}");
        }
    }
}

#[test]
fn a_code_for_missing_values_in_many_cells_does_not_ruin_a_score() {
    let clean = columns(300, 2.5, 1);
    let mut coded = clean.clone();
    (0..300).step_by(23).for_each(|row| coded[[row, 0]] = -9999.0);
    for method in [Method::kernel(0), Method::fusion(2, 0), Method::lda(0)] {
        assert!(score(&method, clean.clone()) - score(&method, coded.clone()) < 0.1, "{method}");
    }
}

#[test]
fn probabilities_hold_for_rows_that_lack_a_set() {
    let blocks = [Block::from(columns(3600, 3.0, 1)), Block::from(columns(3600, 0.7, 2))];
    let labels: Vec<_> = (0..3600).map(|row| row % 2).collect();
    let (train, test) = (Vec::from_iter(0..600), Vec::from_iter(600..3600));
    let fitted = Method::kernel(0)
        .fit(&Block::select_all(&blocks, &train), &Training::new(&labels[..600]))
        .unwrap();
    let outcomes: Vec<_> = test.iter().map(|&row| labels[row] == 1).collect();
    for lacking in [&[][..], &[0], &[1], &[0, 1]] {
        let mut blocks = Block::select_all(&blocks, &test);
        lacking.iter().for_each(|&block| (0..3000).for_each(|row| blocks[block].forget(row)));
        let stated = fitted.probabilities(&blocks).unwrap().column(1).to_vec();
        let error = Calibration::new(&stated, &outcomes).unwrap().expected_error();
        assert!(error < 0.06, "{lacking:?}: {error}");
    }
}

/// A model that rests on the table `mass`.
fn trained() -> (World, Array2<f64>) {
    let (world, values) = (World::empty(), columns(200, 3.0, 1));
    world.write("proteins.fasta", random_fasta(200));
    world.write("labels.tsv", table_of("role", 200, |row| ["non-hub", "hub"][row % 2].to_owned()));
    world.write("mass.tsv", table_of("a\tb\tc\td", 200, |row| joined(values.row(row))));
    world.write("idle.tsv", table_of("a", 200, |_| "1".to_owned()));
    world.run("train proteins.fasta --labels labels.tsv --table mass.tsv --table idle.tsv --sets mass,idle,length -o model");
    (world, values)
}

#[test]
fn an_input_that_says_nothing_is_refused() {
    let (world, values) = trained();
    let refuses = |cells: &dyn Fn(usize) -> String, words: &str| {
        world.write("other.tsv", table_of("a\tb\tc\td", 200, cells));
        world.fail("predict proteins.fasta --model model --table mass=other.tsv", 1, words);
    };
    refuses(&|_| joined(["NA"; 4]), "is empty for all or nearly all");
    refuses(&|_| joined([0; 4]), "is the same for all");
    refuses(&|row| joined(values.row(row).mapv(|value| 1000.0 * value)), "the same unit");
}

#[test]
fn known_tells_what_a_protein_has_and_an_idle_set_is_not_asked_for() {
    let (world, values) = trained();
    let cells = |row: usize| match row {
        0 => joined(["NA"; 4]),
        1 => format!("NA\tNA\t{}", joined(values.row(row).iter().skip(2))),
        _ => joined(values.row(row)),
    };
    world.write("gaps.tsv", table_of("a\tb\tc\td", 200, cells));
    let table = world.run("predict proteins.fasta --model model --table mass=gaps.tsv");
    let known = numbers(&table, "known");
    assert!(
        known[0] < 0.1
            && (known[1] - known[0].midpoint(1.0)).abs() < 1e-9
            && column(&table, "known")[2] == "1"
    );
    assert!((numbers(&table, "p_hub")[0] - 0.5).abs() < 0.15);
}

#[test]
fn terms_that_the_model_never_met_are_refused_and_those_of_another_database_are_passed_over() {
    let (world, _) = trained();
    let domains = |name: &dyn Fn(usize) -> String| table_of("domain", 200, name);
    let own = domains(&|row| format!("IPR00000{}", row % 4));
    world.write("own.tsv", &own);
    world.run("train proteins.fasta --labels labels.tsv --domains own.tsv --sets domains -o model");
    let predict = "predict proteins.fasta --model model --domains";
    world.write("other.tsv", domains(&|row| format!("PF0000{}", row % 4)));
    world.fail(&format!("{predict} other.tsv"), 1, "ids like `IPR000000`");
    world.write("both.tsv", own + world.read("other.tsv").split_once('\n').unwrap().1);
    assert_eq!(world.run(&format!("{predict} both.tsv")), world.run(&format!("{predict} own.tsv")));
    world.write("other.tsv", domains(&|row| format!("IPR00900{}", row % 4)));
    world.fail(&format!("{predict} other.tsv"), 1, "hardly a term that the model knows");
}

/// The weights of `esm` cannot be had here, so any work on features would fail with another message.
#[test]
fn labels_that_cannot_be_learnt_are_refused_before_the_features() {
    let (world, _) = trained();
    world.write(
        "one.tsv",
        table_of("role", 200, |row| if row == 0 { "hub" } else { "non-hub" }.to_owned()),
    );
    for verb in ["train", "evaluate"] {
        world.fail(
            &format!("{verb} proteins.fasta --labels one.tsv --sets esm -o out"),
            1,
            "all of one family",
        );
        world.fail(
            &format!("{verb} proteins.fasta --labels labels.tsv --sets esm --costs paper -o out"),
            2,
            "all four roles",
        );
    }
}

#[test]
fn of_paxdbs_rows_for_two_names_of_a_gene_that_under_its_own_id_counts() {
    let world = World::empty();
    world.write("proteins.fasta", ">YAL001C\nMKLE\n>YAL002W\nMEEL\n");
    world.write("ids.tsv", "orf\tformer\nYAL001C\tYAL001C-A\n");
    world.write("paxdb.txt", "#id: 1\n#\n#string_external_id\tabundance\n4932.YAL001C-A\t1\n4932.YAL001C\t120\n4932.YAL002W\t7\n");
    let table = world.run("features proteins.fasta --ids ids.tsv --table paxdb.txt --sets paxdb");
    assert_eq!(column(&table, "paxdb_abundance"), ["120", "7"]);
}
