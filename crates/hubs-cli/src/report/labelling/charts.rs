use std::collections::BTreeMap;

use hubs_features::network::Network;
use hubs_features::network::removal::{Cohesion, Removal};
use hubs_features::network::roles::{Coexpression, Hub, Label, Role};

use crate::report::{Chart, Mark};

const BIN_WIDTH: f64 = 0.05;
const REMOVAL_STEPS: usize = 12;

fn tally<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, f64> {
    keys.fold(BTreeMap::new(), |mut counts, key| {
        *counts.entry(key).or_default() += 1.0;
        counts
    })
}

pub fn degrees(labels: &[Label], (non_hub_max, hub_min): (usize, usize)) -> Chart {
    let counts = tally(labels.iter().map(|label| label.degree).filter(|&degree| degree > 0));
    let points: Vec<_> =
        counts.iter().map(|(&degree, count)| ((degree as f64).log10(), count.log10())).collect();
    let (right, top) =
        points.iter().fold((1.0, 1.0), |(right, top), &(x, y)| (x.max(right), y.max(top)));
    let mut chart = Chart::new(
        "Degree distribution",
        ("Partners", -0.1..right + 0.1),
        ("Proteins", -0.1..top + 0.1),
    )
    .logarithmic();
    chart.add("", Mark::Dots, points);
    for (name, degree) in [("cut-offs", non_hub_max as f64 + 0.5), ("", hub_min as f64 - 0.5)] {
        chart.add(name, Mark::Guide, [(degree.log10(), -0.1), (degree.log10(), top + 0.1)]);
    }
    chart
}

pub fn hubs_by_cut_off(labels: &[Label], hub_min: usize) -> Chart {
    let highest = labels.iter().map(|label| label.degree).max().unwrap_or(0);
    let last = (3 * hub_min).min(highest).max(hub_min) + 1;
    let share = |cut_off: usize| {
        let hubs = labels.iter().filter(|label| label.degree >= cut_off).count();
        (cut_off as f64, 100.0 * hubs as f64 / labels.len().max(1) as f64)
    };
    let points: Vec<_> =
        ((hub_min / 3).max(1)..=last).step_by(last.div_ceil(200)).map(share).collect();
    let top = 1.05 * points[0].1.max(1.0);
    let mut chart = Chart::new(
        "How the hubs move with the cut-off",
        ("Fewest partners of a hub", 0.0..last as f64),
        ("Hubs, % of proteins", 0.0..top),
    );
    chart.add("", Mark::Line, points);
    chart.add(
        format!("cut-off {hub_min}"),
        Mark::Guide,
        [(hub_min as f64, 0.0), (hub_min as f64, top)],
    );
    chart
}

/// Some nodes' hubs in a file, and the range of avPCC that its charts span.
fn hubs_and_range(file: &Coexpression, nodes: &[usize]) -> (Vec<Hub>, std::ops::Range<f64>) {
    let hubs: Vec<_> = nodes.iter().filter_map(|&node| file.hubs[node]).collect();
    let values = hubs.iter().map(|hub| hub.avpcc).chain(file.cut_off.map(|(cut_off, _)| cut_off));
    let range = values.fold(0.0, f64::min) - BIN_WIDTH..1.0 + BIN_WIDTH;
    (hubs, range)
}

fn add_cut_off(chart: &mut Chart, file: &Coexpression, top: f64) {
    if let Some((cut_off, _)) = file.cut_off {
        chart.add(format!("cut-off {cut_off:.2}"), Mark::Guide, [(cut_off, 0.0), (cut_off, top)]);
    }
}

pub fn avpccs(file: &Coexpression, name: &str, nodes: &[usize]) -> Chart {
    let (hubs, range) = hubs_and_range(file, nodes);
    // Bins start at the cut-off, so that none lies on both sides.
    let origin = file.cut_off.map_or(0.0, |(cut_off, _)| cut_off);
    let bin = |hub: &Hub| ((hub.avpcc - origin) / BIN_WIDTH).floor() as i32;
    let counts = tally(hubs.iter().map(bin));
    let top = counts.values().copied().fold(1.0, f64::max) * 1.05;
    let mut chart = Chart::new(
        format!("Co-expression with partners: {name}"),
        ("avPCC", range),
        ("Hubs", 0.0..top),
    );
    let mut add = |name: &str, counts: BTreeMap<i32, f64>| {
        let bars =
            counts.into_iter().map(|(bin, count)| (origin + f64::from(bin) * BIN_WIDTH, count));
        chart.add(name, Mark::Bars(BIN_WIDTH), bars);
    };
    if file.cut_off.is_some() {
        add("date", counts);
        add(
            "party",
            tally(hubs.iter().filter(|hub| hub.beats_chance).map(bin).filter(|&bin| bin >= 0)),
        );
    } else {
        add("hub", counts);
    }
    add_cut_off(&mut chart, file, top);
    chart
}

pub fn kinds_by_cut_off(file: &Coexpression, name: &str, nodes: &[usize]) -> Chart {
    let (hubs, range) = hubs_and_range(file, nodes);
    let (all, top) = (hubs.len() as f64, hubs.len() as f64 * 1.05);
    let cut_offs =
        (0..=100).map(|step| range.start + (1.0 - range.start) * f64::from(step) / 100.0);
    let party = cut_offs.map(|cut_off| {
        (cut_off, hubs.iter().filter(|hub| hub.beats_chance && hub.avpcc >= cut_off).count() as f64)
    });
    let title = format!("How the kinds move with the cut-off: {name}");
    let mut chart =
        Chart::new(title, ("Lowest avPCC of a party hub", range.clone()), ("Hubs", 0.0..top));
    chart.add("date", Mark::Line, party.clone().map(|(cut_off, party)| (cut_off, all - party)));
    chart.add("party", Mark::Line, party);
    add_cut_off(&mut chart, file, top);
    chart
}

/// Path length and the largest component as hubs of each kind are removed, if there are any hubs.
pub fn removal(network: &Network, labels: &[Label], seed: u64) -> Option<[Chart; 2]> {
    let removal = Removal::new(network, seed);
    let of_role =
        |role: Role| (format!("{role} hubs"), removal.by_degree(|node| labels[node].role == role));
    let mut orders = Vec::from([Role::Date, Role::Party].map(of_role));
    if orders.iter().all(|(_, order)| order.is_empty()) {
        orders = vec![("hubs".to_owned(), of_role(Role::Hub).1)];
    }
    let most = orders.iter().map(|(_, order)| order.len()).max().filter(|&most| most > 0)?;
    orders.push(("random proteins".to_owned(), removal.at_random()[..most].to_vec()));
    let curves: Vec<_> =
        orders.iter().map(|(name, order)| (name, removal.curve(order, REMOVAL_STEPS))).collect();

    let chart = |title: &str, axis: &str, value: fn(&Cohesion) -> f64| {
        let top = curves.iter().flat_map(|(_, curve)| curve).map(value).fold(1.0, f64::max) * 1.05;
        let mut chart =
            Chart::new(title, ("Proteins removed", 0.0..most as f64 * 1.02), (axis, 0.0..top));
        for (name, curve) in &curves {
            chart.add(
                *name,
                Mark::LineAndDots,
                curve.iter().map(|step| (step.removed as f64, value(step))),
            );
        }
        chart
    };
    Some([
        chart("Path length", "Mean shortest path", |step| step.path_length),
        chart("Largest component", "Proteins in it", |step| step.largest_component as f64),
    ])
}
