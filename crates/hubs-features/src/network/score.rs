use crate::text::{Numbers, Row, Table, plain_name};
use crate::{Error, Result, Summary};

/// STRING's columns, in the order of preference. Text mining and prediction are no contacts.
const STRING_COLUMNS: &[&str] =
    &["experiments", "experimental", "experimentallydeterminedinteraction", "combinedscore"];
const SCORE_COLUMNS: &[&str] = &["score", "confidence", "weight"];
/// STRING's "high confidence", on the scale of its downloads. Its website exports run from 0 to 1.
const STRING_MINIMUM: f64 = 700.0;

/// Which rows of a scored network count. The default keeps STRING's rows with high experimental
/// confidence, and every row of other files.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ScoreFilter {
    /// The header of the column that holds the score.
    pub column: Option<String>,
    /// The lowest score that counts.
    pub minimum: Option<f64>,
}

pub(super) struct Score {
    column: usize,
    minimum: f64,
    numbers: Numbers,
}

impl ScoreFilter {
    pub(super) fn bind(
        &self,
        table: &Table,
        header: Option<&Row>,
        summary: &mut Summary,
    ) -> Result<Option<Score>> {
        let string = header.filter(|header| header.column(&["combinedscore"]).is_some());
        if string.is_none() && *self == Self::default() {
            return Ok(None);
        }
        let fault = |cause: String| Error::in_file(table.path(), cause);
        let column = match (&self.column, header) {
            (Some(name), Some(header)) => header.column(&[&plain_name(name)]).ok_or_else(|| {
                fault(format!(
                    "there is no column `{name}`; the header has {}",
                    header.cells().collect::<Vec<_>>().join(", ")
                ))
            })?,
            (Some(name), None) => {
                return Err(fault(format!(
                    "there is no header in which to find the column `{name}`"
                )));
            }
            (None, _) => header
                .and_then(|header| header.column(STRING_COLUMNS).or(header.column(SCORE_COLUMNS)))
                .or_else(|| {
                    table
                        .head()
                        .all(|row| row.width() == 3 && Numbers::is_number(row.cell(2)))
                        .then_some(2)
                })
                .ok_or_else(|| {
                    fault("there is no column of scores; name it (--score)".to_owned())
                })?,
        };
        let is_fractional = |combined: usize| {
            table.head().all(|row| {
                row.cell(combined).replace(',', ".").parse().is_ok_and(|score: f64| score <= 1.0)
            })
        };
        let minimum =
            match (self.minimum, string.and_then(|header| header.column(&["combinedscore"]))) {
                (Some(minimum), _) => minimum,
                (None, Some(combined)) if is_fractional(combined) => STRING_MINIMUM / 1000.0,
                (None, Some(_)) => STRING_MINIMUM,
                (None, None) => {
                    return Err(fault(
                        "give the lowest score that counts (--min-score)".to_owned(),
                    ));
                }
            };
        let name = header.map_or("score", |header| header.cell(column));
        summary.notes.push(format!("rows count at {name} >= {minimum}"));
        Ok(Some(Score { column, minimum, numbers: table.numbers() }))
    }
}

impl Score {
    pub fn passes(&mut self, table: &Table, row: &Row) -> Result<bool> {
        if row.width() <= self.column {
            return Err(table.error(row, "the row is cut short: it has no score"));
        }
        Ok(self.numbers.get(row, self.column)?.is_some_and(|score| score >= self.minimum))
    }

    pub fn finish(self) -> Result<()> {
        self.numbers.finish()
    }
}
