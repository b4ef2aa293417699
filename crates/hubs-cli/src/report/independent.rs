//! The report and the metrics of a finished model on independent labels.

use anyhow::Result;
use serde_json::{Value, json};

use super::metrics::confusion;
use super::questions::estimate_cells;
use super::{Grid, Page, confusion_table, decimal, roc_chart, role_counts};
use crate::model::{IndependentTest, Kinship};
use crate::pipeline::Estimate;

fn title(kinship: Kinship) -> &'static str {
    match kinship {
        Kinship::Unrelated => "Proteins unrelated to the training proteins",
        Kinship::Homolog => "Homologs of training proteins",
        Kinship::Seen => "Proteins that the model was trained on",
    }
}

impl IndependentTest<'_> {
    /// The answer: a line for each kind of protein that there is.
    pub fn verdict(&self) -> String {
        let line = |(kinship, estimate): &(Kinship, Option<Estimate>)| {
            let (title, count) = (title(*kinship), self.count(*kinship));
            match estimate.as_ref().map(estimate_cells) {
                Some([accuracy, auc]) => {
                    Some(format!("{title} ({count}): balanced accuracy {accuracy}, hub AUC {auc}."))
                }
                None if *kinship == Kinship::Unrelated => Some(format!(
                    "{title} ({count}): not of two roles, so these labels cannot say how the model does on new proteins."
                )),
                None => (count > 0)
                    .then(|| format!("{title} ({count}): all of one role, so not scored.")),
            }
        };
        self.parts.iter().filter_map(line).collect::<Vec<_>>().join("\n")
    }

    /// The report, which ends with the command that made it.
    pub fn page(&self, command: &str) -> Result<Page> {
        let mut page = Page::new("How well does the model do on these labels?", self.verdict());
        if self.model.keep_interaction_go {
            page.warning("The model reads GO annotations that come from interactions. They give roles away, so these scores flatter it.");
        }
        if !self.model.has_sequences() {
            page.warning(
                "The model holds no sequences, so only the training proteins that are in this FASTA file could show their homologs. \
                 Train it again to find the others.",
            );
        }
        let header = ["", "Proteins", "Balanced accuracy", "Hub AUC"];
        let mut grid = Grid::new("scores", "The scores, with 95% confidence intervals", header);
        let parts = self
            .parts
            .iter()
            .map(|(kinship, estimate)| (title(*kinship), self.count(*kinship), estimate.as_ref()));
        for (title, count, estimate) in
            parts.chain([("All", self.proteins.len(), Some(&self.whole))])
        {
            let cells = estimate.map_or([decimal(None), decimal(None)], estimate_cells);
            grid.row(title, [count.to_string()].into_iter().chain(cells));
        }
        page.table(grid);
        let (truth, calls) = (&self.answers.truth, &self.answers.calls);
        let count = |class: usize| truth.iter().filter(|&&own| own == class).count();
        page.text(format!(
            "The model was trained on {}, and was not fitted again. The labels have {}. Only the first row says what to expect of a new \
             protein: the model may remember the others, or their relatives. Intervals come from resampling whole families.",
            self.model.description,
            role_counts(calls.classes.iter().enumerate().map(|(class, &role)| (role, count(class)))),
        ));

        page.heading("Which roles are confused");
        for (kinship, estimate) in &self.parts {
            estimate.iter().for_each(|estimate| {
                page.table(confusion_table(
                    kinship.name(),
                    title(*kinship),
                    &calls.classes,
                    &estimate.scores.confusion,
                ));
            });
        }
        page.charts(&[roc_chart(
            "ROC over all proteins: each role against the rest",
            truth,
            calls,
        )])?;
        page.provenance(&self.summaries, command);
        Ok(page)
    }

    /// The figures of the report. Those at the top are the unrelated proteins'.
    pub fn metrics(&self) -> Value {
        let part = |count: usize, estimate: Option<&Estimate>| {
            let unscored = json!({ "balanced_accuracy": null, "hub_auc": null });
            let mut metrics = estimate.map_or(unscored, |estimate| json!(estimate));
            metrics["confusion"] =
                estimate.map_or(Value::Null, |estimate| confusion(&estimate.scores.confusion));
            metrics["proteins"] = json!(count);
            metrics
        };
        let parts: Vec<_> = self
            .parts
            .iter()
            .map(|(kinship, estimate)| {
                (kinship.name(), part(self.count(*kinship), estimate.as_ref()))
            })
            .collect();
        let mut metrics = parts[0].1.clone();
        parts.into_iter().for_each(|(name, part)| metrics[name] = part);
        metrics["all"] = part(self.proteins.len(), Some(&self.whole));
        metrics["classes"] = self.answers.calls.classes.iter().map(|role| role.name()).collect();
        metrics["method"] = json!(self.model.fitted().method().to_string());
        metrics["version"] = json!(env!("CARGO_PKG_VERSION"));
        metrics
    }

    fn count(&self, kinship: Kinship) -> usize {
        self.kinships.iter().filter(|&&own| own == kinship).count()
    }
}
