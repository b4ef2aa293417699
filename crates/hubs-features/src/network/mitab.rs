//! PSI-MITAB 2.5 to 2.8. A cell holds values like `database:id(description)`, between bars.

use super::builder::{Taxon, species};
use super::{Builder, Format};
use crate::ids::without_isoform;
use crate::text::Row;

const COLUMNS: usize = 15;
const ALTERNATIVE_IDS: usize = 2;
const ALIASES: usize = 4;
const METHOD: usize = 6;
const TAXON: usize = 9;
const INTERACTION_TYPE: usize = 11;
const CONFIDENCE: usize = 14;
const INTERACTOR_TYPE: usize = 20;
const NEGATIVE: usize = 35;

pub(super) const USUAL_SCORE: &str = "intact-miscore";
/// Protein, peptide, and "unknown participant".
const PROTEIN_TYPES: [&str; 3] = ["MI:0326", "MI:0327", "MI:0329"];
const NON_PROTEIN_DATABASES: [&str; 6] =
    ["chebi", "chembl", "pubchem", "ddbj/embl/genbank", "rnacentral", "complex portal"];
/// Words in the names of the types and methods of genetic interactions.
const GENETIC_WORDS: [&str; 7] =
    ["genetic", "suppress", "synthetic", "epistasis", "phenotypic", "dosage", "MI:0208"];

pub(super) fn fits(row: &Row) -> bool {
    row.width() >= COLUMNS
        && (row.cell(TAXON).starts_with("taxid:") || row.cell(METHOD).contains("MI:"))
}

/// The row's confidence value of one type.
pub(super) fn confidence(row: &Row, kind: &str) -> Option<f64> {
    let mut values =
        row.cell(CONFIDENCE).split('|').filter_map(|value| reference(value).split_once(':'));
    values.find(|(own, _)| own.eq_ignore_ascii_case(kind))?.1.trim_matches('"').parse().ok()
}

pub(super) struct Mitab;

impl Format for Mitab {
    fn add(&self, row: &Row, builder: &mut Builder) -> Result<(), String> {
        if row.width() < COLUMNS {
            return Err(format!("expected at least {COLUMNS} MITAB columns, got {}", row.width()));
        }
        let sides = [0, 1];
        let taxa = sides.map(|side| taxon(row.cell(TAXON + side)));
        if sides.iter().any(|&side| matches!(row.cell(side), "" | "-")) {
            builder.leave_out("rows without two partners");
        } else if row.cell(NEGATIVE).eq_ignore_ascii_case("true") {
            builder.leave_out("negative rows");
        } else if !sides.iter().all(|&side| is_protein(row, side)) {
            builder.leave_out("rows with a partner that is no protein");
        } else if row
            .cell(INTERACTION_TYPE)
            .split('|')
            .all(|kind| GENETIC_WORDS.iter().any(|word| kind.contains(word)))
        {
            builder.leave_out("genetic rows");
        } else if taxa[0] != taxa[1] && !taxa.contains(&0) {
            builder.leave_out("cross-species rows");
        } else {
            let [a, b] = sides.map(|side| {
                let id = own_id(row.cell(side));
                builder.described_node(id, (taxa[side], row.line()), || {
                    (id.to_owned(), aliases(row, side))
                })
            });
            builder.edge(a, b);
        }
        Ok(())
    }
}

/// `database:id`, without the description.
fn reference(value: &str) -> &str {
    value.split('(').next().unwrap_or(value).trim()
}

/// The UniProt entry where there is one, because isoforms and chains are not further partners.
fn own_id(cell: &str) -> &str {
    let mut references = cell.split('|').map(reference);
    let uniprot = references.clone().find_map(|reference| {
        reference.split_once(':').filter(|(database, _)| database.eq_ignore_ascii_case("uniprotkb"))
    });
    uniprot.map(|(_, id)| without_isoform(id)).or_else(|| references.next()).unwrap_or(cell)
}

fn aliases(row: &Row, side: usize) -> Vec<String> {
    let values = [side, ALTERNATIVE_IDS + side, ALIASES + side]
        .into_iter()
        .flat_map(|column| row.cell(column).split('|'));
    let names = values
        .filter(|value| *value != "-" && !value.contains("synonym"))
        .map(|value| reference(value).replace('"', ""));
    std::iter::once(own_id(row.cell(side)).to_owned()).chain(names).collect()
}

fn taxon(cell: &str) -> Taxon {
    cell.strip_prefix("taxid:")
        .map_or(0, |rest| species(rest.split(['(', '|']).next().unwrap_or(rest)))
}

fn is_protein(row: &Row, side: usize) -> bool {
    match row.cell(INTERACTOR_TYPE + side) {
        kind if kind.contains("MI:") => PROTEIN_TYPES.iter().any(|protein| kind.contains(protein)),
        _ => !NON_PROTEIN_DATABASES
            .iter()
            .any(|database| row.cell(side).to_lowercase().starts_with(database)),
    }
}
