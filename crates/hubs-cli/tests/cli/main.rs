//! The `hubs` binary, run as users run it.

mod fixtures;
mod invariants;
mod models;
mod pssm;
mod safety;
mod synthetic;
mod tables;
mod workflow;
mod world;
