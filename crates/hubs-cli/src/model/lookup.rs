//! How a model uses the atlas: which species it reads, and what it makes of a protein that is there.

use std::borrow::Cow;

use hubs_features::homology::atlas::{Atlas, Homolog, Reference, degree_ranks};
use hubs_features::network::roles::{KnownRole, Role};
use hubs_features::{Features, Protein, Sequence};
use rayon::prelude::*;

use super::{Error, Model, Result};
use crate::pipeline;

/// What a protein's own measured rank counts for. The rest is the prediction, which parts equal ranks.
const MEASURED_WEIGHT: f64 = 0.9;
/// From this similarity up, a homolog's rank counts more and more as the protein's own: an isoform,
/// another strain's copy, or a close species'.
const NEAR: f64 = 0.8;
/// The same for a species that the user brought for being related.
const NEAR_IN_OWN_SPECIES: f64 = 0.3;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Lookup {
    pub left_out: Vec<String>,
    /// The share of hubs at evenly spaced ranks from 0 to 1. Without these, the atlas is only a feature set.
    pub hub_shares: Vec<f64>,
    pub own: Vec<OwnSpecies>,
}

/// Labelled proteins that a model adds to the atlas.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct OwnSpecies {
    pub name: String,
    /// Each one's name, degree rank and sequence.
    pub proteins: Vec<(String, f64, Sequence)>,
}

/// What the atlas has on one protein.
#[derive(Debug, Clone, Default)]
pub(super) struct Found {
    /// The reference with its very sequence, if the model goes by measured ranks.
    pub same: Option<usize>,
    pub homologs: Vec<Homolog>,
}

/// A [`Lookup`], ready to search.
pub(super) struct Search<'a> {
    pub atlas: Cow<'static, Atlas>,
    is_left_out: Vec<bool>,
    lookup: &'a Lookup,
}

impl Lookup {
    pub fn is_measuring(&self) -> bool {
        !self.hub_shares.is_empty()
    }

    pub fn open(&self) -> Search<'_> {
        let mut atlas = Cow::Borrowed(Atlas::built_in());
        let mut is_left_out: Vec<_> =
            atlas.species().iter().map(|name| self.left_out.contains(name)).collect();
        for OwnSpecies { name, proteins } in &self.own {
            let atlas = atlas.to_mut();
            let species = atlas.add_species(name);
            is_left_out.push(false);
            for (name, rank, sequence) in proteins {
                let (name, ranks) = (name.clone(), [Some(*rank), None, None]);
                atlas.add(
                    Reference { species, name, fingerprint: sequence.fingerprint(), ranks },
                    sequence,
                );
            }
        }
        Search { atlas, is_left_out, lookup: self }
    }
}

impl Search<'_> {
    /// What there is on each protein, and the set `atlas`.
    pub fn find(&self, proteins: &[Protein]) -> (Vec<Found>, Features) {
        let homologs =
            self.atlas.search(&Vec::from_iter(proteins.iter().map(|protein| &protein.sequence)));
        let is_read =
            |&reference: &usize| !self.is_left_out[self.atlas.references()[reference].species];
        let found = |(protein, homologs): (&Protein, &Vec<Homolog>)| Found {
            same: self
                .atlas
                .find(&protein.sequence)
                .filter(is_read)
                .filter(|_| self.lookup.is_measuring()),
            homologs: self.atlas.outside(homologs, &self.is_left_out),
        };
        (
            proteins.iter().zip(&homologs).map(found).collect(),
            self.atlas.features(&homologs, &self.is_left_out),
        )
    }

    /// Whether each protein is in a family with a reference.
    pub fn have_family(&self, proteins: &[Protein], found: &[Found]) -> Vec<bool> {
        let has_family = |(protein, found): (&Protein, &Found)| {
            found
                .homologs
                .iter()
                .any(|homolog| self.atlas.overlap(&protein.sequence, homolog).is_family)
        };
        proteins.par_iter().zip(found).map(has_family).collect()
    }

    /// A predicted probability of being a hub, moved towards what was measured of the protein or of a
    /// homolog that is nearly the same. The model must go by measured ranks.
    pub fn with_measured(&self, found: &Found, predicted: f64) -> f64 {
        let first_own = self.is_left_out.len() - self.lookup.own.len();
        let homologs = found.homologs.iter().map(|homolog| (homolog.reference, homolog.similarity));
        let measured = homologs.chain(found.same.map(|same| (same, 1.0))).filter_map(
            |(reference, similarity)| {
                let reference = &self.atlas.references()[reference];
                let near = if reference.species >= first_own { NEAR_IN_OWN_SPECIES } else { NEAR };
                Some(((similarity - near) / (1.0 - near), reference.rank()?))
            },
        );
        match measured.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((nearness, rank)) if nearness > 0.0 => {
                predicted
                    + MEASURED_WEIGHT
                        * nearness
                        * (interpolate(&self.lookup.hub_shares, rank) - predicted)
            }
            _ => predicted,
        }
    }
}

