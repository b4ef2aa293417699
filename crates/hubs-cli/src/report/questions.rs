//! The two questions that an evaluation answers, in words and tables.

use super::{Grid, Page, role_counts, with_interval};
use crate::pipeline::{Difference, Estimate, Evaluation, FOLDS};

const MAPPED: &str = "A new protein in a mapped module";
const UNMAPPED: &str = "A protein in an unmapped module";

impl Evaluation<'_> {
    /// The answer: a line for each question, and one for each method that was compared.
    pub fn verdict(&self) -> String {
        let baselines = self
            .baselines
            .named()
            .into_iter()
            .map(|(name, scores)| (name, scores.balanced_accuracy));
        let mapped = judged(self.scores.balanced_accuracy, self.interval, baselines.collect());
        let mut lines =
            vec![format!("{MAPPED}, some of whose partners have known roles: {mapped}")];
        lines.push(match &self.unmapped {
            Ok(unmapped) => {
                let mut baselines = vec![
                    ("Chance", 1.0 / self.data.classes.len() as f64),
                    ("Length alone", unmapped.length.balanced_accuracy),
                ];
                baselines.extend(
                    unmapped
                        .study_bias
                        .iter()
                        .map(|scores| ("Study bias", scores.balanced_accuracy)),
                );
                let Estimate { scores, balanced_accuracy_interval: interval, .. } =
                    &unmapped.estimate;
                let judged = judged(scores.balanced_accuracy, *interval, baselines);
                format!("{UNMAPPED}, where no neighbour's role is known: {judged}")
            }
            Err(reason) => {
                format!("{UNMAPPED} may well do worse. That was not scored, because {reason}.")
            }
        });
        for comparison in &self.comparisons {
            let lead = |(_, lead): &(Estimate, Difference), place: &str| {
                let (low, high) = lead.balanced_accuracy_interval;
                let word = if low > 0.0 {
                    "better"
                } else if high < 0.0 {
                    "worse"
                } else {
                    "no clear difference"
                };
                format!(
                    "{:+.3} ({low:+.3} to {high:+.3}; {word}) in {place} modules",
                    lead.balanced_accuracy
                )
            };
            let leads = [
                Some(lead(&comparison.mapped, "mapped")),
                comparison.unmapped.as_ref().map(|both| lead(both, "unmapped")),
            ];
            let leads: Vec<_> = leads.into_iter().flatten().collect();
            let (own, other) = (self.method.name(), comparison.method.name());
            lines.push(format!(
                "Balanced accuracy of {own} less that of {other}: {}.",
                leads.join(", and ")
            ));
        }
        lines.join("\n")
    }

    pub(super) fn question_table(&self) -> Grid {
        let mut grid = estimate_table("questions", "The scores, with 95% confidence intervals");
        grid.row(MAPPED, estimate_cells(&self.estimate()));
        self.unmapped
            .iter()
            .for_each(|unmapped| grid.row(UNMAPPED, estimate_cells(&unmapped.estimate)));
        grid
    }

    pub(super) fn explain_questions(&self, page: &mut Page) {
        let (data, (families, largest)) = (self.data, self.data.family_sizes());
        page.text(format!(
            "{} proteins ({}) were cross-validated in {FOLDS} folds that keep each of {families} families together; the largest has {largest} members. \
             The method was {}. Balanced accuracy is the mean share of each role that was found. Members of a complex share roles and \
             annotations, so a model can pass this test by recognising a protein's labelled neighbours.",
            data.labels.len(),
            role_counts(data.counts()),
            self.method,
        ));
        if let Ok(unmapped) = &self.unmapped {
            let (modules, largest) = unmapped.splits.module_sizes();
            page.text(format!(
                "The second score takes that away. It holds out each of {modules} network modules whole, with the homologs of its members, in {} \
                 different splits. The largest module has {largest} members, and a few large ones make the interval wide. Neither score describes \
                 proteins of another species.",
                unmapped.splits.repeats.len(),
            ));
        }
    }

    pub(super) fn add_comparisons(&self, page: &mut Page) {
        if self.comparisons.is_empty() {
            return;
        }
        page.heading("The methods on the same folds");
        let mapped = self.comparisons.iter().map(|other| Some(&other.mapped)).collect();
        let unmapped = self.comparisons.iter().map(|other| other.unmapped.as_ref()).collect();
        let questions: [(_, _, Option<_>, Vec<_>); 2] = [
            ("methods", MAPPED, Some(self.estimate()), mapped),
            (
                "methods-unmapped",
                UNMAPPED,
                self.unmapped.as_ref().ok().map(|own| own.estimate.clone()),
                unmapped,
            ),
        ];
        for (name, caption, own, others) in questions {
            let Some(own) = own else { continue };
            let mut grid = estimate_table(name, caption);
            grid.row(self.method.name(), estimate_cells(&own));
            for (other, (estimate, lead)) in
                self.comparisons.iter().zip(others.into_iter().flatten())
            {
                grid.row(other.method.name(), estimate_cells(estimate));
                grid.row(
                    format!("{} less {}", self.method.name(), other.method.name()),
                    [
                        with_interval(lead.balanced_accuracy, lead.balanced_accuracy_interval),
                        with_interval(lead.hub_auc, lead.hub_auc_interval),
                    ],
                );
            }
            page.table(grid);
        }
        page.text("A difference is resampled on the same proteins for both methods, so its interval can be narrower than theirs.");
        for other in &self.comparisons {
            page.text(format!(
                "The method {} read the sets {}.",
                other.method,
                other.sets.join(", ")
            ));
        }
    }

    pub(super) fn estimate(&self) -> Estimate {
        Estimate {
            scores: self.scores.clone(),
            balanced_accuracy_interval: self.interval,
            hub_auc_interval: self.hub_auc_interval,
        }
    }
}

fn judged(score: f64, (low, high): (f64, f64), baselines: Vec<(&str, f64)>) -> String {
    let is_clear = baselines.iter().all(|&(_, baseline)| low > baseline);
    let judgement = if is_clear { "clearly above" } else { "not clearly above all of" };
    let baselines: Vec<_> = baselines
        .iter()
        .map(|(name, score)| format!("{} {score:.3}", name.to_lowercase()))
        .collect();
    format!(
        "balanced accuracy is {score:.3} (95% confidence interval {low:.3} to {high:.3}). That is {judgement} the baselines: {}.",
        baselines.join(", "),
    )
}

fn estimate_table(name: &str, caption: &str) -> Grid {
    Grid::new(name, caption, ["", "Balanced accuracy", "Hub AUC"])
}

pub(super) fn estimate_cells(estimate: &Estimate) -> [String; 2] {
    [
        with_interval(estimate.scores.balanced_accuracy, estimate.balanced_accuracy_interval),
        with_interval(estimate.scores.hub_auc, estimate.hub_auc_interval),
    ]
}
