//! Rows as TSV or CSV.

use std::io::Write;

use hubs_features::text::needs_formula_guard;

use super::Cells;

pub(super) fn header(names: &[String], delimiter: u8) -> Vec<u8> {
    rows(&names.iter().map(|name| Cells::text([name])).collect::<Vec<_>>(), delimiter)
}

pub(super) fn rows(columns: &[Cells], delimiter: u8) -> Vec<u8> {
    let mut out = Vec::new();
    let mut numbers = NumberCache::new(delimiter);
    let count = columns.first().map_or(0, Cells::rows);
    for row in 0..count {
        for cells in columns {
            match cells {
                Cells::Text(values) => push_text(&mut out, &values[row], delimiter),
                Cells::Flags(values) => {
                    push_text(&mut out, if values[row] { "true" } else { "false" }, delimiter)
                }
                Cells::Counts(values) => numbers.push(&mut out, &[f64::from(values[row])]),
                Cells::Numbers(matrix) => match matrix.row(row).as_slice() {
                    Some(values) => numbers.push(&mut out, values),
                    None => numbers.push(&mut out, &matrix.row(row).to_vec()),
                },
                Cells::Terms { width, rows } => {
                    let start = out.len();
                    out.extend([b'0', delimiter].repeat(*width));
                    rows[row].iter().for_each(|&term| out[start + 2 * term as usize] = b'1');
                }
            }
        }
        out.pop();
        out.push(b'\n');
        if row == 0 {
            out.reserve(out.len() * count * 3 / 2);
        }
    }
    out
}

/// Text stays text: a spreadsheet sees no formula in it, and a parser no delimiter or comment.
fn push_text(out: &mut Vec<u8>, text: &str, delimiter: u8) {
    let guard = if needs_formula_guard(text) { "'" } else { "" };
    if text.starts_with(['#', '!']) || text.contains([char::from(delimiter), '"', '\n', '\r']) {
        let _ = write!(out, "\"{guard}{}\"", text.replace('"', "\"\""));
    } else {
        out.extend([guard, text].iter().flat_map(|part| part.bytes()));
    }
    out.push(delimiter);
}

/// The longest number has 24 characters. The delimiter follows, and the last byte holds the length.
const SLOT_BYTES: usize = 32;
const SLOT_BITS: u32 = 10;

/// The texts of recent numbers. A row of shares has few distinct values, so most are just copied.
struct NumberCache {
    delimiter: u8,
    keys: [u64; 1 << SLOT_BITS],
    texts: [[u8; SLOT_BYTES]; 1 << SLOT_BITS],
}

impl NumberCache {
    fn new(delimiter: u8) -> Self {
        Self { delimiter, keys: [0; _], texts: [format_number(0.0, delimiter); _] }
    }

    fn push(&mut self, out: &mut Vec<u8>, values: &[f64]) {
        let mut end = out.len();
        out.resize(end + values.len() * SLOT_BYTES, 0);
        for &value in values {
            let slot =
                (value.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
            if self.keys[slot] != value.to_bits() {
                self.keys[slot] = value.to_bits();
                self.texts[slot] = format_number(value, self.delimiter);
            }
            // Copying a whole slot is faster than copying a length that varies.
            out[end..end + SLOT_BYTES].copy_from_slice(&self.texts[slot]);
            end += usize::from(self.texts[slot][SLOT_BYTES - 1]);
        }
        out.truncate(end);
    }
}

/// The shortest text that reads back as the same number.
fn format_number(value: f64, delimiter: u8) -> [u8; SLOT_BYTES] {
    let mut buffer = zmij::Buffer::new();
    let text = if value.is_nan() { "" } else { buffer.format(value) };
    let text = text.strip_suffix(".0").unwrap_or(text);
    let mut slot = [delimiter; SLOT_BYTES];
    slot[..text.len()].copy_from_slice(text.as_bytes());
    slot[SLOT_BYTES - 1] = text.len() as u8 + 1;
    slot
}
