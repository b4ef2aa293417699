//! Undirected protein interaction networks, and the roles of their proteins.
//!
//! A file is a producer's known layout, SIF, MITAB, GraphML or XGMML, or a plain table that has only
//! one reading. Any other is refused. Reading takes time and memory linear in the number of rows.

mod builder;
mod evidence;
pub mod expression;
mod foreign;
mod layouts;
mod mitab;
mod modules;
mod order;
mod pairs;
mod plain;
mod reader;
pub mod removal;
pub mod roles;
mod score;
mod sif;
#[cfg(feature = "xml")]
mod xml;

pub use evidence::Evidence;
pub use reader::NetworkOptions;
pub use score::ScoreFilter;

/// A protein in a network.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    /// The network's own id.
    pub id: String,
    /// Other names that the network file gives it.
    pub aliases: Vec<String>,
    /// Its position among the resolver's proteins, if it is one of them.
    pub protein: Option<usize>,
}

/// Proteins and their distinct partners.
#[derive(Debug, Clone)]
pub struct Network {
    nodes: Vec<Node>,
    /// Where each node's partners begin in `partners`, and where the last node's end.
    starts: Vec<usize>,
    partners: Vec<u32>,
}

impl Network {
    /// The nodes, in the order in which the file first names them.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The positions of a node's partners.
    pub fn partners(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.partners[self.starts[node]..self.starts[node + 1]]
            .iter()
            .map(|&partner| partner as usize)
    }

    /// The number of a node's distinct partners.
    pub fn degree(&self, node: usize) -> usize {
        self.partners(node).len()
    }

    /// The degree of the node at a rank, from 1 for the best connected. Past the last, it is the last's.
    fn degree_at_rank(&self, rank: usize) -> usize {
        let mut degrees: Vec<_> = (0..self.nodes.len()).map(|node| self.degree(node)).collect();
        let place = degrees.len().saturating_sub(rank);
        *degrees.select_nth_unstable(place).1
    }

    /// The number of distinct pairs.
    pub fn edge_count(&self) -> usize {
        self.partners.len() / 2
    }

    /// The mean degree of the nodes that have a partner.
    pub fn mean_degree(&self) -> f64 {
        let linked = (0..self.nodes.len()).filter(|&node| self.degree(node) > 0).count();
        self.partners.len() as f64 / linked as f64
    }
}
