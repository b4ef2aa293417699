//! From an input's columns and terms to a model's.

use hubs_classify::Block;
use hubs_features::Features;
use hubs_features::Values;
use hubs_features::annotation::domains::database_of;
use ndarray::Axis;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Error, Result};
use crate::pipeline::{Schema, into_block};

pub(super) enum Translation {
    Same,
    /// The input's column behind each of the model's.
    Columns(Vec<usize>),
    /// The model's number for each of the input's terms.
    Terms(Vec<Option<u32>>),
}

impl Translation {
    pub fn new(set: &Schema, given: &Features) -> Result<Self> {
        let (expected, got) = (set.columns.len(), given.columns.len());
        if set.has_terms != matches!(given.values, Values::Terms(_)) {
            return Err(hubs_classify::Error::BlockKind.into());
        }
        if set.columns == given.columns {
            return Ok(Self::Same);
        }
        if set.has_terms {
            return terms(set, &given.columns).map(Self::Terms);
        }
        if set.name == "esm" && got != expected {
            return Err(Error::EsmWidth { expected, got });
        }
        let given = places(&given.columns);
        let place = |column: &String| {
            let missing = || Error::MissingColumn { set: set.name.clone(), column: column.clone() };
            given.get(column.as_str()).copied().ok_or_else(missing)
        };
        set.columns.iter().map(place).collect::<Result<_>>().map(Self::Columns)
    }

    pub fn apply(&self, values: Values) -> Block {
        match (into_block(values), self) {
            (Block::Numbers { matrix, known }, Self::Columns(columns)) => {
                Block::Numbers { matrix: matrix.select(Axis(1), columns), known }
            }
            (Block::Terms(mut rows), Self::Terms(numbers)) => {
                for terms in &mut rows {
                    *terms = terms.iter().filter_map(|&term| numbers[term as usize]).collect();
                    terms.sort_unstable();
                }
                Block::Terms(rows)
            }
            (block, _) => block,
        }
    }
}

/// A term that the model has never met still counts in the size of a protein's set. One of another
/// database does not: Pfam's ids mean nothing to a model that learnt InterPro's.
fn terms(set: &Schema, given: &[String]) -> Result<Vec<Option<u32>>> {
    let databases: FxHashSet<_> = set.columns.iter().map(|term| database_of(term)).collect();
    let known = places(&set.columns);
    let number = |(term, unknown): (&String, usize)| {
        let number = known.get(term.as_str()).copied().unwrap_or(unknown);
        databases.contains(&database_of(term)).then_some(number as u32)
    };
    let numbers: Vec<_> = given.iter().zip(set.columns.len()..).map(number).collect();
    match set.columns.first().zip(given.first()) {
        Some((expected, got)) if numbers.iter().all(Option::is_none) => Err(Error::OtherTerms {
            set: set.name.clone(),
            expected: expected.clone(),
            got: got.clone(),
        }),
        _ => Ok(numbers),
    }
}

fn places(names: &[String]) -> FxHashMap<&str, usize> {
    names.iter().map(String::as_str).zip(0..).collect()
}
