//! Where things are, and how the tasks call on `hubs`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use hubs_cli::console::Console;
use hubs_cli::dataset::{Dataset, Task};
use hubs_cli::input::{FeatureOptions, Files};

/// The sets that need nothing but the sequence and no download.
pub const SEQUENCE_SETS: &[&str] = &[
    "composition",
    "dipeptide",
    "gap1",
    "gap2",
    "gap3",
    "gap4",
    "haralick",
    "length",
    "groups",
    "scales",
];

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

pub fn fixture(name: &str) -> PathBuf {
    root().join("fixtures").join(name)
}

/// A task's own folder under `target`.
pub fn output_folder(task: &str) -> Result<PathBuf> {
    let folder = root().join("target").join(task);
    hubs_cli::output::create_folder(&folder).map(|()| folder)
}

/// The file of this name in a folder or below it.
pub fn find(folder: &Path, name: &str) -> Result<PathBuf> {
    fn search(folder: &Path, name: &str) -> Option<PathBuf> {
        let below = || {
            std::fs::read_dir(folder)
                .ok()?
                .flatten()
                .filter(|entry| entry.path().is_dir())
                .find_map(|entry| search(&entry.path(), name))
        };
        Some(folder.join(name)).filter(|path| path.is_file()).or_else(below)
    }
    search(folder, name).with_context(|| {
        format!(
            "{}: there is no {name} in or below this folder; see fixtures/README.md",
            folder.display()
        )
    })
}

/// A command line's words. Each `{}` stands for the next path.
pub fn words(template: &str, paths: &[&Path]) -> Vec<OsString> {
    let mut paths = paths.iter();
    template
        .split_whitespace()
        .map(|word| {
            if word == "{}" {
                paths.next().expect("a path for each {}").into()
            } else {
                word.into()
            }
        })
        .collect()
}

/// Runs a `hubs` command in this process.
pub fn hubs(template: &str, paths: &[&Path]) -> Result<()> {
    hubs_cli::Cli::try_parse_from(words(&format!("hubs {template}"), paths))?.run()
}

/// An organism's fixture with all its inputs, and with these labels in place of its own.
pub fn annotated(organism: &str, labels: Option<PathBuf>) -> Result<Dataset> {
    let mut files = Files::from_manifest(&fixture(organism).join("dataset.toml"))?;
    files.labels = labels.or(files.labels);
    Dataset::load(&files, &FeatureOptions::default(), None, Console::QUIET)
}

/// Hubs and non-hubs, with some sets of the sequence.
pub fn hub_task(proteins: PathBuf, labels: PathBuf, sets: &[&str]) -> Result<Dataset> {
    let files = Files { proteins, labels: Some(labels), ..Files::default() };
    Dataset::load(&files, &FeatureOptions::of(sets), Some(Task::Hub), Console::QUIET)
}

pub fn proteome(organism: &str) -> PathBuf {
    fixture(organism).join("proteins.fasta.gz")
}

/// Writes proteins as FASTA.
pub fn write_fasta<'a>(
    path: &Path,
    proteins: impl IntoIterator<Item = &'a hubs_features::Protein>,
) -> Result<()> {
    let mut text = Vec::new();
    for protein in proteins {
        text.extend(
            [b">", protein.id.as_bytes(), b"\n", protein.sequence.letters(), b"\n"].concat(),
        );
    }
    hubs_cli::output::OutputFile::create(path, &[])?.save(text)
}
