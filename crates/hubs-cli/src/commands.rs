//! One file for each verb: its options, and the steps from them to its output.

pub mod features;
pub mod label;
pub mod pssm;
