//! Two columns of proteins, and perhaps others. STRING's files are of this kind.

use super::{Builder, Format};
use crate::ids::{Match, Resolver};
use crate::text::{Numbers, Row, Table, plain_name};
use crate::{Error, Result};

const HEADER_PAIRS: &[[&str; 2]] = &[
    ["source", "target"],
    ["from", "to"],
    ["bait", "prey"],
    ["protein", "partner"],
    ["protein", "interactor"],
];
/// Words in the headers that come in pairs, like `protein1 protein2` and `gene_a gene_b`.
const HEADER_STEMS: &[&str] = &[
    "protein",
    "gene",
    "node",
    "interactor",
    "orf",
    "id",
    "uniprot",
    "symbol",
    "name",
    "partner",
    "prot",
];

pub(super) struct EdgeList {
    columns: [usize; 2],
}

impl EdgeList {
    pub fn detect(table: &mut Table, resolver: Option<&Resolver>) -> Result<(Self, Option<Row>)> {
        table.skip_titles(|row| row.filled() < 2);
        let rows: Vec<_> = table.head().cloned().collect();
        // `gene1 gene2` is an edge where other rows have those genes too.
        let recurs = |row: &Row, column: usize| {
            let elsewhere = rows.iter().filter(|other| {
                other.line() != row.line() && other.cell(0) != row.cell(0)
                    || other.cell(1) != row.cell(1)
            });
            elsewhere.flat_map(Row::cells).any(|cell| cell == row.cell(column))
        };
        let is_protein = |row: &Row, column: usize| {
            resolver.is_some_and(|resolver| resolver.resolve(row.id(column)) != Match::None)
        };
        let named = |row: &Row| {
            paired_columns(row).filter(|columns| {
                !columns.iter().any(|&column| recurs(row, column) || is_protein(row, column))
            })
        };
        let top = rows.get(5).map_or(usize::MAX, Row::line);
        let mut header = table.take_header(|row| row.line() < top && named(row).is_some());
        let columns = header.as_ref().and_then(paired_columns);
        if header.is_none() && heads_numbers(&rows) {
            header = table.take_header(|_| true);
        }
        let columns = columns.unwrap_or([0, 1]);
        let is_decimal = |cell: &str| cell.contains(['.', ',']) && Numbers::is_number(cell);
        if let Some(row) =
            table.head().find(|row| columns.iter().any(|&column| is_decimal(row.cell(column))))
        {
            return Err(
                table.error(row, "expected two columns of protein ids, but one holds measurements")
            );
        }
        if table.head().all(|row| row.filled() < 2) {
            return Err(Error::in_file(
                table.path(),
                "not a network: expected an edge list, SIF, MITAB, BioGRID or STRING file",
            ));
        }
        Ok((Self { columns }, header))
    }
}

/// The two columns that a header names as the ends of an edge.
fn paired_columns(row: &Row) -> Option<[usize; 2]> {
    let names: Vec<_> = row.cells().map(plain_name).collect();
    let position = |name: &str| names.iter().position(|other| other == name);
    let twins = names.iter().enumerate().find_map(|(column, name)| {
        let (stem, twin) =
            name.strip_suffix('1').zip(Some('2')).or(name.strip_suffix('a').zip(Some('b')))?;
        let is_known = HEADER_STEMS.iter().any(|known| stem.contains(known))
            || (stem.is_empty()
                && twin == 'b'
                && names.len() > 2
                && !row.cells().any(Numbers::is_number));
        Some([column, position(&format!("{stem}{twin}"))?]).filter(|_| is_known)
    });
    let starting = |word: &str| {
        names.iter().position(|name| {
            name.starts_with(word)
                && !name.ends_with(|c: char| c.is_ascii_digit())
                && (name == word
                    || HEADER_STEMS.iter().any(|stem| name[word.len()..].contains(stem)))
        })
    };
    twins.or_else(|| HEADER_PAIRS.iter().find_map(|[a, b]| Some([starting(a)?, starting(b)?])))
}

/// Whether the first row has a word above a column of numbers.
fn heads_numbers(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let is_word = |cell: &str| !Numbers::is_number(cell) && !crate::text::is_missing(cell);
    let is_numeric = |column| rest.iter().all(|row| Numbers::is_number(row.cell(column)));
    let (ids, others) = ((0..2), (2..first.width()));
    !rest.is_empty()
        && (others.into_iter().any(|column| is_word(first.cell(column)) && is_numeric(column))
            || ids.into_iter().all(|column| is_word(first.cell(column)) && is_numeric(column)))
}

impl Format for EdgeList {
    fn add(&self, row: &Row, builder: &mut Builder) -> std::result::Result<(), String> {
        let [a, b] = self.columns.map(|column| row.id(column));
        if a.is_empty() || b.is_empty() {
            return Err("expected the ids of two proteins".to_owned());
        }
        let (a, b) = (builder.node(a, row.line()), builder.node(b, row.line()));
        builder.edge(a, b);
        Ok(())
    }
}
