#![doc = include_str!("../README.md")]

mod block;
mod bounds;
mod classifier;
mod costs;
mod error;
mod explanation;
mod fusion;
mod kernel;
#[cfg(feature = "linfa")]
mod linfa_traits;
mod method;
mod training;

pub use block::{Block, BlockShape};
pub use classifier::{Classifier, CustomDensity, Density, FittedClassifier};
pub use costs::{CostRule, Costs};
pub use error::{Error, Result};
pub use explanation::Explanation;
pub use fusion::{BlockReduction, FittedFusion, Fusion, fuse};
pub use hubs_reduce::{Reducer, parameters};
pub use kernel::{FittedKernel, Kernel};
#[cfg(feature = "linfa")]
pub use linfa_traits::LinfaModel;
pub use method::{FittedMethod, Learner, Method, Preset};
pub use training::Training;
