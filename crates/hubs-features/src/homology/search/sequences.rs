use std::ops::Range;

/// The letters around a word that are compared, half on each side.
pub(super) const WINDOW: usize = 48;

/// Sequences end to end, with padding between them so that no window reaches another.
#[derive(Debug, Clone)]
pub(in crate::homology) struct Sequences {
    letters: Vec<u8>,
    ranges: Vec<Range<usize>>,
    padding: u8,
}

impl Sequences {
    pub fn queries() -> Self {
        Self::padded_with(b'@')
    }

    /// Their padding is another than that of queries, so the two never match.
    pub fn targets() -> Self {
        Self::padded_with(b'[')
    }

    fn padded_with(padding: u8) -> Self {
        Self { letters: vec![padding; WINDOW], ranges: Vec::new(), padding }
    }

    pub fn push(&mut self, letters: &[u8]) {
        self.ranges.push(self.letters.len()..self.letters.len() + letters.len());
        self.letters.extend_from_slice(letters);
        self.letters.extend([self.padding; WINDOW]);
    }

    pub fn count(&self) -> usize {
        self.ranges.len()
    }

    pub fn get(&self, place: usize) -> &[u8] {
        &self.letters[self.ranges[place].clone()]
    }

    /// Where a sequence begins among all letters.
    pub(super) fn start(&self, place: usize) -> usize {
        self.ranges[place].start
    }

    /// The number of all letters and padding.
    pub(super) fn size(&self) -> usize {
        self.letters.len()
    }

    /// The window around a position among all letters.
    pub(super) fn window(&self, position: usize) -> &[u8; WINDOW] {
        self.letters[position - WINDOW / 2..].first_chunk().expect("every sequence is padded")
    }
}
