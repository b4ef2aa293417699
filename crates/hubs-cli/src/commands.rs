//! One file for each verb: its options, and the steps from them to its output.

pub mod evaluate;
pub mod features;
pub mod inspect;
pub mod label;
mod learning;
pub mod predict;
pub mod pssm;
mod rule;
pub mod train;
