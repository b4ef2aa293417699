//! Cytoscape's simple interaction format: a node, then a relation and any number of targets.

use rustc_hash::FxHashSet;

use super::{Builder, Format};
use crate::text::{Numbers, Row, Table};

const PHYSICAL: &[&str] = &[
    "pp",
    "ppi",
    "interacts",
    "interacts-with",
    "interacts_with",
    "interacts with",
    "in-complex-with",
    "binds",
    "physical",
];
/// Cytoscape's and Pathway Commons' relations that are no contact between two proteins.
const OTHER: &[&str] = &[
    "pd",
    "pr",
    "rc",
    "cr",
    "gl",
    "pm",
    "mp",
    "gg",
    "gi",
    "genetic",
    "controls-expression-of",
    "controls-state-change-of",
    "controls-phosphorylation-of",
    "controls-transport-of",
    "catalysis-precedes",
    "neighbor-of",
    "consumption-controlled-by",
    "controls-production-of",
    "controls-transport-of-chemical",
    "chemical-affects",
    "reacts-with",
    "used-to-produce",
];

fn is_among(relations: &[&str], row: &Row) -> bool {
    relations.iter().any(|relation| row.cell(1).eq_ignore_ascii_case(relation))
}

fn has_known_relation(row: &Row) -> bool {
    row.filled() >= 3 && (is_among(PHYSICAL, row) || is_among(OTHER, row))
}

/// One lower-case word between many different nodes is a relation, even if we do not know it.
fn share_a_relation(edges: &[&Row]) -> bool {
    let targets: FxHashSet<_> =
        edges.iter().map(|row| row.cell(2)).filter(|cell| !Numbers::is_number(cell)).collect();
    let is_word = |cell: &str| cell.chars().all(|c| c.is_ascii_lowercase() || "-_ ".contains(c));
    targets.len() >= 3
        && edges.iter().all(|row| row.cell(1) == edges[0].cell(1) && is_word(row.cell(1)))
}

/// By its relations or by its name.
pub(super) fn fits(table: &Table) -> bool {
    let edges: Vec<_> = table.head().filter(|row| row.filled() >= 2).collect();
    let is_named =
        table.path().to_string_lossy().to_lowercase().split('.').skip(1).any(|part| part == "sif");
    let has_triples = edges.iter().any(|row| row.filled() >= 3);
    (is_named && has_triples)
        || share_a_relation(&edges)
        || 2 * edges.iter().filter(|row| has_known_relation(row)).count() > edges.len()
}

/// A lone node is one word, so several words in one cell are a title. So is a header.
pub(super) fn skip_titles(table: &mut Table) {
    table.take_header(|row| {
        row.column(&["interaction", "interactiontype", "relation", "type"]) == Some(1)
            && row.column(&["source", "participanta", "node1", "protein1"]).is_some()
    });
    table.skip_titles(|row| row.filled() == 1 && row.cell(0).contains(' '));
}

pub(super) struct Sif;

impl Format for Sif {
    fn add(&self, row: &Row, builder: &mut Builder) -> Result<(), String> {
        if row.filled() == 2 || row.id(0).is_empty() {
            return Err(
                "a SIF line holds a lone node, or a node, a relation and its targets".to_owned()
            );
        }
        if is_among(OTHER, row) {
            builder.leave_out("rows that are no protein-protein contact");
            return Ok(());
        }
        let source = builder.node(row.id(0), row.line());
        for target in (2..row.width()).map(|column| row.id(column)).filter(|id| !id.is_empty()) {
            let target = builder.node(target, row.line());
            builder.edge(source, target);
        }
        Ok(())
    }
}
