use crate::{check, read};

#[test]
fn untidy_records_equal_clean_ones() {
    for text in [
        ">a\nMKVLE\n>b\nMEEP\n",
        ">a a -> b\nmk vl\ne*\n>b\tsecond\nMEEP**\n",
        "; comment\nSaved on Monday\n> a\n1 MKV\n; comment\n4 LE\n\u{feff}>b\nMEEP\n",
    ] {
        check(read::fasta, text, "a=MKVLE b=MEEP");
    }
}

#[test]
fn one_odd_protein_does_not_stop_the_file() {
    check(
        read::fasta,
        ">a\nMXBZJUO*K-.\n>empty\n>b\nM\n>c\nXXX\n>d\nGATC\n",
        "a=MXBZJUO*K-- b=M d=GATC; 2 records without a standard residue",
    );
}

#[test]
fn faults_name_the_record() {
    check(
        read::fasta,
        ">a\nMKE\n>a again\nMKL\n",
        "error file, line 3: record `a` has the id of an earlier record",
    );
    check(
        read::fasta,
        &format!(">a\nMKE\n>gene\n{}\n", "acgtn".repeat(8)),
        "error file, line 3: record `gene` holds nucleotides",
    );
    check(read::fasta, ">a\nACGT\n>b\nGGAUC\n", "error file, line 1: record `a` holds nucleotides");
    check(
        read::fasta,
        ">a\nMKE>b\nMKL\n",
        "error file, line 1: record `a` holds '>', which is not a residue",
    );
    check(read::fasta, ">\nMKE\n", "error file, line 1: the record has no id");
    check(read::fasta, "MKVLE\n", "error file: no FASTA records");
    check(read::fasta, "", "error file: no FASTA records");
    check(read::fasta, ">a\n", "error file: no record has a sequence");
}
