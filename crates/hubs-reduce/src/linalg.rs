//! Dense algebra on `ndarray` matrices, done by faer.
//!
//! Work is shared among threads only in blocks whose size depends on the matrices alone, so the
//! bits of a result are the same at any thread count.

use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::linalg::solvers::{DenseSolveCore, Solve};
use faer::linalg::triangular_inverse::invert_lower_triangular;
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::{Accum, MatMut, MatRef, Par, Side};
use ndarray::parallel::prelude::*;
use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, Axis, CowArray, Ix2, Zip, azip};

use crate::{Error, Result};

const BLOCK_ROWS: usize = 384;

/// A matrix whose memory faer can view: contiguous by rows or by columns.
struct Contiguous<'a, T>(CowArray<'a, T, Ix2>);

impl<'a, T: Clone> Contiguous<'a, T> {
    fn new(x: ArrayView2<'a, T>) -> Self {
        let is_contiguous = x.is_standard_layout() || x.t().is_standard_layout();
        Self(if is_contiguous { x.into() } else { x.as_standard_layout().into_owned().into() })
    }

    fn faer(&self) -> MatRef<'_, T> {
        let (rows, columns) = self.0.dim();
        // ndarray calls no empty matrix contiguous.
        let values = self.0.as_slice_memory_order().unwrap_or_default();
        if self.0.is_standard_layout() {
            MatRef::from_row_major_slice(values, rows, columns)
        } else {
            MatRef::from_column_major_slice(values, rows, columns)
        }
    }
}

fn faer_mut<T>(x: ArrayViewMut2<'_, T>) -> MatMut<'_, T> {
    let (rows, columns) = x.dim();
    MatMut::from_row_major_slice_mut(
        x.into_slice().expect("results are laid out by rows"),
        rows,
        columns,
    )
}

fn owned(x: MatRef<f64>) -> Array2<f64> {
    Array2::from_shape_fn(x.shape(), |(row, column)| x[(row, column)])
}

fn product<T: faer::traits::RealField + Copy>(a: ArrayView2<T>, b: ArrayView2<T>) -> Array2<T> {
    let mut out = Array2::from_elem((a.nrows(), b.ncols()), faer::traits::math_utils::zero());
    let (a, b) = (Contiguous::new(a), Contiguous::new(b));
    out.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS).into_par_iter().enumerate().for_each(
        |(block, out)| {
            let rows = a.faer().subrows(block * BLOCK_ROWS, out.nrows());
            faer::linalg::matmul::matmul(
                faer_mut(out),
                Accum::Replace,
                rows,
                b.faer(),
                faer::traits::math_utils::one(),
                Par::Seq,
            );
        },
    );
    out
}

/// `a b`. Panics if the shapes do not fit.
pub fn multiply(a: ArrayView2<f64>, b: ArrayView2<f64>) -> Array2<f64> {
    product(a, b)
}

/// `a b` in single precision. Panics if the shapes do not fit.
pub fn multiply_f32(a: ArrayView2<f32>, b: ArrayView2<f32>) -> Array2<f32> {
    product(a, b)
}

/// `x xᵀ`: the inner products of the rows.
pub fn gram(x: ArrayView2<f64>) -> Array2<f64> {
    let mut out = Array2::zeros((x.nrows(), x.nrows()));
    let x = Contiguous::new(x);
    let (lower, whole) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    out.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS).into_par_iter().enumerate().for_each(
        |(block, out)| {
            let (start, count) = (block * BLOCK_ROWS, out.nrows());
            let (above, own) = (x.faer().subrows(0, start), x.faer().subrows(start, count));
            let (left, rest) = faer_mut(out).split_at_col_mut(start);
            faer::linalg::matmul::matmul(
                left,
                Accum::Replace,
                own,
                above.transpose(),
                1.0,
                Par::Seq,
            );
            triangular::matmul(
                rest.subcols_mut(0, count),
                lower,
                Accum::Replace,
                own,
                whole,
                own.transpose(),
                whole,
                1.0,
                Par::Seq,
            );
        },
    );
    mirror_lower_half(&mut out);
    out
}

fn mirror_lower_half(square: &mut Array2<f64>) {
    // A cache line's worth of rows at a time, so that each line is written once.
    const ROWS: usize = 8;
    let size = square.nrows();
    for start in (0..size).step_by(ROWS) {
        for column in 0..size.min(start + ROWS) {
            (start.max(column + 1)..size.min(start + ROWS))
                .for_each(|row| square[[column, row]] = square[[row, column]]);
        }
    }
}

/// The eigenvalues of a symmetric matrix from the largest down, and the eigenvectors as columns.
pub fn eigen(symmetric: ArrayView2<f64>) -> Result<(Array1<f64>, Array2<f64>)> {
    let decomposition = Contiguous::new(symmetric).faer().self_adjoint_eigen(Side::Lower);
    let decomposition = decomposition.map_err(|error| Error::Numerical(format!("{error:?}")))?;
    let values = decomposition.S().column_vector().iter().rev().copied().collect();
    Ok((values, owned(decomposition.U().reverse_cols())))
}

