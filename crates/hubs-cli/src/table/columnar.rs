//! Parquet and Arrow, through polars. No other file names a polars type.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Result, bail};
use polars::io::{ipc, parquet};
use polars::prelude::{
    DataFrame, DataType, Float64Chunked, IntoColumn, IpcReader, IpcWriter, NamedFrom,
    ParquetCompression, ParquetReader, ParquetWriter, SerReader, SerWriter, Series,
    StatisticsOptions,
};
use rayon::prelude::*;

use super::{Cells, Format};

/// Rows are gathered up to this many cells or rows before they are encoded as one group.
const GROUP_CELLS: usize = 1 << 23;
const GROUP_ROWS: usize = 1 << 16;

/// One column of a batch.
#[derive(Debug)]
pub(super) enum Column {
    Text(Vec<String>),
    Counts(Vec<u32>),
    Flags(Vec<bool>),
    Numbers(Vec<f64>),
}

pub(super) fn columns(cells: Vec<Cells>) -> Vec<Column> {
    let split = |cells: Cells| match cells {
        Cells::Text(values) => vec![Column::Text(values)],
        Cells::Counts(values) => vec![Column::Counts(values)],
        Cells::Flags(values) => vec![Column::Flags(values)],
        Cells::Numbers(matrix) => {
            matrix.columns().into_iter().map(|column| Column::Numbers(column.to_vec())).collect()
        }
        Cells::Terms { width, rows } => {
            let mut columns = vec![vec![0; rows.len()]; width];
            for (row, terms) in rows.iter().enumerate() {
                terms.iter().for_each(|&term| columns[term as usize][row] = 1);
            }
            columns.into_iter().map(Column::Counts).collect()
        }
    };
    cells.into_iter().flat_map(split).collect()
}

impl Column {
    fn len(&self) -> usize {
        match self {
            Self::Text(values) => values.len(),
            Self::Counts(values) => values.len(),
            Self::Flags(values) => values.len(),
            Self::Numbers(values) => values.len(),
        }
    }

    fn append(&mut self, more: Self) {
        match (self, more) {
            (Self::Text(values), Self::Text(more)) => values.extend(more),
            (Self::Counts(values), Self::Counts(more)) => values.extend(more),
            (Self::Flags(values), Self::Flags(more)) => values.extend(more),
            (Self::Numbers(values), Self::Numbers(more)) => values.extend(more),
            _ => unreachable!("every batch of a table has the same columns"),
        }
    }

    fn into_series(self, name: &str) -> Series {
        match self {
            Self::Text(values) => Series::new(name.into(), values),
            Self::Counts(values) => Series::new(name.into(), values),
            Self::Flags(values) => Series::new(name.into(), values),
            Self::Numbers(values)
                if values.iter().fold(false, |any, value| any | value.is_nan()) =>
            {
                Series::new(
                    name.into(),
                    values
                        .iter()
                        .map(|&value| (!value.is_nan()).then_some(value))
                        .collect::<Vec<_>>(),
                )
            }
            Self::Numbers(values) => Float64Chunked::from_vec(name.into(), values).into(),
        }
    }
}

enum Sink {
    /// The schema is known only with the first rows.
    Waiting(File, Format),
    Parquet(Box<parquet::write::BatchedWriter<BufWriter<File>>>),
    Arrow(Box<ipc::BatchedWriter<BufWriter<File>>>),
}

pub(super) struct Writer {
    sink: Sink,
    header: Vec<String>,
    group: Vec<Column>,
}

impl Writer {
    pub fn new(file: File, format: Format, header: Vec<String>) -> Self {
        Self { sink: Sink::Waiting(file, format), header, group: Vec::new() }
    }

    pub fn write(&mut self, columns: Vec<Column>) -> Result<()> {
        if self.group.is_empty() {
            self.group = columns;
        } else {
            self.group.iter_mut().zip(columns).for_each(|(column, more)| column.append(more));
        }
        let rows = self.group.first().map_or(0, Column::len);
        if rows >= GROUP_ROWS || rows * self.group.len() >= GROUP_CELLS {
            self.write_group()
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_group()?;
        match self.sink {
            Sink::Waiting(..) => bail!("the table has no rows"),
            Sink::Parquet(writer) => drop(writer.finish()?),
            Sink::Arrow(mut writer) => writer.finish()?,
        }
        Ok(())
    }

    fn write_group(&mut self) -> Result<()> {
        let Some(rows) = self.group.first().map(Column::len) else { return Ok(()) };
        let columns = self
            .group
            .par_drain(..)
            .zip(&self.header)
            .map(|(column, name)| column.into_series(name).into_column());
        let frame = DataFrame::new(rows, columns.collect())?;
        if let Sink::Waiting(file, format) = &self.sink {
            self.sink = Sink::start(file.try_clone()?, *format, &frame)?;
        }
        match &mut self.sink {
            Sink::Waiting(..) => Ok(()),
            Sink::Parquet(writer) => Ok(writer.write_batch(&frame)?),
            Sink::Arrow(writer) => Ok(writer.write_batch(&frame)?),
        }
    }
}

impl Sink {
    fn start(file: File, format: Format, first: &DataFrame) -> Result<Self> {
        let file = BufWriter::with_capacity(1 << 20, file);
        if format == Format::Arrow {
            let fields = vec![Default::default(); first.width()];
            return Ok(Self::Arrow(Box::new(
                IpcWriter::new(file).batched(first.schema(), fields)?,
            )));
        }
        // polars has its own thread for every core, so it works alone where `--threads` asks for fewer.
        let may_use_all_cores = std::thread::available_parallelism()
            .is_ok_and(|cores| rayon::current_num_threads() >= cores.get());
        let writer = ParquetWriter::new(file)
            .with_compression(ParquetCompression::Snappy)
            .with_statistics(StatisticsOptions::empty())
            .set_parallel(may_use_all_cores);
        Ok(Self::Parquet(Box::new(writer.batched(first.schema())?)))
    }
}

pub(super) fn read(path: &Path, format: Format) -> Result<(Vec<String>, Vec<Cells>)> {
    let file = File::open(path)?;
    let frame = if format == Format::Arrow {
        IpcReader::new(file).finish()?
    } else {
        ParquetReader::new(file).finish()?
    };
    let cells = |column: &polars::prelude::Column| -> Result<Cells> {
        if column.dtype().is_primitive_numeric() || column.dtype().is_bool() {
            return Ok(Cells::column(
                column
                    .cast(&DataType::Float64)?
                    .f64()?
                    .iter()
                    .map(|value| value.unwrap_or(f64::NAN)),
            ));
        }
        Ok(Cells::text(
            column.cast(&DataType::String)?.str()?.iter().map(Option::unwrap_or_default),
        ))
    };
    let header = frame.columns().iter().map(|column| column.name().to_string()).collect();
    Ok((header, frame.columns().par_iter().map(cells).collect::<Result<_>>()?))
}
