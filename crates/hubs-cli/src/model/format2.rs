//! Format 2: a JSON header and named arrays, in one safetensors payload.
//!
//! These types are frozen, and use none of the workspace's. `docs/model-format.md` describes them.

use std::collections::BTreeMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

/// The array of bytes that holds the header.
const HEADER: &str = "header";

/// A fault is its cause in words.
pub(super) type Result<T> = std::result::Result<T, String>;

pub(super) struct Contents {
    pub header: Header,
    pub arrays: BTreeMap<String, Array>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub trained_by: String,
    pub description: String,
    pub classes: Vec<Class>,
    pub sets: Vec<Set>,
    pub keep_interaction_go: bool,
    pub esm: Esm,
    #[serde(default)]
    pub atlas: Option<Atlas>,
    #[serde(default)]
    pub top_tenth: bool,
    pub scores: Vec<Score>,
    pub training_ids: Vec<String>,
    /// One for each id, or none.
    #[serde(default)]
    pub training_sequences: Vec<String>,
    /// Which kind each part of the fitted model is, under names like those of the arrays.
    pub choices: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Class {
    pub role: String,
    pub proteins: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Set {
    pub name: String,
    pub has_terms: bool,
    pub columns: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Esm {
    pub name: Option<String>,
    /// In hexadecimal, because many JSON readers round large integers.
    pub weights_xxh3: Option<String>,
    pub sample_sequences: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub test: String,
    pub balanced_accuracy: f64,
    pub hub_auc: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Atlas {
    pub left_out: Vec<String>,
    pub hub_shares: Vec<f64>,
    /// Each species' name, and its proteins' names, ranks and sequences.
    pub own: Vec<(String, Vec<OwnProtein>)>,
}

pub(super) type OwnProtein = (String, f64, String);

/// Laid out by rows.
pub(super) struct Array {
    pub shape: Vec<usize>,
    pub numbers: Numbers,
}

pub(super) enum Numbers {
    F64(Vec<f64>),
    F32(Vec<f32>),
    /// Written as U32 where all fit, and else as U64.
    Whole(Vec<u64>),
}

impl Contents {
    pub fn encode(&self) -> Result<Vec<u8>> {
        let header = serde_json::to_vec(&self.header).map_err(|error| error.to_string())?;
        let mut tensors = vec![(HEADER, vec![header.len()], (Dtype::U8, header))];
        for (name, array) in &self.arrays {
            tensors.push((name, array.shape.clone(), array.numbers.encode()));
        }
        let views = tensors.iter().map(|(name, shape, (dtype, bytes))| {
            TensorView::new(*dtype, shape.clone(), bytes).map(|view| (*name, view))
        });
        let views = views.collect::<std::result::Result<Vec<_>, _>>();
        views
            .and_then(|views| safetensors::serialize(views, None))
            .map_err(|error| error.to_string())
    }

    pub fn decode(payload: &[u8]) -> Result<Self> {
        let tensors = SafeTensors::deserialize(payload).map_err(|error| error.to_string())?;
        let header = tensors.tensor(HEADER).map_err(|error| error.to_string())?;
        let header = serde_json::from_slice(header.data()).map_err(|error| error.to_string())?;
        // Sorted first, so that the fault reported is the same in every run.
        let views: BTreeMap<_, _> = tensors.iter().filter(|(name, _)| *name != HEADER).collect();
        let array = |(name, view): (&str, TensorView)| {
            let numbers = Numbers::decode(view.dtype(), view.data());
            let numbers = numbers.ok_or_else(|| format!("`{name}` is of type {}", view.dtype()))?;
            Ok((name.to_owned(), Array { shape: view.shape().to_vec(), numbers }))
        };
        Ok(Self { header, arrays: views.into_iter().map(array).collect::<Result<_>>()? })
    }
}

impl Numbers {
    fn encode(&self) -> (Dtype, Vec<u8>) {
        fn bytes<T: Copy, const N: usize>(numbers: &[T], convert: fn(T) -> [u8; N]) -> Vec<u8> {
            numbers.iter().copied().flat_map(convert).collect()
        }
        match self {
            Self::F64(numbers) => (Dtype::F64, bytes(numbers, f64::to_le_bytes)),
            Self::F32(numbers) => (Dtype::F32, bytes(numbers, f32::to_le_bytes)),
            Self::Whole(numbers) if numbers.iter().all(|&number| number <= u32::MAX.into()) => {
                (Dtype::U32, bytes(numbers, |number| (number as u32).to_le_bytes()))
            }
            Self::Whole(numbers) => (Dtype::U64, bytes(numbers, u64::to_le_bytes)),
        }
    }

    fn decode(dtype: Dtype, bytes: &[u8]) -> Option<Self> {
        fn numbers<T, const N: usize>(bytes: &[u8], convert: impl Fn([u8; N]) -> T) -> Vec<T> {
            bytes.as_chunks().0.iter().copied().map(convert).collect()
        }
        match dtype {
            Dtype::F64 => Some(Self::F64(numbers(bytes, f64::from_le_bytes))),
            Dtype::F32 => Some(Self::F32(numbers(bytes, f32::from_le_bytes))),
            Dtype::U32 => {
                Some(Self::Whole(numbers(bytes, |number| u32::from_le_bytes(number).into())))
            }
            Dtype::U64 => Some(Self::Whole(numbers(bytes, u64::from_le_bytes))),
            _ => None,
        }
    }
}
