use ndarray::Array2;

/// What lies behind some rows' probabilities.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// Each row's probability of each class.
    pub probabilities: Array2<f64>,
    /// For each block, what those would be if the rows lacked it.
    pub without: Vec<Array2<f64>>,
    /// For each row, the most similar training rows that the model keeps, if it keeps any.
    pub nearest: Vec<Vec<usize>>,
}
