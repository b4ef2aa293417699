#![doc = include_str!("../README.md")]

mod autoencoder;
mod error;
mod fisher;
mod hsic;
mod ica;
pub mod linalg;
mod pca;
mod projection;
mod reducer;
mod selection;

pub use error::{Error, Result, check_matrix, check_rows};
pub use reducer::{Reducer, Reduction};
pub use selection::column_contributions;
