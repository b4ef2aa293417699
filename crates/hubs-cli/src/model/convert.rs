//! Between a [`Model`] and the wire types. Whichever format a file has, it is checked here.

use std::collections::BTreeMap;

use hubs_classify::FittedMethod;
use hubs_classify::parameters::{Parameters, Reader, Stored, Value};
use hubs_features::network::roles::Role;
use hubs_features::{Sequence, Set};
use ndarray::{Array1, ArrayD};
use rustc_hash::FxHashSet;

use super::checkpoint::{Checkpoint, Sample};
use super::format2::{self as wire, Contents, Header, Numbers};
use super::lookup::{Lookup, OwnSpecies};
use super::plane::Plane;
use super::{Error, HeldOutScore, Model, Result};
use crate::pipeline::Schema;

pub(super) fn to_wire(model: &Model) -> Result<Contents> {
    let (training_ids, labels): (Vec<_>, Vec<_>) = model.training.iter().cloned().unzip();
    let mut stored = (model.fitted.store()?)
        .with("training.classes", &labels[..])
        .with("training.sequence_xxh3", &Array1::from(model.fingerprints.clone()));
    let Checkpoint { name, weights_hash, samples, plane } = &model.checkpoint;
    for (place, sample) in samples.iter().enumerate() {
        stored = stored.with(&format!("esm.samples.{place}"), &sample.embedding);
    }
    if let Some(plane) = plane {
        stored = stored.with_part("esm.plane", plane.store());
    }
    let (choices, arrays) = split(stored);

    let class =
        |&(role, proteins): &(Role, usize)| wire::Class { role: role.to_string(), proteins };
    let set = |Schema { name, has_terms, columns }| wire::Set { name, has_terms, columns };
    let score = |HeldOutScore { test, balanced_accuracy, hub_auc }| wire::Score {
        test,
        balanced_accuracy,
        hub_auc,
    };
    let header = Header {
        trained_by: model.trained_by.clone(),
        description: model.description.clone(),
        classes: model.classes.iter().map(class).collect(),
        sets: model.sets.iter().cloned().map(set).collect(),
        keep_interaction_go: model.keep_interaction_go,
        esm: wire::Esm {
            name: name.clone(),
            weights_xxh3: weights_hash.map(|hash| format!("{hash:016x}")),
            sample_sequences: samples.iter().map(|sample| letters(&sample.sequence)).collect(),
        },
        scores: model.scores.iter().cloned().map(score).collect(),
        atlas: model.lookup.as_ref().map(atlas),
        top_tenth: model.is_for_top_tenth,
        training_ids,
        training_sequences: model.sequences.iter().map(letters).collect(),
        choices,
    };
    Ok(Contents { header, arrays })
}

pub(super) fn from_wire(Contents { header, arrays }: Contents) -> Result<Model> {
    let stored = join(header.choices, arrays)?;
    let stored = stored.reader();
    let class =
        |class: wire::Class| Ok((class.role.parse().map_err(Error::damaged)?, class.proteins));
    let set = |wire::Set { name, has_terms, columns }| Schema { name, has_terms, columns };
    let score = |wire::Score { test, balanced_accuracy, hub_auc }| HeldOutScore {
        test,
        balanced_accuracy,
        hub_auc,
    };

    let sets: Vec<_> = header.sets.into_iter().map(set).collect();
    let rows = header.training_ids.len();
    let labels =
        stored.indices("training.classes", rows, header.classes.len()).map_err(Error::damaged)?;
    let model = Model {
        trained_by: header.trained_by,
        description: header.description,
        classes: header.classes.into_iter().map(class).collect::<Result<_>>()?,
        keep_interaction_go: header.keep_interaction_go,
        scores: header.scores.into_iter().map(score).collect(),
        checkpoint: checkpoint(header.esm, &stored.part("esm"), &sets)?,
        lookup: header.atlas.map(lookup).transpose()?,
        is_for_top_tenth: header.top_tenth,
        fitted: FittedMethod::restore(&stored).map_err(Error::damaged)?,
        training: header.training_ids.into_iter().zip(labels).collect(),
        sequences: header
            .training_sequences
            .iter()
            .map(|letters| sequence(letters))
            .collect::<Result<_>>()?,
        fingerprints: stored
            .vector("training.sequence_xxh3", rows)
            .map_err(Error::damaged)?
            .to_vec(),
        sets,
    };
    check_agreement(&model).map(|()| model)
}

fn atlas(Lookup { left_out, hub_shares, own }: &Lookup) -> wire::Atlas {
    let protein =
        |(name, rank, sequence): &(String, f64, Sequence)| (name.clone(), *rank, letters(sequence));
    let species = |own: &OwnSpecies| (own.name.clone(), own.proteins.iter().map(protein).collect());
    wire::Atlas {
        left_out: left_out.clone(),
        hub_shares: hub_shares.clone(),
        own: own.iter().map(species).collect(),
    }
}

fn lookup(wire::Atlas { left_out, hub_shares, own }: wire::Atlas) -> Result<Lookup> {
    let ranks = own.iter().flat_map(|(_, proteins)| proteins).map(|protein| &protein.1);
    if !ranks.chain(&hub_shares).all(|share| (0.0..=1.0).contains(share)) {
        return Err(Error::damaged("a rank or share of its atlas is not from 0 to 1"));
    }
    let protein = |(name, rank, letters): wire::OwnProtein| Ok((name, rank, sequence(&letters)?));
    let species = |(name, proteins): (String, Vec<_>)| {
        Ok(OwnSpecies { name, proteins: proteins.into_iter().map(protein).collect::<Result<_>>()? })
    };
    Ok(Lookup { left_out, hub_shares, own: own.into_iter().map(species).collect::<Result<_>>()? })
}

