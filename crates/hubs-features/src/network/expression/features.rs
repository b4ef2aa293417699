//! A protein's own expression as features. No network is read.

use ndarray::{Array2, Axis, concatenate};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::prepare::Prepared;
use super::profiles::standardise;
use super::{ExpressionTable, MIN_CONDITIONS};
use crate::ids::Resolver;
use crate::protein::peers;
use crate::{Features, Result, Summary, Values};

/// Proteins that are compared with all genes at once.
const BATCH_ROWS: usize = 128;

/// A table, joined to proteins.
pub(crate) struct Joined<'a> {
    table: Prepared<'a>,
    /// The protein of each of the table's rows.
    owners: Vec<Option<usize>>,
    /// Proteins by conditions, each row standardised.
    profiles: Array2<f64>,
    deviations: Vec<f64>,
}

impl<'a> Joined<'a> {
    pub fn new(table: &'a ExpressionTable, resolver: &Resolver) -> Result<Self> {
        let mut table = table.prepare(resolver)?;
        let owners = table.join(resolver)?;
        let mut profiles = table.averages(&owners, resolver.ids().len());
        let deviations = standardise(&mut profiles).to_vec();
        Ok(Self { table, owners, profiles, deviations })
    }

    pub fn summary(&self) -> Summary {
        self.table.summary.clone()
    }

    /// Each condition's header, made distinct.
    fn titles(&self) -> Vec<String> {
        let mut counts = FxHashMap::default();
        let distinct = |title: &'_ String| {
            let count = *counts.entry(title.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count == 1 && !title.is_empty() { title.clone() } else { format!("{title}#{count}") }
        };
        self.table.titles.iter().map(distinct).collect()
    }

    fn has_peers(&self) -> bool {
        self.table.genes.len() >= peers::MIN_GENES && self.table.titles.len() >= MIN_CONDITIONS
    }

    /// Each protein's correlations with its closest peers, and then its deviation.
    fn peers(&self) -> Array2<f64> {
        let mut all = Array2::from_elem((self.deviations.len(), peers::RANKS.len() + 1), f64::NAN);
        if !self.has_peers() {
            return all;
        }
        let (genes, owners) = self.genes();
        let is_measured = |&row: &usize| self.profiles.row(row).iter().any(|value| !value.is_nan());
        let measured: Vec<_> = (0..all.nrows()).filter(is_measured).collect();
        let batch = |rows: &[usize]| -> Vec<_> {
            let correlations = unit_rows(&self.profiles.select(Axis(0), rows)).dot(&genes.t());
            let of_protein = |(place, &protein): (usize, &usize)| {
                let row = correlations.row(place).into_iter().zip(&owners);
                peers::at_ranks(row.filter(|(_, owner)| **owner != Some(protein)).map(|(r, _)| *r))
            };
            rows.iter().enumerate().map(of_protein).collect()
        };
        let closest: Vec<_> = measured.par_chunks(BATCH_ROWS).flat_map_iter(batch).collect();
        for (protein, closest) in measured.into_iter().zip(closest) {
            let values = closest.into_iter().chain([self.deviations[protein]]);
            all.row_mut(protein).iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
        }
        all
    }

    /// All genes of the table, whether or not they are among the proteins, and the protein of each.
    fn genes(&self) -> (Array2<f32>, Vec<Option<usize>>) {
        let (mut places, mut owners) = (FxHashMap::default(), Vec::new());
        let mut rows = Vec::new();
        for (gene, &owner) in self.table.genes.iter().zip(&self.owners) {
            rows.push(Some(*places.entry(&gene.names[0]).or_insert_with(|| {
                owners.push(owner);
                owners.len() - 1
            })));
        }
        let mut profiles = self.table.averages(&rows, owners.len());
        standardise(&mut profiles);
        (unit_rows(&profiles), owners)
    }
}

/// Standardised rows whose products are their correlations, with each gap at its row's mean.
fn unit_rows(profiles: &Array2<f64>) -> Array2<f32> {
    let scale = (profiles.ncols() as f64).sqrt().recip();
    profiles.mapv(|value| if value.is_nan() { 0.0 } else { (value * scale) as f32 })
}

/// The set `expression`.
pub(crate) fn profiles(tables: &[Joined]) -> Features {
    side_by_side(tables, |table| (table.titles(), table.profiles.clone()))
}

/// The set `expression-peers`, and whether any table is large enough to give it values.
pub(crate) fn peers(tables: &[Joined]) -> (Features, bool) {
    let columns = || peers::columns().chain(["deviation".to_owned()]).collect();
    (side_by_side(tables, |table| (columns(), table.peers())), tables.iter().any(Joined::has_peers))
}

/// Whether a column's name starts with the number of a table, as those of both sets do.
pub(crate) fn is_numbered(column: &str) -> bool {
    column.split_once(':').is_some_and(|(number, _)| number.parse::<usize>().is_ok())
}

fn side_by_side(tables: &[Joined], of: impl Fn(&Joined) -> (Vec<String>, Array2<f64>)) -> Features {
    let (names, parts): (Vec<_>, Vec<_>) = tables.iter().map(of).unzip();
    let numbered = |(names, number): (Vec<String>, usize)| {
        names.into_iter().map(move |name| format!("{number}:{name}"))
    };
    let views: Vec<_> = parts.iter().map(Array2::view).collect();
    let joined = concatenate(Axis(1), &views).expect("each table has a row for each protein");
    let mut matrix = joined.as_standard_layout().into_owned();
    let known = matrix.rows_mut().into_iter().map(|mut row| {
        let is_known = row.iter().any(|value| !value.is_nan());
        if !is_known {
            row.fill(0.0);
        }
        is_known
    });
    let known = known.collect();
    Features {
        columns: names.into_iter().zip(1..).flat_map(numbered).collect(),
        values: Values::Numbers { matrix, known },
    }
}
