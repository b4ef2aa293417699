//! Model files of every released format, whole and altered.
//!
//! `models/specimens.tsv` lists how each specimen was trained. Release 0.1.0 wrote those of format 1,
//! and all that is in `models/expected`.

use std::path::PathBuf;

use hubs_cli::model::{Model, Predictor};
use hubs_cli::pipeline::open_proteome;
use hubs_features::Proteome;
use hubs_features::proteome::Files;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use safetensors::SafeTensors;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

use crate::world::{World, column, numbers, repository};

const FORMATS: [&str; 2] = ["format-1", "format-2"];
const ENVELOPE_BYTES: usize = 28;

fn path(name: &str) -> PathBuf {
    repository().join("crates/hubs-cli/tests/models").join(name)
}

fn bytes(format: &str, name: &str) -> Vec<u8> {
    std::fs::read(path(&format!("{format}/{name}.hubs"))).unwrap()
}

/// Each specimen's name, the options of its inputs, and those of its training.
fn specimens() -> Vec<[String; 3]> {
    let list = std::fs::read_to_string(path("specimens.tsv")).unwrap();
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect::<Vec<_>>();
    list.lines().skip(1).map(|line| cells(line).try_into().unwrap()).collect()
}

fn with_inputs() -> World {
    let world = World::empty();
    for input in std::fs::read_dir(path("inputs")).unwrap().map(Result::unwrap) {
        world.copy_in(&input.path(), input.file_name().to_str().unwrap());
    }
    world.copy_in(&repository().join("crates/hubs-features/tests/oracle/tiny-esm"), "tiny");
    world
}

/// Words are equal, and numbers as near as another processor's rounding allows.
#[track_caller]
fn assert_same_table(got: &str, expected: &str, name: &str) {
    assert_eq!(got.split(['\t', '\n']).count(), expected.split(['\t', '\n']).count(), "{name}");
    for (got, expected) in got.split(['\t', '\n']).zip(expected.split(['\t', '\n'])) {
        match (got.parse::<f64>(), expected.parse::<f64>()) {
            (Ok(got), Ok(expected)) => {
                assert!((got - expected).abs() < 1e-4, "{name}: {got}, not {expected}")
            }
            _ => assert_eq!(got, expected, "{name}"),
        }
    }
}

#[test]
fn every_released_format_gives_the_predictions_and_the_description_that_it_first_gave() {
    let world = with_inputs();
    for [name, inputs, _] in specimens() {
        let expected = |extension| {
            std::fs::read_to_string(path(&format!("expected/{name}.{extension}"))).unwrap()
        };
        for format in FORMATS {
            world.write("model", bytes(format, &name));
            let table =
                world.run(&format!("predict proteins.fasta {inputs} --model model --explain"));
            let width = expected("tsv").lines().next().unwrap().split('\t').count();
            let first_columns = table
                .lines()
                .map(|line| line.split('\t').take(width).collect::<Vec<_>>().join("\t") + "\n");
            assert!(numbers(&table, "known").iter().all(|known| (0.0..=1.0).contains(known)));
            assert_same_table(
                &first_columns.collect::<String>(),
                &expected("tsv"),
                &format!("{format}/{name}"),
            );
            assert_eq!(world.run("inspect model"), expected("txt"), "{format}/{name}");
        }
    }
}

#[test]
fn the_specimens_have_every_reducer_and_classifier() {
    let reducers = hubs_classify::Reducer::ALL.map(|reducer| format!("reduce-{}", reducer.name()));
    let classifiers = hubs_classify::Classifier::all()
        .map(|classifier| format!("classify-{}", classifier.name()));
    for name in reducers.iter().chain(&classifiers) {
        assert!(path(&format!("format-2/{name}.hubs")).exists(), "{name}");
    }
}

#[test]
fn models_of_real_proteins_in_format_1_still_give_their_predictions() {
    let world = World::empty();
    world.copy_in(&path("format-1-yeast"), "old");
    let files = world.list("old");
    let models: Vec<_> = files.iter().filter_map(|name| name.strip_suffix(".hubs")).collect();
    assert_eq!(models.len(), 8);
    for name in models {
        let table = world.run(&format!(
            "predict old/proteins.fasta --domains old/domains.tsv --model old/{name}.hubs"
        ));
        let expected = world.read(&format!("old/{name}.tsv"));
        assert_eq!(column(&table, "seen"), column(&expected, "seen"));
        let mut pairs = numbers(&table, "p_hub").into_iter().zip(numbers(&expected, "p_hub"));
        assert!(pairs.all(|(got, expected)| (got - expected).abs() < 1e-4), "{name}");
    }
}

