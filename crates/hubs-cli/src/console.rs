//! Summaries and progress, which go to stderr.

use std::fmt::Display;
use std::io::Write;

use hubs_features::Summary;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Where a command talks to the user.
#[derive(Debug, Clone, Copy)]
pub struct Console {
    /// Whether to say nothing.
    pub quiet: bool,
}

impl Console {
    /// A console that says nothing.
    pub const QUIET: Self = Self { quiet: true };

    /// Prints a line.
    pub fn say(self, line: impl Display) {
        if !self.quiet {
            // A closed stderr is no reason to lose the result.
            let _ = writeln!(std::io::stderr(), "{line}");
        }
    }

    /// Prints what became of each file.
    pub fn summarise<'a>(self, summaries: impl IntoIterator<Item = &'a Summary>) {
        summaries
            .into_iter()
            .filter(|summary| !summary.is_empty())
            .for_each(|summary| self.say(summary));
    }

    /// A sign of life, for work whose length is unknown. It is drawn only on a terminal.
    pub fn spinner(self, what: &'static str) -> ProgressBar {
        let spinner = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
        spinner.enable_steady_tick(std::time::Duration::from_millis(200));
        spinner.with_message(what).with_finish(ProgressFinish::AndClear)
    }

    /// A bar, or a counter where the total is unknown. It is drawn only on a terminal.
    pub fn progress(self, what: &'static str, total: Option<usize>) -> ProgressBar {
        if self.quiet {
            return ProgressBar::hidden();
        }
        let (bar, template) = match total {
            Some(total) => (
                ProgressBar::new(total as u64),
                "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{msg} {human_pos}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates above are valid");
        bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
    }
}
