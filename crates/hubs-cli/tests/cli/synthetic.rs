//! The whole job on an organism whose answers are known.

use crate::world::{MEMBERS, ROLES, World, column, numbers};

fn truth() -> Vec<&'static str> {
    ROLES.into_iter().flat_map(|role| [role; MEMBERS]).collect()
}

#[test]
fn party_and_date_hubs_are_labelled_learnt_and_predicted() {
    let world = World::synthetic();
    world.run("label network.tsv --proteins proteins.fasta --expression expression.tsv --report roles.html -o found.parquet");
    assert!(world.read("roles.html").contains("30 non-hub, 30 intermediate, 30 party, 30 date"));

    world.run("train proteins.fasta --labels found.parquet --domains domains.tsv -o model");
    let table = world.run("predict proteins.fasta --model model --domains domains.tsv --explain");
    assert!(table.starts_with(
        "id\trole\tp_hub\tp_non_hub\tp_intermediate\tp_party\tp_date\tseen\tshare_composition\t"
    ));
    assert_eq!((column(&table, "role"), column(&table, "seen")), (truth(), vec!["true"; 120]));
    let [hub, party, date, share] =
        ["p_hub", "p_party", "p_date", "share_domains"].map(|name| numbers(&table, name));
    assert!(
        (0..120).all(|row| (hub[row] - party[row] - date[row]).abs() < 1e-12 && share[row] > 0.3)
    );
    assert_eq!(column(&table, "similar")[70].matches(" (party)").count(), 3);
}

#[test]
fn each_rule_gives_its_roles() {
    let world = World::synthetic();
    for (options, expected) in [
        ("", ["non-hub", "intermediate", "hub", "hub"]),
        ("--expression expression.tsv --expression expression.tsv", ROLES),
        (
            "--expression expression.tsv --party-min 0.99",
            ["non-hub", "intermediate", "date", "date"],
        ),
        (
            "--expression expression.tsv --min-partners 11",
            ["non-hub", "intermediate", "hub", "hub"],
        ),
        ("--rule fold-change", ["non-hub"; 4]),
        ("--fold 1.5 --non-hub-max 3", ["non-hub", "intermediate", "hub", "hub"]),
        ("--share 0.4", ["non-hub", "non-hub", "hub", "hub"]),
        ("--hub-min 4", ["non-hub", "hub", "hub", "hub"]),
    ] {
        let table = world.run(&format!("label network.tsv --proteins proteins.fasta {options}"));
        assert_eq!(
            column(&table, "role"),
            expected.map(|role| [role; MEMBERS]).concat(),
            "{options}"
        );
        assert_eq!(
            column(&table, "degree"),
            ["2", "4", "10", "10"].map(|degree| [degree; MEMBERS]).concat()
        );
    }
}

#[test]
fn a_dense_network_needs_a_rule() {
    let world = World::synthetic();
    world.write(
        "dense.tsv",
        world
            .read("network.tsv")
            .lines()
            .skip(90)
            .map(|line| format!("{line}\n"))
            .collect::<String>(),
    );
    world.fail("label dense.tsv", 1, "--rule top or --rule fold-change");
    assert_eq!(column(&world.run("label dense.tsv --rule degree"), "role"), ["hub"; 60]);
}

#[test]
fn every_method_and_part_learns_clear_roles() {
    let world = World::synthetic();
    for parts in [
        "",
        "--method lda",
        "--method fusion",
        "--reduce pca --classifier knn",
        "--reduce none --classifier naive-bayes --costs equal",
    ] {
        let metrics = world
            .evaluate(&format!("proteins.fasta --labels labels.tsv --sets composition {parts}"));
        assert!(metrics["balanced_accuracy"].as_f64().unwrap() > 0.9, "{parts}");
        assert_eq!(column(&world.read("evaluation/predictions.tsv"), "truth"), truth());
    }
}

#[test]
fn the_hub_task_merges_hubs_and_leaves_intermediates_out() {
    let world = World::synthetic();
    assert_eq!(
        world.evaluate("proteins.fasta --labels labels.tsv --task hub --method lda")["proteins"],
        90
    );
    assert!(
        world
            .read("evaluation/predictions.tsv")
            .starts_with("id\trole\tp_hub\tp_non_hub\tseen\ttruth\tfold\tknown\n")
    );
}

#[test]
fn a_cost_file_is_read_by_its_roles() {
    let world = World::synthetic();
    let calls = |costs: &str| {
        world.write("costs.csv", costs);
        world.evaluate(
            "proteins.fasta --labels labels.tsv --task hub --sets length --costs costs.csv",
        );
        column(&world.read("evaluation/predictions.tsv"), "role").join(" ")
    };
    // Calling a non-hub a hub is so costly that nothing is called a hub.
    for costs in [
        "0,99.5\n1,0\n",
        "Costs\n;Hub;Non-hub\nhub;0;1\nnon-hub;99,5;0\n",
        "truth\thub\tnon_hub\nNH\t99.5\t0\nhub\t0\t1\n",
    ] {
        assert_eq!(calls(costs), ["non-hub"; 90].join(" "));
    }
    world.fail(
        "evaluate proteins.fasta --labels labels.tsv --costs costs.csv -o other",
        1,
        "costs.csv: expected 4 rows of 4 costs",
    );
}

#[test]
fn homologs_and_given_groups_share_a_fold() {
    let world = World::synthetic();
    let fasta = world.read("proteins.fasta");
    let copies = fasta.lines().map(|line| {
        line.strip_prefix(">p")
            .map_or_else(|| line.replace('A', "G"), |number| format!(">q{number}"))
            + "\n"
    });
    world.write("both.fasta", fasta.clone() + &copies.collect::<String>());
    world.write(
        "both.tsv",
        world.read("labels.tsv") + &format!("\n{}", world.read("labels.tsv")).replace("\np", "\nq"),
    );
    world.write(
        "groups.tsv",
        (0..120).map(|protein| format!("p{}\tp{protein}\n", protein / 3 * 3)).collect::<String>(),
    );

    assert_eq!(world.evaluate("both.fasta --labels both.tsv --method lda")["families"], 120);
    let table = world.read("evaluation/predictions.tsv");
    assert_eq!(column(&table, "fold")[..120], column(&table, "fold")[120..]);

    assert_eq!(
        world.evaluate("proteins.fasta --labels labels.tsv --method lda --groups groups.tsv")["families"],
        40
    );
    assert!(
        column(&world.read("evaluation/predictions.tsv"), "fold")
            .chunks(3)
            .all(|folds| folds == [folds[0]; 3])
    );
}

#[test]
fn a_gaf_lends_its_names_to_the_other_files() {
    let world = World::synthetic();
    world.write("go.obo", "[Term]\nid: GO:1\nnamespace: biological_process\n[Term]\nid: GO:2\nnamespace: biological_process\nis_a: GO:1\n");
    world.write(
        "go.gaf",
        "DB\tS1\tp1\t\tGO:2\tREF:1\tIDA\t\tP\t\tYAL001C\tprotein\ttaxon:1\t20200101\tDB\n",
    );
    world.write("mass.tsv", "id\tkda\n4932.YAL001C\t5\n");
    assert_eq!(
        column(
            &world.run(
                "features proteins.fasta --go go.gaf --ontology go.obo --table mass.tsv --sets mass"
            ),
            "mass_kda"
        )[..2],
        ["", "5"]
    );
}
