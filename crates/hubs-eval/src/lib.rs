#![doc = include_str!("../README.md")]

mod calibration;
mod confusion;
mod error;
mod folds;
mod ranking;
mod resample;
mod selection;
mod split;

pub use calibration::{Calibration, CalibrationBin};
pub use confusion::{ClassMetrics, Confusion};
pub use error::{Error, Result};
pub use folds::stratified_folds;
pub use ranking::Ranking;
pub use resample::{bootstrap_interval, shuffled};
pub use selection::{Step, forward_selection};
pub use split::{Split, cross_validate, pick};
