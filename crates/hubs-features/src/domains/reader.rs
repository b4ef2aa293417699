use std::path::Path;

use super::{Domains, Hit, InterProScanRow, Signature, Span};
use crate::ids::{ID_HEADERS, Join, Resolver, id_column};
use crate::text::{Numbers, Row, Table, is_missing};
use crate::{Error, Result, Summary};

const FAMILY_HEADERS: &[&str] = &[
    "ecodfamily",
    "interpro",
    "interproid",
    "interproaccession",
    "pfam",
    "pfamid",
    "domainid",
    "domain",
    "domains",
    "family",
    "signature",
    "hmmacc",
    "term",
];
const START_HEADERS: &[&str] = &["start", "from", "begin", "envelopestart", "alignmentstart"];
const END_HEADERS: &[&str] = &["end", "to", "stop", "envelopeend", "alignmentend"];

/// Where a table keeps the two ends of a span.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SpanColumns {
    pub start: usize,
    pub end: usize,
}

impl SpanColumns {
    pub fn named(header: &Row) -> Option<Self> {
        Some(Self { start: header.column(START_HEADERS)?, end: header.column(END_HEADERS)? })
    }

    /// The first two neighbouring columns of numbers after the first column.
    pub fn guess(table: &Table) -> Option<Self> {
        let row = table.head().last()?;
        let is_number = |column| Numbers::is_number(row.cell(column));
        (1..row.width())
            .find(|&start| is_number(start) && is_number(start + 1))
            .map(|start| Self { start, end: start + 1 })
    }

    pub fn read(self, table: &Table, row: &Row) -> Result<Span> {
        let numbers = table.numbers();
        let (start, end) = (numbers.position(row, self.start)?, numbers.position(row, self.end)?);
        if end < start {
            return Err(
                table.error(row, format!("the region ends at {end}, before its start at {start}"))
            );
        }
        Ok(Span { start, end })
    }

    /// `None` where a row leaves both ends empty.
    pub fn read_optional(self, table: &Table, row: &Row) -> Result<Option<Span>> {
        let is_blank = is_missing(row.cell(self.start)) && is_missing(row.cell(self.end));
        (!is_blank).then(|| self.read(table, row)).transpose()
    }
}

impl Domains {
    /// Reads InterProScan's TSV output, or a table of proteins and domains with or without positions.
    pub fn read(path: &Path, resolver: &Resolver) -> Result<(Self, Summary)> {
        Self::from_table(Table::open(path)?, resolver)
    }

    pub(crate) fn from_table(mut table: Table, resolver: &Resolver) -> Result<(Self, Summary)> {
        let plain = if table.head().any(InterProScanRow::fits) {
            table.skip_titles(|row| !InterProScanRow::fits(row));
            None
        } else {
            Some(PlainColumns::of(&mut table, resolver)?)
        };
        let mut domains = Self { hits: vec![Vec::new(); resolver.ids().len()], disorder: None };
        let mut summary = Summary::new(table.path());
        let mut join = Join::new(resolver);
        let mut row = Row::default();
        while table.read(&mut row)? {
            let protein =
                join.protein(row.id(plain.as_ref().map_or(0, |columns| columns.id)), row.line());
            let hits = match &plain {
                Some(columns) => columns.hits(&table, &row)?,
                None => domains.scan_hits(&table, InterProScanRow(&row), protein, &mut summary)?,
            };
            protein.inspect(|&protein| domains.hits[protein].extend(hits));
        }
        join.finish(&mut summary)?;
        Ok((domains, summary))
    }

    fn scan_hits(
        &mut self,
        table: &Table,
        row: InterProScanRow,
        protein: Option<usize>,
        summary: &mut Summary,
    ) -> Result<Vec<Hit>> {
        let span = row.span(table)?;
        let hit =
            |span| vec![Hit { family: row.family().to_owned(), span, source: row.analysis() }];
        match row.signature() {
            Signature::Domain => return Ok(hit(Some(span))),
            Signature::Fragment => return Ok(hit(None)),
            Signature::Disorder => {
                let regions =
                    self.disorder.get_or_insert_with(|| vec![Vec::new(); self.hits.len()]);
                protein.inspect(|&protein| regions[protein].push(span));
            }
            Signature::Other => summary.count("rows that are neither domains nor disorder", 1),
        }
        Ok(Vec::new())
    }
}

struct PlainColumns {
    id: usize,
    family: usize,
    span: Option<SpanColumns>,
    /// In an ECOD table, the column that numbers the pieces of a split domain.
    ecod_segment: Option<usize>,
}

impl PlainColumns {
    fn of(table: &mut Table, resolver: &Resolver) -> Result<Self> {
        table.skip_titles(|row| row.filled() < 2);
        let header = table.take_header(|row| {
            row.filled() >= 2
                && (row.column(FAMILY_HEADERS).is_some() || row.column(ID_HEADERS).is_some())
        });
        let span =
            header.as_ref().and_then(SpanColumns::named).or_else(|| SpanColumns::guess(table));
        let named = header.as_ref().and_then(|header| header.column(FAMILY_HEADERS));
        let mut taken: Vec<_> =
            span.iter().flat_map(|span| [span.start, span.end]).chain(named).collect();
        let id = id_column(table, header.as_ref(), &taken, resolver);
        taken.push(id);
        let width = table.width();
        let family = named
            .or_else(|| (0..width).find(|column| !taken.contains(column)))
            .ok_or_else(|| {
                Error::in_file(
                    table.path(),
                    "expected a column of proteins and a column of domains",
                )
            })?;
        let ecod = header.filter(|header| header.column(&["ecodfamily"]).is_some());
        Ok(Self {
            id,
            family,
            span,
            ecod_segment: ecod.and_then(|header| header.column(&["segment"])),
        })
    }

    fn hits(&self, table: &Table, row: &Row) -> Result<Vec<Hit>> {
        let span =
            self.span.map(|columns| columns.read_optional(table, row)).transpose()?.flatten();
        let hit = |family: String| Hit { family, span, source: String::new() };
        let cell = row.cell(self.family);
        Ok(match self.ecod_segment {
            // The first three fields of an ECOD id name the topology, which is the family here.
            Some(segment) if row.cell(segment).starts_with("1_of") => {
                vec![hit(cell.split('.').take(3).collect::<Vec<_>>().join("."))]
            }
            Some(_) => Vec::new(),
            None => {
                let names = cell.split([';', '|']).map(str::trim).filter(|name| !is_missing(name));
                names.map(|name| hit(name.to_owned())).collect()
            }
        })
    }
}
