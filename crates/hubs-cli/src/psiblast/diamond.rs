//! The first stage: one DIAMOND search for all proteins, whose result outlives an interruption.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hubs_features::Protein;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::key;
use super::program::DIAMOND;
use super::record;

const SEARCH: &str = "blastp --db database --query queries.fasta --out hits.partial --quiet \
                      --very-sensitive --evalue 1 --max-target-seqs 300 --outfmt 6 qseqid full_sseq";

/// A file with a line for each query and homolog, and where each query's lines are.
pub(super) struct Hits {
    path: PathBuf,
    lines: FxHashMap<String, Range<u64>>,
    pub database_letters: u64,
}

impl Hits {
    pub fn find(scratch: &Path, database: &Path, proteins: &[&Protein]) -> Result<Self> {
        let (queries, hits) = (scratch.join("queries.fasta"), scratch.join("hits.tsv"));
        if hits.exists() {
            let earlier = std::fs::read_to_string(&queries)?;
            let searched: FxHashSet<_> =
                earlier.lines().filter_map(|line| line.strip_prefix('>')).collect();
            if proteins.iter().all(|protein| searched.contains(key(protein).as_str())) {
                return Self::open(scratch);
            }
            std::fs::remove_file(&hits)?;
        }
        let mut keys = FxHashSet::default();
        let distinct = proteins.iter().filter(|protein| keys.insert(key(protein)));
        let records =
            distinct.flat_map(|protein| record(&key(protein), &protein.sequence.ungapped()));
        std::fs::write(queries, records.collect::<Vec<_>>())?;

        let threads = rayon::current_num_threads();
        DIAMOND.run_on(
            scratch,
            &format!("makedb --db database --quiet --threads {threads}"),
            database,
        )?;
        DIAMOND.run(scratch, &format!("{SEARCH} --threads {threads}"))?;
        std::fs::rename(scratch.join("hits.partial"), hits)?;
        Self::open(scratch)
    }

    fn open(scratch: &Path) -> Result<Self> {
        let path = scratch.join("hits.tsv");
        let mut lines: FxHashMap<String, Range<u64>> = FxHashMap::default();
        let mut offset = 0;
        for line in BufReader::new(File::open(&path)?).split(b'\n') {
            let line = line?;
            let query = String::from_utf8_lossy(
                line.split(|&byte| byte == b'\t').next().unwrap_or_default(),
            );
            let start = offset;
            offset += line.len() as u64 + 1;
            lines.entry(query.into_owned()).or_insert(start..offset).end = offset;
        }
        let info = DIAMOND.run(scratch, "dbinfo --db database.dmnd")?;
        let letters =
            info.lines().find_map(|line| line.trim().strip_prefix("Letters")?.trim().parse().ok());
        Ok(Self {
            path,
            lines,
            database_letters: letters
                .context("`diamond dbinfo` did not give the database's size")?,
        })
    }

    /// A protein's homologs as FASTA, if it has any.
    pub fn fasta_for(&self, protein: &Protein) -> Result<Option<Vec<u8>>> {
        let Some(range) = self.lines.get(&key(protein)) else { return Ok(None) };
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(range.start))?;
        let text = std::io::read_to_string(file.take(range.end - range.start))?;
        let homologs = text.lines().filter_map(|line| line.split('\t').nth(1));
        let fasta: Vec<u8> = homologs
            .enumerate()
            .flat_map(|(number, letters)| record(&format!("hit{number}"), letters.as_bytes()))
            .collect();
        Ok(Some(fasta))
    }
}
