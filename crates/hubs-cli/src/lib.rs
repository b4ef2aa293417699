#![doc = include_str!("../README.md")]

mod cli;
mod commands;
pub mod console;
pub mod input;
pub mod output;
mod psiblast;
pub mod report;
pub mod table;

pub use cli::{Cli, UsageError};
