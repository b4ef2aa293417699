use std::path::{Path, PathBuf};

use anyhow::Result;

use super::usage::require;
use crate::output::{OutputFile, require_html};
use crate::table::Destination;

/// Opens a command's table and its report, neither of which may replace an input or the other.
pub fn table_and_report(
    table: Option<&Path>,
    report: Option<&Path>,
    inputs: &[PathBuf],
) -> Result<(Destination, Option<OutputFile>)> {
    require(report.is_none() || report != table, "--report and --output name the same file")?;
    let destination = Destination::new(table, inputs)?;
    let file = report.map(|path| OutputFile::create(path, inputs)).transpose()?;
    report.map(require_html).transpose()?;
    Ok((destination, file))
}
