//! The atlas as a feature set to learn from.
//!
//! It is no set of a `Proteome`, and so cannot be written to a table: which species it may read depends
//! on the labels.

use hubs_features::homology::atlas::Atlas;
use hubs_features::{Features, Protein, Summary};

/// The name of the set.
pub const ATLAS_SET: &str = "atlas";

/// The features of labelled proteins, and the species that were left out for being too near them.
pub(super) fn features(proteins: &[Protein]) -> (Features, Vec<String>, Summary) {
    let (atlas, sequences) =
        (Atlas::built_in(), Vec::from_iter(proteins.iter().map(|protein| &protein.sequence)));
    let homologs = atlas.search(&sequences);
    let is_left_out = atlas.relatives(&sequences, &homologs);
    let species = atlas.species().iter().zip(&is_left_out);
    let left_out: Vec<_> =
        species.filter(|(_, is_left_out)| **is_left_out).map(|(name, _)| name.clone()).collect();

    let mut summary = Summary::new(ATLAS_SET.as_ref());
    summary.notes.push(match &left_out[..] {
        [] => "none of its species is a close relative of these proteins".to_owned(),
        names => {
            format!("left out {}, as the same organism or a close relative", names.join(" and "))
        }
    });
    let covered =
        homologs.iter().filter(|own| !atlas.outside(own, &is_left_out).is_empty()).count();
    summary.covered = Some((covered, proteins.len()));
    (atlas.features(&homologs, &is_left_out), left_out, summary)
}
