//! Evidence codes, as GO's letters or as the terms of the Evidence and Conclusion Ontology.

/// The ECO terms that stand for IPI: physical interaction evidence and the assays below it.
const INTERACTION_TERMS: &[u32] = &[
    21, 353, 1150, 1151, 1152, 1164, 1170, 1180, 1181, 1183, 1188, 1226, 1227, 1229, 1242, 1244,
    1245, 1269, 1807, 5620, 5626, 5627, 5631, 5634, 5640, 5643, 5644, 5647, 5652, 5656, 5669, 5805,
    6007, 6008, 6009, 6011, 6030, 6277, 6293, 6295, 6297, 6303, 6309, 6321, 6327, 6329, 7009, 7020,
    7022, 7024, 7026, 7028, 7030, 7032, 7034, 7074, 7129, 7706,
];
const INTERACTION_ASSAYS: std::ops::RangeInclusive<u32> = 6074..=6090;
const NO_DATA_TERM: u32 = 307;
const EXPERIMENTS: [(&str, u32); 5] =
    [("EXP", 269), ("IEP", 270), ("IDA", 314), ("IMP", 315), ("IGI", 316)];
const COMMON_CODES: &[&str] = &["IEA", "IDA", "IPI", "IMP", "IBA", "ISS", "TAS", "ND"];

fn eco_term(cell: &str) -> Option<u32> {
    cell.strip_prefix("ECO:")?.parse().ok()
}

pub(super) fn is_code(cell: &str) -> bool {
    COMMON_CODES.contains(&cell) || eco_term(cell).is_some()
}

pub(super) fn is_interaction(cell: &str) -> bool {
    let is_assay = |term| INTERACTION_TERMS.contains(&term) || INTERACTION_ASSAYS.contains(&term);
    cell.eq_ignore_ascii_case("IPI") || eco_term(cell).is_some_and(is_assay)
}

pub(super) fn is_no_data(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("ND") || eco_term(cell) == Some(NO_DATA_TERM)
}

pub(super) fn is_experiment(cell: &str) -> bool {
    let term = eco_term(cell);
    EXPERIMENTS.iter().any(|&(code, own)| cell.eq_ignore_ascii_case(code) || term == Some(own))
}
