#![doc = include_str!("../README.md")]

mod cli;
mod commands;
pub mod console;
pub mod dataset;
pub mod evaluation;
pub mod input;
pub mod method;
pub mod model;
pub mod output;
mod psiblast;
pub mod report;
pub mod table;

pub use cli::{Cli, UsageError};
