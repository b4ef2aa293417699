//! Both papers on today's public data, and our own method on the same splits.

mod beyond;
pub mod paper1;
pub mod paper2;
mod runs;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use hubs_cli::command::typed_command;
use hubs_cli::output::OutputFile;
use hubs_cli::pipeline::{Dataset, Labelling, Labels, NetworkFiles, open_proteome};
use hubs_cli::report::{Grid, Page};
use hubs_features::network::roles::Thresholds;
use hubs_features::proteome::SetOptions;

use self::beyond::Beyond;
use self::paper1::Paper1;
use self::paper2::Paper2;
use crate::workspace::{annotated, find, manifest, output_folder, proteome};

const SEEDS: u64 = 5;
const FULL_SEEDS: u64 = 20;

/// Reproduce both papers, and write target/reproduce/report.html
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Add the run on DIP, from a folder with dip_core.tsv and gasch2000.tsv.gz
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Run 20 seeds, and every reducer with every classifier. Takes minutes
    #[arg(long)]
    full: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let start = Instant::now();
        let folder = output_folder("reproduce")?;
        let seeds: Vec<_> = (0..if self.full { FULL_SEEDS } else { SEEDS }).collect();
        let dip_labels = self.data.as_ref().map(|data| dip_labels(data)).transpose()?;

        let (first, second) =
            rayon::join(|| Paper1::run(annotated("yeast")?, &seeds), || Paper2::run(&seeds));
        let (first, second) = (first?, second?);
        let beyond = Beyond::run(&first, &second)?;
        let dip = dip_labels.map(|labels| Paper1::run(yeast_with(&labels)?, &seeds)).transpose()?;

        let headline = headline(&first, &second, &beyond);
        let mut page = Page::new("Two papers on hub proteins, reproduced", lead(&first, &beyond));
        page.table(headline.clone());
        page.text(format!(
            "Our figures are the mean ± standard deviation over {} seeds. Quoted figures come from the papers' text. Their data and \
             tables could not be obtained, so the methods run on today's public data, with every step fitted on training rows only.",
            seeds.len()
        ));
        let mut claims = Grid::new(
            "claims",
            "What reproduces and what does not",
            ["The papers' claim (quoted)", "Here", "Verdict"],
        );
        first.claims(&mut claims)?;
        second.claims(&mut claims);
        page.table(claims);
        first.report(&mut page, self.full)?;
        second.report(&mut page)?;
        if let Some(dip) = &dip {
            beyond::report_dip(dip, &mut page)?;
        }
        beyond.report(&first, &second, &mut page);
        page.provenance(&[], &typed_command());

        for stale in std::fs::read_dir(&folder)?
            .flatten()
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "tsv"))
        {
            std::fs::remove_file(stale.path())?;
        }
        for table in page.tables() {
            OutputFile::create(&folder.join(format!("{}.tsv", table.name)), &[])?
                .save(table.tsv())?;
        }
        OutputFile::create(&folder.join("report.html"), &[])?.save(page.html()?)?;
        println!("{headline}");
        page.tables()
            .filter(|table| table.name == "dip")
            .for_each(|table| println!("{}\n{table}", table.caption));
        println!(
            "Wrote target/reproduce/report.html and {} tables in {:.0} s",
            page.tables().count(),
            start.elapsed().as_secs_f64()
        );
        Ok(())
    }
}

/// DIP's licence lets nothing but summary figures be shipped, so its labels are made on the spot.
fn dip_labels(data: &std::path::Path) -> Result<Labels> {
    let files = NetworkFiles {
        network: find(data, "dip_core.tsv")?,
        proteins: Some(proteome("yeast")),
        expression: vec![find(data, "gasch2000.tsv.gz")?],
        ..NetworkFiles::default()
    };
    let thresholds = Thresholds { party_min: Some(0.4), ..Thresholds::default() };
    let labelling = Labelling::of(&files, None, thresholds, |_| {})?;
    Ok(Labels::new(&labelling.known_roles(), None)?.with_modules(&labelling.modules(0))?)
}

fn yeast_with(labels: &Labels) -> Result<Dataset> {
    let yeast = open_proteome(&manifest("yeast")?.proteome)?;
    Ok(Dataset::new(&yeast, labels, &SetOptions::default(), |_| {})?)
}

fn lead(first: &Paper1, beyond: &Beyond) -> String {
    format!(
        "Paper 1 quotes 77% for four roles in yeast. With every step fitted on training rows, its method reaches a balanced accuracy \
         of {:.2} here. With the supervised reduction fitted before the split it reaches {:.2}, and {:.2} even on shuffled labels. \
         Our kernel method reaches {:.2} on the same splits, with no such leak.",
        first.pipeline.mean(),
        first.control.mean(),
        first.shuffled_control.mean(),
        beyond.all_inputs.mean(),
    )
}

fn headline(first: &Paper1, second: &Paper2, beyond: &Beyond) -> Grid {
    let mut grid = Grid::new(
        "headline",
        "Headline figures",
        ["", "Balanced accuracy", "Accuracy", "Hub AUC", "Paper (quoted)"],
    );
    let mut row = |name: &str, runs: &runs::Runs, quoted: &str| {
        grid.row(name, runs.headline().into_iter().chain([quoted.to_owned()]))
    };
    row("Yeast, four roles: paper 1", &first.pipeline, "0.77");
    row("Yeast, four roles: kernel", &beyond.all_inputs, "");
    first.baselines.iter().for_each(|(name, runs)| {
        row(&format!("Yeast, baseline: {}", name.to_lowercase()), runs, "")
    });
    row("Yeast, LEAKY CONTROL: reduced before the split", &first.control, "");
    row("Yeast, LEAKY CONTROL: the same on shuffled labels", &first.shuffled_control, "");
    for (study, kernel) in
        second.studies.iter().zip(&beyond.hub_studies).filter(|(study, _)| study.source.is_first)
    {
        row(
            &format!("{}, hub or not: paper 2", study.source.organism),
            &study.independent,
            study.source.quoted[2],
        );
        row(&format!("{}, hub or not: kernel", study.source.organism), kernel, "");
    }
    grid
}
