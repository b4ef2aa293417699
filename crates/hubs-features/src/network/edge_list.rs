//! Two columns of proteins, and perhaps others. STRING's files are of this kind.

use super::{Builder, Format};
use crate::go::gaf;
use crate::ids::{Match, Resolver};
use crate::text::{Numbers, Row, Table, is_missing, plain_name};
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
    "prot",
    "gene",
    "node",
    "interactor",
    "orf",
    "id",
    "symbol",
    "name",
    "partner",
    "column",
    "vertex",
];
/// A header is among this many rows at the top.
const TOP_ROWS: usize = 5;

pub(super) struct EdgeList {
    columns: [usize; 2],
}

impl EdgeList {
    pub fn detect(table: &mut Table, resolver: Option<&Resolver>) -> Result<(Self, Option<Row>)> {
        table.skip_titles(|row| row.filled() < 2);
        let rows: Vec<_> = table.head().cloned().collect();
        if rows.iter().all(|row| row.filled() < 2)
            || rows.iter().any(gaf::is_gaf)
            || rows[0].cell(0).starts_with('>')
        {
            return Err(Error::in_file(
                table.path(),
                "not a network: expected an edge list, SIF, MITAB, BioGRID or STRING file",
            ));
        }
        // `gene1 gene2` is an edge where those are proteins, or where other rows have them too.
        let is_node = |row: &Row, column: usize| {
            let others = rows.iter().filter(|other| !other.cells().eq(row.cells()));
            others.flat_map(Row::cells).any(|cell| cell == row.cell(column))
                || resolver.is_some_and(|resolver| resolver.resolve(row.id(column)) != Match::None)
        };
        let has_no_node =
            |row: &Row, columns: [usize; 2]| !columns.iter().any(|&column| is_node(row, column));
        let is_near_top =
            |row: &Row| rows.get(TOP_ROWS).is_none_or(|below| row.line() < below.line());
        let named = table.take_header(|row| {
            is_near_top(row) && paired_columns(row).is_some_and(|columns| has_no_node(row, columns))
        });
        let columns = named.as_ref().and_then(paired_columns).unwrap_or([0, 1]);
        let header = named.or_else(|| {
            table.take_header(|row| {
                row.line() == rows[0].line()
                    && has_no_node(row, columns)
                    && is_unlike(row, &rows[1..])
            })
        });

        let is_decimal = |cell: &str| cell.contains(['.', ',']) && Numbers::is_number(cell);
        let holds_counts = header.is_some()
            && table.head().all(|row| {
                !Numbers::is_number(row.cell(columns[0]))
                    && Numbers::is_number(row.cell(columns[1]))
            });
        if let Some(row) = table
            .head()
            .find(|row| holds_counts || columns.iter().any(|&column| is_decimal(row.cell(column))))
        {
            return Err(
                table.error(row, "expected two columns of protein ids, but one holds measurements")
            );
        }
        Ok((Self { columns }, header))
    }
}

/// The two columns that a header names as the ends of an edge.
fn paired_columns(row: &Row) -> Option<[usize; 2]> {
    let names: Vec<_> = row.cells().map(plain_name).collect();
    let has_stem = |name: &str| HEADER_STEMS.iter().any(|stem| name.contains(stem));
    let twins = names.iter().enumerate().find_map(|(column, name)| {
        let (stem, ending) =
            name.strip_suffix('1').zip(Some('2')).or(name.strip_suffix('a').zip(Some('b')))?;
        // `V1 V2` is what R calls columns without names.
        let twin = names.iter().position(|other| *other == format!("{stem}{ending}"))?;
        (has_stem(stem) || name == "v1").then_some([column, twin])
    });
    let named = |word: &str| {
        names.iter().position(|name| {
            name.strip_prefix(word).is_some_and(|rest| rest.is_empty() || has_stem(rest))
        })
    };
    twins.or_else(|| HEADER_PAIRS.iter().find_map(|[a, b]| Some([named(a)?, named(b)?])))
}

/// Whether a row has a word above a column of numbers, or names without digits above ids with digits.
fn is_unlike(first: &Row, rest: &[Row]) -> bool {
    let is_word = |cell: &str| !Numbers::is_number(cell) && !is_missing(cell);
    let heads_numbers = |column| {
        is_word(first.cell(column)) && rest.iter().all(|row| Numbers::is_number(row.cell(column)))
    };
    let digits =
        |row: &Row| [0, 1].map(|column| row.cell(column).contains(|c: char| c.is_ascii_digit()));
    let heads_ids = rest.len() >= TOP_ROWS
        && digits(first) == [false; 2]
        && rest.iter().all(|row| digits(row) == [true; 2]);
    !rest.is_empty() && ((1..first.width()).any(heads_numbers) || heads_ids)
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
