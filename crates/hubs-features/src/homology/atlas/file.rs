//! An atlas as a compressed table.
//!
//! The first line has the species. Each other has a species' place, a name, three ranks in thousandths,
//! a fingerprint unless the letters give it, and the letters.

use std::fmt::Write;

use super::{Atlas, Reference};
use crate::{Error, Result};

const LEVEL: i32 = 19;

impl Atlas {
    /// Packs it, with its ranks rounded to thousandths.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut text = self.species.join("\t") + "\n";
        for (place, Reference { species, name, fingerprint, ranks }) in
            self.references.iter().enumerate()
        {
            let ranks =
                ranks.map(|rank| rank.map(|rank| format!("{:.0}", rank * 1e3)).unwrap_or_default());
            let letters = self.letters(place);
            let is_whole = xxhash_rust::xxh3::xxh3_64(letters) == *fingerprint;
            let fingerprint = if is_whole { String::new() } else { format!("{fingerprint:x}") };
            let (ranks, letters) = (ranks.join("\t"), String::from_utf8_lossy(letters));
            let _ = writeln!(text, "{species}\t{name}\t{ranks}\t{fingerprint}\t{letters}");
        }
        zstd::bulk::compress(text.as_bytes(), LEVEL)
            .map_err(|error| Error::Invalid(error.to_string()))
    }

    /// Unpacks what [`to_bytes`](Self::to_bytes) made.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = zstd::decode_all(bytes).ok().and_then(|text| String::from_utf8(text).ok());
        text.and_then(|text| Self::parse(&text))
            .ok_or_else(|| Error::Invalid("these bytes are no atlas".to_owned()))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let species = lines.next()?.split('\t').map(str::to_owned).collect();
        let mut atlas = Self { species, ..Self::default() };
        for line in lines {
            let cells: [_; 7] = line.splitn(7, '\t').collect::<Vec<_>>().try_into().ok()?;
            let [species, name, ranks @ .., fingerprint, letters] = cells;
            let letters = letters.as_bytes();
            let are_letters =
                letters.iter().fold(true, |all, byte| all & byte.is_ascii_uppercase());
            let reference = Reference {
                species: species
                    .parse()
                    .ok()
                    .filter(|&place| are_letters && place < atlas.species.len())?,
                name: name.to_owned(),
                ranks: ranks.map(|rank| rank.parse::<u16>().ok().map(|rank| f64::from(rank) / 1e3)),
                fingerprint: u64::from_str_radix(fingerprint, 16)
                    .unwrap_or_else(|_| xxhash_rust::xxh3::xxh3_64(letters)),
            };
            atlas.add_letters(reference, letters);
        }
        Some(atlas)
    }
}
