//! The sets that come from files other than the FASTA.

use anyhow::{Result, bail};
use hubs_features::domains::Domains;
use hubs_features::go::{Annotations, Interactions, Ontology};
use hubs_features::{Features, Set, Source, Summary, disorder, protein_table, pssm};
use rayon::prelude::*;

use super::{FeatureOptions, Files, NamedTable, Proteome};

type Named = Vec<(String, Features)>;

/// Reads the wanted sets. A table stands in for computing the sets that it holds.
pub(super) fn read(
    files: &Files,
    options: &FeatureOptions,
    proteome: &mut Proteome,
) -> Result<Named> {
    let wanted: Vec<Set> = Set::ALL.iter().copied().filter(|set| options.wants(set.name)).collect();
    let job = Job { files, options, proteome, wanted: &wanted };
    // Tables and annotation files are read side by side. Where both give a set, the table's is kept.
    let (tables, computed) = rayon::join(
        || files.tables.par_iter().map(|table| job.table(table)).collect::<Vec<_>>(),
        || {
            [Job::pssm, Job::domains, Job::go, Job::disorder]
                .par_iter()
                .map(|read| read(&job))
                .collect::<Vec<_>>()
        },
    );
    let mut sets = Named::new();
    let table_count = tables.len();
    for (place, result) in tables.into_iter().chain(computed).enumerate() {
        let (named, summaries) = result?;
        proteome.summaries.extend(summaries);
        for (name, features) in named {
            if !sets.iter().any(|(known, _)| *known == name) {
                sets.push((name, features));
            } else if place < table_count {
                bail!(
                    "{}: an earlier table also holds the set `{name}`",
                    files.tables[place].path.display()
                );
            }
        }
    }
    Ok(sets)
}

struct Job<'a> {
    files: &'a Files,
    options: &'a FeatureOptions,
    proteome: &'a Proteome,
    wanted: &'a [Set],
}

type Outcome = Result<(Named, Vec<Summary>)>;

impl Job<'_> {
    fn wants(&self, is_kind: impl Fn(Source) -> bool) -> bool {
        self.wanted.iter().any(|set| is_kind(set.source))
    }

    /// The wanted sets for which `compute` has something.
    fn compute(&self, compute: impl Fn(Source) -> Option<Features> + Sync) -> Named {
        self.wanted
            .par_iter()
            .filter_map(|set| Some((set.to_string(), compute(set.source)?)))
            .collect()
    }

    fn table(&self, table: &NamedTable) -> Outcome {
        let (sets, summary) = protein_table::read(
            crate::table::open(&table.path)?,
            &table.name,
            &self.proteome.resolver,
        )?;
        Ok((sets, vec![summary]))
    }

    fn pssm(&self) -> Outcome {
        let wanted = self.wants(|source| matches!(source, Source::Pssm(_)));
        let Some(folder) = self.files.pssm.as_ref().filter(|_| wanted) else {
            return Ok(Default::default());
        };
        let (matrices, summary) =
            pssm::read_directory(folder, &self.proteome.proteins, &self.proteome.resolver)?;
        let sets = self.compute(|source| match source {
            Source::Pssm(encoder) => Some(encoder.features(&matrices)),
            _ => None,
        });
        Ok((sets, vec![summary]))
    }

    fn domains(&self) -> Outcome {
        let needs_disorder =
            self.files.disorder.is_none() && self.wants(|source| source == Source::Disorder);
        let wanted = needs_disorder
            || self.wants(|source| matches!(source, Source::Domains | Source::Repeats));
        let Some(path) = self.files.domains.as_ref().filter(|_| wanted) else {
            return Ok(Default::default());
        };
        let (domains, mut summary) = Domains::read(path, &self.proteome.resolver)?;
        let disorder =
            domains.disorder(&self.proteome.proteins, &mut summary).filter(|_| needs_disorder);
        let sets = self.compute(|source| match source {
            Source::Domains => Some(domains.families()),
            Source::Repeats => domains.has_positions().then(|| domains.repeats()),
            Source::Disorder => disorder.clone(),
            _ => None,
        });
        Ok((sets, vec![summary]))
    }

    fn go(&self) -> Outcome {
        let wanted = self.wants(|source| matches!(source, Source::Go(_)));
        let paths = self.files.go.as_ref().zip(self.files.ontology.as_ref());
        let Some((path, ontology)) = paths.filter(|_| wanted) else {
            return Ok(Default::default());
        };
        let ontology = Ontology::read(ontology)?;
        let interactions =
            if self.options.keep_interaction_go { Interactions::Keep } else { Interactions::Drop };
        let (annotations, summary) =
            Annotations::read(path, &ontology, &self.proteome.resolver, interactions)?;
        let sets = self.compute(|source| match source {
            Source::Go(selection) => Some(annotations.features(selection)),
            _ => None,
        });
        Ok((sets, vec![summary]))
    }

    fn disorder(&self) -> Outcome {
        let wanted = self.wants(|source| source == Source::Disorder);
        let Some(path) = self.files.disorder.as_ref().filter(|_| wanted) else {
            return Ok(Default::default());
        };
        let (features, summary) =
            disorder::read(path, &self.proteome.proteins, &self.proteome.resolver)?;
        Ok((
            self.compute(|source| (source == Source::Disorder).then(|| features.clone())),
            vec![summary],
        ))
    }
}
