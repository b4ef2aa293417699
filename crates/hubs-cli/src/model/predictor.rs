use hubs_classify::{Block, Explanation};
use hubs_features::network::roles::Role;
use hubs_features::proteome::FeatureSets;
use hubs_features::{Features, Protein};
use ndarray::{Array2, Axis};

use super::reading::Reading;
use super::{Model, Result};
use crate::pipeline::Calls;

const NEIGHBOURS: usize = 3;

/// What a model says of some proteins.
#[derive(Debug, Clone)]
pub struct Prediction {
    /// The roles and their probabilities.
    pub calls: Calls,
    /// Whether the model was trained on each protein's very sequence.
    pub seen: Vec<bool>,
    /// The share of the model's weight whose inputs each protein has.
    pub known: Vec<f64>,
}

/// Why a model made its calls.
#[derive(Debug, Clone)]
pub struct Reasons<'a> {
    /// Proteins by sets: each set's signed share in the log-odds of the call.
    pub shares: Array2<f64>,
    /// The ids and roles of the most similar training proteins that the model keeps.
    pub similar: Vec<Vec<(&'a str, Role)>>,
}

/// A model, joined to the columns and terms of an input.
pub struct Predictor<'a> {
    model: &'a Model,
    reading: Reading,
}

impl<'a> Predictor<'a> {
    /// Checks that the sets, from [`Model::set_options`], are what the model reads, and that they tell
    /// it something.
    ///
    /// `proteins` are those of the proteome that gave the sets, if one did.
    pub fn new(model: &'a Model, sets: &FeatureSets, proteins: &[Protein]) -> Result<Self> {
        Ok(Self { model, reading: Reading::new(model, sets, proteins)? })
    }

    /// What the user should know of sets that say nothing, where the others are enough.
    pub fn notes(&self) -> &[String] {
        &self.reading.notes
    }

    /// Predicts a batch of proteins from their features.
    pub fn predict(&self, proteins: &[Protein], features: Vec<Features>) -> Result<Prediction> {
        let blocks = self.reading.blocks(features, proteins.len());
        self.prediction(proteins, &blocks, self.model.fitted.probabilities(&blocks)?)
    }

    /// The same, with the reasons.
    pub fn explain(
        &self,
        proteins: &[Protein],
        features: Vec<Features>,
    ) -> Result<(Prediction, Reasons<'a>)> {
        let blocks = self.reading.blocks(features, proteins.len());
        let explanation = self.model.fitted.explain(&blocks, NEIGHBOURS)?;
        let prediction = self.prediction(proteins, &blocks, explanation.probabilities.clone())?;
        let Model { training, classes, .. } = self.model;
        let describe = |&row: &usize| (training[row].0.as_str(), classes[training[row].1].0);
        let reasons = Reasons {
            shares: shares(&explanation, &prediction.calls.called),
            similar: explanation
                .nearest
                .iter()
                .map(|rows| rows.iter().map(describe).collect())
                .collect(),
        };
        Ok((prediction, reasons))
    }

    fn prediction(
        &self,
        proteins: &[Protein],
        blocks: &[Block],
        probabilities: Array2<f64>,
    ) -> Result<Prediction> {
        let model = self.model;
        Ok(Prediction {
            calls: Calls::new(&model.roles(), probabilities, model.fitted.costs())?,
            seen: proteins.iter().map(|protein| model.has_seen(&protein.sequence)).collect(),
            known: model.fitted.known(blocks)?,
        })
    }
}

/// What each set adds to the log-odds of the called role, as a share of all that the sets add or take.
fn shares(explanation: &Explanation, called: &[usize]) -> Array2<f64> {
    let log_odds = |probabilities: &Array2<f64>, row: usize| {
        let others = probabilities
            .row(row)
            .indexed_iter()
            .filter(|&(class, _)| class != called[row])
            .map(|(_, p)| *p)
            .sum::<f64>();
        probabilities[[row, called[row]]].max(f64::MIN_POSITIVE).ln()
            - others.max(f64::MIN_POSITIVE).ln()
    };
    let gains = Array2::from_shape_fn((called.len(), explanation.without.len()), |(row, set)| {
        log_odds(&explanation.probabilities, row) - log_odds(&explanation.without[set], row)
    });
    let totals = gains.mapv(f64::abs).sum_axis(Axis(1)).mapv(|total| total.max(1e-9));
    gains / totals.insert_axis(Axis(1))
}