fn letters(sequence: &Sequence) -> String {
    String::from_utf8_lossy(sequence.letters()).into_owned()
}

fn sequence(letters: &str) -> Result<Sequence> {
    let sequence = Sequence::parse(letters)
        .ok()
        .filter(|sequence| sequence.len() <= hubs_features::MAX_RESIDUES);
    sequence.ok_or_else(|| Error::damaged("it has a protein that is no sequence"))
}

fn checkpoint(esm: wire::Esm, stored: &Reader, sets: &[Schema]) -> Result<Checkpoint> {
    let width = Schema::place_of_esm(sets).map_or(0, |place| sets[place].columns.len());
    let sample = |(place, letters): (usize, &String)| {
        Ok(Sample {
            sequence: sequence(letters)?,
            embedding: stored.vector(&format!("samples.{place}"), width).map_err(Error::damaged)?,
        })
    };
    let hash = esm.weights_xxh3.map(|hash| u64::from_str_radix(&hash, 16));
    Ok(Checkpoint {
        name: esm.name,
        weights_hash: hash.transpose().map_err(Error::damaged)?,
        samples: esm.sample_sequences.iter().enumerate().map(sample).collect::<Result<_>>()?,
        plane: Plane::restore(&stored.part("plane"), width).map_err(Error::damaged)?,
    })
}

/// Checks that the parts of a model, each sound in itself, describe one training.
fn check_agreement(model: &Model) -> Result<()> {
    let require =
        |holds: bool, fault: &str| if holds { Ok(()) } else { Err(Error::damaged(fault)) };
    let Model { classes, sets, fitted, training, .. } = model;

    let count = |class: usize| training.iter().filter(|(_, label)| *label == class).count();
    require(classes.is_sorted_by(|a, b| a.0 < b.0), "its roles are out of order")?;
    require(
        classes.len() >= 2 && classes.len() == fitted.classes(),
        "its roles are not its classes",
    )?;
    require(
        classes.iter().enumerate().all(|(class, role)| role.1 == count(class)),
        "its roles are miscounted",
    )?;

    let is_general = model.is_for_top_tenth || model.goes_by_measured_ranks();
    require(
        !is_general || model.roles() == [Role::NonHub, Role::Hub],
        "it ranks hubs, but has other roles",
    )?;

    let has_own_kind =
        |set: &Schema| set.name.parse().map_or(true, |own: Set| own.has_terms() == set.has_terms);
    let shapes: Vec<_> = sets.iter().map(Schema::shape).collect();
    require(
        fitted.fits(&shapes) && sets.iter().all(has_own_kind),
        "its sets are not those that it reads",
    )?;
    require(sets.iter().all(|set| are_distinct(&set.columns)), "a set names a column twice")?;

    let support = fitted.kernel().map_or(&[][..], |kernel| kernel.support());
    require(
        support.iter().all(|&row| row < training.len()),
        "it compares with a protein that it lacks",
    )?;
    require(model.fingerprints.is_sorted(), "its sequences' hashes are out of order")?;
    require(
        [0, training.len()].contains(&model.sequences.len()),
        "it lacks some of its sequences",
    )?;

    let mut figures = model
        .scores
        .iter()
        .flat_map(|score| score.hub_auc.into_iter().chain([score.balanced_accuracy]));
    require(
        figures.all(|figure| (0.0..=1.0 + 1e-9).contains(&figure)),
        "a score is not from 0 to 1",
    )
}

fn are_distinct(names: &[String]) -> bool {
    names.iter().collect::<FxHashSet<_>>().len() == names.len()
}

type Choices = BTreeMap<String, String>;
type Arrays = BTreeMap<String, wire::Array>;

fn split(stored: Parameters) -> (Choices, Arrays) {
    fn array<T>(array: ArrayD<T>, numbers: fn(Vec<T>) -> Numbers) -> wire::Array {
        wire::Array { shape: array.shape().to_vec(), numbers: numbers(array.into_iter().collect()) }
    }
    let (mut choices, mut arrays) = (Choices::new(), Arrays::new());
    for (name, value) in stored.0 {
        match value {
            Value::Text(text) => choices.extend([(name, text)]),
            Value::F64(values) => arrays.extend([(name, array(values, Numbers::F64))]),
            Value::F32(values) => arrays.extend([(name, array(values, Numbers::F32))]),
            Value::Whole(values) => arrays.extend([(name, array(values, Numbers::Whole))]),
        }
    }
    (choices, arrays)
}

fn join(choices: Choices, arrays: Arrays) -> Result<Parameters> {
    let mut values: BTreeMap<_, _> =
        choices.into_iter().map(|(name, text)| (name, Value::Text(text))).collect();
    for (name, wire::Array { shape, numbers }) in arrays {
        let value = match numbers {
            Numbers::F64(numbers) => ArrayD::from_shape_vec(shape, numbers).map(Value::F64),
            Numbers::F32(numbers) => ArrayD::from_shape_vec(shape, numbers).map(Value::F32),
            Numbers::Whole(numbers) => ArrayD::from_shape_vec(shape, numbers).map(Value::Whole),
        };
        let value =
            value.map_err(|_| Error::Damaged(format!("`{name}` does not fill its shape")))?;
        values.insert(name, value);
    }
    Ok(Parameters(values))
}
