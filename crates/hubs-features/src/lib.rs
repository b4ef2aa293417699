#![doc = include_str!("../README.md")]

pub mod disorder;
pub mod domains;
mod error;
pub mod esm;
pub mod expression;
pub mod families;
pub mod fasta;
mod features;
pub mod go;
pub mod ids;
pub mod network;
mod protein;
pub mod protein_table;
pub mod pssm;
pub mod residue;
pub mod roles;
pub mod sequence;
mod set;
mod summary;
pub mod text;

pub use error::{Error, Location, Result};
pub use features::{Features, Values};
pub use protein::{MAX_RESIDUES, Protein, Sequence};
pub use set::{Set, Source};
pub use summary::Summary;
