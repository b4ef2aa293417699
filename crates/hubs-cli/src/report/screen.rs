//! The summary and the report of a model's predictions.

use anyhow::Result;

use super::{Chart, Grid, Mark, Page, decimal};
use crate::model::{Model, Screen, Verdict};

/// The most proteins that a page lists.
const MAX_LISTED: usize = 500;

impl Screen<'_> {
    /// How many hubs were called, and how many of those to believe.
    pub fn verdict(&self) -> String {
        let (called, proteins) = (self.called, self.proteins);
        let mut lines = vec![format!(
            "{called} of {proteins} proteins ({:.0}%) are called hubs. Expect about {:.0} of those to be true hubs{}.",
            self.percent(called),
            self.expected,
            if self.model.is_for_top_tenth() {
                ", in the top tenth of their network"
            } else {
                ", if hubs are as common here as in training"
            },
        )];
        if self.has_moved_line {
            lines.push("The line between hub and non-hub was moved for this proteome, to call a share nearer a tenth.".to_owned());
        }
        if !self.shortlist.is_empty() {
            let expected: f64 = self.shortlist.iter().map(|verdict| verdict.p_hub).sum();
            lines.push(format!(
                "Among the best {}, expect about {expected:.0}.",
                self.shortlist.len()
            ));
        }
        if self.model.reads_atlas() {
            let share = self.percent(self.without_homolog);
            lines.push(format!(
                "{} proteins ({share:.0}%) have no homolog in the atlas, so their scores say less.",
                self.without_homolog
            ));
        }
        if self.seen > 0 {
            lines.push(format!("{} proteins are marked as seen: the model knows their roles, so theirs are no predictions.", self.seen));
        }
        lines.join("\n")
    }

    /// The report, which ends with the command that made it.
    pub fn page(&self, command: &str) -> Result<Page> {
        let mut page = Page::new("The likeliest hubs", self.verdict());
        page.prose_table(self.shortlist_table());
        if self.model.reads_atlas() {
            page.text(
                "A reference protein's degree rank is the share of the proteins in its species' networks that have fewer partners. \
                 Ranks from two-hybrid screens say little about the other kinds.",
            );
        }
        page.heading("The spread of the scores");
        page.charts(&[self.spread_chart()])?;
        page.heading("The accuracy to expect");
        page.text(format!(
            "The model was trained on {}. Hub AUC is the chance that a hub outranks a non-hub: 0.5 is guessing, and 1 is perfect.",
            self.model.description,
        ));
        page.table(self.model.score_table());
        page.provenance(&self.summaries, command);
        Ok(page)
    }

    fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.proteins.max(1) as f64
    }

    fn shortlist_table(&self) -> Grid {
        let listed = &self.shortlist[..self.shortlist.len().min(MAX_LISTED)];
        let header = ["Rank", "Protein", "Call", "Chance of being a hub", "Reasons"];
        let mut grid = Grid::new("shortlist", format!("The best {}", listed.len()), header);
        for (verdict, rank) in listed.iter().zip(1..) {
            let protein = [verdict.name.as_str(), &verdict.id].join("\n").trim().to_owned();
            let role = self.model.classes[verdict.called].0;
            let call = if verdict.seen { format!("{role}, seen") } else { role.to_string() };
            grid.row(
                format!("{rank}"),
                [protein, call, format!("{:.2}", verdict.p_hub), self.reasons(verdict)],
            );
        }
        grid
    }

    fn reasons(&self, verdict: &Verdict) -> String {
        let mut lines: Vec<_> = verdict.relatives.iter().map(ToString::to_string).collect();
        if self.model.reads_atlas() && lines.is_empty() {
            lines.push("No homolog in the atlas".to_owned());
        }
        lines.extend(verdict.terms.iter().map(ToString::to_string));
        if !self.model.goes_by_measured_ranks() && !verdict.similar.is_empty() {
            lines.push(format!("Like {}", verdict.similar_proteins()));
        }
        let strongest =
            self.model.sets.iter().zip(&verdict.shares).max_by(|a, b| a.1.total_cmp(b.1));
        if let Some((set, _)) =
            strongest.filter(|_| verdict.relatives.is_empty() && verdict.terms.is_empty())
        {
            lines.push(format!("The set `{}` weighs most", set.name));
        }
        lines.join("\n")
    }

    fn spread_chart(&self) -> Chart {
        let (width, top) =
            (1.0 / self.spread.len() as f64, self.spread.into_iter().max().unwrap_or(0).max(1));
        let mut chart = Chart::new(
            "All proteins",
            ("Chance of being a hub", 0.0..1.0),
            ("Proteins", 0.0..top as f64 * 1.05),
        );
        chart.add(
            "",
            Mark::Bars(width),
            self.spread
                .iter()
                .zip(0..)
                .map(|(&count, step)| (f64::from(step) * width, count as f64)),
        );
        chart
    }
}

impl Verdict<'_> {
    /// The most similar training proteins, each with its role.
    pub fn similar_proteins(&self) -> String {
        self.similar
            .iter()
            .map(|(id, role)| format!("{id} ({role})"))
            .collect::<Vec<_>>()
            .join("; ")
    }
}

impl Model {
    /// How it did on proteins that it had not seen.
    pub fn score_table(&self) -> Grid {
        let mut grid = Grid::new(
            "scores",
            "Tests on proteins that the model had not seen",
            ["Test", "Balanced accuracy", "Hub AUC"],
        );
        for score in &self.scores {
            grid.row(&score.test, [decimal(score.balanced_accuracy), decimal(score.hub_auc)]);
        }
        grid
    }
}
