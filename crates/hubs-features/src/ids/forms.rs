//! The ways in which databases dress up an id.

/// Tags that NCBI and UniProt put between the bars of a FASTA id.
const DATABASE_TAGS: &[&str] =
    &["sp", "tr", "gi", "ref", "gb", "emb", "dbj", "pdb", "pir", "prf", "lcl", "gnl"];

/// The bare ids inside a name: `P12345` and `NAME_YEAST` in `sp|P12345|NAME_YEAST`.
pub(super) fn bare(name: &str) -> impl Iterator<Item = &str> {
    name.split('|')
        .filter(|part| !part.is_empty() && !DATABASE_TAGS.contains(part))
        .map(|part| without_taxon(without_database(part)))
}

fn without_database(id: &str) -> &str {
    let Some((database, rest)) = id.split_once(':') else { return id };
    // Many databases number their entries, but a bare number always means an Entrez gene.
    let is_entrez =
        ["entrez", "geneid", "ncbi"].iter().any(|word| database.to_lowercase().contains(word));
    if rest.is_empty() || (is_number(rest) && !is_entrez) { id } else { rest }
}

fn without_taxon(id: &str) -> &str {
    match id.split_once('.') {
        Some((taxon, rest)) if is_number(taxon) && rest.starts_with(char::is_alphabetic) => rest,
        _ => id,
    }
}

/// An id without its isoform, chain or version: the entry that it belongs to.
pub(super) fn parent(id: &str) -> &str {
    let is_versioned = |stem: &str| {
        ["ENS", "NP_", "XP_", "YP_", "WP_"].iter().any(|prefix| stem.starts_with(prefix))
            || (stem.len() >= 8
                && stem.split_at_checked(3).is_some_and(|(_, digits)| is_number(digits)))
            || is_uniprot_accession(stem)
    };
    match id.rsplit_once('.') {
        Some((stem, version)) if is_number(version) && is_versioned(stem) => stem,
        _ => without_isoform(id),
    }
}

/// `P12345` for `P12345-2` and `P12345-PRO_0000012345`. A gene like `NKX2-1` keeps its name.
pub(crate) fn without_isoform(id: &str) -> &str {
    match id.split_once('-') {
        Some((stem, rest))
            if is_uniprot_accession(stem) && (is_number(rest) || rest.starts_with("PRO_")) =>
        {
            stem
        }
        _ => id,
    }
}

fn is_uniprot_accession(id: &str) -> bool {
    let bytes = id.as_bytes();
    matches!(bytes.len(), 6 | 10)
        && bytes[0].is_ascii_alphabetic()
        && bytes[1].is_ascii_digit()
        && bytes[5].is_ascii_digit()
        && bytes.iter().all(u8::is_ascii_alphanumeric)
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The gene names and locus tags in a FASTA description, as UniProt, NCBI, Ensembl and SGD write them.
pub(super) fn in_description(description: &str) -> Vec<&str> {
    const KEYS: &[&str] =
        &["GN=", "gene=", "locus_tag=", "protein_id=", "gene:", "gene_symbol:", "SGDID:"];
    let words: Vec<_> =
        description.split_whitespace().map(|word| word.trim_matches(['[', ']', ','])).collect();
    let keyed = words.iter().filter_map(|word| KEYS.iter().find_map(|key| word.strip_prefix(key)));
    let sgd_gene = words.get(1).filter(|word| word.starts_with("SGDID:")).map(|_| words[0]);
    keyed.chain(sgd_gene).filter(|name| !name.is_empty()).collect()
}

/// Whether an id is what a spreadsheet makes of genes such as `OCT1` and `SEPT2`.
pub(super) fn is_spreadsheet_date(id: &str) -> bool {
    const MONTHS: &[&str] = &[
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
    ];
    let is_month = |part: &str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    let date = id.split(" 00:00").next().unwrap_or(id);
    match date.split(['-', '/']).collect::<Vec<_>>()[..] {
        [a, b] => (is_number(a) && is_month(b)) || (is_month(a) && is_number(b)),
        [a, b, c] => is_number(a) && (is_number(b) || is_month(b)) && is_number(c),
        _ => false,
    }
}
