use std::fmt;
use std::path::{Path, PathBuf};

/// Why an input could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is unreadable, malformed or at odds with another.
    #[error("{location}: {cause}")]
    Input {
        /// Where the fault is.
        location: Location,
        /// What is wrong, in the user's terms.
        cause: String,
    },
    /// A name that is not one of the choices.
    #[error("unknown {kind} `{name}`; expected one of {choices}")]
    UnknownName {
        /// What was being named, such as "role".
        kind: &'static str,
        /// The name as given.
        name: String,
        /// The names that exist.
        choices: String,
    },
    /// A model could not be fetched from Hugging Face.
    #[error("cannot get {repository} from Hugging Face: {cause}")]
    Download {
        /// The model's name on the hub.
        repository: String,
        /// The client's message.
        cause: String,
    },
}

/// The result of everything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A fault of a file as a whole.
    pub fn in_file(file: &Path, cause: impl fmt::Display) -> Self {
        Self::located(file, None, cause)
    }

    /// A fault on one line, counted from 1.
    pub fn at_line(file: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self::located(file, Some(line), cause)
    }

    fn located(file: &Path, line: Option<usize>, cause: impl fmt::Display) -> Self {
        let file = file.to_owned();
        Self::Input { location: Location { file, line }, cause: cause.to_string() }
    }
}

/// A file and, where it is known, a line in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    /// The path as the caller gave it.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// Quotes a user's text for a message: short, and without control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String =
        text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}
