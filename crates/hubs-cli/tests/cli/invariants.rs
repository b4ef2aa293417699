//! The invariants of `docs/architecture.md`.

use crate::world::{World, column, repository};

const METHODS: [&str; 3] = ["--method kernel", "--method lda", "--reduce hsic --classifier knn"];

#[test]
fn no_fitted_step_sees_a_test_row() {
    for method in METHODS {
        let world = World::synthetic();
        let predictions = || {
            world.evaluate(&format!("proteins.fasta --labels labels.tsv --domains domains.tsv --sets composition,length,domains {method}"));
            world.read("evaluation/predictions.tsv")
        };
        let before = predictions();
        // The last protein gets wild features, and a term that comes first in the vocabulary.
        world.write("proteins.fasta", world.read("proteins.fasta") + &"W".repeat(3000));
        world.write("domains.tsv", world.read("domains.tsv") + "p119\tAAA\n");
        let after = predictions();

        let folds = column(&before, "fold");
        assert_eq!(folds, column(&after, "fold"));
        let is_same: Vec<_> = before
            .lines()
            .zip(after.lines())
            .skip(1)
            .map(|(before, after)| before == after)
            .collect();
        assert!(
            (0..119).filter(|&row| folds[row] == folds[119]).all(|row| is_same[row]),
            "{method}"
        );
        // The other folds do train on that protein, though it need not change a vote.
        assert!(is_same.contains(&false) || method.ends_with("knn"), "{method}");
    }
}

#[test]
fn nothing_from_the_network_can_be_a_feature() {
    let world = World::synthetic();
    world.run("label network.tsv -o found.tsv");
    world.fail(
        "train proteins.fasta --labels labels.tsv --table found.tsv -o model",
        1,
        "column `degree` comes from a network",
    );
}

#[test]
fn the_same_input_and_seed_give_the_same_bytes_at_any_thread_count() {
    let world = World::synthetic();
    let outputs = |options: &str| {
        world.run(&format!("evaluate proteins.fasta --labels labels.tsv --domains domains.tsv -o evaluation {options}"));
        world.run(&format!(
            "train proteins.fasta --labels labels.tsv --domains domains.tsv -o model {options}"
        ));
        ["evaluation/report.html", "evaluation/metrics.json", "evaluation/predictions.tsv", "model"]
            .map(|name| world.bytes(name))
    };
    assert!(outputs("--threads 1") == outputs("--threads 5"));
    assert!(outputs("--threads 1")[2] != outputs("--seed 1")[2]);
}

#[test]
fn the_numeric_crates_do_no_io_and_show_no_foreign_type() {
    fn sources(folder: &std::path::Path) -> Vec<String> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths
            .flat_map(|path| {
                if path.is_dir() {
                    sources(&path)
                } else {
                    vec![std::fs::read_to_string(path).unwrap()]
                }
            })
            .collect()
    }
    for name in ["reduce", "classify", "eval"] {
        for source in sources(&repository().join(format!("crates/hubs-{name}/src"))) {
            assert!(
                ["std::fs", "std::io", "std::net", "println!", "polars", "pub use linfa"]
                    .iter()
                    .all(|word| !source.contains(word)),
                "{source}"
            );
        }
    }
}
