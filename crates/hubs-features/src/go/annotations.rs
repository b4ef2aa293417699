use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Ontology, Selection, gaf};
use crate::ids::{Join, Match, Resolver, id_column};
use crate::text::{Row, Table};
use crate::{Error, Features, Result, Summary, Values};

const UNKNOWN_TERMS: &str = "annotations to unknown or obsolete terms";

/// What to do with annotations that were made from interactions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Interactions {
    /// Leave them out, because they give away the role that is to be predicted.
    #[default]
    Drop,
    /// Use them.
    Keep,
}

/// Each protein's terms, with their ancestors.
#[derive(Debug, Clone)]
pub struct Annotations<'a> {
    ontology: &'a Ontology,
    terms: Vec<Vec<usize>>,
}

/// Something that a file annotates, which may or may not be one of our proteins.
struct Subject {
    id: String,
    line: usize,
    found: Match,
    by_synonym: Option<usize>,
    terms: Vec<usize>,
}

impl<'a> Annotations<'a> {
    /// Reads a GAF file, or a table with a column of proteins and a column of terms.
    pub fn read(
        path: &Path,
        ontology: &'a Ontology,
        resolver: &Resolver,
        interactions: Interactions,
    ) -> Result<(Self, Summary)> {
        let mut table = Table::open(path)?;
        let columns = Columns::of(&mut table, resolver)?;
        let mut summary = Summary::new(path);
        let mut subjects: Vec<Subject> = Vec::new();
        let mut by_id: FxHashMap<String, usize> = FxHashMap::default();
        let mut row = Row::default();
        while table.read(&mut row)? {
            if columns.is_gaf && !gaf::is_gaf(&row) {
                return Err(table.error(&row, "expected GAF's 15 to 17 columns, with a term in the 5th and F, P or C in the 9th"));
            }
            let id = row.id(columns.id);
            let subject = by_id.get(id).copied().unwrap_or_else(|| {
                by_id.insert(id.to_owned(), subjects.len());
                subjects.push(columns.subject(&row, resolver));
                subjects.len() - 1
            });
            for id in columns.term_ids(&row) {
                match columns.judge(&row, id, ontology, interactions) {
                    Ok(term) => subjects[subject].terms.push(term),
                    Err(reason) => summary.count(reason, 1),
                }
            }
        }
        let usable: usize = subjects.iter().map(|subject| subject.terms.len()).sum();
        if let Some(unknown) =
            summary.dropped.get(UNKNOWN_TERMS).filter(|&&unknown| unknown > usable)
        {
            let cause = format!(
                "the ontology lacks the terms of {unknown} annotations, and has those of only {usable}; use a whole, current go-basic.obo, not a slim"
            );
            return Err(Error::in_file(path, cause));
        }
        let direct = by_protein(&subjects, resolver, &mut summary)?;
        let terms = direct.par_iter().map(|terms| ontology.with_ancestors(terms)).collect();
        Ok((Self { ontology, terms }, summary))
    }

    /// The selected terms of each protein.
    pub fn features(&self, selection: Selection) -> Features {
        let mut is_used = vec![false; self.ontology.terms.len()];
        self.terms.iter().flatten().for_each(|&term| is_used[term] = true);
        let mut vocabulary: Vec<_> = (0..is_used.len())
            .filter(|&term| is_used[term] && self.ontology.is_selected(term, selection))
            .collect();
        vocabulary.sort_unstable_by_key(|&term| &self.ontology.terms[term].id);
        let mut positions = vec![None; is_used.len()];
        vocabulary.iter().zip(0..).for_each(|(&term, position)| positions[term] = Some(position));
        let encode = |terms: &Vec<usize>| {
            let mut row: Vec<u32> = terms.iter().filter_map(|&term| positions[term]).collect();
            row.sort_unstable();
            row
        };
        Features {
            columns: vocabulary.iter().map(|&term| self.ontology.terms[term].id.clone()).collect(),
            values: Values::Terms(self.terms.par_iter().map(encode).collect()),
        }
    }
}

/// A synonym counts only for a protein that nothing else in the file claims by a proper name.
fn by_protein(
    subjects: &[Subject],
    resolver: &Resolver,
    summary: &mut Summary,
) -> Result<Vec<Vec<usize>>> {
    let claimed: FxHashSet<_> =
        subjects.iter().filter_map(|subject| subject.found.protein()).collect();
    let mut terms = vec![Vec::new(); resolver.ids().len()];
    let mut join = Join::new(resolver);
    for subject in subjects {
        let fallback = subject
            .by_synonym
            .filter(|protein| subject.found.protein().is_none() && !claimed.contains(protein));
        if let Some(protein) = join
            .protein_by(&subject.id, subject.line, |_| fallback.map_or(subject.found, Match::One))
        {
            terms[protein].extend(&subject.terms);
        }
    }
    join.finish(summary)?;
    if terms.iter().all(Vec::is_empty) {
        return Err(Error::in_file(
            &summary.file,
            format!("no annotation of these proteins is usable ({summary})"),
        ));
    }
    Ok(terms)
}

