use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::forms;
use crate::Protein;

/// What a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match {
    /// The protein at this position.
    One(usize),
    /// More than one protein, none with a better claim.
    Several,
    /// No known protein.
    None,
}

impl Match {
    /// The protein, if there is exactly one.
    pub fn protein(self) -> Option<usize> {
        match self {
            Self::One(protein) => Some(protein),
            Self::Several | Self::None => None,
        }
    }
}

/// How strongly a name belongs to a protein, the strongest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Exact,
    OwnId,
    Parent,
    Alias,
    Mapped,
    Synonym,
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Claim {
    pub rank: Rank,
    pub target: Match,
}

impl Claim {
    pub const NONE: Self = Self { rank: Rank::Unknown, target: Match::None };

    /// The stronger of two claims. Equal claims to different proteins are not guessed between.
    pub fn or(self, other: Self) -> Self {
        match self.rank.cmp(&other.rank) {
            Ordering::Greater => other,
            Ordering::Equal if self.target != other.target => {
                Self { target: Match::Several, ..self }
            }
            _ => self,
        }
    }
}

/// Finds the protein that a name stands for. An exact id beats every alias.
#[derive(Debug, Clone, Default)]
pub struct Resolver {
    ids: Vec<String>,
    exact: FxHashMap<String, usize>,
    /// Keyed in lower case.
    aliases: FxHashMap<String, Claim>,
}

impl Resolver {
    /// Knows these proteins by their ids and by the names in their headers.
    pub fn new(proteins: &[Protein]) -> Self {
        let mut resolver = Self::default();
        for protein in proteins {
            resolver.push(&protein.id, forms::in_description(&protein.description));
        }
        resolver
    }

    /// Adds a protein, and returns its position.
    pub fn push<'a>(&mut self, id: &str, aliases: impl IntoIterator<Item = &'a str>) -> usize {
        let protein = self.ids.len();
        let target = Match::One(protein);
        self.ids.push(id.to_owned());
        self.exact.entry(id.to_owned()).or_insert(protein);
        self.learn(id, Rank::OwnId, target);
        for alias in aliases {
            self.learn(alias, Rank::Alias, target);
        }
        protein
    }

    /// Gives a protein further names, which never take a name from another protein's header.
    pub fn add_aliases<'a>(&mut self, protein: usize, aliases: impl IntoIterator<Item = &'a str>) {
        for alias in aliases {
            self.learn(alias, Rank::Mapped, Match::One(protein));
        }
    }

    /// The proteins' own ids, in order.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// The protein that one name stands for.
    pub fn resolve(&self, name: &str) -> Match {
        self.claim(name).target
    }

    /// The protein that several names of one thing stand for. The first name that matches one decides.
    pub fn resolve_any<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Match {
        let mut found = Match::None;
        for name in names {
            match self.resolve(name) {
                Match::One(protein) => return Match::One(protein),
                Match::Several => found = Match::Several,
                Match::None => {}
            }
        }
        found
    }

    /// The protein whose own id this is. Synonyms are too loose to be matched with aliases.
    pub(crate) fn resolve_own_id(&self, name: &str) -> Option<usize> {
        let claim = self.claim(name);
        claim.target.protein().filter(|_| claim.rank <= Rank::OwnId)
    }

    pub(super) fn claim(&self, name: &str) -> Claim {
        if let Some(&protein) = self.exact.get(name) {
            return Claim { rank: Rank::Exact, target: Match::One(protein) };
        }
        let look_up = |form: &str| self.aliases.get(&form.to_lowercase()).copied();
        look_up(name).unwrap_or_else(|| {
            let claims = forms::bare(name)
                .filter_map(|id| look_up(id).or_else(|| look_up(forms::parent(id))));
            claims.fold(Claim::NONE, Claim::or)
        })
    }

    pub(super) fn learn(&mut self, name: &str, rank: Rank, target: Match) {
        let mut insert = |form: &str, rank| {
            let claim = self.aliases.entry(form.to_lowercase()).or_insert(Claim::NONE);
            *claim = claim.or(Claim { rank, target });
        };
        insert(name, rank);
        for id in forms::bare(name) {
            if id != name {
                insert(id, rank);
            }
            if forms::parent(id) != id {
                insert(forms::parent(id), rank.max(Rank::Parent));
            }
        }
    }
}
