use hubs_eval::stratified_folds;
use hubs_features::network::roles::Role;
use rustc_hash::FxHashSet;

use super::{Error, Result};

/// The folds of a cross-validation.
pub const FOLDS: usize = 5;

/// Each protein's fold. Families stay together, and every training set has every class.
pub(super) fn by_family(
    classes: &[Role],
    labels: &[usize],
    families: &[usize],
    seed: u64,
) -> Result<Vec<usize>> {
    let found = families.iter().collect::<FxHashSet<_>>().len();
    if found < FOLDS {
        return Err(Error::TooFewFamilies { needed: FOLDS, found });
    }
    let folds = stratified_folds(labels, Some(families), FOLDS, seed)?;
    for (class, &role) in classes.iter().enumerate() {
        let mut own = (0..folds.len()).filter(|&row| labels[row] == class).map(|row| folds[row]);
        let first = own.next();
        if own.all(|fold| Some(fold) == first) {
            return Err(Error::OneFamily(role));
        }
    }
    Ok(folds)
}
