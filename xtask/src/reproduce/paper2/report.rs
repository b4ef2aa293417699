//! Paper 2's tables.

use anyhow::{Context, Result};
use hubs_cli::report::{Grid, Page, decimal};
use hubs_eval::pick;
use hubs_features::Sequence;
use hubs_features::sequence::{Encoder, SCALES};

use super::Paper2;
use crate::reproduce::runs;

const EXAMPLE: &str = "MAEKSLAMDG";
const TESTS: [&str; 3] = ["self-consistency", "jackknife", "independent"];

impl Paper2 {
    pub fn report(&self, page: &mut Page) -> Result<()> {
        page.heading("Paper 2: hubs from sequence");
        page.text(
            "Latha, Nair, Sivasankaran and Dhar (2011), Bioinformation 7:163. Hubs have twice the mean degree in E. coli and ten times \
             in human, where non-hubs have 1 to 5 partners. The paper's 28 scales could not be obtained, but means of scales are \
             linear in the composition: LDA on any 20 or 28 of full rank is LDA on composition, so the choice changes no score. \
             For the same reason, the paper's system of equations drops the same scales whichever proteins are drawn.",
        );
        page.table(self.data_summary());
        page.table(self.scales()?);
        let header = [
            "Network and test",
            "Accuracy",
            "Sensitivity",
            "Specificity",
            "Balanced accuracy",
            "AUC",
            "Accuracy (quoted)",
        ];
        let mut tests = Grid::new(
            "paper2-table4",
            "Table 4. The three tests. Self-consistency scores the training rows, so it flatters",
            header,
        );
        for study in &self.studies {
            for ((test, runs), quoted) in TESTS
                .iter()
                .zip([&study.self_consistency, &study.jackknife, &study.independent])
                .zip(study.source.quoted)
            {
                let [balanced, accuracy, auc] = runs.headline();
                let [specificity, sensitivity] = [0, 1].map(|class| {
                    runs.spread(|scores| scores.confusion.per_class()[class].sensitivity)
                });
                tests.row(
                    format!("{}: {test}", study.name()),
                    [accuracy, sensitivity, specificity, balanced, auc, quoted.to_owned()],
                );
            }
        }
        page.table(tests);
        let baselines = self.studies.iter().flat_map(|study| {
            study.baselines.iter().map(move |(name, runs)| {
                (format!("{}: {}", study.name(), name.to_lowercase()), runs)
            })
        });
        page.table(runs::table("paper2-baselines", "Baselines of the independent test", baselines));
        Ok(())
    }

    fn data_summary(&self) -> Grid {
        let header = [
            "Network",
            "Hubs",
            "Non-hubs",
            "Hubs' lowest degree",
            "Training hubs",
            "Training non-hubs",
            "Test proteins",
            "Paper's proteins (quoted)",
        ];
        let mut grid = Grid::new("paper2-table1", "Tables 1 and 2. The data", header);
        for study in &self.studies {
            let (data, split) = (&study.data, &study.trials[0].split);
            let hubs = (0..data.labels.len()).filter(|&row| data.labels[row] == 1);
            let lowest = hubs
                .clone()
                .map(|row| data.measurements[[row, 0]].exp().round() as usize)
                .min()
                .unwrap_or(0);
            let trained: usize = pick(&data.labels, &split.train).iter().sum();
            let counts = [
                hubs.clone().count(),
                data.labels.len() - hubs.count(),
                lowest,
                trained,
                split.train.len() - trained,
                split.test.len(),
            ];
            grid.row(
                study.name(),
                counts
                    .map(|count| count.to_string())
                    .into_iter()
                    .chain([study.source.quoted_size.to_owned()]),
            );
        }
        grid
    }

    fn scales(&self) -> Result<Grid> {
        let organisms = self.first_networks().map(|study| study.source.organism);
        let caption = format!(
            "Table 3. The scales, their means over {EXAMPLE}, and the first seed's choice (with the number of seeds that kept each)"
        );
        let mut grid = Grid::new(
            "paper2-table3",
            caption,
            ["Scale", "AAindex", EXAMPLE].into_iter().chain(organisms),
        );
        let example = Encoder::Scales
            .encode(&Sequence::parse(EXAMPLE).ok().context("the example is a sequence")?);
        for (place, scale) in SCALES.iter().enumerate() {
            let fates = self.first_networks().map(|study| {
                let fate = if study.kept[0].contains(&place) { "kept" } else { "dropped" };
                format!(
                    "{fate} ({})",
                    study.kept.iter().filter(|kept| kept.contains(&place)).count()
                )
            });
            grid.row(
                scale.description,
                [scale.accession.to_owned(), decimal(example[place])].into_iter().chain(fates),
            );
        }
        Ok(grid)
    }
}
