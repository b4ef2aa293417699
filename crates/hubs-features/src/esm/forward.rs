//! The transformer's forward pass over one window. Matrices have a row for each token.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::weights::{Affine, Weights};

/// Queries whose attention scores are held at once, few enough to stay in the cache.
const QUERY_BLOCK: usize = 96;

/// The sum of the last layer over all tokens but the first and the last.
pub(super) fn sum_over_residues(weights: &Weights, tokens: &[usize]) -> Vec<f64> {
    let width = weights.width;
    let mut state: Vec<f32> = tokens
        .iter()
        .flat_map(|&token| &weights.embeddings[token * width..][..width])
        .copied()
        .collect();
    let mut attention = Attention::new(tokens.len(), width, &weights.frequencies);
    let (mut narrow, mut wide) = (Vec::new(), Vec::new());
    for layer in &weights.layers {
        normalise(&state, &layer.attention_norm, weights.epsilon, &mut narrow);
        project(&narrow, &layer.projections, &mut wide);
        attention.attend(&wide, &mut narrow);
        add_projection(&narrow, &layer.attention_output, &mut state);

        normalise(&state, &layer.feed_forward_norm, weights.epsilon, &mut narrow);
        project(&narrow, &layer.expand, &mut wide);
        Gelu {}.map_mut(&mut wide);
        add_projection(&wide, &layer.contract, &mut state);
    }
    normalise(&state, &weights.final_norm, weights.epsilon, &mut narrow);
    let mut sums = vec![0.0; width];
    for residue in narrow[width..narrow.len() - width].chunks_exact(width) {
        sums.iter_mut().zip(residue).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    sums
}

fn rows(values: &[f32], width: usize) -> MatRef<'_, f32> {
    MatRef::from_row_major_slice(values, values.len() / width, width)
}

fn rows_mut(values: &mut [f32], width: usize) -> MatMut<'_, f32> {
    MatMut::from_row_major_slice_mut(values, values.len() / width, width)
}

fn normalise(input: &[f32], norm: &Affine, epsilon: f32, out: &mut Vec<f32>) {
    let width = norm.bias.len();
    out.clear();
    out.extend_from_slice(input);
    for row in out.chunks_exact_mut(width) {
        let mean = Sum::new(row).dispatch() / width as f32;
        let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
        let options = NormalizeOptions {
            pre_scale_bias: mean,
            scale: (variance + epsilon).sqrt().recip(),
            element_scale: Some(&norm.weight),
            bias: 0.0,
            element_bias: Some(&norm.bias),
        };
        Normalize::new_mut(row, options).dispatch();
    }
}

fn project(input: &[f32], linear: &Affine, out: &mut Vec<f32>) {
    let inputs = linear.weight.len() / linear.bias.len();
    out.clear();
    out.resize(input.len() / inputs * linear.bias.len(), 0.0);
    add_projection(input, linear, out);
}

fn add_projection(input: &[f32], linear: &Affine, out: &mut [f32]) {
    let outputs = linear.bias.len();
    let inputs = linear.weight.len() / outputs;
    for row in out.chunks_exact_mut(outputs) {
        row.iter_mut().zip(&linear.bias).for_each(|(value, bias)| *value += bias);
    }
    matmul(
        rows_mut(out, outputs),
        Accum::Add,
        rows(input, inputs),
        rows(&linear.weight, inputs).transpose(),
        1.0,
        Par::Seq,
    );
}

/// Multi-head self-attention with rotary positions, and the buffers that it reuses.
struct Attention {
    tokens: usize,
    width: usize,
    head_width: usize,
    /// The sine and cosine for each token and each pair of a head's columns.
    rotations: Vec<(f32, f32)>,
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    scores: Vec<f32>,
}

impl Attention {
    fn new(tokens: usize, width: usize, frequencies: &[f32]) -> Self {
        let head_width = 2 * frequencies.len();
        let rotations = (0..tokens)
            .flat_map(|token| {
                frequencies.iter().map(move |frequency| (token as f32 * frequency).sin_cos())
            })
            .collect();
        let [queries, keys, values] = std::array::from_fn(|_| vec![0.0; tokens * head_width]);
        Self {
            tokens,
            width,
            head_width,
            rotations,
            queries,
            keys,
            values,
            scores: vec![0.0; QUERY_BLOCK * tokens],
        }
    }

    fn attend(&mut self, projections: &[f32], out: &mut [f32]) {
        let (tokens, head_width) = (self.tokens, self.head_width);
        let scale = (head_width as f32).sqrt().recip();
        for column in (0..self.width).step_by(head_width) {
            self.gather_head(projections, column);
            for (block, queries) in self.queries.chunks(QUERY_BLOCK * head_width).enumerate() {
                let count = queries.len() / head_width;
                let scores = &mut self.scores[..count * tokens];
                matmul(
                    rows_mut(scores, tokens),
                    Accum::Replace,
                    rows(queries, head_width),
                    rows(&self.keys, tokens),
                    scale,
                    Par::Seq,
                );
                for row in scores.chunks_exact_mut(tokens) {
                    Softmax::new_mut(row).dispatch();
                }
                let target = rows_mut(out, self.width).submatrix_mut(
                    block * QUERY_BLOCK,
                    column,
                    count,
                    head_width,
                );
                matmul(
                    target,
                    Accum::Replace,
                    rows(scores, tokens),
                    rows(&self.values, head_width),
                    1.0,
                    Par::Seq,
                );
            }
        }
    }

    /// Copies out one head, rotating its queries and keys. Keys are stored with a column for each token.
    fn gather_head(&mut self, projections: &[f32], column: usize) {
        let (tokens, head_width, half) = (self.tokens, self.head_width, self.head_width / 2);
        for (token, row) in projections.chunks_exact(3 * self.width).enumerate() {
            let [query, key, value] =
                [0, 1, 2].map(|part| &row[part * self.width + column..][..head_width]);
            self.values[token * head_width..][..head_width].copy_from_slice(value);
            for (low, &(sin, cos)) in self.rotations[token * half..][..half].iter().enumerate() {
                let high = low + half;
                let rotate = |head: &[f32]| {
                    (head[low] * cos - head[high] * sin, head[high] * cos + head[low] * sin)
                };
                (self.queries[token * head_width + low], self.queries[token * head_width + high]) =
                    rotate(query);
                (self.keys[low * tokens + token], self.keys[high * tokens + token]) = rotate(key);
            }
        }
    }
}
