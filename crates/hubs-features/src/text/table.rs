use std::collections::VecDeque;
use std::fmt::Display;
use std::path::Path;

use super::{Lines, Numbers, Row, delimiter};
use crate::{Error, Result};

/// Rows that are read ahead, to tell the delimiter and the layout from.
const HEAD_ROWS: usize = 60;
/// The most lines of titles above a header that is written as a comment.
const MAX_TITLE_LINES: usize = 5;
/// A quoted cell may hold line breaks, but one with more than these has lost its closing quote.
const MAX_LINES_IN_CELL: usize = 10;

/// The rows of a delimited text file, without blank lines and comments.
///
/// A reader looks at [`head`](Self::head), takes the header if there is one, and reads the rest.
pub struct Table {
    lines: Lines,
    delimiter: u8,
    /// Lines that were read to find the delimiter and are not yet split.
    unsplit: VecDeque<(usize, String)>,
    head: VecDeque<Row>,
    /// Comments near the top. Several formats write their header as one.
    comments: Vec<Row>,
    /// Columns at the left that are no part of the table.
    margin: usize,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

impl Table {
    /// Opens a file, or standard input for `-`. A file without rows is an error.
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Lines::open(path)?)
    }

    /// Reads a table from lines that are already open.
    pub fn new(mut lines: Lines) -> Result<Self> {
        let mut unsplit = VecDeque::new();
        let mut comments = VecDeque::new();
        while unsplit.len() < HEAD_ROWS && lines.advance()? {
            let line = (lines.number(), lines.text().to_owned());
            if unsplit.len() <= MAX_TITLE_LINES && is_comment(&line.1) {
                comments.push_back(line);
                comments.drain(..comments.len().saturating_sub(HEAD_ROWS));
            } else if !line.1.trim().is_empty() && !line.1.starts_with("sep=") {
                unsplit.push_back(line);
            }
        }
        let sample = unsplit.iter().map(|(_, line)| line.as_str());
        let delimiter = delimiter::detect(sample.filter(|line| !is_comment(line)));
        let comments = comments.into_iter().filter_map(|(number, line)| {
            let mut row = Row::default();
            row.line = number;
            row.split(line.trim_start_matches(['#', ' ']), delimiter).then_some(row)
        });
        let mut table = Self {
            lines,
            delimiter,
            unsplit,
            head: VecDeque::new(),
            comments: comments.collect(),
            margin: 0,
        };
        let mut row = Row::default();
        while !table.unsplit.is_empty() && table.read_from_file(&mut row)? {
            table.head.push_back(row.clone());
        }
        if table.head.is_empty() {
            return Err(Error::in_file(table.path(), "the file has no rows"));
        }
        table.remove_margin();
        Ok(table)
    }

    /// Drops the empty columns of a sheet that starts at B, or the row numbers that R and pandas add.
    fn remove_margin(&mut self) {
        let leading_blanks = |row: &Row| row.cells().take_while(|cell| cell.is_empty()).count();
        self.margin = self.head.iter().map(leading_blanks).min().unwrap_or(0);
        let (header, body) = (&self.head[0], self.head.iter().skip(1));
        let counts_from = |first: usize| {
            body.len() >= 3
                && body.clone().zip(first..).all(|(row, number)| row.cell(0).parse() == Ok(number))
        };
        let lacks_corner = body.clone().all(|row| row.width() == header.width() + 1);
        let is_numbered =
            (header.cell(0).is_empty() || lacks_corner) && (counts_from(0) || counts_from(1));
        if is_numbered {
            self.margin = 1;
        }
        self.head
            .iter_mut()
            .skip(usize::from(is_numbered && lacks_corner))
            .for_each(|row| row.drop_columns(self.margin));
    }

    /// The next few dozen rows, which stay to be read.
    pub fn head(&self) -> impl Iterator<Item = &Row> + Clone {
        self.head.iter()
    }

    /// The most cells that a row of the [`head`](Self::head) has.
    pub fn width(&self) -> usize {
        self.head().map(Row::width).max().unwrap_or(0)
    }

    /// Takes the first row near the top that `is_header` accepts, and drops the titles above it.
    ///
    /// A comment qualifies when it is as wide as the rows below it, and fuller than any above it.
    pub fn take_header(&mut self, is_header: impl Fn(&Row) -> bool) -> Option<Row> {
        if let Some(position) = self.head.iter().position(&is_header) {
            return self.head.drain(..=position).next_back();
        }
        let width = Some(self.width()).filter(|&width| width > 0)?;
        let above =
            |header: &Row| self.head.iter().take_while(|row| row.line < header.line).count();
        let is_under_titles = |header: &Row| {
            self.head.iter().take(above(header)).all(|row| row.filled() < header.filled())
        };
        let header = self
            .comments
            .iter()
            .rfind(|row| row.width() >= width && is_under_titles(row) && is_header(row))?;
        self.head.drain(..above(header));
        Some(header.clone())
    }

    /// Drops rows at the top for as long as `is_title` accepts them.
    pub fn skip_titles(&mut self, is_title: impl Fn(&Row) -> bool) {
        // If every row looks like a title, none is.
        let titles = self.head.iter().position(|row| !is_title(row)).unwrap_or(0);
        self.head.drain(..titles);
    }

    /// Fills `row` with the next row, and returns `false` at the end of the file.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        match self.head.pop_front() {
            Some(next) => *row = next,
            None => return self.read_from_file(row),
        }
        Ok(true)
    }

    /// Reads all remaining rows.
    pub fn rows(&mut self) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        let mut row = Row::default();
        while self.read(&mut row)? {
            rows.push(row.clone());
        }
        Ok(rows)
    }

    fn read_from_file(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let unsplit = self.unsplit.pop_front();
            let (number, line) = match &unsplit {
                Some((number, line)) => (*number, line.as_str()),
                None if self.lines.advance()? => (self.lines.number(), self.lines.text()),
                None => return Ok(false),
            };
            if is_comment(line) {
                continue;
            }
            row.line = number;
            if !row.split(line, self.delimiter) {
                let open = line.to_owned();
                self.close_quote(row, open)?;
            }
            row.drop_columns(self.margin);
            // Spreadsheets pad blank lines with delimiters, and put quotes around comments.
            let first = row.cell(0);
            let is_void = first.is_empty() || is_comment(first);
            if !is_void || row.cells().skip(1).any(|cell| !cell.is_empty()) {
                return Ok(true);
            }
        }
    }

    fn close_quote(&mut self, row: &mut Row, mut record: String) -> Result<()> {
        for _ in 0..MAX_LINES_IN_CELL {
            record.push(' ');
            match self.unsplit.pop_front() {
                Some((_, line)) => record.push_str(&line),
                None if self.lines.advance()? => record.push_str(self.lines.text()),
                None => break,
            }
            if row.split(&record, self.delimiter) {
                return Ok(());
            }
        }
        Err(self.error(row, "a quotation mark opens a cell and is never closed"))
    }

    /// A parser for this table's numbers.
    pub fn numbers(&self) -> Numbers {
        Numbers::new(self.path(), self.delimiter)
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        self.lines.path()
    }

    /// An error at a row's line.
    pub fn error(&self, row: &Row, cause: impl Display) -> Error {
        Error::at_line(self.path(), row.line, cause)
    }
}
