//! The networks behind the atlas, and those that the built-in models are tested on.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::Result;
use hubs_features::homology::atlas::{Assay, degree_ranks};
use hubs_features::ids::Resolver;
use hubs_features::network::roles::read_labels;
use hubs_features::network::{Network, ScoreFilter};
use hubs_features::text::Table;
use hubs_features::{Protein, fasta};
use rayon::prelude::*;

use crate::workspace::{find, fixture, proteome};

/// What a network is used for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Use {
    Both,
    Atlas,
    /// DIP's terms let nothing be shipped but summary figures. Mouse's network has partners of other
    /// species, which would pass for mouse proteins with few partners.
    Test,
}

type Source = (&'static str, Assay, Use);

/// Each species' prefix, name and networks. A name with a slash is a table of labels among the fixtures.
const SOURCES: [(&str, &str, &[Source]); 8] = {
    use Assay::{Complex, Literature, TwoHybrid};
    use Use::{Atlas, Both, Test};
    [
        ("mouse", "Mus musculus", &[("mouse_intact", Literature, Test)]),
        (
            "human",
            "Homo sapiens",
            &[
                ("human_pring", Literature, Both),
                ("human/labels.tsv", Literature, Both),
                ("human/labels-biogrid.tsv", Literature, Atlas),
                ("human_bioplex3_293t", Complex, Both),
                ("human_opencell", Complex, Both),
                ("human_hein2015", Complex, Both),
                ("human_humap1", Complex, Both),
                ("human_huri", TwoHybrid, Both),
            ],
        ),
        (
            "fly",
            "Drosophila melanogaster",
            &[
                ("fly_mentha", Literature, Both),
                ("fly_dpim2", Complex, Both),
                ("fly_giot2003", TwoHybrid, Both),
            ],
        ),
        (
            "worm",
            "Caenorhabditis elegans",
            &[("worm_wormbase", Literature, Both), ("worm_dip", TwoHybrid, Test)],
        ),
        (
            "yeast",
            "Saccharomyces cerevisiae",
            &[
                ("yeast_pring", Literature, Both),
                ("yeast/labels.tsv", Complex, Both),
                ("yeast_collins2007", Complex, Both),
                ("yeast_michaelis2023", Complex, Both),
                ("yeast_y2h_union", TwoHybrid, Both),
            ],
        ),
        (
            "arath",
            "Arabidopsis thaliana",
            &[("arath_pring", Literature, Both), ("arath_ai1", TwoHybrid, Both)],
        ),
        (
            "ecoli",
            "Escherichia coli",
            &[
                ("ecoli_pring", Literature, Both),
                ("ecoli/labels.tsv", Complex, Both),
                ("ecoli_dip", Complex, Test),
            ],
        ),
        ("hpylori", "Helicobacter pylori", &[("hpylori_dip", TwoHybrid, Test)]),
    ]
};
const WITH_FIXTURES: [&str; 3] = ["human", "yeast", "ecoli"];

pub struct Species {
    pub name: &'static str,
    pub proteins: Vec<Protein>,
    pub networks: Vec<Interactome>,
}

pub struct Interactome {
    pub name: &'static str,
    pub assay: Assay,
    pub used_for: Use,
    /// The proteins that have a sequence, by their places in the species.
    pub members: BTreeMap<usize, Standing>,
}

/// Where a protein stands among the members of a network. Its degree counts all partners.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub rank: f64,
    pub is_hub: bool,
}

pub fn read_all(data: &Path) -> Result<Vec<Species>> {
    SOURCES.par_iter().map(|&(prefix, name, sources)| read(data, prefix, name, sources)).collect()
}

fn read(data: &Path, prefix: &str, name: &'static str, sources: &[Source]) -> Result<Species> {
    let mut proteins = fasta::read(&find(data, &format!("{prefix}.fasta.gz"))?)?.0;
    let mut places: HashMap<_, _> =
        proteins.iter().map(|protein| protein.id.clone()).zip(0..).collect();
    // The fixtures have the genes' names, and proteins of their own networks.
    let named = if WITH_FIXTURES.contains(&prefix) {
        fasta::read(&proteome(prefix))?.0
    } else {
        Vec::new()
    };
    let mut of_fixture = Vec::new();
    for protein in &named {
        let accession = protein.id.split('|').nth(1).unwrap_or(&protein.id);
        let place = *places.entry(accession.to_owned()).or_insert_with(|| {
            proteins.push(Protein::new(accession, protein.sequence.clone()));
            proteins.len() - 1
        });
        proteins[place].description.clone_from(&protein.description);
        of_fixture.push(place);
    }
    let network = |&(name, assay, used_for): &Source| {
        let degrees: BTreeMap<usize, f64> = if name.contains('/') {
            let (labels, _) = read_labels(Table::open(&fixture(name))?, &Resolver::new(&named))?;
            let labelled = labels.into_iter().zip(&of_fixture);
            labelled.filter_map(|(label, &place)| Some((place, label?.degree?))).collect()
        } else {
            let path = find(data, &format!("{name}.tsv.gz"))?;
            let (network, _) = Network::read(&path, &ScoreFilter::default(), None)?;
            let nodes = network.nodes().iter().enumerate();
            nodes
                .filter_map(|(node, own)| {
                    Some((*places.get(&own.id)?, network.degree(node) as f64))
                })
                .collect()
        };
        Ok(Interactome { name, assay, used_for, members: standings(&degrees) })
    };
    Ok(Species { name, networks: sources.iter().map(network).collect::<Result<_>>()?, proteins })
}

/// A hub is in the top tenth, with all that tie with the last of it.
fn standings(degrees: &BTreeMap<usize, f64>) -> BTreeMap<usize, Standing> {
    let mut values: Vec<_> = degrees.values().copied().collect();
    let ranks = degree_ranks(&values);
    values.sort_by(f64::total_cmp);
    let lowest = values[values.len() - values.len().div_ceil(10)];
    let members = degrees.iter().zip(ranks);
    members
        .map(|((&place, &degree), rank)| (place, Standing { rank, is_hub: degree >= lowest }))
        .collect()
}

impl Species {
    /// A protein's standing in each network of the atlas that has it.
    pub fn standings(&self, protein: usize) -> impl Iterator<Item = (Assay, Standing)> {
        let shipped = self.networks.iter().filter(|network| network.used_for != Use::Test);
        shipped.filter_map(move |network| Some((network.assay, *network.members.get(&protein)?)))
    }

    /// A protein's mean rank for each kind of assay.
    pub fn ranks(&self, protein: usize) -> [Option<f64>; 3] {
        Assay::ALL.map(|assay| {
            let own = self.standings(protein).filter(|&(own, _)| own == assay);
            ndarray::Array1::from_iter(own.map(|(_, standing)| standing.rank)).mean()
        })
    }
}