struct Columns {
    is_gaf: bool,
    id: usize,
    term: usize,
    qualifier: Option<usize>,
    evidence: Option<usize>,
}

fn term_ids(cell: &str) -> impl Iterator<Item = &str> {
    let is_term = |word: &&str| {
        word.split_at_checked(3).is_some_and(|(prefix, digits)| {
            ["GO:", "GO_", "go:"].contains(&prefix)
                && digits.starts_with(|c: char| c.is_ascii_digit())
        })
    };
    cell.split([';', ',', '|', ' ', '[', ']', '(']).filter(is_term)
}

impl Columns {
    fn of(table: &mut Table, resolver: &Resolver) -> Result<Self> {
        if table.head().any(gaf::is_gaf) {
            table.skip_titles(|row| !gaf::is_gaf(row) && !row.cell(gaf::TERM).contains(':'));
            let (qualifier, evidence) = (Some(gaf::QUALIFIER), Some(gaf::EVIDENCE));
            return Ok(Self { is_gaf: true, id: gaf::ID, term: gaf::TERM, qualifier, evidence });
        }
        let term_column = |row: &Row| row.cells().position(|cell| term_ids(cell).next().is_some());
        let term = table.head().find_map(term_column).ok_or_else(|| {
            Error::in_file(
                table.path(),
                "expected a GAF file, or a table of proteins and terms like GO:0005634",
            )
        })?;
        table.skip_titles(|row| term_column(row).is_none() && row.filled() < 2);
        let first_line = table.head().find(|row| term_column(row).is_some()).map_or(0, Row::line);
        let header_line = table
            .head()
            .filter(|row| row.line() < first_line && row.filled() >= 2)
            .last()
            .map(Row::line);
        let header = table.take_header(|row| Some(row.line()) == header_line);
        // Found by their content, so that they count in a table without a header too.
        let column_with = |is_wanted: fn(&str) -> bool| {
            table
                .head()
                .find_map(|row| row.cells().skip(1).position(is_wanted).map(|column| column + 1))
        };
        let named = |names: &[&str]| header.as_ref()?.column(names);
        let evidence = named(&["evidence", "evidencecode", "goevidencecode"]).or_else(|| {
            column_with(|cell| {
                ["IEA", "IDA", "IPI", "IMP", "IBA", "ISS", "TAS", "ND"].contains(&cell)
            })
        });
        let qualifier = named(&["qualifier", "relation"]).or_else(|| column_with(is_negated));
        let id = id_column(table, header.as_ref(), &[term], resolver);
        Ok(Self { is_gaf: false, id, term, qualifier, evidence })
    }

    fn subject(&self, row: &Row, resolver: &Resolver) -> Subject {
        let id = row.id(self.id);
        let (found, by_synonym) = if self.is_gaf {
            (
                resolver.resolve_any(gaf::names(row)),
                gaf::synonyms(row).find_map(|name| resolver.resolve_own_id(name)),
            )
        } else {
            (resolver.resolve(id), None)
        };
        Subject { id: id.to_owned(), line: row.line(), found, by_synonym, terms: Vec::new() }
    }

    fn term_ids<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> {
        term_ids(row.cell(self.term))
    }

    /// The term to annotate with, or the reason to leave the annotation out.
    fn judge(
        &self,
        row: &Row,
        id: &str,
        ontology: &Ontology,
        interactions: Interactions,
    ) -> std::result::Result<usize, &'static str> {
        let has_evidence = |code: &str| {
            self.evidence.is_some_and(|column| row.cell(column).eq_ignore_ascii_case(code))
        };
        if self.qualifier.is_some_and(|column| is_negated(row.cell(column))) {
            return Err("NOT annotations");
        }
        if has_evidence("ND") {
            return Err("ND annotations");
        }
        let term = ontology.find(id).ok_or(UNKNOWN_TERMS)?;
        if interactions == Interactions::Drop
            && (has_evidence("IPI") || ontology.terms[term].implies_interaction)
        {
            return Err("annotations made from interactions");
        }
        Ok(term)
    }
}

fn is_negated(qualifier: &str) -> bool {
    qualifier.split(['|', ' ']).any(|word| word.eq_ignore_ascii_case("NOT"))
}
