//! The `[Term]` stanzas of an OBO 1.2 or 1.4 file.

use std::path::Path;

use super::Aspect;
use crate::text::Lines;
use crate::{Error, Result};

#[derive(Debug, Default)]
pub(super) struct Stanza {
    pub id: String,
    pub name: String,
    pub aspect: Option<Aspect>,
    pub parents: Vec<String>,
    pub alternative_ids: Vec<String>,
    pub replaced_by: Option<String>,
    pub is_obsolete: bool,
}

pub(super) fn read(path: &Path) -> Result<Vec<Stanza>> {
    let mut lines = Lines::open(path)?;
    let mut stanzas: Vec<Stanza> = Vec::new();
    let mut term_line = None;
    loop {
        let at_end = !lines.advance()?;
        let line = lines.text().trim_start();
        if at_end || line.starts_with('[') {
            if let Some(line) =
                term_line.filter(|_| stanzas.last().is_some_and(|last| last.id.is_empty()))
            {
                return Err(Error::at_line(path, line, "the term has no id"));
            }
            term_line = line.starts_with("[Term]").then(|| lines.number());
            stanzas.extend(term_line.map(|_| Stanza::default()));
        } else if let (Some(_), Some(stanza), Some((tag, value))) =
            (term_line, stanzas.last_mut(), line.split_once(':'))
        {
            stanza.set(tag, value);
        }
        if at_end {
            break;
        }
    }
    if stanzas.is_empty() {
        return Err(Error::in_file(path, "not an OBO file: it has no [Term]"));
    }
    Ok(stanzas)
}

impl Stanza {
    fn set(&mut self, tag: &str, value: &str) {
        // A value ends at a comment or at a block of qualifiers.
        let word = |place: usize| value.split(['!', '{']).next()?.split_whitespace().nth(place);
        let owned = |place: usize| word(place).map(str::to_owned);
        match tag {
            "id" => self.id = owned(0).unwrap_or_default(),
            "name" => value.trim().clone_into(&mut self.name),
            "is_a" => self.parents.extend(owned(0)),
            "relationship" if matches!(word(0), Some("part_of" | "BFO:0000050")) => {
                self.parents.extend(owned(1))
            }
            "alt_id" => self.alternative_ids.extend(owned(0)),
            "replaced_by" => self.replaced_by = self.replaced_by.take().or(owned(0)),
            "is_obsolete" => self.is_obsolete = word(0) == Some("true"),
            "namespace" => {
                self.aspect = match word(0) {
                    Some("molecular_function") => Some(Aspect::Function),
                    Some("biological_process") => Some(Aspect::Process),
                    Some("cellular_component") => Some(Aspect::Compartment),
                    _ => None,
                }
            }
            _ => {}
        }
    }
}
