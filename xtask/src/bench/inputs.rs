//! Inputs of every size, made from the fixtures.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use hubs_eval::shuffled;
use hubs_features::{Protein, fasta};

use super::rig::Rig;
use crate::workspace::proteome;

pub const HUMAN_PROTEINS: usize = 17_459;

pub fn proteins(organism: &str) -> Result<Vec<Protein>> {
    Ok(fasta::read(&proteome(organism))?.0)
}

/// A FASTA file of `count` proteins, going round these as often as it takes.
///
/// Each round has every tenth residue replaced in another way, so copies are homologs, not twins.
pub fn fasta_of(rig: &Rig, name: &str, proteins: &[Protein], count: usize) -> Result<PathBuf> {
    let path = rig.path(&format!("{name}.fasta"));
    let mut file = BufWriter::new(File::create(&path)?);
    for (place, protein) in proteins.iter().cycle().take(count).enumerate() {
        let (round, mut letters) = (place / proteins.len(), protein.sequence.letters().to_vec());
        if round > 0 {
            let alphabet = hubs_features::residue::ALPHABET;
            letters
                .iter_mut()
                .enumerate()
                .skip(round % 10)
                .step_by(10)
                .for_each(|(at, letter)| *letter = alphabet[(at / 10 + round) % alphabet.len()]);
        }
        writeln!(file, ">{} {}", copy_id(&protein.id, round), protein.description)?;
        letters
            .chunks(60)
            .try_for_each(|line| file.write_all(line).and_then(|()| file.write_all(b"\n")))?;
    }
    file.flush()?;
    Ok(path)
}

pub fn copy_id(id: &str, round: usize) -> String {
    if round == 0 { id.to_owned() } else { format!("copy{round}_{}", id.replace('|', "_")) }
}

/// A random sample of yeast's proteins, and the factor from its residues to the whole proteome's.
pub fn yeast_sample(rig: &Rig, count: usize) -> Result<(PathBuf, Vec<Protein>, f64)> {
    let all = shuffled(&proteins("yeast")?, 1);
    let residues = |proteins: &[Protein]| {
        proteins.iter().map(|protein| protein.sequence.len()).sum::<usize>() as f64
    };
    Ok((
        fasta_of(rig, "sample", &all, count)?,
        all[..count].to_vec(),
        residues(&all) / residues(&all[..count]),
    ))
}

/// An edge list with a long tail of degrees, and a node for every twenty edges.
pub fn network(rig: &Rig, edges: u64) -> Result<PathBuf> {
    let path = rig.path("network.tsv");
    let mut file = BufWriter::new(File::create(&path)?);
    let nodes = (edges / 20) as f64;
    for edge in 0..edges {
        let [a, b] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
            .map(|step| ((edge as f64 * step).fract().powi(2) * nodes) as u64);
        writeln!(file, "protein{a}\tprotein{b}")?;
    }
    file.flush()?;
    Ok(path)
}
