//! The options that say what makes a hub.

use anyhow::Result;
use hubs_features::network::roles::{Rule, Thresholds};

use super::usage::{number_in, require};

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum RuleName {
    /// Fixed degrees: under 3 is a non-hub, over 8 a hub
    Degree,
    /// A multiple of the mean degree
    FoldChange,
    /// The best-connected share, for dense networks
    Top,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Roles")]
pub struct RuleArgs {
    /// What makes a hub [default: degree]
    #[arg(long)]
    rule: Option<RuleName>,
    /// Under `degree`: the fewest partners of a hub [default: 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    hub_min: Option<u32>,
    /// Under `fold-change`: a hub's degree over the mean degree [default: 2]
    #[arg(long, value_name = "X", value_parser = number_in(0.01, 1e6))]
    fold: Option<f64>,
    /// Under `top`: the share of proteins that are hubs [default: 0.1]
    #[arg(long, value_name = "X", value_parser = number_in(0.0, 1.0))]
    share: Option<f64>,
    /// The most partners of a non-hub [default: 2 under `degree`, or else all below a hub]
    #[arg(long, value_name = "N")]
    non_hub_max: Option<usize>,
    /// The lowest avPCC of a party hub [default: found in each expression file]
    #[arg(long, value_name = "R", allow_negative_numbers = true, value_parser = number_in(-1.0, 1.0))]
    party_min: Option<f64>,
    /// The fewest partners with expression that give an avPCC
    #[arg(long, value_name = "N", default_value_t = Thresholds::default().min_partners)]
    min_partners: usize,
}

impl RuleArgs {
    /// The rule, if the user chose one. A rule's own option chooses it too.
    pub fn rule(&self) -> Result<Option<Rule>> {
        let implied = [
            self.hub_min.map(|_| RuleName::Degree),
            self.fold.map(|_| RuleName::FoldChange),
            self.share.map(|_| RuleName::Top),
        ];
        let mut named = implied.into_iter().chain([self.rule]).flatten();
        let name = named.next();
        require(
            named.all(|other| Some(other) == name),
            "--hub-min, --fold and --share each belong to one --rule",
        )?;
        Ok(name.map(|name| match name {
            RuleName::Degree => self
                .hub_min
                .map_or(Rule::DEGREE, |degree| Rule::Degree { hub_min: degree as usize }),
            RuleName::FoldChange => Rule::FoldChange { fold: self.fold.unwrap_or(2.0) },
            RuleName::Top => Rule::Top { share: self.share.unwrap_or(0.1) },
        }))
    }

    pub fn thresholds(&self) -> Thresholds {
        Thresholds {
            non_hub_max: self.non_hub_max,
            party_min: self.party_min,
            min_partners: self.min_partners,
        }
    }
}
