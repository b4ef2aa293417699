//! The model file: a magic word, a version, the payload's length and hash, and the payload.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::{Model, builtin};

const MAGIC: &[u8; 8] = b"HUBSMODL";
/// Raise this with any change to the payload, and keep reading the earlier versions.
const VERSION: u32 = 1;
const CUT_OFF: &str = "the model file is cut off; copy or train it again";

pub(super) fn encode(model: &Model) -> Result<Vec<u8>> {
    let payload = postcard::to_stdvec(model)?;
    let (length, hash) = (payload.len() as u64, xxh3_64(&payload));
    Ok([&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &hash.to_le_bytes(), &payload]
        .concat())
}

pub(super) fn read(path: &Path) -> Result<Model> {
    let unknown = || {
        format!("{} is neither a file nor a built-in model ({})", path.display(), builtin::names())
    };
    let mut file = File::open(path).with_context(unknown)?;
    let mut read = || {
        // A large file of another kind is refused by its first bytes.
        let mut bytes = Vec::new();
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes == MAGIC {
            file.read_to_end(&mut bytes)?;
        }
        decode(&bytes)
    };
    read().with_context(|| path.display().to_string())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Model> {
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        bail!(if MAGIC.starts_with(bytes) {
            CUT_OFF
        } else {
            "this is not a model file; `hubs train` writes them"
        });
    };
    let (version, rest) = rest.split_first_chunk().context(CUT_OFF)?;
    let version = u32::from_le_bytes(*version);
    ensure!(
        version <= VERSION,
        "the model has format version {version}, from a newer hubs; this one reads up to {VERSION}. Upgrade hubs"
    );
    let (length, rest) = rest.split_first_chunk().context(CUT_OFF)?;
    let (hash, payload) = rest.split_first_chunk().context(CUT_OFF)?;
    let length = u64::from_le_bytes(*length);
    ensure!(payload.len() as u64 >= length, CUT_OFF);
    let damaged = "the model file is damaged; copy or train it again";
    ensure!(
        version == VERSION
            && payload.len() as u64 == length
            && xxh3_64(payload) == u64::from_le_bytes(*hash),
        damaged
    );
    postcard::from_bytes(payload).context(damaged)
}
