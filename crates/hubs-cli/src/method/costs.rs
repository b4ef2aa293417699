use std::path::Path;

use anyhow::{Result, ensure};
use hubs_classify::Costs;
use hubs_features::Error;
use hubs_features::roles::Role;
use hubs_features::text::{Numbers, Row, Table};
use ndarray::{Array2, ArrayView1};
use serde::{Deserialize, Serialize};

const PAPER_ROLES: [Role; 4] = [Role::NonHub, Role::Intermediate, Role::Party, Role::Date];

/// What errors cost.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum CostRule {
    /// Each class weighs the same, however rare it is.
    Balanced,
    /// Each protein weighs the same.
    Equal,
    /// A matrix.
    Given(Costs),
}

impl CostRule {
    /// Paper 1's matrix, if these are its four roles.
    pub fn paper(classes: &[Role]) -> Option<Self> {
        (classes == PAPER_ROLES).then(|| Self::Given(Costs::mirzarezaee()))
    }

    /// Reads a square table: a row for each true role, a column for each call.
    ///
    /// Where rows or columns are named by roles, they may come in any order.
    pub fn read(path: &Path, classes: &[Role]) -> Result<Self> {
        let mut table = Table::open(path)?;
        let roles =
            |row: &Row| row.cells().filter_map(|cell| cell.parse().ok()).collect::<Vec<Role>>();
        let header = table.take_header(|row| roles(row).len() >= 2).map(|header| roles(&header));
        table.skip_titles(|row| !row.cells().any(Numbers::is_number));
        let rows = table.rows()?;
        let expected = format!(
            "expected {0} rows of {0} costs, for {1}",
            classes.len(),
            classes.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ")
        );

        let named: Vec<_> = rows.iter().filter_map(|row| row.cell(0).parse().ok()).collect();
        let truths = if named.is_empty() { header.clone() } else { Some(named) };
        let calls = header.or_else(|| truths.clone());
        let places = |roles: Option<Vec<Role>>| {
            let roles = roles.unwrap_or_else(|| classes.to_vec());
            let places = classes
                .iter()
                .map(|class| roles.iter().position(|role| role == class))
                .collect::<Option<Vec<_>>>();
            places
                .filter(|_| roles.len() == classes.len() && rows.len() == classes.len())
                .ok_or_else(|| Error::in_file(path, &expected))
        };
        let (truths, calls) = (places(truths)?, places(calls)?);

        let mut numbers = table.numbers();
        let mut matrix = Array2::zeros((classes.len(), classes.len()));
        for (mut costs, row) in
            matrix.rows_mut().into_iter().zip(truths.into_iter().map(|place| &rows[place]))
        {
            let first = usize::from(row.cell(0).parse::<Role>().is_ok());
            ensure!(row.filled() == first + classes.len(), table.error(row, &expected));
            for (cost, place) in costs.iter_mut().zip(&calls) {
                *cost =
                    numbers.get(row, first + place)?.ok_or_else(|| table.error(row, &expected))?;
            }
        }
        numbers.finish()?;
        Ok(Self::Given(Costs::new(matrix)?))
    }

    pub(super) fn for_priors(&self, priors: ArrayView1<f64>) -> Costs {
        match self {
            Self::Balanced => Costs::balanced(priors),
            Self::Equal => Costs::equal(priors.len()),
            Self::Given(costs) => costs.clone(),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Balanced => "balanced",
            Self::Equal => "equal",
            Self::Given(costs) if *costs == Costs::mirzarezaee() => "paper 1's",
            Self::Given(_) => "given",
        }
    }
}
