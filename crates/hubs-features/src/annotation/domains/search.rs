//! The tables of profile searches: `pfam_scan.pl`, and HMMER's domtblout and tblout.

use std::ops::Range;

use super::Hit;
use crate::Result;
use crate::Summary;
use crate::annotation::lengths::Lengths;
use crate::annotation::span::SpanColumns;
use crate::ids::{Join, Resolver};
use crate::text::{Numbers, Row, Table};

/// HMMER's own threshold for a hit that it trusts. Its tables list hits down to an E-value of 10.
const MAX_E_VALUE: f64 = 0.01;

/// These tables pad with blanks and end in free text, so columns count words.
pub(super) struct Layout {
    name: &'static str,
    /// The columns that hold numbers, which tell the layout.
    numbers: &'static [Range<usize>],
    /// `hmmscan` has the profile as its target, and `hmmsearch` the protein.
    sides: &'static [Side],
    span: Option<SpanColumns>,
    e_value: usize,
    /// The column that says whether a hit passes its family's own threshold.
    is_significant: Option<usize>,
}

struct Side {
    protein: usize,
    length: Option<usize>,
    /// The profile's accession, and its name for where it has none.
    family: [usize; 2],
}

const LAYOUTS: [Layout; 3] = [
    Layout {
        name: "pfam_scan's output",
        numbers: &[1..5, 8..14],
        sides: &[Side { protein: 0, length: None, family: [5, 6] }],
        span: Some(SpanColumns { start: 1, end: 2 }),
        e_value: 12,
        is_significant: Some(13),
    },
    Layout {
        name: "HMMER's table of domains",
        numbers: &[2..3, 5..22],
        sides: &[
            Side { protein: 0, length: Some(2), family: [4, 3] },
            Side { protein: 3, length: Some(5), family: [1, 0] },
        ],
        span: Some(SpanColumns { start: 17, end: 18 }),
        e_value: 12,
        is_significant: None,
    },
    Layout {
        name: "HMMER's table of hits",
        numbers: &[4..10, 10..18],
        sides: &[
            Side { protein: 0, length: None, family: [3, 2] },
            Side { protein: 2, length: None, family: [1, 0] },
        ],
        span: None,
        e_value: 4,
        is_significant: None,
    },
];

fn words(row: &Row) -> Row {
    let mut words = Row::of_cells(&row.cells().flat_map(str::split_whitespace).collect::<Vec<_>>());
    words.line = row.line();
    words
}

impl Layout {
    pub fn of(table: &Table) -> Option<&'static Self> {
        let rows: Vec<_> = table.head().map(words).collect();
        LAYOUTS
            .iter()
            .find(|layout| 2 * rows.iter().filter(|row| layout.fits(row)).count() > rows.len())
    }

    fn fits(&self, words: &Row) -> bool {
        let is_number = |column| Numbers::is_number(words.cell(column));
        let has_family = |side: &Side| !is_number(side.family[0]);
        self.numbers.iter().cloned().flatten().all(is_number) && self.sides.iter().all(has_family)
    }

    pub fn read(
        &self,
        mut table: Table,
        resolver: &Resolver,
        hits: &mut [Vec<Hit>],
    ) -> Result<Summary> {
        table.skip_titles(|row| !self.fits(&words(row)));
        let matches = |side: &&Side| {
            table
                .head()
                .filter(|row| resolver.resolve(words(row).id(side.protein)).protein().is_some())
                .count()
        };
        // Where the top matches nothing, the profile is the side that has accessions.
        let has_accessions =
            |side: &Side| table.head().any(|row| words(row).cell(side.family[0]) != "-");
        let side = self
            .sides
            .iter()
            .max_by_key(|side| (matches(side), has_accessions(side)))
            .unwrap_or(&self.sides[0]);
        let (mut join, mut lengths, mut numbers) =
            (Join::new(resolver), Lengths::new(resolver), table.numbers());
        let (mut row, mut weak) = (Row::default(), 0);
        while table.read(&mut row)? {
            let row = words(&row);
            if !self.fits(&row) {
                return Err(table.error(&row, format!("expected a whole row of {}", self.name)));
            }
            let Some(protein) = join.protein(row.id(side.protein), row.line()) else { continue };
            let is_weak = match self.is_significant {
                Some(column) => numbers.get(&row, column)? == Some(0.0),
                None => numbers.get(&row, self.e_value)? > Some(MAX_E_VALUE),
            };
            weak += usize::from(is_weak);
            let length = side.length.map(|column| numbers.position(&row, column)).transpose()?;
            if !is_weak && length.is_none_or(|length| lengths.fits(protein, length)) {
                let span = self.span.map(|columns| columns.read(&table, &row)).transpose()?;
                hits[protein].push(Hit {
                    family: family(&row, side).to_owned(),
                    name: row.cell(side.family[1]).to_owned(),
                    span,
                    source: String::new(),
                });
            }
        }
        let mut summary = table.summary();
        summary.notes.push(format!("read as {}", self.name));
        summary.count("weak hits", weak);
        join.finish(&mut summary)?;
        lengths.finish(&mut summary).map(|()| summary)
    }
}

/// An accession's version changes with each release of Pfam.
fn family<'a>(row: &'a Row, side: &Side) -> &'a str {
    match side.family.map(|column| row.cell(column)) {
        ["-", name] => name,
        [accession, _] => accession.rsplit_once('.').map_or(accession, |(bare, _)| bare),
    }
}
