/// How interactions were found. Within one species, the degrees that two kinds give may be unrelated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Assay {
    /// Curated from papers, of mixed assays.
    Literature,
    /// Pull-downs and co-fractionation, which find the members of a complex.
    Complex,
    /// Screens for direct pairs.
    TwoHybrid,
}

impl Assay {
    /// Every kind, in the order of a reference's ranks.
    pub const ALL: [Self; 3] = [Self::Literature, Self::Complex, Self::TwoHybrid];

    /// The name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Literature => "literature",
            Self::Complex => "co-complex",
            Self::TwoHybrid => "two-hybrid",
        }
    }
}

/// A protein whose partners have been counted.
#[derive(Debug, Clone, PartialEq)]
pub struct Reference {
    /// Its place among the atlas's species.
    pub species: usize,
    /// Its gene's name, or else its accession.
    pub name: String,
    /// The [fingerprint](crate::Sequence::fingerprint) of its whole sequence.
    pub fingerprint: u64,
    /// For each [`Assay`], the share of the proteins that have fewer partners, as a mean over its networks.
    pub ranks: [Option<f64>; 3],
}

impl Reference {
    /// The mean of its ranks in the literature and in complexes. Two-hybrid ranks do not go with those.
    pub fn rank(&self) -> Option<f64> {
        match self.ranks {
            [Some(literature), Some(complex), _] => Some(literature.midpoint(complex)),
            [literature, complex, _] => literature.or(complex),
        }
    }
}

/// For each degree, the share of the degrees below it, with those equal to it counting half.
pub fn degree_ranks(degrees: &[f64]) -> Vec<f64> {
    let mut sorted = degrees.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |degree: &f64| {
        let (below, up_to) = (
            sorted.partition_point(|other| other < degree),
            sorted.partition_point(|other| other <= degree),
        );
        (below + up_to) as f64 / (2 * sorted.len()) as f64
    };
    degrees.iter().map(rank).collect()
}
