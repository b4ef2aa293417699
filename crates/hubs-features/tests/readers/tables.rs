use crate::{check, read};

#[test]
fn labels_come_in_any_spelling_and_layout() {
    for text in [
        "id\tdegree\tavpcc\trole\nP11111\t9\t0.7\tparty\nYBR002W\t1\t\tnon-hub\nNA\t4\t\tintermediate\n",
        "AAA1,PH\nBBB2,NH\nNA,IC\n",
        "Roles in yeast, 2024;;\n;;\nROLE;avPCC;Gene\nParty hub;0,7;aaa1\nnon_hub;;bbb2\nIntermediate;;NA\n",
        "name,note,class\nAAA1,\"two\nlines, too\",party\nAAA1,,party\nBBB2,,Non-Hub\nNA,,ic\n",
    ] {
        check(read::labels, text, "party non-hub intermediate");
    }
    check(read::labels, "id,role\nAAA1,DH\nBBB2,\n", "date - -; 1 rows without a role");
}

#[test]
fn wrong_labels_name_the_line() {
    check(read::labels, "id,role\nAAA1,hub\nBBB2,hup\n", "error file, line 3: unknown role `hup`");
    check(read::labels, "AAA1,hup\nBBB2,hub\n", "error file, line 1: unknown role `hup`");
    check(
        read::labels,
        "AAA1,party\nP11111,date\n",
        "error file, line 2: protein `sp|P11111|AAA_YEAST` is date here, but party on an earlier line",
    );
}

#[test]
fn a_table_of_numbers_becomes_a_set() {
    for text in [
        "id\tmass\tpI\nAAA1\t1.5\t7\nBBB2\t-2\t8\n",
        "Measurements\nmass;pI;Protein\n1,5;7;AAA1\n\u{2212}2;8;BBB2\nNA;NA;NA\n",
        "\"mass\" \"pI\"\n\"AAA1\" 1.5 7\n\"BBB2\" -2 8\n",
    ] {
        check(read::table, text, "own(mass pI)[1.5 7|-2 8|?]");
    }
    check(
        read::table,
        "id,length_residues,domains_a,domains_b,go_count\nAAA1,9,1,1,5\nBBB2,8,0,1,\n",
        "length(residues)[9|8|?] domains(a b)[a b|b|] own(go_count)[5|?|?]",
    );
}

#[test]
fn wrong_tables_are_refused() {
    check(read::table, "id,degree\nAAA1,5\n", "error file: column `degree` comes from a network");
    check(
        read::table,
        "id,x\nAAA1,5\nAAA1,6\n",
        "error file, line 3: protein `AAA1` has other values on line 2",
    );
    check(
        read::table,
        "id,x\nAAA1,5\nBBB2,6,5\n",
        "error file, line 3: the row has more cells than the header",
    );
    check(
        read::table,
        "id,x\nAAA1,5\nBBB2,inf\n",
        "error file, line 3: `inf` in column 2 is not a finite number",
    );
    check(read::table, "AAA1,5\nBBB2,6\n", "error file, line 1: expected a header");
}

#[test]
fn clusters_come_from_mmseqs_cd_hit_or_a_table() {
    for text in [
        "P11111\tP11111\nP11111\tNA\nYBR002W\tYBR002W\n",
        "outsider\tP11111\noutsider\tNA\n",
        ">Cluster 0\n0\t100aa, >sp|P11111|AAA_YEAST... *\n1\t3aa, >NA... at 90.00%\n>Cluster 1\n0\t100aa, >YBR002W... *\n",
        "protein,family\nAAA1,kinase\nBBB2,other\nNA,kinase\n",
    ] {
        check(read::clusters, text, "0 1 0");
    }
}
