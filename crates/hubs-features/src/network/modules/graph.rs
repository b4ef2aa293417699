use rayon::prelude::*;

use crate::network::Network;

/// A network whose nodes may stand for several proteins, and whose edges for several pairs.
pub(super) struct Graph {
    /// Each node's neighbours, with the pairs between them. Pairs inside a node are left out.
    pub edges: Vec<Vec<(u32, u32)>>,
    /// The summed degrees of each node's proteins.
    pub degrees: Vec<i64>,
    /// The sum of all degrees.
    pub total: i64,
}

impl Graph {
    /// The network, with its nodes numbered in this order.
    pub fn of(network: &Network, order: &[usize]) -> Self {
        let mut places = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&node, place)| places[node] = place);
        let edges = |&node: &usize| {
            let mut edges: Vec<_> =
                network.partners(node).map(|other| (places[other], 1)).collect();
            edges.sort_unstable_by_key(|edge| edge.0);
            edges
        };
        Self {
            edges: order.par_iter().map(edges).collect(),
            degrees: order.iter().map(|&node| network.degree(node) as i64).collect(),
            total: 2 * network.edge_count() as i64,
        }
    }

    pub fn nodes(&self) -> usize {
        self.degrees.len()
    }

    /// The summed degrees of each group, for groups that are numbered like nodes.
    pub fn degrees_of(&self, groups: &[u32]) -> Vec<i64> {
        let mut sums = vec![0; self.nodes()];
        groups
            .iter()
            .zip(&self.degrees)
            .for_each(|(&group, degree)| sums[group as usize] += degree);
        sums
    }

    /// The graph that has a node for each of `count` parts.
    pub fn merged(&self, parts: &[u32], count: usize) -> Self {
        let mut members = vec![Vec::new(); count];
        parts.iter().enumerate().for_each(|(node, &part)| members[part as usize].push(node));
        let edges = |links: &mut Links, (part, members): (usize, &Vec<usize>)| {
            let edges = members.iter().flat_map(|&node| &self.edges[node]);
            let edges = edges.map(|&(other, pairs)| (parts[other as usize], pairs));
            links.sum(edges.filter(|&(other, _)| other as usize != part)).collect()
        };
        Self {
            edges: members.par_iter().enumerate().map_init(|| Links::new(count), edges).collect(),
            degrees: self.degrees_of(parts)[..count].to_vec(),
            total: self.total,
        }
    }
}

/// Room to add up pairs by group, in time linear in the edges.
pub(super) struct Links {
    pairs: Vec<u32>,
    groups: Vec<u32>,
}

impl Links {
    pub fn new(groups: usize) -> Self {
        Self { pairs: vec![0; groups], groups: Vec::new() }
    }

    /// Each group with its pairs, in the order in which they were met.
    pub fn sum(
        &mut self,
        edges: impl Iterator<Item = (u32, u32)>,
    ) -> impl Iterator<Item = (u32, u32)> {
        self.groups.drain(..).for_each(|group| self.pairs[group as usize] = 0);
        for (group, pairs) in edges {
            if self.pairs[group as usize] == 0 {
                self.groups.push(group);
            }
            self.pairs[group as usize] += pairs;
        }
        self.groups.iter().map(|&group| (group, self.pairs[group as usize]))
    }
}
