//! A scratch folder to run commands in, and a small organism with known answers.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use hubs_eval::shuffled;
use hubs_features::{Protein, Sequence, fasta};
use tempfile::TempDir;

pub const ROLES: [&str; 4] = ["non-hub", "intermediate", "party", "date"];
/// The proteins of each role.
pub const MEMBERS: usize = 30;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct World(TempDir);

impl World {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the repository's fixtures under `fixtures`.
    pub fn with_fixtures() -> Self {
        let world = Self::empty();
        world.copy_in(&repository().join("fixtures"), "fixtures");
        world
    }

    pub fn copy_in(&self, source: &Path, name: &str) {
        if source.is_file() {
            std::fs::copy(source, self.path(name)).unwrap();
            return;
        }
        std::fs::create_dir(self.path(name)).unwrap();
        for entry in std::fs::read_dir(source).unwrap().map(Result::unwrap) {
            self.copy_in(&entry.path(), &format!("{name}/{}", entry.file_name().display()));
        }
    }

    /// Protein `p<n>` has the role `ROLES[n / MEMBERS]`, which its sequence and its domains hint at.
    ///
    /// Each role is a ring in which a protein has 2, 4, 10 or 10 partners. Only party hubs share a profile.
    pub fn synthetic() -> Self {
        let world = Self::empty();
        let [mut fasta, mut network, mut expression, mut domains, mut labels] =
            [const { String::new() }; 5];
        writeln!(
            expression,
            "gene\t{}",
            (0..40).map(|condition| format!("c{condition}")).collect::<Vec<_>>().join("\t")
        )
        .unwrap();
        for protein in 0..4 * MEMBERS {
            let (role, seed) = (protein / MEMBERS, protein as u64);
            let pool = "ACDEFGHIKLMNPQRSTVWY".repeat(8) + &["L", "S", "K", "E"][role].repeat(30);
            let letters: String = shuffled(&pool.chars().collect::<Vec<_>>(), seed)
                [..120 + protein % 7]
                .iter()
                .collect();
            writeln!(fasta, ">p{protein}\n{letters}").unwrap();
            for step in 1..=[1, 2, 5, 5][role] {
                writeln!(network, "p{protein}\tp{}", role * MEMBERS + (protein + step) % MEMBERS)
                    .unwrap();
            }
            let noise = shuffled(&(0..40).collect::<Vec<usize>>(), seed);
            let profile = (0..40).map(|condition| {
                (noise[condition] + if role == 2 { 3 * condition } else { 0 }).to_string()
            });
            writeln!(expression, "p{protein}\t{}", profile.collect::<Vec<_>>().join("\t")).unwrap();
            writeln!(domains, "p{protein}\tD{role}\np{protein}\tshared{}", protein % 5).unwrap();
            writeln!(labels, "p{protein}\t{}", ROLES[role]).unwrap();
        }
        for (name, text) in [
            ("proteins.fasta", fasta),
            ("network.tsv", network),
            ("expression.tsv", expression),
            ("domains.tsv", domains),
            ("labels.tsv", labels),
        ] {
            world.write(name, text);
        }
        world
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Any program, run here, with `bin` and `hubs` first on the PATH and no model hub.
    pub fn program(&self, name: &str) -> Command {
        let first = [self.path("bin"), Path::new(env!("CARGO_BIN_EXE_hubs")).with_file_name("")];
        let path = std::env::join_paths(
            first.into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
        )
        .unwrap();
        let mut command = Command::new(name);
        command
            .current_dir(self.0.path())
            .env("PATH", path)
            .env("HF_HUB_CACHE", self.path("hub"))
            .env("HF_HUB_OFFLINE", "1");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_hubs"));
        command.args(line.split_whitespace());
        command
    }

    /// Runs `hubs`, expects success, and returns its stdout.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stdout.clone())
            .unwrap()
    }

    /// Runs `hubs`, and expects this status and these words on stderr.
    #[track_caller]
    pub fn fail(&self, line: &str, status: i32, words: &str) {
        expect_failure(&mut self.command(line), status, words);
    }

    /// Runs `hubs evaluate`, and returns its metrics.
    #[track_caller]
    pub fn evaluate(&self, arguments: &str) -> serde_json::Value {
        self.run(&format!("evaluate {arguments} -o evaluation"));
        serde_json::from_str(&self.read("evaluation/metrics.json")).unwrap()
    }
}

#[track_caller]
pub fn expect_failure(command: &mut Command, status: i32, words: &str) {
    let stderr =
        String::from_utf8_lossy(&command.assert().code(status).get_output().stderr).into_owned();
    assert!(stderr.contains(words), "{stderr}");
}

/// One column of a TSV table.
#[track_caller]
pub fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let place = table.lines().next().unwrap().split('\t').position(|title| title == name).unwrap();
    table.lines().skip(1).map(|line| line.split('\t').nth(place).unwrap()).collect()
}

#[track_caller]
pub fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).into_iter().map(|cell| cell.parse().unwrap()).collect()
}

/// Seeded numbers that are about standard normal.
pub fn noise(count: usize, seed: u64) -> Vec<f64> {
    let uniform = |part: u64| shuffled(&Vec::from_iter(0..count), seed * 4 + part);
    let parts = [0, 1, 2, 3].map(uniform);
    let sum = |place: usize| {
        parts.iter().map(|part| (part[place] as f64 + 0.5) / count as f64).sum::<f64>()
    };
    (0..count).map(|place| (sum(place) - 2.0) * 3.0_f64.sqrt()).collect()
}

/// Unrelated proteins `p0`, `p1` and so on.
pub fn random_fasta(count: usize) -> String {
    let pool: Vec<_> = "ACDEFGHIKLMNPQRSTVWY".repeat(10).chars().collect();
    let letters =
        |protein: usize| String::from_iter(&shuffled(&pool, protein as u64)[..100 + protein % 13]);
    (0..count).map(|protein| format!(">p{protein}\n{}\n", letters(protein))).collect()
}

/// A table with a row for each of the proteins `p0`, `p1` and so on.
pub fn table_of(header: &str, count: usize, cells: impl Fn(usize) -> String) -> String {
    (0..count)
        .fold(format!("id\t{header}\n"), |text, row| text + &format!("p{row}\t{}\n", cells(row)))
}

pub fn joined(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join("\t")
}

/// The proteins of an organism's fixture.
pub fn fixture_proteins(organism: &str) -> Vec<Protein> {
    fasta::read(&repository().join(format!("fixtures/{organism}/proteins.fasta.gz"))).unwrap().0
}

pub fn fasta_of<'a>(proteins: impl IntoIterator<Item = &'a Protein>) -> String {
    let record = |protein: &Protein| {
        format!(
            ">{} {}\n{}\n",
            protein.id,
            protein.description,
            String::from_utf8_lossy(protein.sequence.letters())
        )
    };
    proteins.into_iter().map(record).collect()
}

/// A homolog, in which a share of the residues, at seeded places, have changed places among themselves.
pub fn drifted(protein: &Protein, share: f64) -> Protein {
    let (old, seed) = (protein.sequence.letters(), protein.sequence.fingerprint());
    let (mut letters, places) = (old.to_vec(), shuffled(&Vec::from_iter(0..old.len()), seed));
    let moved = &places[..(share * old.len() as f64) as usize];
    moved.iter().zip(moved.iter().cycle().skip(1)).for_each(|(&to, &from)| letters[to] = old[from]);
    Protein {
        sequence: Sequence::parse(std::str::from_utf8(&letters).unwrap()).unwrap(),
        ..protein.clone()
    }
}
