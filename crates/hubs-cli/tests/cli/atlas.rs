//! The search for homologs, and the atlas as a feature set.

use hubs_cli::pipeline::{Dataset, Labels};
use hubs_features::homology::atlas::{Atlas, Reference, degree_ranks};
use hubs_features::network::roles::{KnownRole, Role};
use hubs_features::proteome::SetOptions;
use hubs_features::{Protein, Proteome, Sequence};

use crate::world::{World, column, drifted, fasta_of, fixture_proteins, numbers, repository};

fn sequences(proteins: &[Protein]) -> Vec<&Sequence> {
    proteins.iter().map(|protein| &protein.sequence).collect()
}

fn atlas_of(proteins: &[Protein], species_of: impl Fn(usize) -> usize) -> Atlas {
    let mut atlas = Atlas::default();
    (0..=(0..proteins.len()).map(&species_of).max().unwrap()).for_each(|species| {
        atlas.add_species(&format!("species {species}"));
    });
    for (place, Protein { id, sequence, .. }) in proteins.iter().enumerate() {
        let (name, fingerprint) = (id.clone(), sequence.fingerprint());
        atlas.add(
            Reference {
                species: species_of(place),
                name,
                fingerprint,
                ranks: [Some(0.5), None, Some(0.25)],
            },
            sequence,
        );
    }
    atlas
}

#[test]
fn the_search_finds_the_pairs_that_diamond_finds_with_their_identities() {
    let yeast = Proteome::new(fixture_proteins("yeast")).unwrap();
    let text = std::fs::read_to_string(repository().join("fixtures/yeast/homologs.tsv")).unwrap();
    let place = |id: &str| yeast.resolver().resolve(id).protein().unwrap();
    let rows = text.lines().skip(1).step_by(9).map(|line| line.split('\t').collect::<Vec<_>>());
    let pairs: Vec<_> = rows
        .map(|row| (place(row[0]), place(row[1]), row[2].parse::<f64>().unwrap() / 100.0))
        .collect();
    let [queries, targets] = [0, 1].map(|side| {
        Vec::from_iter(pairs.iter().map(|pair| yeast.proteins()[[pair.0, pair.1][side]].clone()))
    });
    // With a species for each target, no hit hides another.
    let atlas = atlas_of(&targets, |place| place);
    let mut errors = Vec::new();
    for (row, homologs) in atlas.search(&sequences(&queries)).into_iter().enumerate() {
        let found = homologs.iter().find(|homolog| homolog.reference == row);
        errors.extend(found.map(|homolog| {
            (atlas.overlap(&queries[row].sequence, homolog).identity - pairs[row].2).abs()
        }));
    }
    let (recall, error) = (
        errors.len() as f64 / pairs.len() as f64,
        errors.iter().sum::<f64>() / errors.len() as f64,
    );
    assert!(recall > 0.95 && error < 0.02, "{recall} {error}");
}

