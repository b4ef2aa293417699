//! What a model needs of its input, and the built-in models.

use hubs_cli::model::Model;

use crate::world::{World, column};

#[test]
fn predict_names_the_option_that_a_model_needs() {
    let world = World::synthetic();
    world.write(
        "mass.csv",
        (0..120).fold("id,kda,pi\n".to_owned(), |text, row| {
            text + &format!("p{row},{row},{}\n", row % 7)
        }),
    );
    world.run("train proteins.fasta --labels labels.tsv --domains domains.tsv --table mass.csv --sets domains,mass --method fusion -o model");
    world.fail(
        "predict proteins.fasta --model model --table mass.csv",
        1,
        "set `domains` needs --domains FILE",
    );
    world.fail(
        "predict proteins.fasta --model model --domains domains.tsv",
        1,
        "needs --table mass=FILE",
    );
    assert!(world.run("inspect model").contains("--table mass=FILE"));

    let predict = |table: &str| {
        format!("predict proteins.fasta --model model --domains domains.tsv --table mass={table}")
    };
    world.write(
        "turned.csv",
        (0..120).fold("pi,id,kda\n".to_owned(), |text, row| {
            text + &format!("{},p{row},{row}\n", row % 7)
        }),
    );
    assert_eq!(world.run(&predict("turned.csv")), world.run(&predict("mass.csv")));
    world.write("short.csv", "id,kda\np1,5\n");
    world.fail(&predict("short.csv"), 1, "the column `pi` of the set `mass`");
}

#[test]
fn terms_keep_their_meaning_in_another_vocabulary() {
    let world = World::synthetic();
    world.run(
        "train proteins.fasta --labels labels.tsv --domains domains.tsv --sets domains -o model",
    );
    world.write("new.fasta", ">a\nMKLE\n>b\nMEEL\n");
    world.write("new.tsv", "a\tD3\na\tA-new-one\nb\tD1\n");
    let table = world.run("predict new.fasta --domains new.tsv --model model");
    assert_eq!(
        (column(&table, "role"), column(&table, "seen")),
        (vec!["date", "intermediate"], vec!["false"; 2])
    );
}

#[test]
fn the_built_in_models_are_small_and_described() {
    let world = World::empty();
    for name in ["general", "general-esm", "quick", "yeast-roles"] {
        assert!(Model::open(name.as_ref()).unwrap().to_bytes().unwrap().len() < 6_000_000);
        assert!(world.run(&format!("inspect {name}")).contains(if name == "yeast-roles" {
            "cross-validation"
        } else {
            "leave-one-species-out: mean"
        }));
    }
    world.command("predict -").write_stdin(">a\nMAEKSLAMDG\n").assert().success();
    world.write("a.fasta", ">a\nMAEKSLAMDG\n");
    world.fail(
        "predict a.fasta --model general-esm",
        1,
        "it is not in the cache, and HF_HUB_OFFLINE is set",
    );
}
