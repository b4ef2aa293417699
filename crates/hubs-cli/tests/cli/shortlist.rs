//! What `predict` gives: a shortlist, its reasons and its report.

use hubs_features::Protein;

use crate::world::{
    World, column, drifted, fasta_of, fixture_proteins, numbers, random_fasta, table_of,
};

fn named(organism: &str, genes: &[&str]) -> Vec<Protein> {
    let all = fixture_proteins(organism);
    genes
        .iter()
        .map(|gene| all.iter().find(|protein| protein.gene_name() == Some(gene)).unwrap().clone())
        .collect()
}

#[test]
fn a_known_hub_is_measured_its_homolog_is_predicted_and_its_shuffle_is_nothing() {
    let world = World::empty();
    let mut proteins = named("human", &["HSPA8", "TP53"]);
    for (id, share) in [("homolog", 0.35), ("shuffled", 1.0)] {
        proteins.push(Protein::new(id, drifted(&proteins[0], share).sequence));
    }
    proteins.push(Protein::new("bare", proteins[1].sequence.clone()));
    world.write("some.fasta", fasta_of(&proteins));
    let table = world.run("predict some.fasta --explain");
    assert_eq!(column(&table, "name"), ["HSPA8", "TP53", "", "", "TP53"]);
    assert_eq!(column(&table, "seen"), ["true", "true", "false", "false", "true"]);
    assert_eq!(column(&table, "role"), ["hub", "hub", "hub", "non-hub", "hub"]);
    let (p_hub, similar) = (numbers(&table, "p_hub"), column(&table, "similar"));
    assert!(p_hub[0] > p_hub[2] && p_hub[2] > 2.0 * p_hub[3], "{p_hub:?}");
    assert!(similar[0].starts_with("HSPA8 (Homo sapiens, 100% identity over 100%, degree rank "));
    assert!(similar[2].starts_with("HSPA8 (Homo sapiens, 6") && similar[3].is_empty());
}

#[test]
fn the_top_is_the_head_of_the_sorted_table() {
    let world = World::empty();
    world.write("ecoli.fasta", fasta_of(&fixture_proteins("ecoli")));
    let all = world.run("predict ecoli.fasta --model quick --explain");
    let mut rows: Vec<_> = all.lines().skip(1).zip(numbers(&all, "p_hub")).collect();
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    let top = world.run("predict ecoli.fasta --model quick --explain --top 7");
    for name in ["id", "p_hub", "name", "similar"] {
        let best =
            [all.lines().next().unwrap()].into_iter().chain(rows[..7].iter().map(|row| row.0));
        assert_eq!(column(&top, name), column(&best.collect::<Vec<_>>().join("\n"), name));
    }
    assert_eq!(numbers(&top, "rank"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
    assert_eq!(
        column(&world.run("predict ecoli.fasta --model quick --top 99999"), "id").len(),
        4232
    );
}

#[test]
fn about_a_tenth_of_a_proteome_is_called_and_the_summary_adds_up() {
    let world = World::empty();
    let mut yeast = fixture_proteins("yeast");
    world.write("all.fasta", fasta_of(&yeast));
    let p_hub = numbers(&world.run("predict all.fasta --model quick"), "p_hub");
    let mut order = Vec::from_iter(0..yeast.len());
    order.sort_by(|&a, &b| p_hub[a].total_cmp(&p_hub[b]));
    yeast = hubs_eval::pick(&yeast, &order);
    // The line moves for a proteome of unusual proteins, but not for a short list of them.
    for (proteins, called) in
        [(&yeast[..1000], 50), (&yeast[4983..], 180), (&yeast[5883..], 100), (&yeast[..100], 0)]
    {
        world.write("some.fasta", fasta_of(proteins));
        let output = world.command("predict some.fasta --model quick").output().unwrap();
        let [table, summary] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        let rows = column(&table, "role").into_iter().zip(numbers(&table, "p_hub"));
        let hubs: Vec<_> = rows.filter(|row| row.0 == "hub").map(|row| row.1).collect();
        assert_eq!(hubs.len(), called);
        assert!(
            summary.contains(&format!(
                "Expect about {:.0} of those",
                hubs.iter().fold(0.0, |sum, p| sum + p)
            )),
            "{summary}"
        );
    }
}

#[test]
fn a_trained_model_names_the_terms_that_weigh_most() {
    let world = World::empty();
    world.write("proteins.fasta", random_fasta(80));
    world.write("labels.tsv", table_of("role", 80, |row| ["non-hub", "hub"][row % 2].to_owned()));
    let term = |number: usize, name: &str| {
        format!(
            "[Term]\nid: GO:000000{number}\nname: {name}\nnamespace: biological_process\nis_a: GO:0000009\n"
        )
    };
    let names =
        ["export", "<b>splicing</b>", "noise", "more noise", "still more"].into_iter().enumerate();
    world.write(
        "go.obo",
        names.map(|(number, name)| term(number, name)).collect::<String>()
            + "[Term]\nid: GO:0000009\nnamespace: biological_process\n",
    );
    world.write(
        "go.tsv",
        table_of("go", 80, |row| format!("GO:000000{}; GO:000000{}", row % 2, 2 + row % 3)),
    );
    let domain = |row: usize| {
        format!(
            "p{row}\tmd5\t{}\tPfam\tPF0000{}\tshort\t1\t50\t1e-9\tT\t1-1-2020\tIPR00000{1}\t{}\n",
            100 + row % 13,
            row % 2,
            ["Porin", "RNA recognition motif"][row % 2]
        )
    };
    world.write("domains.tsv", (0..80).map(domain).collect::<String>());
    let inputs = "proteins.fasta --go go.tsv --ontology go.obo --domains domains.tsv";
    for (set, expected) in
        [("go", "<b>splicing</b> (GO:0000001)"), ("domains", "RNA recognition motif (IPR000001)")]
    {
        world.run(&format!("train {inputs} --labels labels.tsv --sets {set} -o model"));
        let table = world
            .run(&format!("predict {inputs} --model model --explain --top 40 --report page.html"));
        assert!(column(&table, "terms").iter().all(|terms| terms.starts_with(expected)), "{table}");
        let page = world.read("page.html");
        assert!(page.contains("The best 40") && !page.contains("<b>") && !page.contains("<script"));
    }
    world.fail("predict proteins.fasta --report proteins.fasta", 2, "");
}
