//! A protein's role in a network: from its degree, and from its co-expression with its partners.

mod chance;
mod coexpression;
mod labels;
mod modes;
mod role;
mod rule;

pub use coexpression::{Basis, Coexpression, FALLBACK_CUT_OFF, Hub, MIN_HUBS};
pub use labels::{KnownRole, LabelTable, read_labels};
pub use role::Role;
pub use rule::{Rule, Thresholds};

use crate::network::Network;
use crate::network::expression::Expression;

/// A node's role and the evidence for it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Label {
    /// The number of distinct partners.
    pub degree: usize,
    /// The mean correlation of its expression with its partners', over the conditions of all files.
    pub avpcc: Option<f64>,
    /// The role.
    pub role: Role,
}

/// The roles in a network, and the lines that were drawn between them.
#[derive(Debug, Clone)]
pub struct Roles {
    /// A label for each node.
    pub labels: Vec<Label>,
    /// The highest degree of a non-hub and the lowest of a hub.
    pub cut_offs: (usize, usize),
    /// What each expression file says of the hubs. A fixed cut-off judges all files as one.
    pub coexpression: Vec<Coexpression>,
}

impl Roles {
    /// A hub is a party hub if any file says so (Han et al., 2004). Where no file can tell, its kind
    /// stays unknown.
    pub fn of(
        network: &Network,
        expression: Option<&Expression>,
        rule: Rule,
        thresholds: Thresholds,
    ) -> Self {
        let (non_hub_max, hub_min) = rule.cut_offs(network, thresholds);
        let (avpccs, coexpression) = match expression {
            Some(expression) => coexpression::judge(network, expression, hub_min, thresholds),
            None => (vec![None; network.nodes().len()], Vec::new()),
        };
        let label = |(node, avpcc): (usize, Option<f64>)| {
            let degree = network.degree(node);
            let role = if degree >= hub_min {
                let verdicts = coexpression.iter().filter_map(|file| file.is_party(node));
                match verdicts.max() {
                    Some(true) => Role::Party,
                    Some(false) => Role::Date,
                    None => Role::Hub,
                }
            } else if degree <= non_hub_max {
                Role::NonHub
            } else {
                Role::Intermediate
            };
            Label { degree, avpcc, role }
        };
        let labels = avpccs.into_iter().enumerate().map(label).collect();
        Self { labels, cut_offs: (non_hub_max, hub_min), coexpression }
    }

    /// Whether a node is a hub whose kind would change if its avPCCs moved by one standard error.
    pub fn is_near_the_line(&self, node: usize) -> bool {
        let margins = self.coexpression.iter().filter_map(|file| file.margin(node));
        margins.reduce(f64::max).is_some_and(|margin| margin.abs() < 1.0)
    }
}

/// The labels of [`Roles::of`] alone.
pub fn assign(
    network: &Network,
    expression: Option<&Expression>,
    rule: Rule,
    thresholds: Thresholds,
) -> Vec<Label> {
    Roles::of(network, expression, rule, thresholds).labels
}
