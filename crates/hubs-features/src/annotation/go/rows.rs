//! What one row of annotations says, and whether it counts.

use super::layout::{Format, Layout, term_ids};
use super::{Interactions, Ontology, evidence};
use crate::ids::{Match, Resolver, Taxon, species};
use crate::text::{Row, gaf};

pub(super) const UNKNOWN_TERMS: &str = "annotations to unknown or obsolete terms";

/// Something that a file annotates, which may or may not be one of our proteins.
pub(super) struct Subject {
    /// Its id comes first.
    pub names: Vec<String>,
    pub taxon: Taxon,
    pub line: usize,
    pub found: Match,
    pub by_synonym: Option<usize>,
    pub terms: Vec<Annotation>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Annotation {
    pub term: usize,
    pub is_experimental: bool,
}

impl Layout {
    pub fn taxon(&self, row: &Row) -> Taxon {
        self.taxon.map_or(0, |column| species(row.cell(column)))
    }

    pub fn id<'r>(&self, row: &'r Row) -> &'r str {
        if self.format == Format::Gaf {
            gaf::names(row).next().unwrap_or_default()
        } else {
            row.id(self.id)
        }
    }

    pub fn subject(&self, row: &Row, resolver: &Resolver) -> Subject {
        let mut names = vec![self.id(row)];
        let mut by_synonym = None;
        if self.format == Format::Gaf {
            names.extend(gaf::names(row).skip(1));
            by_synonym = gaf::synonyms(row).find_map(|name| resolver.resolve_own_id(name));
        }
        Subject {
            found: resolver.resolve_any(names.iter().copied()),
            names: names.into_iter().map(str::to_owned).collect(),
            taxon: self.taxon(row),
            line: row.line(),
            by_synonym,
            terms: Vec::new(),
        }
    }

    /// For each term on a row, the annotation or the reason to leave it out.
    pub fn judge<'a>(
        &'a self,
        row: &'a Row,
        ontology: &'a Ontology,
        interactions: Interactions,
    ) -> impl Iterator<Item = Result<Annotation, &'static str>> {
        let has_evidence = |is_wanted: fn(&str) -> bool| {
            self.evidence.is_some_and(|column| is_wanted(row.cell(column)))
        };
        let (is_negated, is_no_data) = (self.is_negated(row), has_evidence(evidence::is_no_data));
        let is_experimental = has_evidence(evidence::is_experiment);
        let is_from_interaction =
            has_evidence(evidence::is_interaction) || self.has_interaction_grounds(row, ontology);
        self.terms.iter().flat_map(|&column| term_ids(row.cell(column))).map(move |id| {
            if is_negated {
                return Err("NOT annotations");
            }
            if is_no_data {
                return Err("ND annotations");
            }
            let term = ontology.find(id).ok_or(UNKNOWN_TERMS)?;
            if interactions == Interactions::Drop
                && (is_from_interaction || ontology.terms[term].implies_interaction)
            {
                return Err("annotations made from interactions");
            }
            Ok(Annotation { term, is_experimental })
        })
    }

    /// NOT is too rare for the top of a table to show its column, so without a header every cell counts.
    fn is_negated(&self, row: &Row) -> bool {
        let words = |column: usize| row.cell(column).split(['|', ' ']);
        match self.qualifier {
            Some(column) => words(column).any(|word| word.eq_ignore_ascii_case("NOT")),
            None => (0..row.width()).any(|column| {
                // Flies have a gene `not`, and names of terms have the word.
                column != self.id
                    && words(column).count() <= 2
                    && words(column).any(|word| word == "NOT")
            }),
        }
    }

    /// Whether it was inferred from a complex or a binding, or passed on from a complex to its subunits.
    fn has_interaction_grounds(&self, row: &Row, ontology: &Ontology) -> bool {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let mut grounds = term_ids(cell(self.with)).filter_map(|id| ontology.find(id));
        cell(self.assigned_by).eq_ignore_ascii_case("ComplexPortal")
            || grounds.any(|term| ontology.terms[term].implies_interaction)
    }
}
