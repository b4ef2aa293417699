use super::Span;
use super::reader::SpanColumns;
use crate::text::{Numbers, Row, Table, is_missing, plain_name};

/// What a row of InterProScan's output describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signature {
    Domain,
    /// Evidence of a family whose rows are motifs or nested classes, so that they are no repeats.
    Fragment,
    Disorder,
    /// Coiled coils, signal peptides, membrane helices and spurious proteins.
    Other,
}

/// A row of InterProScan's TSV output.
pub(crate) struct InterProScanRow<'a>(pub &'a Row);

impl InterProScanRow<'_> {
    pub const SPAN: SpanColumns = SpanColumns { start: 6, end: 7 };

    pub fn fits(row: &Row) -> bool {
        let is_count = |column| Numbers::is_number(row.cell(column));
        row.width() >= 11 && [2, 6, 7].into_iter().all(is_count) && !is_count(3)
    }

    pub fn analysis(&self) -> String {
        plain_name(self.0.cell(3))
    }

    pub fn signature(&self) -> Signature {
        let analysis = self.analysis();
        let is_any = |names: &[&str]| names.iter().any(|name| analysis.starts_with(name));
        if is_any(&["mobidb"]) {
            Signature::Disorder
        } else if is_any(&["coils", "phobius", "tmhmm", "deeptmhmm", "tmbed", "signalp", "antifam"])
        {
            Signature::Other
        } else if is_any(&["prints", "panther", "prositepatterns"]) {
            Signature::Fragment
        } else {
            Signature::Domain
        }
    }

    /// The InterPro entry, which member databases share, or else the database's own signature.
    pub fn family(&self) -> &str {
        Some(self.0.cell(11)).filter(|entry| !is_missing(entry)).unwrap_or(self.0.cell(4))
    }

    pub fn span(&self, table: &Table) -> crate::Result<Span> {
        if !Self::fits(self.0) {
            return Err(table.error(
                self.0,
                "expected InterProScan's 11 to 15 columns, with a start and an end",
            ));
        }
        Self::SPAN.read(table, self.0)
    }
}
