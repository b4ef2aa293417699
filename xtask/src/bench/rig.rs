//! Running and timing processes, and the tables of results.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use hubs_cli::report::Grid;

use crate::workspace::{output_folder, root, words};

/// A job is run up to this often, for as long as it has used less than this many seconds.
const MAX_RUNS: usize = 5;
const PATIENCE: f64 = 8.0;

#[derive(Debug, Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

pub struct Rig {
    folder: PathBuf,
    pub comparisons: Grid,
    pub growth: Grid,
}

/// Runs a command, and returns the numbers that it printed.
pub fn run(words: &[OsString]) -> Result<Vec<f64>> {
    // Some machines pin OpenBLAS to old instructions, which would slow the peers.
    let output = Command::new(&words[0])
        .args(&words[1..])
        .env("BLAST_USAGE_REPORT", "false")
        .env_remove("OPENBLAS_CORETYPE")
        .env_remove("OPENBLAS_L2_SIZE")
        .current_dir(root())
        .output();
    let output = output.with_context(|| format!("cannot run {}", words[0].display()))?;
    ensure!(
        output.status.success(),
        "{words:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect())
}

/// The fastest of a few runs. Each run's first number is its time.
pub fn fastest(mut run: impl FnMut() -> Result<Vec<f64>>) -> Result<Vec<f64>> {
    let mut runs: Vec<Vec<f64>> = Vec::new();
    while runs.len() < MAX_RUNS && runs.iter().map(|run| run[0]).sum::<f64>() < PATIENCE {
        runs.push(run()?);
    }
    runs.into_iter().min_by(|a, b| a[0].total_cmp(&b[0])).context("nothing ran")
}

impl Rig {
    /// Builds `hubs` and installs the peers.
    pub fn new() -> Result<Self> {
        let rig = Self {
            folder: output_folder("bench")?,
            comparisons: Grid::new(
                "comparisons",
                "Beside the peers",
                ["Job", "hubs (s)", "Peer (s)", "Times faster", "Agreement"],
            ),
            growth: Grid::new("growth", "As the input grows", ["Job", "Seconds", "Peak MB"]),
        };
        run(&words("cargo build --release --workspace --bin hubs", &[]))?;
        let (environment, requirements) =
            (rig.path("venv"), root().join("xtask/python/requirements.txt"));
        if !environment.exists() {
            run(&words("python3 -m venv {}", &[&environment]))?;
        }
        run(&words(
            "{} -m pip install --quiet -r {}",
            &[&environment.join("bin/python"), &requirements],
        ))?;
        Ok(rig)
    }

    /// A scratch file.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn hubs(&self, template: &str, paths: &[&Path]) -> Result<Vec<OsString>> {
        let binary = std::env::current_exe()?.with_file_name("hubs");
        Ok(words(&format!("{{}} {template} --quiet"), &[&[binary.as_path()], paths].concat()))
    }

    pub fn python(&self, script: &str, paths: &[&Path]) -> Vec<OsString> {
        let program =
            [self.path("venv/bin/python"), root().join(format!("xtask/python/{script}.py"))];
        program
            .iter()
            .map(PathBuf::as_path)
            .chain(paths.iter().copied())
            .map(OsString::from)
            .collect()
    }

    /// Times one run of a whole process.
    pub fn time_once(&self, command: &[OsString]) -> Result<Vec<f64>> {
        run(&[&self.python("measure", &[]), command].concat())
    }

    /// Times a whole process that writes `output`, which is removed before each run.
    pub fn time(&self, command: &[OsString], output: &Path) -> Result<Cost> {
        let best = fastest(|| {
            let _ = std::fs::remove_file(output);
            self.time_once(command)
        })?;
        Ok(Cost { seconds: best[0], megabytes: best[1] })
    }

    /// Checks that two tables hold the same ids, roles and numbers.
    pub fn agreement(&self, ours: &Path, theirs: &Path, tolerance: f64) -> Result<String> {
        let difference = run(&self.python("compare", &[ours, theirs]))?[0];
        ensure!(
            difference <= tolerance,
            "{} and {} differ by {difference}",
            ours.display(),
            theirs.display()
        );
        Ok(format!("largest difference {difference:.0e}"))
    }

    pub fn record_growth(&mut self, job: &str, cost: Cost) {
        self.growth.row(job, [format!("{:.3}", cost.seconds), format!("{:.0}", cost.megabytes)]);
    }

    pub fn record(&mut self, job: &str, ours: f64, theirs: f64, agreement: String) {
        eprintln!("  {job}: {ours:.3} s against {theirs:.3} s; {agreement}");
        self.comparisons.row(
            job,
            [
                format!("{ours:.3}"),
                format!("{theirs:.3}"),
                format!("{:.1}", theirs / ours),
                agreement,
            ],
        );
    }
}
