//! Tables with a column of proteins and a column of domains.

use super::{Hit, database_of};
use crate::annotation::span::SpanColumns;
use crate::ids::{ID_HEADERS, Join, Resolver, id_column};
use crate::text::{Numbers, Row, Table, is_missing, plain_name};
use crate::{Error, Result, Summary};

const FAMILY_HEADERS: &[&str] = &[
    "ecodfamily",
    "interpro",
    "interproid",
    "interproaccession",
    "pfam",
    "pfams",
    "pfamid",
    "domainid",
    "domain",
    "domains",
    "family",
    "signature",
    "hmmacc",
    "termid",
    "term",
];

pub(super) fn read(
    mut table: Table,
    resolver: &Resolver,
    hits: &mut [Vec<Hit>],
) -> Result<Summary> {
    let columns = PlainColumns::of(&mut table, resolver)?;
    let mut join = Join::new(resolver);
    let (mut row, mut other_rows) = (Row::default(), 0);
    while table.read(&mut row)? {
        if columns.category.is_some_and(|column| !is_of_domains(row.cell(column))) {
            other_rows += 1;
            continue;
        }
        let found = columns.hits(&table, &row)?;
        if let Some(protein) = join.protein(row.id(columns.id), row.line()) {
            hits[protein].extend(found);
        }
    }
    let mut summary = table.summary();
    summary.count("rows of other things than domains", other_rows);
    join.finish(&mut summary).map(|()| summary)
}

fn is_of_domains(category: &str) -> bool {
    let name = plain_name(category);
    ["pfam", "interpro", "smart", "domain"].iter().any(|word| name.contains(word))
}

struct PlainColumns {
    id: usize,
    family: usize,
    span: Option<SpanColumns>,
    /// In an ECOD table, the column that numbers the pieces of a split domain.
    ecod_segment: Option<usize>,
    /// STRING lists domains among GO terms and pathways, and tells them apart in this column.
    category: Option<usize>,
    /// eggNOG-mapper separates names with commas, which elsewhere are part of a name.
    splits_at_commas: bool,
}

impl PlainColumns {
    fn of(table: &mut Table, resolver: &Resolver) -> Result<Self> {
        table.skip_titles(|row| row.filled() < 2);
        let header = table.take_header(|row| {
            row.filled() >= 2
                && !row.cells().any(Numbers::is_number)
                && resolver.resolve(row.id(0)).protein().is_none()
                && (row.column(FAMILY_HEADERS).is_some() || row.column(ID_HEADERS).is_some())
        });
        let span =
            header.as_ref().and_then(SpanColumns::named).or_else(|| SpanColumns::guess(table));
        let named = header.as_ref().and_then(|header| header.column(FAMILY_HEADERS));
        let mut taken: Vec<_> =
            span.iter().flat_map(|span| [span.start, span.end]).chain(named).collect();
        let id = id_column(table, header.as_ref(), &taken, resolver);
        taken.push(id);
        let family = named.map_or_else(|| unnamed_family_column(table, &taken), Ok)?;
        let title = header.as_ref().map_or(String::new(), |header| plain_name(header.cell(family)));
        let category = header
            .as_ref()
            .and_then(|header| header.column(&["category"]))
            .filter(|_| title.starts_with("term"));
        let ecod = header.filter(|header| header.column(&["ecodfamily"]).is_some());
        Ok(Self {
            id,
            family,
            span,
            category,
            splits_at_commas: title == "pfams",
            ecod_segment: ecod.and_then(|header| header.column(&["segment"])),
        })
    }

    fn hits(&self, table: &Table, row: &Row) -> Result<Vec<Hit>> {
        let span =
            self.span.map(|columns| columns.read_optional(table, row)).transpose()?.flatten();
        let hit = |family: String| Hit { family, name: String::new(), span, source: String::new() };
        let cell = row.cell(self.family);
        Ok(match self.ecod_segment {
            // The first three fields of an ECOD id name the topology, which is the family here.
            Some(segment) if row.cell(segment).starts_with("1_of") => {
                vec![hit(cell.split('.').take(3).collect::<Vec<_>>().join("."))]
            }
            Some(_) => Vec::new(),
            None => {
                let is_list = self.splits_at_commas
                    || cell.split(',').all(|name| database_of(name.trim()).is_some());
                let names = cell
                    .split(|c| c == ';' || c == '|' || (c == ',' && is_list))
                    .map(str::trim)
                    .filter(|name| !is_missing(name));
                names.map(|name| hit(name.to_owned())).collect()
            }
        })
    }
}

/// The first column of accessions, or else the only one that is left.
fn unnamed_family_column(table: &Table, taken: &[usize]) -> Result<usize> {
    let free: Vec<_> = (0..table.width()).filter(|column| !taken.contains(column)).collect();
    let mostly = |column: usize, is_wanted: fn(&str) -> bool| {
        2 * table.head().filter(|row| is_wanted(row.cell(column))).count() >= table.head().count()
    };
    let words: Vec<_> =
        free.iter().copied().filter(|&column| !mostly(column, Numbers::is_number)).collect();
    let accessions =
        words.iter().find(|&&column| mostly(column, |cell| database_of(cell).is_some()));
    match (accessions, &words[..], &free[..]) {
        (Some(&column), ..) | (_, &[column], _) | (.., &[column]) => Ok(column),
        _ => {
            let cause = format!(
                "expected a column of proteins and a column of domains, but its columns are {}; head the domains `domain`",
                table.describe_columns()
            );
            Err(Error::in_file(table.path(), cause))
        }
    }
}
