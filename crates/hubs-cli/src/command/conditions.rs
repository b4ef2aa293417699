//! The options that say how to read expression data.

use std::path::PathBuf;

use anyhow::Result;
use hubs_features::network::expression::ExpressionOptions;

use super::usage::require;

#[derive(Debug, clap::Args)]
pub struct ConditionArgs {
    /// The expression columns that are conditions: headers, patterns like 'LFQ*', or ranges like 3:14
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    conditions: Option<Vec<String>>,
    /// Whether to take logarithms of expression [default: of counts, TPM and intensities]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    log: Option<bool>,
}

impl ConditionArgs {
    /// The options for these files, which a manifest may have named.
    pub fn options(&self, files: &[PathBuf]) -> Result<ExpressionOptions> {
        let options =
            ExpressionOptions { conditions: self.conditions.clone(), logarithms: self.log };
        let is_needless = files.is_empty() && options != ExpressionOptions::default();
        require(!is_needless, "--conditions and --log need --expression").map(|()| options)
    }
}