#[test]
fn hits_do_not_depend_on_the_batch_and_shuffled_sequences_have_next_to_none() {
    let ecoli = fixture_proteins("ecoli");
    let atlas = atlas_of(&ecoli[..1500], |place| place % 3);
    let queries: Vec<_> = ecoli[..600].iter().map(|protein| drifted(protein, 0.5)).collect();
    let all = atlas.search(&sequences(&queries));
    assert_eq!(all[40..45], atlas.search(&sequences(&queries[40..45])));
    assert!(
        (0..600).filter(|&row| all[row].first().is_some_and(|best| best.reference == row)).count()
            > 560
    );

    let mut strangers: Vec<_> = ecoli[..600].iter().map(|protein| drifted(protein, 1.0)).collect();
    let odd = ["M", "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "M-K*E", &"Q".repeat(5000)];
    strangers.extend(odd.map(|letters| Protein::new("odd", Sequence::parse(letters).unwrap())));
    assert!(
        atlas.search(&sequences(&strangers)).iter().filter(|hits| !hits.is_empty()).count() < 12
    );
}

#[test]
fn an_atlas_is_the_same_when_it_is_unpacked() {
    let proteins = &fixture_proteins("ecoli")[..30];
    let atlas = atlas_of(proteins, |place| place % 2);
    let unpacked = Atlas::from_bytes(&atlas.to_bytes().unwrap()).unwrap();
    assert!(unpacked.references() == atlas.references() && unpacked.species() == atlas.species());
    assert_eq!(
        (unpacked.find(&proteins[7].sequence), unpacked.letters(7)),
        (Some(7), proteins[7].sequence.letters())
    );
    assert!(Atlas::from_bytes(b"nothing").is_err());
    assert_eq!(degree_ranks(&[5.0, 1.0, 1.0, 9.0]), [0.625, 0.25, 0.25, 0.875]);
}

#[test]
fn the_set_never_reads_the_labelled_organism_or_a_close_relative() {
    let yeast = &fixture_proteins("yeast")[200..350];
    let roles = (0..150).map(|row| {
        Some(KnownRole { role: [Role::NonHub, Role::Hub][row % 2], degree: None, avpcc: None })
    });
    let labels = Labels::new(&roles.collect::<Vec<_>>(), None).unwrap();
    for (share, left_out) in [
        (0.0, &["Saccharomyces cerevisiae"][..]),
        (0.15, &["Saccharomyces cerevisiae"]),
        (0.6, &[]),
    ] {
        let proteome =
            Proteome::new(yeast.iter().map(|protein| drifted(protein, share)).collect()).unwrap();
        let data = Dataset::new(&proteome, &labels, &SetOptions::of(&["atlas"]), |_| {}).unwrap();
        assert_eq!(data.left_out_of_atlas.unwrap(), left_out);
        let hubs_classify::Block::Numbers { matrix, .. } = &data.blocks[0] else { unreachable!() };
        // Had they found themselves, the best similarity would be near 1.
        assert!(matrix.column(0).mean().unwrap() < 0.35, "{share}");
    }
}

#[test]
fn a_model_of_the_set_goes_on_leaving_that_organism_out() {
    let world = World::with_fixtures();
    world.write("some.fasta", fasta_of(&fixture_proteins("yeast")[..700]));
    world.run(
        "train some.fasta --labels fixtures/yeast/labels.tsv --task hub --sets atlas -o model",
    );
    let table = world.run("predict some.fasta --model model --explain --top 20");
    let homologs = column(&table, "homologs").concat();
    assert!(homologs.contains("Homo sapiens") && !homologs.contains("Saccharomyces"));
    world.fail("features some.fasta --sets atlas", 2, "unknown feature set");
}

#[test]
fn a_users_own_network_ranks_a_related_species() {
    let world = World::empty();
    let own: Vec<_> = fixture_proteins("ecoli")
        .iter()
        .filter(|protein| protein.sequence.len() > 200)
        .take(100)
        .map(|protein| drifted(protein, 1.0))
        .collect();
    world.write("own.fasta", fasta_of(&own));
    let rows = own.iter().zip(1..).map(|(protein, degree)| {
        format!("{}\t{degree}\t{}\n", protein.id, if degree > 90 { "hub" } else { "non-hub" })
    });
    world.write("labels.tsv", rows.fold("id\tdegree\trole\n".to_owned(), |text, row| text + &row));
    world.write(
        "related.fasta",
        fasta_of(&Vec::from_iter(own.iter().map(|protein| drifted(protein, 0.3)))),
    );
    world.run("train own.fasta --labels labels.tsv --atlas -o model");

    let table = world.run("predict related.fasta --model model --explain");
    let is_hub: Vec<_> = (0..100).map(|row| row >= 90).collect();
    assert!(hubs_eval::Ranking::new(&numbers(&table, "p_hub"), &is_hub).unwrap().roc_area() > 0.97);
    assert!(
        column(&table, "similar")[99].contains("(own.fasta, 7")
            && !column(&table, "seen").contains(&"true")
    );
    assert!(!column(&world.run("predict own.fasta --model model"), "seen").contains(&"false"));
}
