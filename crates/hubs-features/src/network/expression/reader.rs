use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::columns::{self, Purpose};
use super::{gct, long};
use crate::ids::ID_HEADERS;
use crate::text::{Numbers, Row, Table, is_missing};
use crate::{Error, Result, Summary};

/// Rows of PCL and CDT files that are no genes.
const BOOKKEEPING_ROWS: &[&str] = &["EWEIGHT", "EORDER", "AID"];

/// How to read an expression file. The default recognises it, or fails with what would settle it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ExpressionOptions {
    /// The columns of conditions: headers, patterns like `LFQ*`, numbers from 1, or ranges like `3:14`.
    pub conditions: Option<Vec<String>>,
    /// Whether to take logarithms. `None` takes them of counts, TPM and intensities.
    pub logarithms: Option<bool>,
}

/// The rows of an expression file, before they are joined to anything.
#[derive(Debug, Clone)]
pub struct ExpressionTable {
    pub(super) summary: Summary,
    pub(super) options: ExpressionOptions,
    /// The header of each column of numbers, or empty strings.
    pub(super) titles: Vec<String>,
    /// The header above the first column of names.
    pub(super) id_title: String,
    /// What its layout says that the values are, such as `nTPM`.
    pub(super) measure: String,
    /// Whether its layout or the user has said that every column is a condition.
    pub(super) are_conditions: bool,
    pub(super) genes: Vec<Gene>,
}

#[derive(Debug, Clone)]
pub(super) struct Gene {
    pub line: usize,
    /// Never empty.
    pub names: Vec<String>,
    /// NaN marks a missing value.
    pub values: Vec<f64>,
}

impl ExpressionTable {
    /// Reads genes by conditions, conditions by genes, or a row for each gene and condition: TSV, CSV,
    /// PCL, GCT or a GEO series matrix.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_with(path, &ExpressionOptions::default())
    }

    /// Reads several files at once.
    pub fn read_all(paths: &[PathBuf], options: &ExpressionOptions) -> Result<Vec<Self>> {
        // Collected first, so that the error reported is the same at any thread count.
        let tables: Vec<_> = paths.par_iter().map(|path| Self::read_with(path, options)).collect();
        tables.into_iter().collect()
    }

    /// Reads one file, with options.
    pub fn read_with(path: &Path, options: &ExpressionOptions) -> Result<Self> {
        let mut table = Table::open(path)?;
        let gct = gct::take_dimensions(&mut table)?;
        let width = table.width();
        let fullest = table.head().map(Row::filled).max().unwrap_or(0);
        table.skip_titles(|row| row.filled() <= 2 && 2 * row.filled() < fullest);
        let header = take_header(&mut table);
        let titles = columns::titles(header.as_ref(), width);
        let mut chosen = options
            .conditions
            .as_ref()
            .map(|names| columns::named(&table, &titles, names))
            .transpose()?;
        if let Some(gct) = gct {
            let conditions = gct.skip_metadata(&mut table, width)?;
            chosen.get_or_insert(conditions);
        }
        let purposes = columns::purposes(&table, &titles, chosen.as_deref());
        let empty = Self {
            summary: Summary::new(path),
            options: options.clone(),
            id_title: purposes
                .iter()
                .position(|&purpose| purpose == Purpose::Name)
                .map_or(String::new(), |column| titles[column].clone()),
            titles: Vec::new(),
            measure: String::new(),
            are_conditions: chosen.is_some(),
            genes: Vec::new(),
        };
        let mut read = match long::Columns::of(&titles, &purposes) {
            Some(columns) => columns.read(&mut table, &titles, empty)?,
            None => empty.read_wide(&mut table, &titles, &purposes)?,
        };
        table.count_passed_over(&mut read.summary);
        Ok(read)
    }

    fn read_wide(
        mut self,
        table: &mut Table,
        titles: &[String],
        purposes: &[Purpose],
    ) -> Result<Self> {
        let having = |wanted: &[Purpose]| {
            (0..titles.len())
                .filter(|&column| wanted.contains(&purposes[column]))
                .collect::<Vec<_>>()
        };
        let (name_columns, marks) = (having(&[Purpose::Name]), having(&[Purpose::Rejection]));
        let numeric = having(&[Purpose::Numbers, Purpose::Statistic]);
        if numeric.is_empty() || name_columns.is_empty() {
            return Err(Error::in_file(
                table.path(),
                "expected a row for each gene, with a number for each condition",
            ));
        }
        self.titles = numeric.iter().map(|&column| titles[column].clone()).collect();

        let (mut numbers, mut row) = (table.numbers(), Row::default());
        while table.read(&mut row)? {
            if BOOKKEEPING_ROWS.iter().any(|name| row.cell(0).eq_ignore_ascii_case(name)) {
                continue;
            }
            if row.overflows(titles.len()) {
                return Err(table.error(&row, "the row has more cells than the header"));
            }
            if marks.iter().any(|&column| row.cell(column) == "+") {
                self.summary.count("decoys and contaminants", 1);
                continue;
            }
            let mut values = Vec::with_capacity(numeric.len());
            for &column in &numeric {
                // A statistic may be infinite or a list, and is seldom used.
                let is_skipped =
                    purposes[column] == Purpose::Statistic && !Numbers::is_number(row.cell(column));
                values.push(
                    if is_skipped { None } else { numbers.get(&row, column)? }.unwrap_or(f64::NAN),
                );
            }
            let names = names_in(&row, &name_columns);
            if names.is_empty() {
                self.summary.count("rows without a name", 1);
            } else {
                self.genes.push(Gene { line: row.line(), names, values });
            }
        }
        numbers.finish().map(|()| self)
    }
}

/// A protein group is named by its first member.
pub(super) fn names_in(row: &Row, columns: &[usize]) -> Vec<String> {
    let names = columns.iter().filter_map(|&column| row.id(column).split(';').next());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// The first row, unless it is a gene. Conditions may be named by numbers, such as minutes.
fn take_header(table: &mut Table) -> Option<Row> {
    let first = table.head().next()?;
    let is_word = |cell: &&str| !Numbers::is_number(cell) && !is_missing(cell);
    let is_header = first.cell(0).is_empty()
        || first.column(ID_HEADERS).is_some()
        || 2 * first.cells().filter(is_word).count() > first.filled();
    let line = first.line();
    table.take_header(|row| if is_header { row.line() == line } else { row.line() < line })
}
