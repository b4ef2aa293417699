//! Latha, Nair, Sivasankaran and Dhar (2011): hub or not, by LDA on the means of residue scales.

use anyhow::{Context, Result, bail};
use hubs_classify::{Block, Classifier, Costs, Reducer, Training};
use hubs_cli::dataset::Dataset;
use hubs_cli::evaluation::{Calls, Scores};
use hubs_cli::method::Method;
use hubs_cli::report::{Grid, Page, decimal};
use hubs_eval::{Split, cross_validate, pick};
use hubs_features::Sequence;
use hubs_features::sequence::{Encoder, SCALES};
use ndarray::{Array2, Axis};

use super::runs::{self, MARGIN, Runs, Trial, claim};
use crate::workspace::{SEQUENCE_SETS, fixture, hub_task, proteome};

const KEPT_SCALES: usize = 20;
const CLASS_ROWS: usize = 100;
const EXAMPLE: &str = "MAEKSLAMDG";
const TESTS: [&str; 3] = ["self-consistency", "jackknife", "independent"];

pub struct Source {
    pub organism: &'static str,
    pub network: &'static str,
    folder: &'static str,
    labels: &'static str,
    /// A second network keeps the scales that the first one chose.
    pub is_first: bool,
    /// The size of the paper's data set.
    quoted_size: &'static str,
    /// The paper's accuracies in the three tests.
    pub quoted: [&'static str; 3],
}

const SECOND_QUOTED: [&str; 3] = ["best about 0.87"; 3];
const SOURCES: [Source; 4] = [
    Source {
        organism: "E. coli",
        network: "STRING",
        folder: "ecoli",
        labels: "labels.tsv",
        is_first: true,
        quoted_size: "2,047 (IntAct)",
        quoted: ["0.995", "0.878", "0.901"],
    },
    Source {
        organism: "E. coli",
        network: "Butland 2005",
        folder: "ecoli",
        labels: "labels-butland.tsv",
        is_first: false,
        quoted_size: "2,997 (APID)",
        quoted: SECOND_QUOTED,
    },
    Source {
        organism: "Human",
        network: "IntAct 2022",
        folder: "human",
        labels: "labels.tsv",
        is_first: true,
        quoted_size: "10,578 (IntAct)",
        quoted: ["0.986", "0.896", "0.926"],
    },
    Source {
        organism: "Human",
        network: "BioGRID",
        folder: "human",
        labels: "labels-biogrid.tsv",
        is_first: false,
        quoted_size: "12,053 (APID)",
        quoted: SECOND_QUOTED,
    },
];

/// The three tests on one network.
pub struct Study {
    pub source: &'static Source,
    pub data: Dataset,
    pub trials: Vec<Trial>,
    /// Each trial's scales.
    kept: Vec<Vec<usize>>,
    self_consistency: Runs,
    jackknife: Runs,
    pub independent: Runs,
    baselines: Vec<(&'static str, Runs)>,
}

pub struct Paper2 {
    pub studies: Vec<Study>,
}

/// The paper's model on one matrix of scales.
pub struct Lda<'a> {
    pub scales: &'a Array2<f64>,
    pub labels: &'a [usize],
    /// The scales to use. `None` selects them anew from each fit's training rows.
    pub kept: Option<&'a [usize]>,
    pub seed: u64,
}

impl Lda<'_> {
    fn select(&self, rows: &[usize]) -> Result<Vec<usize>> {
        if let Some(kept) = self.kept {
            return Ok(kept.to_vec());
        }
        let selection = Reducer::Selection.fit(
            self.scales.select(Axis(0), rows).view(),
            &pick(self.labels, rows),
            KEPT_SCALES,
            self.seed,
        )?;
        Ok(selection.kept_columns().context("selection keeps columns")?.to_vec())
    }

    /// The test rows' probabilities under equal priors.
    pub fn probabilities(&self, train: &[usize], test: &[usize]) -> Result<Array2<f64>> {
        let (kept, labels) = (self.select(train)?, pick(self.labels, train));
        let cells = |rows: &[usize]| {
            Array2::from_shape_fn((rows.len(), kept.len()), |(row, column)| {
                self.scales[[rows[row], kept[column]]]
            })
        };
        let model = Classifier::Lda.fit(cells(train).view(), &Training::new(&labels))?;
        let sizes = ndarray::arr1(
            &[0, 1].map(|class| labels.iter().filter(|&&label| label == class).count() as f64),
        );
        let odds = model.probabilities(cells(test).view())? / sizes;
        Ok(&odds / &odds.sum_axis(Axis(1)).insert_axis(Axis(1)))
    }

