//! A trained model, with all that it takes to use it and to judge it.

mod builtin;
mod file;
mod predictor;

pub use predictor::Predictor;

use std::path::Path;

use anyhow::Result;
use hubs_features::roles::Role;
use serde::{Deserialize, Serialize};

use crate::dataset::{Dataset, Schema};
use crate::input::FeatureOptions;
use crate::method::{Fitted, Method};

/// What a model file holds. Any change to this type, or to one inside it, changes the file format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// The version of hubs that trained it.
    pub trained_by: String,
    /// What it was trained on, in words.
    pub description: String,
    /// The roles that it tells apart, and how many training proteins each had.
    pub classes: Vec<(Role, usize)>,
    /// The feature sets that it reads.
    pub sets: Vec<Schema>,
    /// Whether it reads GO annotations that come from interactions.
    pub keep_interaction_go: bool,
    /// The name of its ESM-2 model, if one was named.
    pub esm_model: Option<String>,
    /// The hash of that model's weights, if embeddings were computed.
    pub esm_fingerprint: Option<u64>,
    /// Its settings.
    pub method: Method,
    /// How it did on proteins that it had not seen.
    pub scores: Vec<HeldOutScore>,
    fitted: Fitted,
    /// The training proteins' ids and classes.
    training: Vec<(String, usize)>,
    /// The hashes of their sequences, in ascending order.
    fingerprints: Vec<u64>,
}

/// One test of a model's method.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldOutScore {
    /// How the test was made.
    pub test: String,
    /// The mean of the classes' sensitivities.
    pub balanced_accuracy: f64,
    /// The ROC area of hubs against non-hubs.
    pub hub_auc: Option<f64>,
}

impl HeldOutScore {
    /// The headline figures of some scores.
    pub fn new(test: impl Into<String>, scores: &crate::evaluation::Scores) -> Self {
        Self {
            test: test.into(),
            balanced_accuracy: scores.balanced_accuracy,
            hub_auc: scores.hub_auc,
        }
    }
}

impl Model {
    /// Fits a method on some rows of a data set. The description and the scores start empty.
    pub fn train(
        method: Method,
        data: &Dataset,
        rows: &[usize],
        options: &FeatureOptions,
    ) -> Result<Self> {
        let mut fingerprints: Vec<_> =
            rows.iter().map(|&row| data.proteins[row].sequence.fingerprint()).collect();
        fingerprints.sort_unstable();
        let count = |class: usize| rows.iter().filter(|&&row| data.labels[row] == class).count();
        Ok(Self {
            trained_by: env!("CARGO_PKG_VERSION").to_owned(),
            description: String::new(),
            classes: data
                .classes
                .iter()
                .enumerate()
                .map(|(class, &role)| (role, count(class)))
                .collect(),
            sets: data.sets.clone(),
            keep_interaction_go: options.keep_interaction_go,
            esm_model: options.esm_model.clone(),
            esm_fingerprint: data.esm_fingerprint,
            fitted: method.fit(data, rows)?,
            training: rows
                .iter()
                .map(|&row| (data.proteins[row].id.clone(), data.labels[row]))
                .collect(),
            scores: Vec::new(),
            fingerprints,
            method,
        })
    }

    /// Opens a built-in model by its name, or else a file. `./general` is a file.
    pub fn open(name: &Path) -> Result<Self> {
        builtin::find(name).map_or_else(|| file::read(name), file::decode)
    }

    /// The model's file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        file::encode(self)
    }

    /// Reads a model from the bytes of its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        file::decode(bytes)
    }

    /// The roles that it tells apart.
    pub fn roles(&self) -> Vec<Role> {
        self.classes.iter().map(|&(role, _)| role).collect()
    }

    /// The fitted method.
    pub fn fitted(&self) -> &Fitted {
        &self.fitted
    }

    /// The features to compute for it. `esm_model` overrides its own, for weights that have moved.
    pub fn feature_options(&self, esm_model: Option<String>) -> FeatureOptions {
        // Embeddings that came from a table show their model only by their width.
        let is_35m = self.sets.iter().any(|set| set.name == "esm" && set.columns.len() == 480);
        FeatureOptions {
            sets: Some(self.sets.iter().map(|set| set.name.clone()).collect()),
            sets_are_a_models: true,
            keep_interaction_go: self.keep_interaction_go,
            esm_model: esm_model
                .or_else(|| self.esm_model.clone())
                .or_else(|| is_35m.then(|| "35M".to_owned())),
        }
    }
}
