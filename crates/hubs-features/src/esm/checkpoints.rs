//! The published checkpoints, in the cache that Hugging Face's own tools use.

use std::env;
use std::path::{Path, PathBuf};

#[cfg(feature = "download")]
use super::download::download;
use super::weights::{CONFIG_FILE, WEIGHTS_FILE};
use crate::{Error, Result};

/// The smallest ESM-2 model.
pub const DEFAULT_MODEL: &str = "8M";

/// A file as it was published.
pub(super) struct Pinned {
    pub name: &'static str,
    pub bytes: u64,
    #[cfg_attr(not(feature = "download"), expect(dead_code))]
    pub sha256: &'static str,
}

impl Pinned {
    /// The size is quick to check on every run, and tells the file from a page of text or a part.
    fn is_in(&self, folder: &Path) -> bool {
        folder.join(self.name).metadata().is_ok_and(|file| file.len() == self.bytes)
    }
}

struct Published {
    name: &'static str,
    repository: &'static str,
    /// Fixed, so that embeddings never change.
    commit: &'static str,
    width: usize,
    files: [Pinned; 2],
}

const PUBLISHED: [Published; 3] = [
    Published {
        name: "8M",
        repository: "facebook/esm2_t6_8M_UR50D",
        commit: "c731040fcd8d73dceaa04b0a8e6329b345b0f5df",
        width: 320,
        files: [
            Pinned {
                name: CONFIG_FILE,
                bytes: 775,
                sha256: "facb9355e8252149f6f99dff5fd1e32e890c3c655362b261d0c81cd6b5839c85",
            },
            Pinned {
                name: WEIGHTS_FILE,
                bytes: 31_384_292,
                sha256: "24c5fa474c48f3b754b86efe752d5f189d2bcd88190fa2270fc92b2ef3034189",
            },
        ],
    },
    Published {
        name: "35M",
        repository: "facebook/esm2_t12_35M_UR50D",
        commit: "6fbf070e65b0b7291e7bbcd451118c216cff79d8",
        width: 480,
        files: [
            Pinned {
                name: CONFIG_FILE,
                bytes: 778,
                sha256: "ae07364efa51e0fa1d81da3fe608f6d948abdbbb69785ba6e1df379a458e58ee",
            },
            Pinned {
                name: WEIGHTS_FILE,
                bytes: 136_008_798,
                sha256: "e35647818e0e064351d4531ed480d225a002567b4b2b93ad3a9246d753150fc0",
            },
        ],
    },
    Published {
        name: "150M",
        repository: "facebook/esm2_t30_150M_UR50D",
        commit: "a695f6045e2e32885fa60af20c13cb35398ce30c",
        width: 640,
        files: [
            Pinned {
                name: CONFIG_FILE,
                bytes: 779,
                sha256: "e512f68ec444d99477703a9806639ca83da3dbc19f6c5fe428d6e5b7460972dc",
            },
            Pinned {
                name: WEIGHTS_FILE,
                bytes: 595_257_706,
                sha256: "c3f1da8aea53bddd32c246c86168c23b9fd72341fb9db9a94436f855f5053566",
            },
        ],
    },
];

impl Published {
    fn named(model: &str) -> Option<Self> {
        PUBLISHED.into_iter().find(|published| {
            [published.name, published.repository]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(model))
        })
    }

    fn folder(&self) -> Option<PathBuf> {
        let model = format!("models--{}", self.repository.replace('/', "--"));
        Some(cache()?.join(model).join("snapshots").join(self.commit))
    }
}

/// The published checkpoint whose embeddings have this many columns. Others may have as many.
pub fn published_with_width(width: usize) -> Option<&'static str> {
    PUBLISHED.iter().find(|published| published.width == width).map(|published| published.name)
}

/// The folder that [`fetch`] would give, if that takes no download.
pub fn find_local(model: &str) -> Option<PathBuf> {
    let Some(published) = Published::named(model) else {
        let folder = Path::new(model);
        return [CONFIG_FILE, WEIGHTS_FILE]
            .iter()
            .all(|file| folder.join(file).exists())
            .then(|| folder.into());
    };
    published.folder().filter(|folder| published.files.iter().all(|file| file.is_in(folder)))
}

/// The folder of a model: `8M`, `35M` or `150M` from Hugging Face, or else the path of a folder.
///
/// `on_download` is told of each file that is not yet in the cache. `HF_HOME`, `HF_HUB_CACHE`,
/// `HF_ENDPOINT`, `HF_TOKEN` and `HF_HUB_OFFLINE` mean what they mean to Hugging Face's tools.
pub fn fetch(model: &str, on_download: impl Fn(&str)) -> Result<PathBuf> {
    let Some(published @ Published { repository, commit, .. }) = Published::named(model) else {
        let choices =
            "8M, 35M, 150M, or a folder with config.json and model.safetensors".to_owned();
        let unknown = Error::UnknownName { kind: "ESM-2 model", name: model.to_owned(), choices };
        return if Path::new(model).is_dir() { Ok(model.into()) } else { Err(unknown) };
    };
    let failure = |cause: String| Error::Download { repository: repository.to_owned(), cause };
    let folder = published
        .folder()
        .ok_or_else(|| failure("there is no home folder for the cache; set HF_HOME".to_owned()))?;
    for file in published.files.iter().filter(|file| !file.is_in(&folder)) {
        if variable("HF_HUB_OFFLINE").is_some_and(|value| {
            ["1", "ON", "YES", "TRUE"].contains(&value.to_uppercase().as_str())
        }) {
            return Err(failure("it is not in the cache, and HF_HUB_OFFLINE is set".to_owned()));
        }
        let endpoint =
            variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
        let url = format!(
            "{}/{repository}/resolve/{commit}/{}",
            endpoint.trim_end_matches('/'),
            file.name
        );
        on_download(&url);
        download(&url, variable("HF_TOKEN").as_deref(), &folder, file)
            .map_err(|error| failure(error.to_string()))?;
    }
    Ok(folder)
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn cache() -> Option<PathBuf> {
    let path = |name| variable(name).map(PathBuf::from);
    let user_cache = || path("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let home = || path("HF_HOME").or_else(|| Some(user_cache()?.join("huggingface")));
    path("HF_HUB_CACHE").or_else(|| Some(home()?.join("hub")))
}

#[cfg(not(feature = "download"))]
fn download(
    _url: &str,
    _token: Option<&str>,
    _folder: &Path,
    _file: &Pinned,
) -> std::result::Result<(), &'static str> {
    Err("it is not in the cache, and downloading needs the Cargo feature `download`")
}
