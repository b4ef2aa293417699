//! `dataset.toml`, which names the files of one data set. Its paths are relative to itself.

use std::path::{Path, PathBuf};

use hubs_features::Error;
use hubs_features::proteome::{Files, NamedTable};
use hubs_features::text::Lines;
use serde::Deserialize;

use super::{Inputs, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    proteins: String,
    #[serde(default)]
    ids: Names,
    pssm: Option<String>,
    domains: Option<String>,
    go: Option<String>,
    ontology: Option<String>,
    disorder: Option<String>,
    #[serde(default, alias = "table")]
    tables: Names,
    #[serde(default)]
    expression: Names,
    labels: Option<String>,
    groups: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a file name in quotes, or a list of them")]
enum Names {
    One(String),
    Several(Vec<String>),
}

impl Default for Names {
    fn default() -> Self {
        Self::Several(Vec::new())
    }
}

impl Names {
    fn into_vec(self) -> Vec<String> {
        match self {
            Self::One(name) => vec![name],
            Self::Several(names) => names,
        }
    }
}

impl Inputs {
    /// Reads a `dataset.toml`.
    pub fn from_manifest(path: &Path) -> Result<Self> {
        let text = Lines::open(path)?.into_text()?;
        let manifest: Manifest = toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(0, |span| {
                text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
            });
            let hint = if text.lines().nth(line).is_some_and(|line| line.contains('\\')) {
                "; write paths with /"
            } else {
                ""
            };
            Error::at_line(path, line + 1, format!("{}{hint}", error.message()))
        })?;
        let beside =
            |name: &Path| path.with_file_name("").join(name.to_string_lossy().replace('\\', "/"));
        let file = |name: String| -> PathBuf { beside(Path::new(&name)) };
        let table = |text: String| {
            let Ok(table) = text.parse::<NamedTable>();
            NamedTable { path: beside(&table.path), name: table.name }
        };
        let proteome = Files {
            proteins: file(manifest.proteins),
            ids: manifest.ids.into_vec().into_iter().map(file).collect(),
            pssm: manifest.pssm.map(file),
            domains: manifest.domains.map(file),
            go: manifest.go.map(file),
            ontology: manifest.ontology.map(file),
            disorder: manifest.disorder.map(file),
            tables: manifest.tables.into_vec().into_iter().map(table).collect(),
            expression: manifest.expression.into_vec().into_iter().map(file).collect(),
            ..Files::default()
        };
        Ok(Self {
            manifest: Some(path.to_owned()),
            proteome,
            labels: manifest.labels.map(file),
            groups: manifest.groups.map(file),
        })
    }
}