    /// Runs splits whose row numbers are places in `rows`.
    pub fn within(&self, rows: &[usize], splits: &[Split]) -> Result<Array2<f64>> {
        cross_validate(splits, |split| {
            self.probabilities(&pick(rows, &split.train), &pick(rows, &split.test))
        })
    }
}

pub fn scales_of(data: &Dataset) -> Result<&Array2<f64>> {
    match &data.blocks[data.place_of("scales")?] {
        Block::Numbers { matrix, .. } => Ok(matrix),
        Block::Terms(_) => bail!("scales are numbers"),
    }
}

/// Up to 100 of each class, and never more than half of it.
pub fn training_split(labels: &[usize], seed: u64) -> Split {
    Split::stratified(labels, |size| CLASS_ROWS.min(size / 2), seed)
}

impl Study {
    fn run(source: &'static Source, seeds: &[u64], first: Option<&Self>) -> Result<Self> {
        let data = hub_task(
            proteome(source.folder),
            fixture(source.folder).join(source.labels),
            SEQUENCE_SETS,
        )?;
        let trials: Vec<_> = seeds
            .iter()
            .map(|&seed| Trial { seed, split: training_split(&data.labels, seed) })
            .collect();
        let (scales, labels) = (scales_of(&data)?, &data.labels);
        let model = |place: usize| Lda {
            scales,
            labels,
            kept: first.map(|first| &first.kept[place][..]),
            seed: seeds[place],
        };
        let models: Vec<_> =
            trials.iter().enumerate().map(|(place, trial)| (model(place), &trial.split)).collect();
        let score = |rows: &[usize], probabilities| {
            Scores::new(
                &pick(labels, rows),
                &Calls::new(&data.classes, probabilities, &Costs::equal(2))?,
            )
        };
        let within = |splits: fn(usize) -> Vec<Split>| {
            Runs::over(&models, |(lda, split)| {
                score(&split.train, lda.within(&split.train, &splits(split.train.len()))?)
            })
        };
        Ok(Self {
            kept: models
                .iter()
                .map(|(lda, split)| lda.select(&split.train))
                .collect::<Result<_>>()?,
            self_consistency: within(Split::self_consistency)?,
            jackknife: within(Split::jackknife)?,
            independent: Runs::over(&models, |(lda, split)| {
                score(&split.test, lda.probabilities(&split.train, &split.test)?)
            })?,
            baselines: Runs::baselines(Method::lda, &data.with_sets(&["scales"])?, &trials)?,
            source,
            trials,
            data,
        })
    }

    pub fn name(&self) -> String {
        format!("{}, {}", self.source.organism, self.source.network)
    }
}

impl Paper2 {
    pub fn run(seeds: &[u64]) -> Result<Self> {
        let mut studies: Vec<Study> = Vec::new();
        for source in &SOURCES {
            studies.push(Study::run(source, seeds, studies.last().filter(|_| !source.is_first))?);
        }
        Ok(Self { studies })
    }

    fn first_networks(&self) -> impl Iterator<Item = &Study> {
        self.studies.iter().filter(|study| study.source.is_first)
    }

    pub fn claims(&self, claims: &mut Grid) {
        for study in self.first_networks() {
            let (organism, quoted, ours) = (
                study.source.organism,
                study.source.quoted[2],
                study.independent.mean_of(|scores| scores.accuracy),
            );
            let holds = quoted.parse().is_ok_and(|quoted: f64| ours > quoted - MARGIN);
            claim(
                claims,
                &format!("Paper 2, {organism}: accuracy {quoted} on independent proteins"),
                format!("{ours:.2}"),
                holds,
            );
            let (ours, chance) = (
                study.independent.mean(),
                study.baselines.iter().map(|(_, runs)| runs.mean()).fold(0.0, f64::max),
            );
            let measured = format!("{ours:.2} against {chance:.2} for the best baseline");
            claim(
                claims,
                &format!("Paper 2, {organism}: the sequence says something about hubs"),
                measured,
                ours > chance + MARGIN,
            );
        }
    }

    pub fn report(&self, page: &mut Page) -> Result<()> {
        page.heading("Paper 2: hubs from sequence");
        page.text(
            "Latha, Nair, Sivasankaran and Dhar (2011), Bioinformation 7:163. Hubs have twice the mean degree in E. coli and ten times \
             in human, where non-hubs have 1 to 5 partners. The paper's 28 scales could not be obtained, but means of scales are \
             linear in the composition: LDA on any 20 or 28 of full rank is LDA on composition, so the choice changes no score.",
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
