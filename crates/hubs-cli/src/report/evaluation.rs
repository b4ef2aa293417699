//! The report of an evaluation.

use anyhow::Result;

use super::scores::{DIAGONAL, confusion_table, rankings, roc_chart, role_table, score_table};
use super::{Chart, Grid, Mark, Page, decimal};
use crate::pipeline::Evaluation;

impl Evaluation<'_> {
    /// The report, which ends with the command that made it.
    pub fn page(&self, command: &str) -> Result<Page> {
        let (data, calls) = (self.data, &self.calls);
        let mut page = Page::new("How well can these roles be predicted?", self.verdict());
        if data.keep_interaction_go {
            page.warning("GO annotations that come from interactions were kept. They give roles away, so these scores are too high for proteins whose partners are unknown.");
        }
        page.table(self.question_table());
        self.explain_questions(&mut page);
        self.add_comparisons(&mut page);

        page.heading("The model beside the baselines");
        page.table(score_table(
            "scores",
            "A new protein in a mapped module",
            [("The model", &self.scores)].into_iter().chain(self.baselines.named()),
        ));
        if let Ok(unmapped) = &self.unmapped {
            let rows =
                [("The model", &unmapped.estimate.scores), ("Length alone", &unmapped.length)];
            let bias = unmapped.study_bias.iter().map(|scores| ("Study bias", scores));
            page.table(score_table(
                "unmapped",
                "A protein in an unmapped module",
                rows.into_iter().chain(bias),
            ));
        }
        if self.baselines.study_bias.is_some() {
            page.text(
                "Study bias reads only how many annotations a protein has, not which. Well-studied proteins have more known \
                 partners, so only what the model scores above this baseline comes from what the annotations say.",
            );
        }

        page.heading("Which roles are confused");
        page.text("From here on, the page is about new proteins in mapped modules.");
        page.table(confusion_table(
            "confusion",
            "Confusion matrix",
            &data.classes,
            &self.scores.confusion,
        ));
        page.table(role_table(
            "roles",
            "Each role against the rest",
            &data.labels,
            calls,
            &self.scores.confusion,
        ));
        page.heading("Ranking and calibration");
        page.charts(&[
            roc_chart("ROC: each role against the rest", &data.labels, calls),
            self.precision_chart(),
            self.calibration_chart()?,
        ])?;
        page.heading("What each feature set adds");
        page.text("Each set's part is taken out of the fitted models, without refitting. Sets that say the same thing share the credit.");
        page.table(self.set_table());
        page.provenance(&data.summaries, command);
        Ok(page)
    }

    fn precision_chart(&self) -> Chart {
        let mut chart = Chart::unit("Precision and recall", "Recall", "Precision");
        for (role, ranking) in rankings(&self.data.labels, &self.calls) {
            chart.add(
                format!("{role} {:.2}", ranking.average_precision()),
                Mark::Line,
                ranking.precision_recall_curve(),
            );
        }
        chart
    }

    fn calibration_chart(&self) -> Result<Chart> {
        let calibration = self.calls.calibration(&self.data.labels)?;
        let mut chart = Chart::unit(
            "Calibration of the likeliest role",
            "Stated probability",
            "Share that was right",
        );
        let points = calibration.bins.iter().map(|bin| (bin.stated, bin.observed));
        chart.add(
            format!("expected error {:.3}", calibration.expected_error()),
            Mark::LineAndDots,
            points,
        );
        chart.add("", Mark::Guide, DIAGONAL);
        Ok(chart)
    }

    fn set_table(&self) -> Grid {
        let header = ["Set", "Columns", "Coverage", "Balanced accuracy gained", "Hub AUC gained"];
        let mut grid = Grid::new(
            "sets",
            "Feature sets, their coverage of the proteins, and their gains",
            header,
        );
        let mut sets: Vec<_> =
            self.data.sets.iter().zip(&self.data.blocks).zip(&self.without).collect();
        sets.sort_by(|a, b| a.1.balanced_accuracy.total_cmp(&b.1.balanced_accuracy));
        let gain = |with: f64, without: f64| {
            format!("{:+.3}", ((with - without) * 1e3).round() / 1e3 + 0.0)
        };
        for ((set, block), without) in sets {
            let auc = self
                .scores
                .hub_auc
                .zip(without.hub_auc)
                .map_or_else(|| decimal(None), |(with, without)| gain(with, without));
            let coverage = format!("{:.0}%", 100.0 * coverage(block));
            grid.row(
                &set.name,
                [
                    set.columns.len().to_string(),
                    coverage,
                    gain(self.scores.balanced_accuracy, without.balanced_accuracy),
                    auc,
                ],
            );
        }
        grid
    }
}

pub(super) fn coverage(block: &hubs_classify::Block) -> f64 {
    block.known_rows().len() as f64 / block.rows() as f64
}
