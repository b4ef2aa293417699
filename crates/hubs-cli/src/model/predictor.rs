use anyhow::{Context, Result, ensure};
use hubs_classify::{Block, Explanation};
use hubs_features::{Features, Protein, Values};
use ndarray::{Array2, Axis};
use rustc_hash::FxHashMap;

use super::Model;
use crate::dataset::into_block;
use crate::evaluation::Calls;
use crate::input::Sets;
use crate::table::Cells;

const NEIGHBOURS: usize = 3;

/// A model, joined to the columns and terms of an input.
pub struct Predictor<'a> {
    model: &'a Model,
    /// For each set of numbers, the input's column behind each of the model's. For each set of terms,
    /// the model's number for each of the input's. `None` where the two agree.
    translations: Vec<Option<Vec<usize>>>,
    explain: bool,
}

impl<'a> Predictor<'a> {
    /// Checks that the input has what the model reads.
    pub fn new(model: &'a Model, sets: &Sets, explain: bool) -> Result<Self> {
        let fingerprints = model.esm_fingerprint.zip(sets.esm_fingerprint());
        ensure!(
            fingerprints.is_none_or(|(trained, given)| trained == given),
            "the model was trained with other ESM-2 weights; name them with --esm-model"
        );
        let translate = |(schema, given): (&crate::dataset::Schema, Vec<String>)| {
            if schema.columns == given {
                return Ok(None);
            }
            if schema.name.parse().is_ok_and(hubs_features::Set::has_terms) {
                // Terms that the model has never met still count in the size of a protein's set.
                let known = places(&schema.columns);
                let numbers = given
                    .iter()
                    .zip(schema.columns.len()..)
                    .map(|(term, unknown)| known.get(term.as_str()).copied().unwrap_or(unknown));
                return Ok(Some(numbers.collect()));
            }
            let (name, wanted) = (&schema.name, schema.columns.len());
            ensure!(
                name != "esm" || given.len() == wanted,
                "the model reads {wanted} `esm` columns, and the input has {}; check --esm-model",
                given.len()
            );
            let given = places(&given);
            let place = |column: &String| {
                given.get(column.as_str()).copied().with_context(|| format!("the model reads the column `{column}` of the set `{name}`, which the input lacks"))
            };
            schema.columns.iter().map(place).collect::<Result<_>>().map(Some)
        };
        let translations =
            model.sets.iter().zip(sets.columns()).map(translate).collect::<Result<_>>()?;
        Ok(Self { model, translations, explain })
    }

    /// The names of the table's columns.
    pub fn header(&self) -> Vec<String> {
        let mut header = Calls::header(&self.model.roles());
        if self.explain {
            header.extend(self.model.sets.iter().map(|set| format!("share_{}", set.name)));
            header.push("similar".to_owned());
        }
        header
    }

    /// The table's rows for a batch of proteins.
    pub fn predict(&self, proteins: Vec<Protein>, features: Vec<Features>) -> Result<Vec<Cells>> {
        let Model { fitted, fingerprints, .. } = self.model;
        let blocks: Vec<_> = features
            .into_iter()
            .zip(&self.translations)
            .map(|(features, map)| translate(features.values, map.as_deref()))
            .collect();
        let explanation = self.explain.then(|| fitted.explain(&blocks, NEIGHBOURS)).transpose()?;
        let probabilities = match &explanation {
            Some(explanation) => explanation.probabilities.clone(),
            None => fitted.probabilities(&blocks)?,
        };
        let calls = Calls::new(&self.model.roles(), probabilities, &fitted.costs)?;
        let seen = proteins
            .iter()
            .map(|protein| fingerprints.binary_search(&protein.sequence.fingerprint()).is_ok())
            .collect();
        let mut cells = calls.cells(proteins.into_iter().map(|protein| protein.id).collect(), seen);
        if let Some(explanation) = explanation {
            cells.push(Cells::Numbers(shares(&explanation, &calls.called)));
            cells.push(Cells::text(explanation.nearest.iter().map(|rows| self.describe(rows))));
        }
        Ok(cells)
    }

    fn describe(&self, rows: &[usize]) -> String {
        let proteins = rows.iter().filter_map(|&row| self.model.training.get(row));
        let named = proteins.filter_map(|(id, class)| {
            Some(format!("{id} ({})", self.model.classes.get(*class)?.0))
        });
        named.collect::<Vec<_>>().join("; ")
    }
}

fn places(names: &[String]) -> FxHashMap<&str, usize> {
    names.iter().map(String::as_str).zip(0..).collect()
}

fn translate(values: Values, map: Option<&[usize]>) -> Block {
    match (into_block(values), map) {
        (block, None) => block,
        (Block::Numbers { matrix, known }, Some(columns)) => {
            Block::Numbers { matrix: matrix.select(Axis(1), columns), known }
        }
        (Block::Terms(mut rows), Some(numbers)) => {
            for terms in &mut rows {
                terms.iter_mut().for_each(|term| *term = numbers[*term as usize] as u32);
                terms.sort_unstable();
            }
            Block::Terms(rows)
        }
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
