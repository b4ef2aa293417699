#![doc = include_str!("../README.md")]

mod calibration;
mod confusion;
mod error;
mod folds;
mod ranking;
mod resample;
mod selection;
mod shuffle;
mod split;
mod validation;

pub use calibration::{Calibration, CalibrationBin};
pub use confusion::{ClassMetrics, Confusion};
pub use error::{Error, Result};
pub use folds::{stratified_folds, varied_folds};
pub use ranking::Ranking;
pub use resample::bootstrap_interval;
pub use selection::{Step, forward_selection};
pub use shuffle::shuffled;
pub use split::{Split, pick};
pub use validation::{Predictions, cross_validate};
