//! `predict` beside DIAMOND, on the same atlas and at the sensitivity that ranks hubs as well.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use hubs_cli::model::Model;
use hubs_cli::pipeline::into_block;
use hubs_eval::Ranking;
use hubs_features::Proteome;
use hubs_features::homology::atlas::{Assay, Atlas, Homolog};

use super::rig::{Rig, run};
use crate::interactomes::{self, Species};
use crate::workspace::{words, write_fasta};

const SPECIES: &str = "Saccharomyces cerevisiae";
/// From the fastest up. The default has no option.
const MODES: [&str; 4] = ["--fast", "", "--mid-sensitive", "--sensitive"];
/// An AUC this far below ours counts as the same.
const MARGIN: f64 = 0.002;
/// What a residue scores against itself, on average, and the lowest score that our own search keeps.
const SELF_SCORE: f64 = 5.2;
const MIN_SCORE: f64 = 90.0;

pub fn compare(rig: &mut Rig, data: &Path) -> Result<()> {
    let all = interactomes::read_all(data)?;
    let yeast =
        all.iter().find(|species| species.name == SPECIES).context("yeast is among the species")?;
    let (atlas, [queries, targets, hits, table]) = (
        Atlas::built_in(),
        ["queries.fasta", "atlas.fasta", "hits.tsv", "ours.tsv"].map(|name| rig.path(name)),
    );
    write_fasta(&queries, &yeast.proteins)?;
    let mut text = String::new();
    for place in 0..atlas.references().len() {
        writeln!(text, ">{place}\n{}", String::from_utf8_lossy(atlas.letters(place)))?;
    }
    std::fs::write(&targets, text)?;
    run(&words("diamond makedb --in {} -d {}", &[&targets, &targets]))?;

    let ours = rig.time(&rig.hubs("predict {} -o {}", &[&queries, &table])?, &table)?;
    let proteome = Proteome::new(yeast.proteins.clone())?;
    let sequences: Vec<_> = yeast.proteins.iter().map(|protein| &protein.sequence).collect();
    let our_auc = mean_auc(yeast, &proteome, &atlas.search(&sequences))?;
    for mode in MODES {
        let template = format!(
            "diamond blastp {mode} -k 60 -q {{}} -d {{}} -o {{}} --outfmt 6 qseqid sseqid score"
        );
        let seconds = rig.time_once(&words(&template, &[&queries, &targets, &hits]))?[0];
        let auc = mean_auc(yeast, &proteome, &read_hits(&hits, &proteome)?)?;
        let job =
            format!("predict, {} yeast proteins (peer: diamond blastp {mode})", sequences.len());
        rig.record(
            &job,
            ours.seconds,
            seconds,
            format!("AUC {our_auc:.3} against {auc:.3}; {:.0} MB", ours.megabytes),
        );
        if auc >= our_auc - MARGIN {
            break;
        }
    }

    write_fasta(&queries, &yeast.proteins[..1])?;
    let one = rig.time(&rig.hubs("predict {} -o {}", &[&queries, &table])?, &table)?;
    rig.record_growth("predict with general, one protein", one);
    Ok(())
}

fn read_hits(path: &Path, proteome: &Proteome) -> Result<Vec<Vec<Homolog>>> {
    let mut homologs = vec![Vec::new(); proteome.proteins().len()];
    for line in std::fs::read_to_string(path)?.lines() {
        let [query, reference, score] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let (query, score) = (
            proteome.resolver().resolve(query).protein().context("an unknown query")?,
            score.parse::<f64>()?,
        );
        let similarity =
            (score / SELF_SCORE / proteome.proteins()[query].sequence.len() as f64).min(1.0);
        if score >= MIN_SCORE {
            homologs[query].push(Homolog {
                reference: reference.parse()?,
                similarity,
                anchor: (0, 0),
            });
        }
    }
    Ok(homologs)
}

/// How `general` ranks the species' hubs from these homologs, when it does not read the species itself.
fn mean_auc(species: &Species, proteome: &Proteome, homologs: &[Vec<Homolog>]) -> Result<f64> {
    let (atlas, model) = (Atlas::built_in(), Model::open("general".as_ref())?);
    let is_left_out: Vec<_> = atlas.species().iter().map(|name| name == species.name).collect();
    let block = |set| {
        let features = if model.is_atlas(set) {
            atlas.features(homologs, &is_left_out)
        } else {
            proteome.features(&set.name)?
        };
        Ok(into_block(features.values))
    };
    let probabilities =
        model.fitted().probabilities(&model.sets.iter().map(block).collect::<Result<Vec<_>>>()?)?;
    let mut areas = Vec::new();
    for network in species.networks.iter().filter(|network| network.assay != Assay::TwoHybrid) {
        let members = network
            .members
            .iter()
            .map(|(&place, standing)| (probabilities[[place, 1]], standing.is_hub));
        let (scores, is_hub): (Vec<_>, Vec<_>) = members.unzip();
        areas.push(Ranking::new(&scores, &is_hub)?.roc_area());
    }
    Ok(areas.iter().sum::<f64>() / areas.len() as f64)
}
