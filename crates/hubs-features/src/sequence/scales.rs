use std::sync::LazyLock;

use super::PerResidue;

/// A number for each residue, from the AAindex database (Kawashima et al., 2008).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    /// The entry in AAindex.
    pub accession: &'static str,
    /// What it measures, and who measured it.
    pub description: &'static str,
    /// The published values, in the order of [`ALPHABET`](crate::residue::ALPHABET).
    pub values: [f64; 20],
}

const fn scale(accession: &'static str, description: &'static str, values: PerResidue) -> Scale {
    Scale { accession, description, values }
}

/// Each scale, stretched to run from 0 to 1.
pub(super) static UNIT_SCALES: LazyLock<[PerResidue; 28]> = LazyLock::new(|| {
    SCALES.map(|Scale { values, .. }| {
        let low = values.into_iter().fold(f64::INFINITY, f64::min);
        let high = values.into_iter().fold(f64::NEG_INFINITY, f64::max);
        values.map(|value| (value - low) / (high - low))
    })
});

/// Twelve physicochemical, nine thermodynamic and seven conformational scales.
#[rustfmt::skip]
#[allow(clippy::approx_constant, reason = "these are measurements")]
pub const SCALES: [Scale; 28] = [
    scale("KYTJ820101", "hydropathy (Kyte and Doolittle 1982)",
        [1.8, 2.5, -3.5, -3.5, 2.8, -0.4, -3.2, 4.5, -3.9, 3.8, 1.9, -3.5, -1.6, -3.5, -4.5, -0.8, -0.7, 4.2, -0.9, -1.3]),
    scale("HOPT810101", "hydrophilicity (Hopp and Woods 1981)",
        [-0.5, -1.0, 3.0, 3.0, -2.5, 0.0, -0.5, -1.8, 3.0, -1.8, -1.3, 0.2, 0.0, 0.2, 3.0, 0.3, -0.4, -1.5, -3.4, -2.3]),
    scale("FAUJ830101", "octanol partition (Fauchere and Pliska 1983)",
        [0.31, 1.54, -0.77, -0.64, 1.79, 0.0, 0.13, 1.8, -0.99, 1.7, 1.23, -0.6, 0.72, -0.22, -1.01, -0.04, 0.26, 1.22, 2.25, 0.96]),
    scale("GRAR740102", "polarity (Grantham 1974)",
        [8.1, 5.5, 13.0, 12.3, 5.2, 9.0, 10.4, 5.2, 11.3, 4.9, 5.7, 11.6, 8.0, 10.5, 10.5, 9.2, 8.6, 5.9, 5.4, 6.2]),
    scale("GRAR740103", "volume (Grantham 1974)",
        [31.0, 55.0, 54.0, 83.0, 132.0, 3.0, 96.0, 111.0, 119.0, 111.0, 105.0, 56.0, 32.5, 85.0, 124.0, 32.0, 61.0, 84.0, 170.0, 136.0]),
    scale("ZIMJ680102", "bulkiness (Zimmerman 1968)",
        [11.5, 13.46, 11.68, 13.57, 19.8, 3.4, 13.69, 21.4, 15.71, 21.4, 16.25, 12.82, 17.43, 14.45, 14.28, 9.47, 15.77, 21.57, 21.67, 18.03]),
    scale("ZIMJ680104", "isoelectric point (Zimmerman 1968)",
        [6.0, 5.05, 2.77, 3.22, 5.48, 5.97, 7.59, 6.02, 9.74, 5.98, 5.74, 5.41, 6.3, 5.65, 10.76, 5.68, 5.66, 5.96, 5.89, 5.66]),
    scale("FASG760101", "molecular weight (Fasman 1976)",
        [89.09, 121.15, 133.1, 147.13, 165.19, 75.07, 155.16, 131.17, 146.19, 131.17, 149.21, 132.12, 115.13, 146.15, 174.2, 105.09, 119.12, 117.15, 204.24, 181.19]),
    scale("CHAM820101", "polarisability (Charton and Charton 1982)",
        [0.046, 0.128, 0.105, 0.151, 0.29, 0.0, 0.23, 0.186, 0.219, 0.186, 0.221, 0.134, 0.131, 0.18, 0.291, 0.062, 0.108, 0.14, 0.409, 0.298]),
    scale("KLEP840101", "net charge (Klein 1984)",
        [0.0, 0.0, -1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
    scale("FAUJ880109", "hydrogen bond donors (Fauchere 1988)",
        [0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 2.0, 0.0, 0.0, 2.0, 0.0, 2.0, 4.0, 1.0, 1.0, 0.0, 1.0, 1.0]),
    scale("DAYM780201", "mutability (Dayhoff 1978)",
        [100.0, 20.0, 106.0, 102.0, 41.0, 49.0, 66.0, 96.0, 56.0, 40.0, 94.0, 134.0, 56.0, 93.0, 65.0, 120.0, 97.0, 74.0, 18.0, 41.0]),
    scale("OOBM770101", "non-bonded energy (Oobatake and Ooi 1977)",
        [-1.895, -2.035, -1.518, -1.535, -1.864, -1.898, -1.755, -1.951, -1.374, -1.966, -1.963, -1.56, -1.699, -1.521, -1.475, -1.753, -1.767, -1.981, -1.869, -1.686]),
    scale("OOBM770103", "long-range non-bonded energy (Oobatake and Ooi 1977)",
        [-0.491, -0.67, -0.356, -0.371, -0.729, -0.534, -0.54, -0.762, -0.3, -0.65, -0.659, -0.382, -0.463, -0.405, -0.554, -0.455, -0.515, -0.728, -0.839, -0.656]),
    scale("HUTJ700101", "heat capacity (Hutchens 1970)",
        [29.22, 50.7, 37.09, 41.84, 48.52, 23.71, 59.64, 45.0, 57.1, 48.03, 69.32, 38.3, 36.13, 44.02, 26.37, 32.4, 35.2, 40.35, 56.92, 51.73]),
    scale("HUTJ700102", "absolute entropy (Hutchens 1970)",
        [30.88, 53.83, 40.66, 44.98, 51.06, 24.74, 65.99, 49.71, 63.21, 50.62, 55.32, 41.7, 39.21, 46.62, 68.43, 35.65, 36.5, 42.75, 60.0, 51.15]),
    scale("CHAM820102", "free energy of solution (Charton and Charton 1982)",
        [-0.368, 4.53, 2.06, 1.77, 1.06, -0.525, 0.0, 0.791, 0.0, 1.07, 0.656, 0.0, -2.24, 0.731, -1.03, -0.524, 0.0, 0.401, 1.6, 4.91]),
    scale("YUTK870101", "unfolding energy (Yutani 1987)",
        [8.5, 11.0, 8.5, 8.8, 11.2, 7.1, 10.1, 16.8, 7.9, 15.0, 13.3, 8.2, 8.2, 6.3, 0.0, 7.4, 8.8, 12.0, 9.9, 8.8]),
    scale("ONEK900102", "helix formation energy (O'Neil and DeGrado 1990)",
        [-0.77, -0.23, -0.15, -0.27, -0.41, 0.0, -0.06, -0.23, -0.65, -0.62, -0.5, -0.07, 3.0, -0.33, -0.68, -0.35, -0.11, -0.14, -0.45, -0.17]),
    scale("MIYS850101", "partition energy (Miyazawa and Jernigan 1985)",
        [2.36, 3.36, 1.67, 1.74, 4.37, 2.06, 2.41, 4.17, 1.23, 3.93, 4.22, 1.7, 1.89, 1.75, 1.92, 1.81, 2.04, 3.49, 3.82, 2.91]),
    scale("TAKK010101", "contribution to stability (Takano and Yutani 2001)",
        [9.8, 3.0, 4.9, 4.4, 23.0, 0.0, 11.9, 17.2, 10.5, 17.0, 11.9, 3.6, 15.0, 2.4, 7.3, 2.6, 6.9, 15.3, 24.2, 17.2]),
    scale("CHOP780201", "helix frequency (Chou and Fasman 1978)",
        [1.42, 0.7, 1.01, 1.51, 1.13, 0.57, 1.0, 1.08, 1.16, 1.21, 1.45, 0.67, 0.57, 1.11, 0.98, 0.77, 0.83, 1.06, 1.08, 0.69]),
    scale("CHOP780202", "sheet frequency (Chou and Fasman 1978)",
        [0.83, 1.19, 0.54, 0.37, 1.38, 0.75, 0.87, 1.6, 0.74, 1.3, 1.05, 0.89, 0.55, 1.1, 0.93, 0.75, 1.19, 1.7, 1.37, 1.47]),
    scale("CHOP780101", "turn frequency (Chou and Fasman 1978)",
        [0.66, 1.19, 1.46, 0.74, 0.6, 1.56, 0.95, 0.47, 1.01, 0.59, 0.6, 1.56, 1.52, 0.98, 0.95, 1.43, 0.96, 0.5, 0.96, 1.14]),
    scale("BHAR880101", "flexibility (Bhaskaran and Ponnuswamy 1988)",
        [0.357, 0.346, 0.511, 0.497, 0.314, 0.544, 0.323, 0.462, 0.466, 0.365, 0.295, 0.463, 0.509, 0.493, 0.529, 0.507, 0.444, 0.386, 0.305, 0.42]),
    scale("VINM940101", "B-value (Vihinen 1994)",
        [0.984, 0.906, 1.068, 1.094, 0.915, 1.031, 0.95, 0.927, 1.102, 0.935, 0.952, 1.048, 1.049, 1.037, 1.008, 1.046, 0.997, 0.931, 0.904, 0.929]),
    scale("JANJ780101", "accessible surface (Janin 1978)",
        [27.8, 15.5, 60.6, 68.2, 25.5, 24.5, 50.7, 22.8, 103.0, 27.6, 33.5, 60.1, 51.5, 68.7, 94.7, 42.0, 45.0, 23.7, 34.7, 55.2]),
    scale("PONP800101", "surrounding hydrophobicity (Ponnuswamy 1980)",
        [12.28, 14.93, 10.97, 11.19, 13.43, 12.01, 12.84, 14.77, 10.8, 14.1, 14.33, 11.0, 11.19, 11.28, 11.49, 11.26, 11.65, 15.07, 12.95, 13.29]),
];
