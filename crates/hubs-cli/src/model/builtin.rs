//! The models inside the binary. `cargo xtask fixtures` trains them.

use std::path::Path;

const MODELS: [(&str, &[u8]); 4] = [
    ("general", include_bytes!("../../models/general.hubs")),
    ("general-esm", include_bytes!("../../models/general-esm.hubs")),
    ("quick", include_bytes!("../../models/quick.hubs")),
    ("yeast-roles", include_bytes!("../../models/yeast-roles.hubs")),
];

pub(super) fn find(name: &Path) -> Option<&'static [u8]> {
    MODELS.into_iter().find(|(known, _)| name.as_os_str() == *known).map(|(_, bytes)| bytes)
}

pub(super) fn names() -> String {
    MODELS.map(|(name, _)| name).join(", ")
}
