use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Network;

/// How many steps of a node's surroundings decide its place.
const STEPS: usize = 3;

impl Network {
    /// The nodes in a random order that follows from the seed and the shape of the network, not from
    /// the order of its rows. Ids decide only between nodes whose surroundings are alike.
    pub(super) fn shuffled(&self, seed: u64) -> Vec<usize> {
        let mix = |value: u64| xxh3_64_with_seed(&value.to_le_bytes(), seed);
        let nodes = 0..self.nodes.len();
        let mut keys: Vec<_> = nodes.clone().map(|node| mix(self.degree(node) as u64)).collect();
        for _ in 0..STEPS {
            let next = |node: usize| {
                let around = self.partners(node).map(|partner| keys[partner]);
                mix(around.fold(keys[node].rotate_left(1), u64::wrapping_add))
            };
            keys = nodes.clone().into_par_iter().map(next).collect();
        }
        let mut order: Vec<_> = nodes.collect();
        order.par_sort_unstable_by_key(|&node| (keys[node], &self.nodes[node].id));
        order
    }
}
