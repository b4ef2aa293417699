#![doc = include_str!("../README.md")]

mod block;
mod classifier;
mod costs;
mod density;
mod error;
mod explanation;
mod fusion;
mod kernel;
mod neighbours;
mod training;
mod voting;

pub use block::Block;
pub use classifier::{Classifier, FittedClassifier};
pub use costs::Costs;
pub use error::{Error, Result};
pub use explanation::Explanation;
pub use fusion::{BlockReduction, FittedFusion, Fusion, fuse};
pub use hubs_reduce::Reducer;
pub use kernel::{FittedKernel, Kernel};
pub use training::Training;
