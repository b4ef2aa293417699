use std::fmt;
use std::str::FromStr;

use crate::annotation::go::{Aspect, Selection};
use crate::annotation::pssm::Pooling;
use crate::annotation::{disorder, domains};
use crate::network::expression::features::is_numbered;
use crate::protein::peers;
use crate::sequence::Encoder;
use crate::{Error, Features, Values};

/// A named feature set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Set {
    /// The name that users type, and the prefix of the set's columns.
    pub name: &'static str,
    /// What computes it.
    pub source: Source,
}

/// The input and the encoder behind a [`Set`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The sequence alone.
    Sequence(Encoder),
    /// A PSI-BLAST matrix.
    Pssm(Pooling),
    /// The families of a protein's domains.
    Domains,
    /// The order of a protein's domains.
    Repeats,
    /// Gene Ontology annotations.
    Go(Selection),
    /// Predicted disordered regions.
    Disorder,
    /// The ESM-2 language model.
    Esm,
    /// The GO annotations of all genes, among which a protein has peers.
    GoPeers,
    /// A protein's expression over some conditions.
    Expression,
    /// The expression of all genes, among which a protein has peers.
    ExpressionPeers,
}

impl Source {
    /// What it is computed from, in words.
    pub(super) fn input(self) -> &'static str {
        match self {
            Self::Sequence(_) => "sequences",
            Self::Pssm(_) => "PSI-BLAST matrices",
            Self::Domains => "domains",
            Self::Repeats => "domains with positions",
            Self::Expression | Self::ExpressionPeers => "expression data",
            Self::Go(_) | Self::GoPeers => "GO annotations and their ontology",
            Self::Disorder => "disordered regions",
            Self::Esm => "the Cargo feature `esm`",
        }
    }
}

const fn set(name: &'static str, source: Source) -> Set {
    Set { name, source }
}

impl Set {
    /// Every set, in the order of a feature table's columns.
    pub const ALL: &[Self] = &[
        set("composition", Source::Sequence(Encoder::Composition)),
        set("dipeptide", Source::Sequence(Encoder::Pairs { gap: 0 })),
        set("gap1", Source::Sequence(Encoder::Pairs { gap: 1 })),
        set("gap2", Source::Sequence(Encoder::Pairs { gap: 2 })),
        set("gap3", Source::Sequence(Encoder::Pairs { gap: 3 })),
        set("gap4", Source::Sequence(Encoder::Pairs { gap: 4 })),
        set("haralick", Source::Sequence(Encoder::Haralick)),
        set("length", Source::Sequence(Encoder::Length)),
        set("groups", Source::Sequence(Encoder::Groups)),
        set("scales", Source::Sequence(Encoder::Scales)),
        set("pssm20", Source::Pssm(Pooling::Means)),
        set("pssm400", Source::Pssm(Pooling::ByResidue)),
        set("domains", Source::Domains),
        set("repeats", Source::Repeats),
        set("function1", Source::Go(Selection::Level(Aspect::Function, 1))),
        set("function2", Source::Go(Selection::Level(Aspect::Function, 2))),
        set("process1", Source::Go(Selection::Level(Aspect::Process, 1))),
        set("process2", Source::Go(Selection::Level(Aspect::Process, 2))),
        set("compartment1", Source::Go(Selection::Level(Aspect::Compartment, 1))),
        set("compartment2", Source::Go(Selection::Level(Aspect::Compartment, 2))),
        set("go", Source::Go(Selection::All)),
        set("disorder", Source::Disorder),
        set("esm", Source::Esm),
        set("go-experimental", Source::Go(Selection::Experimental)),
        set("go-other", Source::Go(Selection::Other)),
        set("go-peers", Source::GoPeers),
        set("expression", Source::Expression),
        set("expression-peers", Source::ExpressionPeers),
    ];

    /// Whether the set can have a column of this name. Domain families and conditions can have any.
    pub fn can_have(self, column: &str) -> bool {
        match self.source {
            Source::Sequence(encoder) => encoder.columns().iter().any(|name| name == column),
            Source::Pssm(pooling) => pooling.columns().iter().any(|name| name == column),
            Source::Domains | Source::Expression => true,
            Source::GoPeers => peers::columns().any(|name| name == column),
            Source::ExpressionPeers => is_numbered(column),
            Source::Repeats => column == domains::REPEATS_COLUMN,
            Source::Go(_) => column.starts_with("GO:"),
            Source::Disorder => disorder::COLUMNS.contains(&column),
            Source::Esm => column.parse::<usize>().is_ok(),
        }
    }

    /// Whether `<set>_<column>` in any table is this set's. A user's `expression_level` is not.
    pub(super) fn claims(self, column: &str) -> bool {
        if self.source == Source::Expression { is_numbered(column) } else { self.can_have(column) }
    }

    pub(super) fn is_go(name: &str) -> bool {
        name.parse().is_ok_and(|set: Self| matches!(set.source, Source::Go(_) | Source::GoPeers))
    }

    /// Whether the set holds terms, not numbers.
    pub fn has_terms(self) -> bool {
        matches!(self.source, Source::Domains | Source::Go(_))
    }
}

/// Checks that features from memory are whole, and can stand for the set of this name.
pub(super) fn check(name: &str, features: &Features, proteins: usize) -> Result<(), Error> {
    let fault = |cause: &str| Err(Error::Invalid(format!("the set `{name}` {cause}")));
    let width = features.columns.len();
    let is_ascending = |terms: &Vec<u32>| {
        terms.is_sorted_by(|a, b| a < b) && terms.iter().all(|&term| (term as usize) < width)
    };
    let (rows, is_whole) = match &features.values {
        Values::Numbers { matrix, known } => (known.len(), matrix.dim() == (known.len(), width)),
        Values::Terms(rows) => (rows.len(), rows.iter().all(is_ascending)),
    };
    let can_stand_for = |set: Set| {
        set.has_terms() == matches!(features.values, Values::Terms(_))
            && features.columns.iter().all(|column| set.can_have(column))
    };
    if rows != proteins {
        fault(&format!("has {rows} rows, for {proteins} proteins"))
    } else if !is_whole {
        fault("has values that do not fit its columns")
    } else if !name.parse().map_or(true, can_stand_for) {
        fault("has other columns than the built-in set of that name")
    } else {
        Ok(())
    }
}

impl FromStr for Set {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|set| set.name == name).ok_or_else(|| Error::UnknownName {
            kind: "feature set",
            name: name.to_owned(),
            choices: Self::ALL.iter().map(|set| set.name).collect::<Vec<_>>().join(", "),
        })
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
