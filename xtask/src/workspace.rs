//! Where things are, and how the tasks call on `hubs`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use hubs_cli::command::Cli;
use hubs_cli::pipeline::{Dataset, Inputs, Labels, Task};
use hubs_features::Proteome;
use hubs_features::proteome::{Files, NamedTable, SetOptions};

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

/// The checkpoint of the model `yeast-roles`, and its embeddings of the labelled yeast proteins.
pub const LARGE_ESM: &str = "150M";
pub const LARGE_ESM_TABLE: &str = "yeast/esm-150M.tsv.gz";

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
    Cli::try_parse_from(words(&format!("hubs {template}"), paths))?.run()
}

/// The files of an organism's fixture.
pub fn manifest(organism: &str) -> Result<Inputs> {
    Ok(Inputs::from_manifest(&fixture(organism).join("dataset.toml"))?)
}

/// An organism's fixture with all its inputs.
pub fn annotated(organism: &str) -> Result<Dataset> {
    Ok(Dataset::load(&manifest(organism)?, &SetOptions::default(), None, |_| {})?)
}

/// The four roles of yeast, with nothing but the stored embeddings of the large checkpoint.
pub fn embedded_yeast() -> Result<Dataset> {
    let table = NamedTable { name: "esm".to_owned(), path: fixture(LARGE_ESM_TABLE) };
    let files = Files { proteins: proteome("yeast"), tables: vec![table], ..Files::default() };
    let options = SetOptions { esm_model: Some(LARGE_ESM.to_owned()), ..SetOptions::of(&["esm"]) };
    Ok(Dataset::load(&Inputs { proteome: files, ..manifest("yeast")? }, &options, None, |_| {})?)
}

/// Hubs and non-hubs, with some sets of the sequence.
pub fn hub_task(proteins: PathBuf, labels: PathBuf, sets: &[&str]) -> Result<Dataset> {
    let proteome = Proteome::read(&proteins)?;
    let labels = Labels::read(&labels, &proteome, Some(Task::Hub))?;
    Ok(Dataset::new(&proteome, &labels, &SetOptions::of(sets), |_| {})?)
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