#[test]
fn saving_an_opened_model_loses_nothing() {
    for [name, ..] in specimens() {
        for format in FORMATS {
            let opened = Model::from_bytes(&bytes(format, &name)).unwrap();
            assert!(Model::from_bytes(&opened.to_bytes().unwrap()).unwrap() == opened, "{name}");
        }
    }
}

#[test]
fn every_name_in_a_model_file_is_documented() {
    let page = std::fs::read_to_string(repository().join("docs/model-format.md")).unwrap();
    let words: Vec<_> =
        page.split('`').skip(1).step_by(2).flat_map(|code| code.split('.')).collect();
    for [specimen, ..] in specimens() {
        let file = Model::from_bytes(&bytes("format-2", &specimen)).unwrap().to_bytes().unwrap();
        let (arrays, header) =
            (SafeTensors::deserialize(&file[ENVELOPE_BYTES..]).unwrap(), header(&file));
        let keys = [&header, &header["esm"], &header["choices"]]
            .into_iter()
            .flat_map(|map| map.as_object().unwrap().keys());
        for name in keys.map(String::as_str).chain(arrays.names()) {
            assert!(
                name.split('.').all(|part| words.contains(&part) || part.parse::<usize>().is_ok()),
                "{name}"
            );
        }
    }
}

#[test]
fn a_cut_off_newer_or_foreign_file_gets_a_clear_error() {
    let (world, whole) = (World::empty(), bytes("format-2", "preset-lda"));
    for (bytes, words) in [
        (whole[..whole.len() - 1].to_vec(), "model: the model file is cut off"),
        (whole[..3].to_vec(), "model: the model file is cut off"),
        ([&whole[..8], &[3], &whole[9..]].concat(), "format version 3, from a newer hubs"),
        (b"id\trole\n".to_vec(), "model: this is not a model file"),
    ] {
        world.write("model", bytes);
        world.fail("inspect model", 1, words);
    }
    world.fail(
        "inspect generl",
        1,
        "neither a file nor a built-in model (general, general-esm, quick, yeast-roles)",
    );
}

/// The file with another payload, and the length and hash that go with that.
fn resealed(file: &[u8], payload: &[u8]) -> Vec<u8> {
    let (length, hash) = (payload.len() as u64, xxhash_rust::xxh3::xxh3_64(payload));
    [&file[..12], &length.to_le_bytes(), &hash.to_le_bytes(), payload].concat()
}

fn header(file: &[u8]) -> Value {
    let arrays = SafeTensors::deserialize(&file[ENVELOPE_BYTES..]).unwrap();
    serde_json::from_slice(arrays.tensor("header").unwrap().data()).unwrap()
}

fn with_header(file: &[u8], header: &Value) -> Vec<u8> {
    let (text, mut arrays) =
        (header.to_string(), SafeTensors::deserialize(&file[ENVELOPE_BYTES..]).unwrap().tensors());
    arrays.retain(|(name, _)| name != "header");
    let view = TensorView::new(safetensors::Dtype::U8, vec![text.len()], text.as_bytes());
    arrays.push(("header".to_owned(), view.unwrap()));
    resealed(file, &safetensors::serialize(arrays, None).unwrap())
}

