use std::sync::LazyLock;

use super::PerResidue;
use crate::residue::ALPHABET;

/// Qualitative classes of residues. They stand in for the 48 of Yu (2001), which are not to be had.
pub(super) const GROUPS: [(&str, &str); 48] = [
    // Taylor (1986)
    ("aromatic", "HFWY"),
    ("aliphatic", "ILV"),
    ("hydrophobic", "ACFGHIKLMTVWY"),
    ("polar", "CDEHKNQRSTWY"),
    ("charged", "DEHKR"),
    ("positive", "HKR"),
    ("negative", "DE"),
    ("small", "ACDGNPSTV"),
    ("tiny", "ACGS"),
    // Dubchak et al. (1995, 1999): three classes for each of six attributes
    ("hydropathy_low", "DEKNQR"),
    ("hydropathy_middle", "AGHPSTY"),
    ("hydropathy_high", "CFILMVW"),
    ("volume_low", "ACDGPST"),
    ("volume_middle", "EILNQV"),
    ("volume_high", "FHKMRWY"),
    ("polarity_low", "CFILMVWY"),
    ("polarity_middle", "AGPST"),
    ("polarity_high", "DEHKNQR"),
    ("polarisability_low", "ADGST"),
    ("polarisability_middle", "CEILNPQV"),
    ("helix_former", "AEHKLMQR"),
    ("strand_former", "CFITVWY"),
    ("coil_former", "DGNPS"),
    ("buried", "ACFGILVW"),
    ("half_buried", "HMPSTY"),
    // Dunker et al. (2001)
    ("order_promoting", "CFILNVWY"),
    ("disorder_promoting", "AEGKPQRS"),
    // IMGT (Pommie et al., 2004)
    ("very_small", "AGS"),
    ("medium", "EHQV"),
    ("large", "IKLMR"),
    ("very_large", "FWY"),
    ("hydrogen_donor", "KRW"),
    ("hydrogen_donor_and_acceptor", "HNQSTY"),
    ("no_hydrogen_bond", "ACFGILMPV"),
    ("amide", "NQ"),
    ("hydroxyl", "ST"),
    ("sulfur", "CM"),
    ("polar_uncharged", "NQSTY"),
    // The structure of the side chain
    ("beta_branched", "ITV"),
    ("gamma_branched", "DFHLNWY"),
    ("ring", "FHPWY"),
    ("carbonyl", "DENQ"),
    ("long_basic", "KR"),
    ("hydrocarbon", "AFILPV"),
    ("ionisable", "CDEHKRY"),
    ("phosphorylatable", "STY"),
    ("helix_breaker", "GP"),
    ("metal_binding", "CDEH"),
];

pub(super) static MEMBERSHIP: LazyLock<[PerResidue; 48]> = LazyLock::new(|| {
    GROUPS
        .map(|(_, members)| ALPHABET.map(|letter| f64::from(members.as_bytes().contains(&letter))))
});
