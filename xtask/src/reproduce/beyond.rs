//! The kernel method, on the papers' own splits.

use anyhow::Result;
use hubs_classify::Method;
use hubs_cli::pipeline::{HeldOut, with_shuffled_labels};
use hubs_cli::report::{Page, role_counts};

use super::paper1::{CHOSEN, Paper1};
use super::paper2::Paper2;
use super::runs::{self, Runs};
use crate::workspace::embedded_yeast;

pub struct Beyond {
    pub all_inputs: Runs,
    papers_sets: Runs,
    embeddings: Runs,
    shuffled: Runs,
    /// One for each of paper 2's studies.
    pub hub_studies: Vec<Runs>,
}

impl Beyond {
    pub fn run(first: &Paper1, second: &Paper2) -> Result<Self> {
        let (data, trials) = (&first.data, &first.trials);
        let shuffled = Runs::over(trials, |trial| {
            let splits = std::slice::from_ref(&trial.split);
            let data = with_shuffled_labels(data, splits, trial.seed);
            Ok(HeldOut::of(&Method::kernel(trial.seed), &data, splits)?.scores(&data)?)
        })?;
        Ok(Self {
            all_inputs: Runs::of(Method::kernel, data, trials)?,
            papers_sets: Runs::of(Method::kernel, &data.with_sets(&CHOSEN)?, trials)?,
            embeddings: Runs::of(Method::kernel, &embedded_yeast()?, trials)?,
            hub_studies: second
                .studies
                .iter()
                .map(|study| Runs::of(Method::kernel, &study.data, &study.trials))
                .collect::<Result<_>>()?,
            shuffled,
        })
    }

    pub fn report(&self, first: &Paper1, second: &Paper2, page: &mut Page) {
        page.heading("Beyond the papers: the kernel method on the same splits");
        page.text(
            "The default method of hubs learns a weight for each feature set inside the training rows. These splits are the papers' \
             and let homologs fall on both sides, for every method alike. `hubs evaluate` keeps homologs together.",
        );
        let rows = [
            ("Paper 1's pipeline", &first.pipeline),
            ("Kernel, the paper's five sets", &self.papers_sets),
            ("Kernel, ESM-2 150M embeddings alone", &self.embeddings),
            ("Kernel, all inputs", &self.all_inputs),
            ("Kernel, all inputs, shuffled labels", &self.shuffled),
        ];
        page.table(runs::table("kernel-yeast", "Yeast, four roles", rows));
        let rows = second.studies.iter().zip(&self.hub_studies).flat_map(|(study, kernel)| {
            [
                (format!("{}: paper 2", study.name()), &study.independent),
                (format!("{}: kernel", study.name()), kernel),
            ]
        });
        page.table(runs::table(
            "kernel-hubs",
            "Hub or not from sequence, on paper 2's small training sets",
            rows,
        ));
    }
}

pub fn report_dip(dip: &Paper1, page: &mut Page) -> Result<()> {
    page.heading("Paper 1 on DIP, the successor of its own network");
    page.text(format!(
        "DIP's core network, with party hubs from an avPCC of 0.4: {}.",
        role_counts(dip.data.counts())
    ));
    // The stored embeddings cover only the proteins of the other network, and lacking one would tell of the degree.
    let sets: Vec<_> =
        dip.data.sets.iter().map(|set| set.name.as_str()).filter(|&name| name != "esm").collect();
    let kernel = Runs::of(Method::kernel, &dip.data.with_sets(&sets)?, &dip.trials)?;
    let rows = [("Paper 1's pipeline", &dip.pipeline), ("Kernel, all inputs but esm", &kernel)]
        .into_iter();
    let rows = rows.chain(dip.baselines.iter().map(|(name, runs)| (*name, runs)));
    let controls = [
        ("LEAKY CONTROL: reduced before the split", &dip.control),
        ("LEAKY CONTROL: the same on shuffled labels", &dip.shuffled_control),
    ];
    page.table(runs::table("dip", "Yeast, four roles, on DIP core", rows.chain(controls)));
    Ok(())
}
