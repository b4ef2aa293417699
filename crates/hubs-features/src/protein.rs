//! Proteins, their FASTA files, and the values that describe them.

pub mod fasta;
mod features;
pub(crate) mod peers;
pub mod residue;

pub use features::{Features, Values};

/// The longest sequence that is read, several times the longest known protein.
pub const MAX_RESIDUES: usize = 200_000;

/// A named sequence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Protein {
    /// The first word of the FASTA header.
    pub id: String,
    /// The rest of the header.
    pub description: String,
    /// The residues.
    pub sequence: Sequence,
}

impl Protein {
    /// A protein without a description.
    pub fn new(id: impl Into<String>, sequence: Sequence) -> Self {
        Self { id: id.into(), description: String::new(), sequence }
    }
}

/// Upper-case residue letters, without a final stop.
///
/// Ambiguity codes, inner stops (`*`) and gaps (`-`) keep their place, but no encoder counts them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sequence(Vec<u8>);

impl Sequence {
    /// Cleans text as people paste it: any case, with blanks and position numbers.
    ///
    /// Returns the first character that has no place in a sequence, if there is one.
    pub fn parse(text: &str) -> Result<Self, char> {
        // Folding without an early exit lets the compiler use vector instructions.
        let is_clean = text.bytes().fold(true, |clean, byte| clean & byte.is_ascii_uppercase());
        if is_clean {
            return Ok(Self(text.as_bytes().to_vec()));
        }
        // gffread writes the stop as a dot. Several dots are the gaps of an alignment.
        let text = text
            .trim_end()
            .strip_suffix('.')
            .filter(|rest| !rest.ends_with(['.', '-']))
            .unwrap_or(text);
        let mut letters = Vec::with_capacity(text.len());
        for character in text.chars() {
            match character {
                'A'..='Z' | 'a'..='z' | '*' | '-' => {
                    letters.push((character as u8).to_ascii_uppercase())
                }
                '.' => letters.push(b'-'),
                '?' => letters.push(b'X'),
                _ if character.is_whitespace() || character.is_ascii_digit() => {}
                _ => return Err(character),
            }
        }
        while letters.pop_if(|letter| *letter == b'*').is_some() {}
        Ok(Self(letters))
    }

    /// The letters.
    pub fn letters(&self) -> &[u8] {
        &self.0
    }

    /// The number of positions, unknown residues included.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any position holds one of the twenty standard residues.
    pub fn has_standard_residue(&self) -> bool {
        self.0.iter().any(|&letter| residue::code(letter) < residue::COUNT)
    }

    /// The letters without gaps, as alignment programs and language models expect them.
    pub fn ungapped(&self) -> Vec<u8> {
        self.0.iter().copied().filter(|&letter| letter != b'-').collect()
    }

    /// A hash of the letters that is the same in every release and on every machine.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.0)
    }
}
