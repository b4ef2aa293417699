use std::fmt;
use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{evaluate, features, inspect, label, predict, pssm, train};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  hubs predict proteins.fasta
  hubs label network.txt --proteins proteins.fasta --expression expression.tsv -o labels.tsv
  hubs evaluate proteins.fasta --labels labels.tsv -o evaluation
  hubs train proteins.fasta --labels labels.tsv -o my.hubs";

/// Find the proteins that hold an interaction network together
#[derive(Debug, Parser)]
#[command(name = "hubs", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "General", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print no summaries and no progress
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    Label(label::Args),
    Pssm(pssm::Args),
    Features(features::Args),
    Evaluate(evaluate::Args),
    Train(train::Args),
    Predict(predict::Args),
    Inspect(inspect::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  hubs completions bash > ~/.local/share/bash-completion/completions/hubs"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Runs the command.
    pub fn run(self) -> Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let console = Console { quiet: self.quiet };
        match self.command {
            Command::Label(args) => args.run(console),
            Command::Pssm(args) => args.run(console),
            Command::Features(args) => args.run(console),
            Command::Evaluate(args) => args.run(console),
            Command::Train(args) => args.run(console),
            Command::Predict(args) => args.run(console),
            Command::Inspect(args) => args.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "hubs", &mut script);
                Ok(std::io::stdout().write_all(&script)?)
            }
        }
    }
}

/// Options that make no sense together. The process exits with status 2.
#[derive(Debug)]
pub struct UsageError(pub String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Fails with a [`UsageError`] unless the condition holds.
pub(crate) fn require(condition: bool, message: impl fmt::Display) -> Result<()> {
    if condition { Ok(()) } else { Err(UsageError(message.to_string()).into()) }
}

/// Parses an option's number, which must lie in a range.
pub(crate) fn number_in(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected a number from {low} to {high}"))
    }
}
