use std::path::PathBuf;

use crate::pipeline;

/// Why a model could not be trained, opened or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading the inputs, fitting or predicting failed.
    #[error(transparent)]
    Pipeline(#[from] pipeline::Error),
    /// Nothing has the name.
    #[error("{} is neither a file nor a built-in model ({built_in})", name.display())]
    NotFound {
        /// The name as given.
        name: PathBuf,
        /// The names of the built-in models.
        built_in: String,
        /// Why no file opened.
        source: std::io::Error,
    },
    /// One of the faults below, in a file.
    #[error("{}: {fault}", file.display())]
    InFile {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        fault: Box<Error>,
    },
    /// The bytes could not be read.
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// The bytes are of another kind of file.
    #[error("this is not a model file; `hubs train` writes them")]
    NotAModel,
    /// The bytes end early.
    #[error("the model file is cut off; copy or train it again")]
    CutOff,
    /// The format is not known yet.
    #[error(
        "the model has format version {found}, from a newer hubs; this one reads up to {known}. Upgrade hubs"
    )]
    Newer {
        /// The file's version.
        found: u32,
        /// The newest that can be read.
        known: u32,
    },
    /// The bytes were altered, in the way that the text says.
    #[error("the model file is damaged ({0}); copy or train it again")]
    Damaged(String),
    /// The input lacks a column.
    #[error("the model reads the column `{column}` of the set `{set}`, which the input lacks")]
    MissingColumn {
        /// The set.
        set: String,
        /// The column.
        column: String,
    },
    /// The input's terms come from another database.
    #[error(
        "the model knows its `{set}` by ids like `{expected}`, and the input has only ids like `{got}`; give the same kind"
    )]
    OtherTerms {
        /// The set.
        set: String,
        /// One of the model's terms.
        expected: String,
        /// One of the input's.
        got: String,
    },
    /// Most of the input's numbers lie where no training protein's did.
    #[error(
        "most values of the set `{0}` lie far outside those that the model was trained on; give them in the same unit and scale"
    )]
    OtherScale(String),
    /// The sets that carry most of the model's weight say nothing.
    #[error("the input tells the model next to nothing: its set `{set}`, with {:.0}% of its weight, {fault}", 100.0 * weight)]
    Uninformative {
        /// The weightiest of them.
        set: String,
        /// Its share of the weight.
        weight: f64,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// The model does not go by the ranks in an atlas.
    #[error("this needs a model of hubs and non-hubs that reads the atlas, such as `general`")]
    NoAtlas,
    /// The labels ask for a distinction that the model does not make.
    #[error("the model tells apart {model}, and cannot be scored on labels of {labels}")]
    OtherRoles {
        /// The model's roles.
        model: String,
        /// The labels' roles.
        labels: String,
    },
    /// The input's embeddings have another width.
    #[error("the model reads {expected} `esm` columns, and the input has {got}")]
    EsmWidth {
        /// The model's.
        expected: usize,
        /// The input's.
        got: usize,
    },
    /// The weights that would compute the embeddings are not those of training.
    #[error("the model was trained with other ESM-2 weights")]
    OtherWeights,
    /// A table's embeddings were not made by the weights of training.
    #[error("the table's embeddings come from other ESM-2 weights than the model was trained with")]
    OtherEmbeddings,
    /// The checkpoint that was named for training did not make the table's embeddings.
    #[error("the table's embeddings were not made by the ESM-2 model `{0}`")]
    MisnamedCheckpoint(String),
}

/// The result of everything about a model that can fail.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(super) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<hubs_features::Error> for Error {
    fn from(error: hubs_features::Error) -> Self {
        Self::Pipeline(error.into())
    }
}

impl From<hubs_classify::Error> for Error {
    fn from(error: hubs_classify::Error) -> Self {
        Self::Pipeline(error.into())
    }
}
