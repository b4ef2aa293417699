//! Tables in and out: TSV, CSV, Parquet and Arrow.

mod columnar;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hubs_features::text::{Lines, Table};
use hubs_features::{Features, Values};
use ndarray::Array2;

use crate::UsageError;
use crate::output::{OutputFile, cannot_write};

/// The values of one column, or of several neighbours, for a batch of rows.
#[derive(Debug, Clone)]
pub enum Cells {
    /// Words and ids.
    Text(Vec<String>),
    /// Whole numbers.
    Counts(Vec<u32>),
    /// `true` or `false`.
    Flags(Vec<bool>),
    /// A column for each column of the matrix. NaN is written as an empty cell.
    Numbers(Array2<f64>),
    /// A column of 0 and 1 for each term.
    Terms {
        /// The number of columns.
        width: usize,
        /// The ascending columns that hold 1, for each row.
        rows: Vec<Vec<u32>>,
    },
}

impl Cells {
    /// One column of text.
    pub fn text(values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Text(values.into_iter().map(Into::into).collect())
    }

    /// One column of numbers.
    pub fn column(values: impl IntoIterator<Item = f64>) -> Self {
        Self::Numbers(ndarray::Array1::from_iter(values).insert_axis(ndarray::Axis(1)))
    }

    fn width(&self) -> usize {
        match self {
            Self::Text(_) | Self::Counts(_) | Self::Flags(_) => 1,
            Self::Numbers(matrix) => matrix.ncols(),
            Self::Terms { width, .. } => *width,
        }
    }

    fn rows(&self) -> usize {
        match self {
            Self::Text(values) => values.len(),
            Self::Counts(values) => values.len(),
            Self::Flags(values) => values.len(),
            Self::Numbers(matrix) => matrix.nrows(),
            Self::Terms { rows, .. } => rows.len(),
        }
    }
}

impl From<Features> for Cells {
    fn from(features: Features) -> Self {
        match features.values {
            Values::Terms(rows) => Self::Terms { width: features.columns.len(), rows },
            Values::Numbers { mut matrix, known } => {
                matrix
                    .rows_mut()
                    .into_iter()
                    .zip(known)
                    .filter(|(_, known)| !known)
                    .for_each(|(mut row, _)| row.fill(f64::NAN));
                Self::Numbers(matrix)
            }
        }
    }
}

/// A table format, as a file's extension names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Delimited text.
    Text {
        /// A tab or a comma.
        delimiter: u8,
    },
    /// Apache Parquet.
    Parquet,
    /// The Arrow IPC file format.
    Arrow,
}

/// Rows that are ready for a [`TableWriter`] of the format that prepared them.
#[derive(Debug)]
pub struct Prepared {
    text: Vec<u8>,
    columns: Vec<Cells>,
}

impl Format {
    /// Tab-separated text.
    pub const TSV: Self = Self::Text { delimiter: b'\t' };

    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "tsv" => Some(Self::TSV),
            "csv" => Some(Self::Text { delimiter: b',' }),
            "parquet" => Some(Self::Parquet),
            "arrow" => Some(Self::Arrow),
            _ => None,
        }
    }

    /// Does the part of writing that many threads can do at once.
    pub fn prepare(self, cells: Vec<Cells>) -> Prepared {
        match self {
            Self::Text { delimiter } => {
                Prepared { text: text::rows(&cells, delimiter), columns: Vec::new() }
            }
            Self::Parquet | Self::Arrow => Prepared {
                text: Vec::new(),
                columns: cells.into_iter().map(columnar::by_columns).collect(),
            },
        }
    }
}

/// Opens a table in any format for the readers of `hubs-features`.
pub fn open(path: &Path) -> Result<Table> {
    let Some(format @ (Format::Parquet | Format::Arrow)) = Format::of(path) else {
        return Ok(Table::open(path)?);
    };
    let (header, cells) =
        columnar::read(path, format).with_context(|| path.display().to_string())?;
    let text = [text::header(&header, b'\t'), text::rows(&cells, b'\t')].concat();
    Ok(Table::new(Lines::new(path, std::io::Cursor::new(text))?)?)
}

/// Where a table will go: stdout as TSV, or a file in the format of its extension.
#[derive(Debug)]
pub struct Destination {
    file: Option<OutputFile>,
    /// The format to [prepare](Format::prepare) rows in.
    pub format: Format,
}

impl Destination {
    /// Checks the path and starts the file. `None` and `-` stand for stdout.
    pub fn new(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self { file: None, format: Format::TSV });
        };
        let file = OutputFile::create(path, inputs)?;
        let unknown = || {
            UsageError(format!(
                "{}: a table's name must end in .tsv, .csv, .parquet or .arrow",
                path.display()
            ))
        };
        Ok(Self { file: Some(file), format: Format::of(path).ok_or_else(unknown)? })
    }

    /// Starts a table with these column names.
    pub fn start(self, header: Vec<String>) -> Result<TableWriter> {
        let (pending_header, columnar) = match (self.format, &self.file) {
            (Format::Text { delimiter }, _) => (text::header(&header, delimiter), None),
            (format, file) => (
                Vec::new(),
                file.as_ref()
                    .map(OutputFile::handle)
                    .transpose()?
                    .map(|file| columnar::Writer::new(file, format, header)),
            ),
        };
        Ok(TableWriter { file: self.file, pending_header, columnar })
    }

    /// Writes a whole table, and leaves it to be [finished](TableWriter::finish).
    pub fn write(self, header: Vec<String>, cells: Vec<Cells>) -> Result<TableWriter> {
        let rows = self.format.prepare(cells);
        let mut writer = self.start(header)?;
        writer.write(rows)?;
        Ok(writer)
    }
}

/// A table that is written batch by batch.
pub struct TableWriter {
    file: Option<OutputFile>,
    /// Held back until there are rows, so that an input which fails at once prints nothing.
    pending_header: Vec<u8>,
    columnar: Option<columnar::Writer>,
}

impl TableWriter {
    /// Appends rows.
    pub fn write(&mut self, rows: Prepared) -> Result<()> {
        let header = std::mem::take(&mut self.pending_header);
        match (&mut self.file, &mut self.columnar) {
            (Some(file), Some(columnar)) => {
                columnar.write(rows.columns).with_context(|| cannot_write(file.path()))
            }
            (Some(file), None) => {
                Ok([header, rows.text].iter().try_for_each(|text| file.write_all(text))?)
            }
            (None, _) => Ok([header, rows.text]
                .iter()
                .try_for_each(|text| std::io::stdout().write_all(text))?),
        }
    }

    /// Completes the table, and gives a file its name.
    pub fn finish(self) -> Result<()> {
        let Some(file) = self.file else { return Ok(std::io::stdout().flush()?) };
        self.columnar
            .map(columnar::Writer::finish)
            .transpose()
            .with_context(|| cannot_write(file.path()))?;
        file.commit()
    }
}
