use std::path::{Path, PathBuf};

use hf_hub::api::sync::ApiBuilder;

use super::weights::{CONFIG_FILE, WEIGHTS_FILE};
use crate::{Error, Result};

/// The smallest ESM-2 model.
pub const DEFAULT_MODEL: &str = "8M";

/// The folder of a model: `8M` or `35M` from Hugging Face, or else the path of a folder.
///
/// A model is downloaded once, into the cache that Hugging Face's own tools use. `HF_HOME`,
/// `HF_HUB_CACHE`, `HF_ENDPOINT` and `HF_HUB_OFFLINE` mean what they mean there.
pub fn fetch(model: &str, show_progress: bool) -> Result<PathBuf> {
    let repository = match model.trim_start_matches("facebook/") {
        "8M" | "8m" | "esm2_t6_8M_UR50D" => "facebook/esm2_t6_8M_UR50D",
        "35M" | "35m" | "esm2_t12_35M_UR50D" => "facebook/esm2_t12_35M_UR50D",
        _ if Path::new(model).is_dir() => return Ok(model.into()),
        _ => {
            let choices = "8M, 35M, or a folder with config.json and model.safetensors".to_owned();
            return Err(Error::UnknownName {
                kind: "ESM-2 model",
                name: model.to_owned(),
                choices,
            });
        }
    };
    let failure = |cause: String| Error::Download { repository: repository.to_owned(), cause };
    let cache = std::env::var_os("HF_HUB_CACHE")
        .map_or_else(hf_hub::Cache::from_env, |path| hf_hub::Cache::new(path.into()));
    let get = |file: &str| {
        if let Some(path) = cache.model(repository.to_owned()).get(file) {
            return Ok(path);
        }
        if std::env::var("HF_HUB_OFFLINE")
            .is_ok_and(|value| ["1", "ON", "YES", "TRUE"].contains(&value.to_uppercase().as_str()))
        {
            return Err(failure("it is not in the cache, and HF_HUB_OFFLINE is set".to_owned()));
        }
        let api = ApiBuilder::from_env()
            .with_cache_dir(cache.path().clone())
            .with_progress(show_progress)
            .build();
        api.and_then(|api| api.model(repository.to_owned()).download(file))
            .map_err(|error| failure(error.to_string()))
    };
    get(CONFIG_FILE)?;
    Ok(get(WEIGHTS_FILE)?.with_file_name(""))
}
