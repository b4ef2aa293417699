//! From a network's files to each protein's role.

use std::path::PathBuf;

use hubs_features::ids::IdTable;
use hubs_features::network::expression::{Expression, ExpressionOptions, ExpressionTable};
use hubs_features::network::roles::{KnownRole, Label, Roles, Rule, Thresholds};
use hubs_features::network::{Network, NetworkOptions};
use hubs_features::{Progress, Proteome, Summary};

use super::{Error, Result};

/// A network, and the files that go with it.
#[derive(Debug, Clone, Default)]
pub struct NetworkFiles {
    /// The interactions.
    pub network: PathBuf,
    /// How to read them, and which of them count.
    pub network_options: NetworkOptions,
    /// A FASTA file, whose proteins are then the ones that are listed.
    pub proteins: Option<PathBuf>,
    /// Tables of ids.
    pub ids: Vec<PathBuf>,
    /// Tables of genes by conditions.
    pub expression: Vec<PathBuf>,
    /// How to read those.
    pub expression_options: ExpressionOptions,
}

impl NetworkFiles {
    /// Every path.
    pub fn paths(&self) -> Vec<PathBuf> {
        let lists = self.proteins.iter().chain(&self.ids).chain(&self.expression);
        lists.chain([&self.network]).cloned().collect()
    }
}

/// The roles in one network.
#[derive(Debug, Clone)]
pub struct Labelling {
    /// The network.
    pub network: Network,
    /// The rule that made the hubs.
    pub rule: Rule,
    /// The roles of its nodes.
    pub roles: Roles,
    /// The FASTA file's proteins, if one was given.
    pub proteome: Option<Proteome>,
    /// What became of each file.
    pub summaries: Vec<Summary>,
}

impl Labelling {
    /// Labels a network. Without a rule it takes [`Rule::DEGREE`], unless that makes most proteins hubs.
    pub fn of(
        files: &NetworkFiles,
        rule: Option<Rule>,
        thresholds: Thresholds,
        progress: impl Fn(Progress),
    ) -> Result<Self> {
        let Joined { network, expression, proteome, summaries } = Joined::read(files)?;
        summaries.iter().for_each(|summary| progress(Progress::Read(summary)));
        let chosen = rule.unwrap_or(Rule::DEGREE);
        let roles = Roles::of(&network, expression.as_ref(), chosen, thresholds);
        let proteins = roles.labels.len();
        let hubs = roles.labels.iter().filter(|label| label.role.is_hub()).count();
        let path = files.network.clone();
        match rule {
            None if 2 * hubs > proteins => Err(Error::TooDense { network: path, hubs, proteins }),
            Some(Rule::Top { share }) if hubs == 0 => {
                let tied = roles
                    .labels
                    .iter()
                    .filter(|label| label.degree + 1 == roles.cut_offs.1)
                    .count();
                Err(Error::AllTied { network: path, tied, proteins, share })
            }
            _ => Ok(Self { network, rule: chosen, roles, proteome, summaries }),
        }
    }

    /// The ids and nodes of the network's proteins, or of the FASTA file's proteins among them.
    pub fn listed(&self) -> Vec<(&str, usize)> {
        let Some(proteome) = &self.proteome else {
            return self.network.nodes().iter().map(|node| node.id.as_str()).zip(0..).collect();
        };
        let proteins = proteome.proteins().iter().zip(self.node_of_each_protein());
        proteins.filter_map(|(protein, node)| Some((protein.id.as_str(), node?))).collect()
    }

    /// The ids and labels of the [listed](Self::listed) proteins.
    pub fn rows(&self) -> Vec<(&str, Label)> {
        self.listed().into_iter().map(|(id, node)| (id, self.roles.labels[node])).collect()
    }

    /// A place for each of the FASTA file's proteins, as [`Labels::new`](super::Labels::new) takes them.
    pub fn known_roles(&self) -> Vec<Option<KnownRole>> {
        let known = |node: usize| {
            let Label { role, degree, avpcc } = self.roles.labels[node];
            KnownRole { role, degree: Some(degree as f64), avpcc }
        };
        self.node_of_each_protein().into_iter().map(|node| node.map(known)).collect()
    }

    /// The same for [`Labels::with_modules`](super::Labels::with_modules). Proteins outside the network
    /// have no role, so theirs is never read.
    pub fn modules(&self, seed: u64) -> Vec<usize> {
        let modules = self.network.modules(seed);
        let nodes = self.node_of_each_protein().into_iter();
        nodes.map(|node| node.map_or(usize::MAX, |node| modules[node])).collect()
    }

    fn node_of_each_protein(&self) -> Vec<Option<usize>> {
        let mut nodes = vec![None; self.proteome.as_ref().map_or(0, |all| all.proteins().len())];
        for (place, node) in self.network.nodes().iter().enumerate() {
            node.protein.inspect(|&protein| nodes[protein] = Some(place));
        }
        nodes
    }
}

struct Joined {
    network: Network,
    expression: Option<Expression>,
    proteome: Option<Proteome>,
    summaries: Vec<Summary>,
}

impl Joined {
    fn read(files: &NetworkFiles) -> Result<Self> {
        let (joined, tables) = rayon::join(
            || Self::read_network(files),
            || ExpressionTable::read_all(&files.expression, &files.expression_options),
        );
        let ((mut joined, ids), tables) = (joined?, tables?);
        if !tables.is_empty() {
            let resolver = joined.proteome.as_ref().map(Proteome::resolver);
            let (expression, summaries) =
                Expression::join(&tables, &joined.network, resolver, &ids)?;
            joined.expression = Some(expression);
            joined.summaries.extend(summaries);
        }
        Ok(joined)
    }

    fn read_network(files: &NetworkFiles) -> Result<(Self, Vec<IdTable>)> {
        let (ids, proteome) = rayon::join(
            || IdTable::read_all(&files.ids),
            || files.proteins.as_deref().map(Proteome::read),
        );
        let ids = ids?;
        let proteome = proteome.map(|proteome| proteome?.with_ids(&ids)).transpose()?;
        let resolver = proteome.as_ref().map(Proteome::resolver);
        let (network, summary) =
            Network::read_with(&files.network, &files.network_options, resolver)?;
        let summaries =
            proteome.iter().flat_map(Proteome::summaries).cloned().chain([summary]).collect();
        Ok((Self { network, expression: None, proteome, summaries }, ids))
    }
}
