//! Modules: groups of proteins with many interactions among them, by the Leiden algorithm.
//!
//! Nodes move to the neighbouring module that raises Newman's modularity most. Each module is then
//! rebuilt from well-connected parts, and those become the nodes of a smaller graph (Traag et al., 2019).

mod graph;
mod leiden;

use std::cmp::Reverse;

use self::graph::Graph;
use super::Network;

/// Each further pass starts from the last one's modules, and gains less.
const MAX_PASSES: usize = 4;
/// Passes are dropped, down to one, so that they visit about this many edges in all.
const EDGE_BUDGET: usize = 1_000_000;

impl Network {
    /// Each node's module, numbered from 0 for the largest. Every module is connected.
    ///
    /// The result depends on the seed, but not on the order of the file's rows.
    pub fn modules(&self, seed: u64) -> Vec<usize> {
        let order = self.shuffled(seed);
        let graph = Graph::of(self, &order);
        let passes = (EDGE_BUDGET / self.edge_count().max(1)).clamp(1, MAX_PASSES);
        let alone = (0..order.len() as u32).collect();
        let found = (0..passes).fold(alone, |modules, _| leiden::improve(&graph, modules));

        let mut members = vec![Vec::new(); order.len()];
        order.iter().zip(found).for_each(|(&node, module)| members[module as usize].push(node));
        members.sort_by_key(|members| Reverse(members.len()));
        let mut modules = vec![0; order.len()];
        for (module, members) in members.iter().enumerate() {
            members.iter().for_each(|&node| modules[node] = module);
        }
        modules
    }
}
