//! The options that `evaluate` and `train` share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hubs_classify::{Classifier, Reducer};
use hubs_features::roles::Role;

use crate::UsageError;
use crate::cli::require;
use crate::console::Console;
use crate::dataset::{Dataset, Task};
use crate::input::{FeatureOptions, Files, InputArgs, SetArgs, require_one_stdin};
use crate::method::{CostRule, Learner, Method, REDUCED_COLUMNS};

/// The columns that paper 2's selection keeps.
const SELECTED_COLUMNS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Preset {
    /// Kernel ridge regression over all sets; the most accurate
    Kernel,
    /// Paper 1: each set reduced to 3 columns, Gaussian Bayes, minimum risk
    Fusion,
    /// Paper 2: linear discriminant analysis of the set `scales`
    Lda,
}

#[derive(Debug, clap::Args)]
pub struct LearningArgs {
    /// The known roles: a table from `hubs label`, or one of your own
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// MMseqs2 or CD-HIT clusters to keep in one fold [default: homologs found here]
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// What to tell apart [default: roles if there are party or date hubs, or else hub]
    #[arg(long)]
    task: Option<Task>,
    /// The preset [default: kernel, or fusion with --reduce or --classifier]
    #[arg(long)]
    method: Option<Preset>,
    /// How each set is reduced
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Reducer::ALL.map(Reducer::name).into_iter().chain(["none"])))]
    reduce: Option<String>,
    /// What classifies the reduced sets
    #[arg(long, value_name = "NAME", value_parser = classifier_parser())]
    classifier: Option<Classifier>,
    /// What errors cost: balanced, equal, paper, or a file with a row for each true role
    #[arg(long, value_name = "NAME|FILE")]
    costs: Option<PathBuf>,
    /// The seed of the folds and of all else that is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    sets: SetArgs,
}

fn classifier_parser() -> impl TypedValueParser<Value = Classifier> {
    PossibleValuesParser::new(Classifier::all().map(|classifier| classifier.name())).try_map(
        |name| {
            Classifier::all()
                .into_iter()
                .find(|classifier| classifier.name() == name)
                .ok_or("unknown classifier")
        },
    )
}

/// All that the options stand for.
pub struct Lesson {
    pub data: Dataset,
    pub method: Method,
    pub options: FeatureOptions,
}

impl LearningArgs {
    pub fn files(&self) -> Result<Files> {
        let mut files = self.input.files()?;
        files.labels = self.labels.clone().or(files.labels);
        files.groups = self.groups.clone().or(files.groups);
        Ok(files)
    }

    /// Every file that will be read.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        let paths = [self.files()?.paths(), self.costs.iter().cloned().collect()].concat();
        require_one_stdin(&paths).map(|()| paths)
    }

    pub fn load(&self, console: Console) -> Result<Lesson> {
        let has_parts = self.reduce.is_some() || self.classifier.is_some();
        let preset = self.method.unwrap_or(if has_parts { Preset::Fusion } else { Preset::Kernel });
        require(
            preset != Preset::Kernel || !has_parts,
            "--reduce and --classifier are parts of --method fusion and lda, not of kernel",
        )?;
        let mut options = self.sets.options(&self.input);
        if preset == Preset::Lda {
            options.sets.get_or_insert_with(|| vec!["scales".to_owned()]);
        }
        let data = Dataset::load(&self.files()?, &options, self.task, console)?;
        Ok(Lesson { method: self.method(preset, &data.classes)?, data, options })
    }

    fn method(&self, preset: Preset, classes: &[Role]) -> Result<Method> {
        let mut method = match preset {
            Preset::Kernel => Method::kernel(self.seed),
            Preset::Fusion => Method::fusion(classes, self.seed),
            Preset::Lda => Method::lda(self.seed),
        };
        if let Learner::Fusion(fusion) = &mut method.learner {
            if let Some(name) = &self.reduce {
                let reducer = Reducer::ALL.into_iter().find(|reducer| reducer.name() == name);
                fusion.reducer = reducer.map(|reducer| {
                    (
                        reducer,
                        if reducer == Reducer::Selection {
                            SELECTED_COLUMNS
                        } else {
                            REDUCED_COLUMNS
                        },
                    )
                });
            }
            if let Some(classifier) = &self.classifier {
                fusion.classifier = classifier.clone();
            }
        }
        if let Some(costs) = &self.costs {
            method.costs = cost_rule(costs, classes)?;
        }
        Ok(method)
    }
}

fn cost_rule(name: &Path, classes: &[Role]) -> Result<CostRule> {
    match name.to_str() {
        Some("balanced") => Ok(CostRule::Balanced),
        Some("equal") => Ok(CostRule::Equal),
        Some("paper") => Ok(CostRule::paper(classes)
            .ok_or_else(|| UsageError("--costs paper needs all four roles".to_owned()))?),
        _ => CostRule::read(name, classes),
    }
}
