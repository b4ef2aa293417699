use crate::network::Network;

/// How degrees make hubs and non-hubs. What lies between is intermediate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    /// Fixed degrees (Ekman et al., 2006).
    Degree {
        /// The lowest degree of a hub.
        hub_min: usize,
    },
    /// Degree over mean degree (Latha et al., 2011).
    FoldChange {
        /// The lowest ratio of a hub.
        fold: f64,
    },
    /// The best-connected share of the proteins, as nearly as ties allow.
    ///
    /// Proteins of one degree are all hubs or none, and never take the hubs past one and a half
    /// times the share.
    Top {
        /// Between 0 and 1.
        share: f64,
    },
}

/// The cut-offs that all rules share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Thresholds {
    /// The highest degree of a non-hub. The default is 2 under [`Rule::Degree`], and otherwise every
    /// degree below a hub's.
    pub non_hub_max: Option<usize>,
    /// The lowest avPCC of a party hub. The default finds one for each expression file.
    pub party_min: Option<f64>,
    /// How many partners with expression an avPCC needs.
    pub min_partners: usize,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { non_hub_max: None, party_min: None, min_partners: 3 }
    }
}

impl Rule {
    /// Paper 1's rule: more than eight partners.
    pub const DEGREE: Self = Self::Degree { hub_min: 9 };

    /// The highest degree of a non-hub and the lowest of a hub, in this network.
    pub fn cut_offs(self, network: &Network, thresholds: Thresholds) -> (usize, usize) {
        let hub_min = match self {
            Self::Degree { hub_min } => hub_min,
            // The margin keeps a ratio of exactly `fold` from being lost to rounding.
            Self::FoldChange { fold } => (fold * network.mean_degree() - 1e-9).ceil() as usize,
            Self::Top { share } => lowest_of_the_top(network, share),
        };
        let default = if matches!(self, Self::Degree { .. }) { 2 } else { usize::MAX };
        (thresholds.non_hub_max.unwrap_or(default).min(hub_min.saturating_sub(1)), hub_min)
    }
}

fn lowest_of_the_top(network: &Network, share: f64) -> usize {
    let nodes = network.nodes().len();
    let wanted = ((share * nodes as f64).round() as usize).clamp(1, nodes);
    let last = network.degree_at_rank(wanted);
    let at_least =
        |degree: usize| (0..nodes).filter(|&node| network.degree(node) >= degree).count();
    let (with_ties, without) = (at_least(last), at_least(last + 1));
    let is_nearer = without == 0 || with_ties - wanted <= wanted - without;
    // In a small network one protein more is no excess, whatever its share.
    let is_near = with_ties <= wanted + wanted.div_ceil(2);
    if is_nearer && is_near { last } else { last + 1 }
}
