//! One pass of the algorithm. Gains are whole numbers, so no rounding decides a move.

use std::collections::VecDeque;

use super::graph::{Graph, Links};

/// Modules with no less modularity than the given ones.
pub(super) fn improve(graph: &Graph, mut modules: Vec<u32>) -> Vec<u32> {
    move_nodes(graph, &mut modules);
    let mut parts = refine(graph, &modules);
    let count = renumber(&mut parts);
    if count == graph.nodes() {
        return parts;
    }
    let mut of_parts = vec![0; count];
    parts.iter().zip(modules).for_each(|(&part, module)| of_parts[part as usize] = module);
    renumber(&mut of_parts);
    let of_parts = improve(&graph.merged(&parts, count), of_parts);
    parts.into_iter().map(|part| of_parts[part as usize]).collect()
}

/// Numbers groups by their first members, and counts them.
fn renumber(groups: &mut [u32]) -> usize {
    let mut numbers = vec![None; groups.iter().max().map_or(0, |&last| last as usize + 1)];
    let mut count = 0;
    for group in groups {
        *group = *numbers[*group as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    count as usize
}

/// The pairs between two groups less those that their degrees would give by chance, times the total.
fn gain(graph: &Graph, pairs: u32, degrees: i64, other_degrees: i64) -> i64 {
    i64::from(pairs) * graph.total - degrees * other_degrees
}

/// Moves each node to its best module, and then looks again at the neighbours that it left.
fn move_nodes(graph: &Graph, modules: &mut [u32]) {
    let mut degrees = graph.degrees_of(modules);
    let mut sizes = vec![0_u32; graph.nodes()];
    modules.iter().for_each(|&module| sizes[module as usize] += 1);
    let mut unused: Vec<_> =
        (0..).zip(&sizes).filter(|(_, size)| **size == 0).map(|(module, _)| module).collect();
    let mut queue: VecDeque<_> = (0..graph.nodes()).collect();
    let (mut is_queued, mut links) = (vec![true; graph.nodes()], Links::new(graph.nodes()));
    while let Some(node) = queue.pop_front() {
        is_queued[node] = false;
        let (old, own) = (modules[node], graph.degrees[node]);
        degrees[old as usize] -= own;
        sizes[old as usize] -= 1;
        if sizes[old as usize] == 0 {
            unused.push(old);
        }
        let edges =
            graph.edges[node].iter().map(|&(other, pairs)| (modules[other as usize], pairs));
        let choices = links.sum(edges).map(|(module, pairs)| {
            (gain(graph, pairs, own, degrees[module as usize]), module == old, module)
        });
        let best = choices.max().filter(|&(gain, is_old, _)| gain > 0 || (gain == 0 && is_old));
        let new = best.map(|(.., module)| module).or_else(|| unused.pop()).unwrap_or(old);
        modules[node] = new;
        degrees[new as usize] += own;
        sizes[new as usize] += 1;
        if new != old {
            for other in graph.edges[node].iter().map(|&(other, _)| other as usize) {
                if modules[other] != new && !std::mem::replace(&mut is_queued[other], true) {
                    queue.push_back(other);
                }
            }
        }
    }
}

/// Rebuilds each module from single nodes. Only those that are well connected to the rest of it merge.
fn refine(graph: &Graph, modules: &[u32]) -> Vec<u32> {
    let inside = |node: usize| {
        let is_inside = move |edge: &(u32, u32)| modules[edge.0 as usize] == modules[node];
        graph.edges[node].iter().copied().filter(is_inside)
    };
    let of_modules = graph.degrees_of(modules);
    let mut parts: Vec<u32> = (0..graph.nodes() as u32).collect();
    let mut degrees = graph.degrees.clone();
    // The pairs between each part and the rest of its module.
    let mut outward: Vec<u32> =
        (0..graph.nodes()).map(|node| inside(node).map(|edge| edge.1).sum()).collect();
    let mut links = Links::new(graph.nodes());
    for node in 0..graph.nodes() {
        let (own, whole) = (graph.degrees[node], of_modules[modules[node] as usize]);
        let is_well_connected =
            |part: usize| gain(graph, outward[part], degrees[part], whole - degrees[part]) >= 0;
        let is_alone = degrees[node] == own;
        if !is_alone || !is_well_connected(node) {
            continue;
        }
        let choices = links
            .sum(inside(node).map(|(other, pairs)| (parts[other as usize], pairs)))
            .filter(|&(part, _)| is_well_connected(part as usize))
            .map(|(part, pairs)| (gain(graph, pairs, own, degrees[part as usize]), part, pairs));
        if let Some((_, part, pairs)) = choices.max().filter(|&(gain, ..)| gain >= 0) {
            parts[node] = part;
            degrees[part as usize] += own;
            outward[part as usize] = outward[part as usize] + outward[node] - 2 * pairs;
        }
    }
    parts
}
