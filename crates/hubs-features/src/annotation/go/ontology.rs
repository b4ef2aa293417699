use std::collections::VecDeque;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Aspect, Selection, obo};
use crate::{Error, Result};

/// Since 2019 this term holds nearly all of cellular component, so levels are counted from it.
const ANATOMICAL_ENTITY: &str = "GO:0110165";
/// Protein binding and protein-containing complex. The terms below them are made from interactions.
pub const INTERACTION_ROOTS: [&str; 2] = ["GO:0005515", "GO:0032991"];

/// Terms and their `is_a` and `part_of` parents.
#[derive(Debug, Clone)]
pub struct Ontology {
    pub(super) terms: Vec<Term>,
    /// Current terms by every id that leads to them.
    by_id: FxHashMap<String, usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Term {
    pub id: String,
    name: String,
    aspect: Option<Aspect>,
    parents: Vec<usize>,
    level: Option<u32>,
    pub implies_interaction: bool,
}

impl Ontology {
    /// Reads an OBO file such as `go-basic.obo`.
    pub fn read(path: &Path) -> Result<Self> {
        let (obsolete, current): (Vec<_>, Vec<_>) =
            obo::read(path)?.into_iter().partition(|stanza| stanza.is_obsolete);
        if current.iter().all(|stanza| stanza.aspect.is_none())
            && !current.iter().any(|stanza| stanza.id.starts_with("GO:"))
        {
            return Err(Error::in_file(path, "this ontology has no Gene Ontology terms"));
        }
        let mut by_id: FxHashMap<_, _> =
            current.iter().map(|stanza| stanza.id.clone()).zip(0..).collect();
        for (term, stanza) in current.iter().enumerate() {
            for id in &stanza.alternative_ids {
                by_id.entry(id.clone()).or_insert(term);
            }
        }
        // A replacement can itself have been replaced.
        for stanza in std::iter::repeat_n(&obsolete, 3).flatten() {
            if let Some(&term) = stanza.replaced_by.as_ref().and_then(|id| by_id.get(id)) {
                for id in stanza.alternative_ids.iter().chain([&stanza.id]) {
                    by_id.entry(id.clone()).or_insert(term);
                }
            }
        }
        let terms = current.into_iter().map(|stanza| Term {
            parents: stanza.parents.iter().filter_map(|id| by_id.get(id).copied()).collect(),
            id: stanza.id,
            name: stanza.name,
            aspect: stanza.aspect,
            level: None,
            implies_interaction: false,
        });
        let mut ontology = Self { terms: terms.collect(), by_id };
        ontology.mark_terms();
        Ok(ontology)
    }

    /// The steps on the shortest path from a root to this term.
    pub fn level(&self, id: &str) -> Option<u32> {
        self.terms[self.find(id)?].level
    }

    /// The current term for an id, an alternative id or a replaced id.
    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).or_else(|| self.by_id.get(&id.to_uppercase().replace('_', ":"))).copied()
    }

    pub(super) fn with_ancestors(&self, terms: &[usize]) -> Vec<usize> {
        let mut found = FxHashSet::default();
        let mut pending = terms.to_vec();
        while let Some(term) = pending.pop() {
            if found.insert(term) {
                pending.extend(&self.terms[term].parents);
            }
        }
        found.into_iter().collect()
    }

    /// Each current term's id and name.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.terms.iter().map(|term| (term.id.as_str(), term.name.as_str()))
    }

    pub(super) fn is_selected(&self, term: usize, selection: Selection) -> bool {
        let term = &self.terms[term];
        match selection {
            Selection::Level(aspect, level) => {
                term.aspect == Some(aspect) && term.level == Some(level)
            }
            Selection::All | Selection::Experimental | Selection::Other => term.level != Some(0),
        }
    }

    fn mark_terms(&mut self) {
        let mut children = vec![Vec::new(); self.terms.len()];
        for (child, term) in self.terms.iter().enumerate() {
            term.parents.iter().for_each(|&parent| children[parent].push(child));
        }
        let is_root = |&term: &usize| {
            self.terms[term].parents.is_empty() || self.terms[term].id == ANATOMICAL_ENTITY
        };
        let same_aspect =
            |parent: usize, child: usize| self.terms[parent].aspect == self.terms[child].aspect;
        let levels = distances(&children, (0..self.terms.len()).filter(is_root), same_aspect);
        let interactions = distances(
            &children,
            INTERACTION_ROOTS.iter().filter_map(|id| self.find(id)),
            same_aspect,
        );
        for ((term, level), interaction) in self.terms.iter_mut().zip(levels).zip(interactions) {
            term.level = level;
            term.implies_interaction = interaction.is_some();
        }
    }
}

/// Steps down from the nearest start, along the links that `follows` accepts.
fn distances(
    children: &[Vec<usize>],
    starts: impl Iterator<Item = usize>,
    follows: impl Fn(usize, usize) -> bool,
) -> Vec<Option<u32>> {
    let mut distances = vec![None; children.len()];
    let mut queue: VecDeque<_> = starts.map(|term| (term, 0)).collect();
    while let Some((term, steps)) = queue.pop_front() {
        if distances[term].is_none() {
            distances[term] = Some(steps);
            queue.extend(
                children[term]
                    .iter()
                    .filter(|&&child| follows(term, child))
                    .map(|&child| (child, steps + 1)),
            );
        }
    }
    distances
}