fn interpolate(values: &[f64], share: f64) -> f64 {
    let place = share.clamp(0.0, 1.0) * (values.len() - 1) as f64;
    let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
    below + place.fract() * (above - below)
}

impl Model {
    /// Whether a protein that is in the atlas gets its measured rank.
    pub fn goes_by_measured_ranks(&self) -> bool {
        self.lookup.as_ref().is_some_and(Lookup::is_measuring)
    }

    /// Makes a model of hubs and non-hubs that reads the atlas go by measured ranks where it has them.
    ///
    /// `hub_shares` is the share of hubs at evenly spaced ranks from 0 to 1. Its training proteins are taken
    /// to be in the atlas, so it keeps no sequences of its own.
    pub fn with_measured_ranks(self, hub_shares: Vec<f64>) -> Result<Self> {
        let lookup = self
            .lookup
            .clone()
            .filter(|_| self.roles() == [Role::NonHub, Role::Hub])
            .ok_or(Error::NoAtlas)?;
        Ok(Self { lookup: Some(Lookup { hub_shares, ..lookup }), sequences: Vec::new(), ..self })
    }

    /// Adds a species to the atlas of a model such as `general`. `known` has a place for each protein.
    ///
    /// Proteins are ranked by their degrees if all have one, and else by their roles.
    pub fn with_species(
        mut self,
        name: &str,
        proteins: &[Protein],
        known: &[Option<KnownRole>],
    ) -> Result<Self> {
        let labelled: Vec<_> = proteins
            .iter()
            .zip(known)
            .filter_map(|(protein, known)| Some((protein, (*known)?)))
            .collect();
        let by_role = |role: Role| f64::from(role != Role::NonHub) + f64::from(role.is_hub());
        let degrees: Option<Vec<_>> = labelled.iter().map(|(_, known)| known.degree).collect();
        let degrees = degrees
            .unwrap_or_else(|| labelled.iter().map(|(_, known)| by_role(known.role)).collect());
        if degrees.iter().all(|&degree| degree == degrees[0]) {
            return Err(pipeline::Error::Unranked.into());
        }
        let own = |((protein, _), rank): (&(&Protein, KnownRole), f64)| {
            (protein.gene_name().unwrap_or(&protein.id).to_owned(), rank, protein.sequence.clone())
        };
        let proteins: Vec<_> = labelled.iter().zip(degree_ranks(&degrees)).map(own).collect();
        self.description +=
            &format!(", with {} proteins of {name} added to the atlas", proteins.len());
        self.scores.iter_mut().for_each(|score| score.test += ", without that addition");
        let lookup =
            self.lookup.as_mut().filter(|lookup| lookup.is_measuring()).ok_or(Error::NoAtlas)?;
        lookup.own.push(OwnSpecies { name: name.to_owned(), proteins });
        Ok(self)
    }
}
