//! InterProScan's output as TSV or GFF3, which holds both domains and disordered regions.

use super::lengths::Lengths;
use super::span::{Span, SpanColumns};
use crate::ids::{Join, Resolver};
use crate::text::{Numbers, Row, Table, is_missing, plain_name};
use crate::{Result, Summary};

const PROTEIN: usize = 0;
const LENGTH: usize = 2;
const ANALYSIS: usize = 3;
const ACCESSION: usize = 4;
const SPAN: SpanColumns = SpanColumns { start: 6, end: 7 };
const ENTRY: usize = 11;

const GFF_ANALYSIS: usize = 1;
const GFF_TYPE: usize = 2;
const GFF_SPAN: SpanColumns = SpanColumns { start: 3, end: 4 };
const GFF_ATTRIBUTES: usize = 8;

/// Each protein's disordered regions, or `None` where the file describes another sequence.
pub(super) type Regions = Vec<Option<Vec<Span>>>;

/// What a row of InterProScan's output describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Signature {
    Domain,
    /// Evidence of a family whose rows are motifs or nested classes, so that they are no repeats.
    Fragment,
    Disorder,
    /// Coiled coils, signal peptides, membrane helices and spurious proteins.
    Other,
}

impl Signature {
    fn of(analysis: &str) -> Self {
        let is_any = |names: &[&str]| names.iter().any(|name| analysis.starts_with(name));
        if is_any(&["mobidb"]) {
            Self::Disorder
        } else if is_any(&["coils", "phobius", "tmhmm", "deeptmhmm", "tmbed", "signalp", "antifam"])
        {
            Self::Other
        } else if is_any(&["prints", "panther", "prositepatterns"]) {
            Self::Fragment
        } else {
            Self::Domain
        }
    }
}

/// A row that is evidence of a family.
pub(super) struct FamilyRow {
    /// The InterPro entry, which member databases share, or else the database's own signature.
    pub family: String,
    /// Its description, if the row has one.
    pub name: String,
    /// The member database.
    pub analysis: String,
    pub signature: Signature,
    pub span: Span,
}

pub(super) fn fits(table: &Table) -> bool {
    table.head().any(|row| is_row(row) || is_gff_row(row))
}

fn is_row(row: &Row) -> bool {
    let is_count = |column| Numbers::is_number(row.cell(column));
    row.width() >= ENTRY
        && [LENGTH, SPAN.start, SPAN.end].into_iter().all(is_count)
        && !is_count(ANALYSIS)
}

fn is_gff_row(row: &Row) -> bool {
    row.width() > GFF_ATTRIBUTES && ["polypeptide", "protein_match"].contains(&row.cell(GFF_TYPE))
}

/// One match, in either format.
struct Record<'a> {
    length: Option<u32>,
    analysis: &'a str,
    family: &'a str,
    name: &'a str,
    span: Span,
}

impl<'a> Record<'a> {
    fn of_tsv(table: &Table, row: &'a Row) -> Result<Self> {
        if !is_row(row) {
            return Err(table
                .error(row, "expected InterProScan's 11 to 15 columns, with a start and an end"));
        }
        let entry = Some(row.cell(ENTRY)).filter(|entry| !is_missing(entry));
        Ok(Self {
            span: SPAN.read(table, row)?,
            length: table.numbers().position(row, LENGTH).ok(),
            analysis: row.cell(ANALYSIS),
            family: entry.unwrap_or(row.cell(ACCESSION)),
            name: row.cell(1 + if entry.is_some() { ENTRY } else { ACCESSION }),
        })
    }

    /// A `polypeptide` row is no match, but gives the `length` for the matches below it.
    fn of_gff(table: &Table, row: &'a Row, length: &mut Option<u32>) -> Result<Option<Self>> {
        let span = GFF_SPAN.read(table, row)?;
        if row.cell(GFF_TYPE) != "protein_match" {
            *length = Some(span.end);
            return Ok(None);
        }
        let words = || row.cell(GFF_ATTRIBUTES).split([';', ',', '"']);
        let entry =
            words().find_map(|word| word.trim_start_matches("Dbxref=").strip_prefix("InterPro:"));
        let family = entry.or_else(|| words().find_map(|word| word.strip_prefix("Name=")));
        let family = family
            .ok_or_else(|| table.error(row, "expected the `Name=` of InterProScan's GFF3"))?;
        let name = row
            .cell(GFF_ATTRIBUTES)
            .split(';')
            .find_map(|word| word.strip_prefix("signature_desc="));
        Ok(Some(Self {
            length: *length,
            analysis: row.cell(GFF_ANALYSIS),
            family,
            name: name.unwrap_or_default(),
            span,
        }))
    }
}

/// Hands each protein's families to `on_family`, and returns the MobiDB-lite regions if there are any.
pub(super) fn read(
    mut table: Table,
    resolver: &Resolver,
    mut on_family: impl FnMut(usize, FamilyRow),
) -> Result<(Option<Regions>, Summary)> {
    let is_gff = table.head().any(is_gff_row);
    table.skip_titles(|row| !is_row(row) && !is_gff_row(row));
    let (mut regions, mut has_disorder) = (vec![Vec::new(); resolver.ids().len()], false);
    let mut summary = Summary::new(table.path());
    let (mut join, mut lengths) = (Join::new(resolver), Lengths::new(resolver));
    let (mut row, mut gff_length) = (Row::default(), None);
    // GFF3 ends with the sequences.
    while table.read(&mut row)? && !(is_gff && row.cell(0).starts_with('>')) {
        let record = if is_gff {
            Record::of_gff(&table, &row, &mut gff_length)?
        } else {
            Some(Record::of_tsv(&table, &row)?)
        };
        let Some(Record { length, analysis, family, name, span }) = record else { continue };
        let analysis = plain_name(analysis);
        let signature = Signature::of(&analysis);
        has_disorder |= signature == Signature::Disorder;
        let protein = join.protein(row.id(PROTEIN), row.line());
        match (
            signature,
            protein.filter(|&protein| length.is_none_or(|length| lengths.fits(protein, length))),
        ) {
            (Signature::Other, _) => summary.count("rows that are neither domains nor disorder", 1),
            (Signature::Disorder, Some(protein)) => regions[protein].push(span),
            (_, Some(protein)) => on_family(
                protein,
                FamilyRow {
                    family: family.to_owned(),
                    name: name.to_owned(),
                    analysis,
                    signature,
                    span,
                },
            ),
            (_, None) => {}
        }
    }
    table.count_passed_over(&mut summary);
    join.finish(&mut summary)?;
    lengths.finish(&mut summary)?;
    let known = |(protein, regions)| (!lengths.is_of_another_sequence(protein)).then_some(regions);
    Ok((has_disorder.then(|| regions.into_iter().enumerate().map(known).collect()), summary))
}
