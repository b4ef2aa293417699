//! `hubs pssm`. The tests that need DIAMOND and BLAST+ run with `--include-ignored`.

use crate::world::{World, expect_failure};

const SEARCH: &str = "pssm odd.fasta --database database.fasta -o matrices";

/// A database with three altered copies of each synthetic protein, and queries with awkward ids.
pub fn with_database(world: World) -> World {
    let fasta = world.read("proteins.fasta");
    let copy = |(from, to): (char, &str)| fasta.replace(from, to).replace(">p", &format!(">{to}"));
    world.write("database.fasta", [('A', "G"), ('K', "R"), ('I', "V")].map(copy).concat());
    let sequences: Vec<_> = fasta.lines().skip(1).step_by(2).collect();
    world.write(
        "odd.fasta",
        format!(
            ">../x\n{}\n>-db\n{}\n>$(id)\n{}\n>alone\nWWCWWHWWCW\n",
            sequences[0], sequences[1], sequences[2]
        ),
    );
    world
}

#[test]
fn a_missing_program_is_named_with_a_way_to_install_it() {
    let world = with_database(World::synthetic());
    expect_failure(
        world.command(SEARCH).env("PATH", ""),
        1,
        "psiblast is not on the PATH. Install it with `apt install ncbi-blast+`",
    );
}

#[test]
#[ignore = "needs diamond, psiblast and makeblastdb"]
fn both_searches_write_the_same_safe_files() {
    let world = with_database(World::synthetic());
    world.run(SEARCH);
    assert_eq!(
        world.list("matrices"),
        ["%24%28id%29.pssm", "%2Ddb.pssm", "%2E.%2Fx.pssm", ".hubs"]
    );
    world.fail(&format!("{SEARCH} --exact"), 1, "choose a new folder");

    world.run("pssm odd.fasta --database database.fasta -o exact --exact");
    let features =
        |folder: &str| world.run(&format!("features odd.fasta --pssm {folder} --sets pssm20"));
    assert_eq!(features("exact"), features("matrices"));
    assert!(features("exact").ends_with(&format!("alone{}\n", "\t".repeat(20))));
}

#[cfg(unix)]
#[test]
#[ignore = "needs diamond and psiblast"]
fn a_failed_psiblast_leaves_no_matrix_and_the_next_run_resumes() {
    let world = with_database(World::synthetic());
    std::fs::create_dir(world.path("bin")).unwrap();
    let stand_in = |name: &str, script: &str| {
        world.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(
            world.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    };
    stand_in("bin/psiblast", "echo half > matrix.pssm; echo out of memory >&2; exit 3");
    world.fail(SEARCH, 1, "out of memory");
    stand_in("bin/psiblast", "echo half > matrix.pssm");
    world.fail(SEARCH, 1, "incomplete matrix");
    assert_eq!(world.list("matrices"), [".hubs"]);

    // From here on, searching again would fail.
    std::fs::remove_file(world.path("bin/psiblast")).unwrap();
    stand_in("bin/diamond", "[ $1 = dbinfo ] && echo Letters 44000");
    world.run(SEARCH);
    assert_eq!(world.list("matrices").len(), 4);
    stand_in("bin/psiblast", "exit 1");
    world.run(SEARCH);
}
