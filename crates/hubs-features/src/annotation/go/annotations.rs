use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Format, Layout};
use super::peers::{self, Gene};
use super::rows::{Annotation, Subject, UNKNOWN_TERMS};
use super::{Ontology, Selection};
use crate::ids::{Join, Match, OwnSpecies, Resolver, Taxon};
use crate::text::{Row, Table, gaf};
use crate::{Error, Features, Result, Summary, Values};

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
    /// Each protein's own annotations, without ancestors.
    direct: Vec<Vec<Annotation>>,
    /// All that the file annotates in the proteins' species.
    genes: Vec<Gene>,
    has_evidence: bool,
}

impl<'a> Annotations<'a> {
    /// Reads a GAF or GPAD file, or a table with a column of proteins and columns of terms.
    pub fn read(
        path: &Path,
        ontology: &'a Ontology,
        resolver: &Resolver,
        interactions: Interactions,
    ) -> Result<(Self, Summary)> {
        let mut table = Table::open(path)?;
        let layout = Layout::of(&mut table, resolver)?;
        let mut summary = Summary::new(path);
        let mut subjects: Vec<Subject> = Vec::new();
        let mut by_id: FxHashMap<Taxon, FxHashMap<String, usize>> = FxHashMap::default();
        let mut row = Row::default();
        while table.read(&mut row)? {
            if let Some(cause) = layout.fault(&row) {
                return Err(table.error(&row, cause));
            }
            if layout.format == Format::Gaf && !gaf::is_of_a_protein(&row) {
                summary.count("annotations of complexes and RNAs", 1);
                continue;
            }
            let (id, by_id) = (layout.id(&row), by_id.entry(layout.taxon(&row)).or_default());
            let subject = by_id.get(id).copied().unwrap_or_else(|| {
                by_id.insert(id.to_owned(), subjects.len());
                subjects.push(layout.subject(&row, resolver));
                subjects.len() - 1
            });
            for term in layout.judge(&row, ontology, interactions) {
                match term {
                    Ok(term) => subjects[subject].terms.push(term),
                    Err(reason) => summary.count(reason, 1),
                }
            }
        }
        table.count_passed_over(&mut summary);
        let usable: usize = subjects.iter().map(|subject| subject.terms.len()).sum();
        if let Some(unknown) =
            summary.dropped.get(UNKNOWN_TERMS).filter(|&&unknown| unknown > usable)
        {
            let cause = format!(
                "the ontology lacks the terms of {unknown} annotations, and has those of only {usable}; use a whole, current go-basic.obo, not a slim"
            );
            return Err(Error::in_file(path, cause));
        }
        let (direct, genes) = by_protein(&subjects, resolver, &mut summary)?;
        let terms = with_ancestors(&direct, ontology, |_| true);
        let has_evidence = layout.evidence.is_some();
        Ok((Self { ontology, terms, direct, genes, has_evidence }, summary))
    }

    /// Whether the file can give a selection. One without evidence codes cannot be split by them.
    pub fn has(&self, selection: Selection) -> bool {
        self.has_evidence || !matches!(selection, Selection::Experimental | Selection::Other)
    }

    /// Whether the file has enough genes to give [`peers`](Self::peers).
    pub fn has_peers(&self) -> bool {
        peers::are_enough(&self.genes)
    }

    /// How alike each protein's terms are to those of its closest peers among all genes of the file.
    pub fn peers(&self) -> Features {
        peers::features(&self.terms, &self.genes, self.ontology)
    }

    /// The selected terms of each protein.
    pub fn features(&self, selection: Selection) -> Features {
        let by_evidence = |wanted: bool| {
            let is_wanted = |own: &Annotation| self.has_evidence && own.is_experimental == wanted;
            with_ancestors(&self.direct, self.ontology, is_wanted)
        };
        let terms = match selection {
            Selection::Experimental => &by_evidence(true),
            Selection::Other => &by_evidence(false),
            Selection::Level(..) | Selection::All => &self.terms,
        };
        let mut is_used = vec![false; self.ontology.terms.len()];
        terms.iter().flatten().for_each(|&term| is_used[term] = true);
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
            values: Values::Terms(terms.par_iter().map(encode).collect()),
        }
    }
}

fn with_ancestors(
    direct: &[Vec<Annotation>],
    ontology: &Ontology,
    is_wanted: impl Fn(&Annotation) -> bool + Sync,
) -> Vec<Vec<usize>> {
    let of_protein = |own: &Vec<Annotation>| {
        let terms: Vec<_> = own.iter().filter(|own| is_wanted(own)).map(|own| own.term).collect();
        ontology.with_ancestors(&terms)
    };
    direct.par_iter().map(of_protein).collect()
}

/// A synonym counts only for a protein that nothing else in the file claims by a proper name.
fn by_protein(
    subjects: &[Subject],
    resolver: &Resolver,
    summary: &mut Summary,
) -> Result<(Vec<Vec<Annotation>>, Vec<Gene>)> {
    let own = OwnSpecies::vote(
        resolver,
        subjects.iter().map(|subject| (subject.taxon, &subject.names[..])),
    );
    let (subjects, foreign): (Vec<_>, Vec<_>) =
        subjects.iter().partition(|subject| own.has(subject.taxon, &subject.names));
    summary.count(
        "annotations of other species",
        foreign.iter().map(|subject| subject.terms.len()).sum(),
    );
    let claimed: FxHashSet<_> =
        subjects.iter().filter_map(|subject| subject.found.protein()).collect();
    let mut terms = vec![Vec::new(); resolver.ids().len()];
    let (mut join, mut genes) = (Join::new(resolver), Vec::new());
    for subject in subjects {
        let fallback = subject
            .by_synonym
            .filter(|protein| subject.found.protein().is_none() && !claimed.contains(protein));
        let protein = join.protein_by(&subject.names[0], subject.line, |_| {
            fallback.map_or(subject.found, Match::One)
        });
        protein.inspect(|&protein| terms[protein].extend(&subject.terms));
        if !subject.terms.is_empty() {
            genes.push(Gene { protein, terms: subject.terms.iter().map(|own| own.term).collect() });
        }
    }
    join.finish(summary)?;
    if terms.iter().all(Vec::is_empty) {
        return Err(Error::in_file(
            &summary.file,
            format!("no annotation of these proteins is usable ({summary})"),
        ));
    }
    Ok((terms, genes))
}