#[test]
fn a_header_that_disagrees_with_the_arrays_is_refused() {
    let file = bytes("format-2", "kernel-all");
    assert!(Model::from_bytes(&with_header(&file, &header(&file))).is_ok());
    for (pointer, value, words) in [
        ("/classes/0/role", json!("date"), "its roles are out of order"),
        ("/classes/0/role", json!("boss"), "unknown role `boss`"),
        ("/classes/0/proteins", json!(11), "its roles are miscounted"),
        ("/classes", json!([]), "numbers under 0 in `training.classes`"),
        ("/sets/0/columns", json!(["A"]), "its sets are not those that it reads"),
        ("/sets/0/columns/1", json!("A"), "a set names a column twice"),
        ("/sets/0/name", json!("go"), "its sets are not those that it reads"),
        ("/sets/4/columns", json!(["D0"]), "its sets are not those that it reads"),
        ("/training_ids", json!(["p0"]), "of shape [1] in `training.classes`"),
        ("/scores/0/hub_auc", json!(1.5), "a score is not from 0 to 1"),
        ("/esm/sample_sequences/0", json!("M%"), "is no sequence"),
        ("/choices/kernel.blocks.0.kind", json!("terms"), "in `kernel.blocks.0.training_rows`"),
    ] {
        let mut header = header(&file);
        *header.pointer_mut(pointer).unwrap() = value;
        let error = Model::from_bytes(&with_header(&file, &header)).unwrap_err().to_string();
        assert!(error.contains("damaged") && error.contains(words), "{pointer}: {error}");
    }
}

/// `PROPTEST_CASES` raises the number of cases for each specimen.
fn runner() -> TestRunner {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    TestRunner::new(ProptestConfig { rng_seed, failure_persistence, ..ProptestConfig::default() })
}

#[test]
fn any_damage_is_noticed() {
    for whole in FORMATS.map(|format| bytes(format, "kernel-hubs")) {
        let damage = (0..whole.len(), 1..=255_u8, 0..whole.len());
        let result = runner().run(&damage, |(place, flipped, kept)| {
            let mut bytes = whole.clone();
            bytes[place] ^= flipped;
            prop_assert!(
                Model::from_bytes(&bytes).is_err() && Model::from_bytes(&whole[..kept]).is_err()
            );
            Ok(())
        });
        result.unwrap();
    }
}

/// Some of the specimens' proteins, with every set already computed.
fn proteome(world: &World) -> Proteome {
    let input = |name: &str| Some(world.path(name));
    let table = |name: &str| world.path(name).to_str().unwrap().parse().unwrap();
    let files = Files {
        proteins: world.path("proteins.fasta"),
        pssm: input("pssm"),
        domains: input("domains.tsv"),
        go: input("go.tsv"),
        ontology: input("go.obo"),
        disorder: input("disorder.tsv"),
        tables: vec![table("mass.tsv"), table("esm.tsv")],
        ..Files::default()
    };
    let (whole, rows) = (open_proteome(&files).unwrap(), [0, 5, 7, 45]);
    let sets = whole.sets(&Default::default(), |_| {}).unwrap();
    let proteins = hubs_eval::pick(whole.proteins(), &rows);
    let features = sets.names().iter().zip(sets.features(&proteins, &rows, |_| {}));
    features.fold(Proteome::new(proteins).unwrap(), |proteome, (name, set)| {
        proteome.with_set(name, set).unwrap()
    })
}

#[test]
fn an_altered_file_with_a_good_hash_gives_an_error_or_probabilities() {
    let proteome = proteome(&with_inputs());
    let explain = |file: &[u8]| {
        let (model, proteins) = (Model::from_bytes(file).ok()?, proteome.proteins());
        let sets = proteome.sets(&model.set_options(None), |_| {}).ok()?;
        let features = sets.features(proteins, &[0, 1, 2, 3], |_| {});
        let (prediction, _) =
            Predictor::new(&model, &sets, proteins).ok()?.explain(proteins, features).ok()?;
        Some(prediction.calls.probabilities)
    };
    let small = specimens().into_iter().filter(|[name, ..]| name != "landmarks");
    for file in small.flat_map(|[name, ..]| FORMATS.map(|format| bytes(format, &name))) {
        assert!(explain(&file).is_some());
        let byte = prop_oneof![any::<u8>(), 0..4_u8, b'0'..=b'9', Just(0x7f), Just(0xff)];
        let result = runner().run(&prop::collection::vec((any::<Index>(), byte), 1..4), |edits| {
            let mut payload = file[ENVELOPE_BYTES..].to_vec();
            edits.iter().for_each(|(place, byte)| *place.get_mut(&mut payload) = *byte);
            let probabilities = explain(&resealed(&file, &payload)).unwrap_or_default();
            prop_assert!(probabilities.iter().all(|probability| (0.0..=1.0).contains(probability)));
            Ok(())
        });
        result.unwrap();
    }
}