/// The eigenvalues that stand clear of rounding error, and their eigenvectors.
pub fn positive_eigen(symmetric: ArrayView2<f64>) -> Result<(Array1<f64>, Array2<f64>)> {
    let (values, vectors) = eigen(symmetric)?;
    let rank = values.iter().take_while(|&&value| value > 1e-12 * values[0].max(0.0)).count();
    Ok((values.slice_move(ndarray::s![..rank]), vectors.slice_move(ndarray::s![.., ..rank])))
}

/// The solution of least norm of `symmetric x = b`, for a matrix that may be singular.
pub fn solve_least_norm(symmetric: ArrayView2<f64>, b: ArrayView2<f64>) -> Result<Array2<f64>> {
    let (values, vectors) = positive_eigen(symmetric)?;
    Ok(multiply((&vectors / &values).view(), multiply(vectors.t(), b).view()))
}

/// The factor `L` of a positive definite matrix `L Lᵀ`.
pub struct Cholesky(faer::linalg::solvers::Llt<f64>);

impl Cholesky {
    /// Factors a symmetric matrix.
    pub fn new(symmetric: ArrayView2<f64>) -> Result<Self> {
        // The transpose is the same matrix, in the layout that faer is fastest on.
        let factor = Contiguous::new(symmetric.t()).faer().llt(Side::Lower);
        factor.map(Self).map_err(|error| Error::Numerical(error.to_string()))
    }

    /// The `x` of `L Lᵀ x = b`.
    pub fn solve(&self, b: ArrayView2<f64>) -> Array2<f64> {
        owned(self.0.solve(Contiguous::new(b).faer()).as_ref())
    }

    /// The inverse of the factored matrix.
    pub fn inverse(&self) -> Array2<f64> {
        owned(self.0.inverse().transpose())
    }

    /// `L⁻ᵀ`. The inner products of its rows are the inverse's elements, and it costs half as much.
    pub fn inverse_root(&self) -> Array2<f64> {
        let mut root = Array2::zeros(self.0.L().shape());
        invert_lower_triangular(faer_mut(root.view_mut()).transpose_mut(), self.0.L(), Par::Seq);
        root
    }

    /// Replaces each row `r` by `L⁻¹ r`.
    pub fn whiten_rows(&self, rows: Array2<f64>) -> Array2<f64> {
        let mut rows =
            if rows.is_standard_layout() { rows } else { rows.as_standard_layout().into_owned() };
        rows.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS).into_par_iter().for_each(|block| {
            solve_lower_triangular_in_place(self.0.L(), faer_mut(block).transpose_mut(), Par::Seq);
        });
        rows
    }

    /// The logarithm of the factored matrix's determinant.
    pub fn log_determinant(&self) -> f64 {
        2.0 * self.0.L().diagonal().column_vector().iter().map(|value| value.ln()).sum::<f64>()
    }
}

/// The mean of each column. Without rows it is zero.
pub fn column_means(x: ArrayView2<f64>) -> Array1<f64> {
    x.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(x.ncols()))
}

/// The mean of each column, and the factor that gives it unit variance. A constant column's is zero.
pub fn standardiser(x: ArrayView2<f64>) -> (Array1<f64>, Array1<f64>) {
    // In units of a power of two near each column's size, nothing overflows and no digit changes.
    let largest =
        x.fold_axis(Axis(0), f64::MIN_POSITIVE, |largest, value| value.abs().max(*largest));
    let units =
        largest.mapv(|largest| f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits()).recip());
    let count = x.nrows().max(1) as f64;
    let [mut means, mut squares] = [(); 2].map(|()| Array1::<f64>::zeros(x.ncols()));
    for row in x.rows() {
        azip!((sum in &mut means, value in row, unit in &units) *sum += value * unit);
    }
    means /= count;
    for row in x.rows() {
        azip!((sum in &mut squares, value in row, unit in &units, mean in &means) *sum += (value * unit - mean).powi(2));
    }
    let factors =
        Zip::from(&squares).and(&means).and(&units).map_collect(|&squares, mean, unit| {
            let deviation = (squares / count).sqrt();
            let factor = unit / deviation;
            if deviation > 1e-10 * mean.abs() && factor.is_finite() { factor } else { 0.0 }
        });
    (means / units, factors)
}

/// The mean row and the number of rows of each class. An absent class has zeros.
pub fn class_means(x: ArrayView2<f64>, labels: &[usize]) -> (Array2<f64>, Array1<f64>) {
    let classes = labels.iter().max().map_or(0, |last| last + 1);
    let (mut sums, mut counts) =
        (Array2::zeros((classes, x.ncols())), Array1::<f64>::zeros(classes));
    for (row, &label) in x.rows().into_iter().zip(labels) {
        sums.row_mut(label).scaled_add(1.0, &row);
        counts[label] += 1.0;
    }
    (sums / counts.mapv(|count| count.max(1.0)).insert_axis(Axis(1)), counts)
}
