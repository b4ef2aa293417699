use anyhow::{Context, Result};
use hubs_classify::Costs;
use hubs_eval::pick;
use hubs_features::roles::Role;
use ndarray::{Array2, Axis};

use crate::table::Cells;

/// What a model says of some proteins.
#[derive(Debug, Clone)]
pub struct Calls {
    /// The roles that it tells apart.
    pub classes: Vec<Role>,
    /// Proteins by classes.
    pub probabilities: Array2<f64>,
    /// Each protein's called class.
    pub called: Vec<usize>,
}

impl Calls {
    /// Makes the calls of least expected cost.
    pub fn new(classes: &[Role], probabilities: Array2<f64>, costs: &Costs) -> Result<Self> {
        Ok(Self {
            classes: classes.to_vec(),
            called: costs.decide(probabilities.view())?,
            probabilities,
        })
    }

    /// The calls of several batches, one after the other.
    pub fn concatenate<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Result<Self> {
        let views: Vec<_> = parts.clone().map(|part| part.probabilities.view()).collect();
        Ok(Self {
            classes: parts.clone().next().context("there are no calls")?.classes.clone(),
            probabilities: ndarray::concatenate(Axis(0), &views)?,
            called: parts.flat_map(|part| part.called.iter().copied()).collect(),
        })
    }

    /// The calls on these rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        let probabilities =
            Array2::from_shape_fn((rows.len(), self.classes.len()), |(row, class)| {
                self.probabilities[[rows[row], class]]
            });
        Self { classes: self.classes.clone(), probabilities, called: pick(&self.called, rows) }
    }

    /// Each protein's probability of having any of the roles that `is_wanted` accepts.
    pub fn probability_of(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<f64> {
        let sum = |row: ndarray::ArrayView1<f64>| {
            row.iter()
                .zip(&self.classes)
                .filter(|(_, role)| is_wanted(**role))
                .fold(0.0, |sum, (p, _)| sum + p)
        };
        self.probabilities.rows().into_iter().map(|row| sum(row).min(1.0)).collect()
    }

    /// The columns of a table of predictions.
    pub fn header(classes: &[Role]) -> Vec<String> {
        let others = classes
            .iter()
            .filter(|&&role| role != Role::Hub)
            .map(|role| format!("p_{}", role.name().replace('-', "_")));
        ["id", "role", "p_hub"]
            .map(str::to_owned)
            .into_iter()
            .chain(others)
            .chain(["seen".to_owned()])
            .collect()
    }

    /// The cells under [`header`](Self::header).
    pub fn cells(&self, ids: Vec<String>, seen: Vec<bool>) -> Vec<Cells> {
        let others = self
            .classes
            .iter()
            .zip(self.probabilities.columns())
            .filter(|(role, _)| **role != Role::Hub);
        let mut cells = vec![
            Cells::Text(ids),
            Cells::text(self.called.iter().map(|&class| self.classes[class].name())),
            Cells::column(self.probability_of(Role::is_hub)),
        ];
        cells.extend(others.map(|(_, column)| Cells::column(column.iter().copied())));
        cells.push(Cells::Flags(seen));
        cells
    }
}
