//! Downloads from Hugging Face into the cache that its own tools use.
//!
//! The `hf-hub` crate is no option: it needs headers on ranged requests that mirrors do not send.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::weights::{CONFIG_FILE, WEIGHTS_FILE};
use crate::{Error, Result};

/// The smallest ESM-2 model.
pub const DEFAULT_MODEL: &str = "8M";

/// Short name, repository and commit. The commit is fixed, so that embeddings never change.
const MODELS: [[&str; 3]; 2] = [
    ["8M", "facebook/esm2_t6_8M_UR50D", "c731040fcd8d73dceaa04b0a8e6329b345b0f5df"],
    ["35M", "facebook/esm2_t12_35M_UR50D", "6fbf070e65b0b7291e7bbcd451118c216cff79d8"],
];
const PATIENCE: Duration = Duration::from_secs(300);

/// The folder of a model: `8M` or `35M` from Hugging Face, or else the path of a folder.
///
/// `on_download` is told of each file that is not yet in the cache. `HF_HOME`, `HF_HUB_CACHE`,
/// `HF_ENDPOINT` and `HF_HUB_OFFLINE` mean what they mean to Hugging Face's tools.
pub fn fetch(model: &str, on_download: impl Fn(&str)) -> Result<PathBuf> {
    let Some([_, repository, commit]) = MODELS
        .into_iter()
        .find(|names| names[..2].iter().any(|name| name.eq_ignore_ascii_case(model)))
    else {
        let choices = "8M, 35M, or a folder with config.json and model.safetensors".to_owned();
        let unknown = Error::UnknownName { kind: "ESM-2 model", name: model.to_owned(), choices };
        return if Path::new(model).is_dir() { Ok(model.into()) } else { Err(unknown) };
    };
    let failure = |cause: String| Error::Download { repository: repository.to_owned(), cause };
    let cache = cache()
        .ok_or_else(|| failure("there is no home folder for the cache; set HF_HOME".to_owned()))?;
    let folder = cache
        .join(format!("models--{}", repository.replace('/', "--")))
        .join("snapshots")
        .join(commit);
    for file in [CONFIG_FILE, WEIGHTS_FILE].into_iter().filter(|file| !folder.join(file).exists()) {
        if variable("HF_HUB_OFFLINE").is_some_and(|value| {
            ["1", "ON", "YES", "TRUE"].contains(&value.to_uppercase().as_str())
        }) {
            return Err(failure("it is not in the cache, and HF_HUB_OFFLINE is set".to_owned()));
        }
        let endpoint =
            variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
        let url =
            format!("{}/{repository}/resolve/{commit}/{file}", endpoint.trim_end_matches('/'));
        on_download(&url);
        download(&url, &folder, file).map_err(|error| failure(error.to_string()))?;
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

/// A download that breaks off leaves no file under the name.
fn download(
    url: &str,
    folder: &Path,
    file: &str,
) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let agent = ureq::builder().timeout_read(PATIENCE).try_proxy_from_env(true).build();
    let mut body = agent.get(url).call()?.into_reader();
    std::fs::create_dir_all(folder)?;
    let mut partial =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    std::io::copy(&mut body, &mut partial)?;
    partial.persist(folder.join(file))?;
    Ok(())
}
