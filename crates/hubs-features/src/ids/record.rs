//! What a FASTA header says of its record: the gene's names, and how well the record stands for it.

use std::cmp::Reverse;

use super::forms;
use crate::Protein;

/// Keys before a gene's name, as UniProt, Ensembl, NCBI, WormBase and TAIR write them.
const SYMBOL_KEYS: &[&str] = &["GN=", "gene_symbol:", "locus=", "symbol="];
/// Keys before a gene's id or, at NCBI, its name.
const GENE_KEYS: &[&str] = &["gene=", "gene:", "GeneID=", "db_xref=GeneID:", "parent="];
/// Keys before a place in a genome. Copies of a gene share its name, but not this.
const LOCUS_KEYS: &[&str] = &["locus_tag=", "SGDID:"];
/// Keys before other ids of the record itself.
const RECORD_KEYS: &[&str] = &["protein_id=", "transcript:", "uniprot=", "wormpep="];
/// How search engines mark the reversed copies that they add to a database.
const DECOY_PREFIXES: &[&str] =
    &["rev_", "reverse_", "reversed_", "decoy_", "xxx_", "random_", "##"];

/// The better record of a gene is the greater: reviewed, then canonical, then longest, then first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    review: i8,
    is_canonical: bool,
    pub length: usize,
    place: Reverse<usize>,
}

/// What tells one gene's records from another's.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Gene<'a> {
    organism: Option<&'a str>,
    name: &'a str,
}

pub(super) struct Record<'a> {
    pub names: Vec<&'a str>,
    pub gene: Gene<'a>,
    /// What people call the gene, or else its locus or id.
    pub symbol: Option<&'a str>,
    /// The NCBI taxon of a UniProt header.
    pub taxon: Option<&'a str>,
    pub merit: Merit,
    pub is_decoy: bool,
}

impl<'a> Record<'a> {
    pub fn of(protein: &'a Protein, place: usize) -> Self {
        let Protein { id, description, sequence } = protein;
        let words: Vec<_> = description
            .split_whitespace()
            .map(|word| word.trim_matches(['[', ']', ',', ';']))
            .collect();
        let keyed = |keys: &[&str]| -> Vec<&'a str> {
            let values =
                words.iter().filter_map(|word| keys.iter().find_map(|key| word.strip_prefix(key)));
            values.flat_map(|value| value.split(',')).filter(|name| !name.is_empty()).collect()
        };
        let (loci, mut symbols) = (keyed(LOCUS_KEYS), keyed(SYMBOL_KEYS));
        symbols.extend(unkeyed_symbols(id, &words));
        let mut genes = keyed(GENE_KEYS);
        genes.extend(
            id.split('|').filter(|part| part.len() < id.len() && forms::is_stable_gene_id(part)),
        );
        genes.extend(pombase_gene(id));

        let entry = forms::bare(id).next().map_or(id.as_str(), forms::parent);
        let name = [&loci, &symbols, &genes].into_iter().find_map(|names| names.first().copied());
        let symbol = symbols.first().or(genes.first()).or(loci.first()).copied();
        let taxon = keyed(&["OX="]).first().copied();
        let merit = Merit {
            review: review(id),
            is_canonical: forms::bare(id).all(|part| forms::without_isoform(part) == part),
            length: sequence.len(),
            place: Reverse(place),
        };
        Self {
            gene: Gene {
                organism: taxon.or_else(|| entry_species(id)),
                name: name.unwrap_or(entry),
            },
            symbol,
            names: [loci, symbols, genes, keyed(RECORD_KEYS)].concat(),
            is_decoy: is_decoy(id),
            taxon,
            merit,
        }
    }
}

impl Protein {
    /// The name of its gene, if its header gives one.
    pub fn gene_name(&self) -> Option<&str> {
        Record::of(self, 0).symbol
    }
}

/// Gene names that are known by their place in a header.
fn unkeyed_symbols<'a>(id: &'a str, words: &[&'a str]) -> Vec<&'a str> {
    let has = |key: &str| words.iter().any(|word| word.starts_with(key));
    let parts: Vec<_> = id.split('|').collect();
    match *words {
        // SGD, and NCBI Datasets
        [symbol, next, ..] if next.starts_with("SGDID:") || next.starts_with("organism=") => {
            vec![symbol]
        }
        // TAIR: `| Symbols: ABC1, DEF | description`
        ["|", "Symbols:", ref rest @ ..] => {
            let symbols: Vec<_> = rest.iter().copied().take_while(|&word| word != "|").collect();
            if symbols.starts_with(&["no", "symbol"]) { Vec::new() } else { symbols }
        }
        // FlyBase: `name=Abc-PA`
        _ if has("parent=FBgn") => {
            let names = words.iter().filter_map(|word| word.strip_prefix("name="));
            names.filter_map(|name| Some(name.rsplit_once("-P")?.0)).collect()
        }
        // PomBase: `abc1|description`
        [first, ..] if pombase_gene(id).is_some() => first
            .split_once('|')
            .map(|(symbol, _)| symbol)
            .filter(|symbol| !symbol.is_empty())
            .into_iter()
            .collect(),
        // GENCODE: protein, transcript, gene, two Havana ids, transcript's name, gene's name, length
        _ if parts.len() >= 8 && parts[0].starts_with("ENS") => vec![parts[6]],
        _ => Vec::new(),
    }
}

/// `SPAC1.01` in `SPAC1.01.1:pep` and in `SPAC1.01:pep`.
fn pombase_gene(id: &str) -> Option<&str> {
    let transcript = id.strip_suffix(":pep")?;
    Some(
        transcript
            .rsplit_once('.')
            .filter(|(gene, _)| gene.contains('.'))
            .map_or(transcript, |(gene, _)| gene),
    )
}

/// `HUMAN` in `sp|P12345|NAME_HUMAN`.
fn entry_species(id: &str) -> Option<&str> {
    Some(id.rsplit_once('|')?.1.rsplit_once('_')?.1)
}

/// Curated entries rank above those of unknown standing, and those above predicted ones.
fn review(id: &str) -> i8 {
    let starts = |prefixes: [&str; 2]| prefixes.iter().any(|prefix| id.starts_with(prefix));
    i8::from(starts(["sp|", "NP_"])) - i8::from(starts(["tr|", "XP_"]))
}

fn is_decoy(id: &str) -> bool {
    let id = id.to_lowercase();
    DECOY_PREFIXES.iter().any(|prefix| id.starts_with(prefix)) || id.ends_with("_reversed")
}
