use serde::Serialize;

/// A table of a report.
#[derive(Debug, Clone, Serialize)]
pub struct Grid {
    /// A name for its file.
    pub name: String,
    /// What it shows.
    pub caption: String,
    /// The column names.
    pub header: Vec<String>,
    /// The cells, as they are to be read.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    /// A table without rows.
    pub fn new(
        name: &str,
        caption: impl Into<String>,
        header: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            caption: caption.into(),
            header: header.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds a row: its name, then its values.
    pub fn row(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = impl ToString>,
    ) {
        self.rows.push(
            [name.into()]
                .into_iter()
                .chain(values.into_iter().map(|value| value.to_string()))
                .collect(),
        );
    }

    /// The table as TSV.
    pub fn tsv(&self) -> String {
        [&self.header].into_iter().chain(&self.rows).map(|row| row.join("\t") + "\n").collect()
    }
}

/// Aligned columns, for a terminal.
impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows = || [&self.header].into_iter().chain(&self.rows);
        let width = |column: usize| {
            rows()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        for row in rows() {
            let cells: Vec<_> = row
                .iter()
                .enumerate()
                .map(|(column, cell)| format!("{cell:<0$}", width(column)))
                .collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}
