//! Proteins with known roles, ready to learn from.

use anyhow::{Context, Result, ensure};
use hubs_classify::Block;
use hubs_eval::pick;
use hubs_features::roles::{KnownRole, Role, read_labels};
use hubs_features::{Features, Protein, Summary, Values, families};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::UsageError;
use crate::console::Console;
use crate::input::{FeatureOptions, Files, Proteome, Sets};

/// What to tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Task {
    /// Non-hub, intermediate, party and date; hubs of unknown kind are left out
    Roles,
    /// Hub or non-hub; intermediates are left out
    Hub,
}

impl Task {
    /// The class of a role, or the reason why it has none.
    fn class(self, role: Role) -> Result<Role, &'static str> {
        match (self, role) {
            (Self::Roles, Role::Hub) => Err("hubs of unknown kind"),
            (Self::Hub, Role::Intermediate) => Err("intermediates"),
            (Self::Hub, _) if role.is_hub() => Ok(Role::Hub),
            _ => Ok(role),
        }
    }
}

/// A feature set's name, and its columns or vocabulary.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schema {
    /// The set's name.
    pub name: String,
    /// Its columns, or the names of its terms.
    pub columns: Vec<String>,
}

/// The labelled proteins and their features.
#[derive(Debug, Clone)]
pub struct Dataset {
    /// In the order of the FASTA file.
    pub proteins: Vec<Protein>,
    /// The roles to tell apart, in their usual order.
    pub classes: Vec<Role>,
    /// Each protein's place in `classes`.
    pub labels: Vec<usize>,
    /// The logarithm of the degree, and the avPCC. They are targets for learning, never features.
    pub measurements: Array2<f64>,
    /// Each protein's family.
    pub families: Vec<usize>,
    /// The feature sets.
    pub sets: Vec<Schema>,
    /// Their values.
    pub blocks: Vec<Block>,
    /// The hash of the ESM-2 weights, where embeddings were computed.
    pub esm_fingerprint: Option<u64>,
    /// What became of each file.
    pub summaries: Vec<Summary>,
}

/// Features as the classifiers take them.
pub fn into_block(values: Values) -> Block {
    match values {
        Values::Numbers { matrix, known } => Block::Numbers { matrix, known },
        Values::Terms(rows) => Block::Terms(rows),
    }
}

impl Dataset {
    /// Reads the files. Without a task, it is `Roles` where the labels have party or date hubs.
    pub fn load(
        files: &Files,
        options: &FeatureOptions,
        task: Option<Task>,
        console: Console,
    ) -> Result<Self> {
        let path = files.labels.as_ref().ok_or_else(|| {
            UsageError("the known roles are missing: give --labels FILE".to_owned())
        })?;
        let mut proteome = Proteome::of(files)?;
        let (known, mut summary) = read_labels(crate::table::open(path)?, &proteome.resolver)?;
        let (rows, known) = usable_labels(&known, task, &mut summary);
        let classes: Vec<_> = Role::ALL
            .into_iter()
            .filter(|&role| known.iter().any(|label| label.role == role))
            .collect();
        ensure!(
            classes.len() >= 2,
            "{}: learning needs proteins of at least two roles ({summary})",
            path.display()
        );
        proteome.summaries.push(summary);

        let proteins = pick(&proteome.proteins, &rows);
        let given = files
            .groups
            .as_ref()
            .map(|path| families::read_clusters(path, &proteome.resolver))
            .transpose()?;
        let given = given.map(|(families, summary)| {
            proteome.summaries.push(summary);
            pick(&families, &rows)
        });
        let find = || {
            families::find(&proteins.iter().map(|protein| &protein.sequence).collect::<Vec<_>>())
        };
        let compute = || {
            let sets = Sets::prepare(files, options, Some(&mut proteome), console)?;
            console.summarise(&proteome.summaries);
            let features =
                sets.features(&proteins, &rows, &console.progress("Features", Some(rows.len())));
            anyhow::Ok((sets, features))
        };
        let (computed, families) = rayon::join(compute, || given.unwrap_or_else(find));
        let (sets, features) = computed?;
        let split = |(name, Features { columns, values }): (&String, Features)| {
            (Schema { name: name.clone(), columns }, into_block(values))
        };
        let (schemas, blocks) = sets.names().iter().zip(features).map(split).unzip();
        Ok(Self {
            labels: known
                .iter()
                .map(|label| classes.partition_point(|&class| class < label.role))
                .collect(),
            measurements: known
                .iter()
                .map(|label| {
                    [label.degree.map(|degree| degree.max(1.0).ln()), label.avpcc]
                        .map(|value| value.unwrap_or(f64::NAN))
                })
                .collect::<Vec<_>>()
                .into(),
            esm_fingerprint: sets.esm_fingerprint(),
            sets: schemas,
            summaries: proteome.summaries,
            proteins,
            classes,
            families,
            blocks,
        })
    }

    /// The same proteins with only some of the sets.
    pub fn with_sets(&self, names: &[&str]) -> Result<Self> {
        let places = names.iter().map(|name| self.place_of(name)).collect::<Result<Vec<_>>>()?;
        Ok(self.with_features(pick(&self.sets, &places), pick(&self.blocks, &places)))
    }

    /// The same proteins with other features.
    pub fn with_features(&self, sets: Vec<Schema>, blocks: Vec<Block>) -> Self {
        Self {
            proteins: self.proteins.clone(),
            classes: self.classes.clone(),
            labels: self.labels.clone(),
            measurements: self.measurements.clone(),
            families: self.families.clone(),
            summaries: self.summaries.clone(),
            esm_fingerprint: self.esm_fingerprint,
            sets,
            blocks,
        }
    }

    /// Where a set is among the sets and blocks.
    pub fn place_of(&self, name: &str) -> Result<usize> {
        self.sets
            .iter()
            .position(|set| set.name == name)
            .with_context(|| format!("there is no set `{name}`"))
    }

    /// How many proteins each class has.
    pub fn counts(&self) -> Vec<(Role, usize)> {
        let count = |class: usize| self.labels.iter().filter(|&&label| label == class).count();
        self.classes.iter().enumerate().map(|(class, &role)| (role, count(class))).collect()
    }

    /// The number of families, and the size of the largest.
    pub fn family_sizes(&self) -> (usize, usize) {
        let mut families = self.families.clone();
        families.sort_unstable();
        families
            .chunk_by(|a, b| a == b)
            .fold((0, 0), |(count, largest), members| (count + 1, largest.max(members.len())))
    }
}

/// The positions of the proteins that the task can use, and their classes.
fn usable_labels(
    known: &[Option<KnownRole>],
    task: Option<Task>,
    summary: &mut Summary,
) -> (Vec<usize>, Vec<KnownRole>) {
    let has_kinds =
        known.iter().flatten().any(|label| matches!(label.role, Role::Party | Role::Date));
    let task = task.unwrap_or(if has_kinds { Task::Roles } else { Task::Hub });
    let usable = known.iter().enumerate().filter_map(|(row, label)| {
        let label = (*label)?;
        let role = task.class(label.role).map_err(|reason| summary.count(reason, 1)).ok()?;
        Some((row, KnownRole { role, ..label }))
    });
    usable.unzip()
}
