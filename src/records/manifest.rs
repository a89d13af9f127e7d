//! manifest.json: what made a folder of results, and all that its rows do not say.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::model::text::{grouped, listed_briefly};
use crate::model::{FileContext, ProblemInfo, Result};

pub const FILE_NAME: &str = "manifest.json";
const FORMAT_VERSION: u32 = 3;
pub const MAX_SHARDS: u32 = 100_000;

/// Part `index` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub of: u32,
}

/// The shards of one sweep that some results hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardSet {
    pub grid: String,
    pub of: u32,
    pub present: BTreeSet<u32>,
}

impl ShardSet {
    pub fn missing(&self) -> impl Iterator<Item = Shard> {
        let of = self.of;
        (1..=of.min(MAX_SHARDS))
            .filter(|index| !self.present.contains(index))
            .map(move |index| Shard { index, of })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub format_version: u32,
    pub program_version: String,
    pub command: Vec<String>,
    /// Whether programs ran in the sandbox: `on`, `partial`, `unavailable` or `off`.
    pub sandbox: Option<String>,
    /// The rows of runs.csv.
    pub runs: u64,
    pub shard: Option<Shard>,
    /// The same for all shards of one sweep.
    pub grid: Option<String>,
    /// The shards that a report has merged.
    pub merged_shards: Vec<ShardSet>,
    pub missing_shards: Vec<Shard>,
    /// A sentence for each thing that was skipped, ignored or missing.
    pub notes: Vec<String>,
    /// For each program, the words that end a command which runs it. The key is its name, or
    /// `PROBLEM/NAME` where the words depend on the problem. There are none if merged results disagree.
    pub programs: BTreeMap<String, Vec<String>>,
    /// The files in `charts/` that belong to this report.
    pub charts: Vec<String>,
    /// The problems of the rows, in the lab's order. Rows from a user's script may have none.
    pub problems: Vec<ProblemInfo>,
}

impl Manifest {
    /// This manifest, as that of results which this command writes now.
    pub fn signed(self) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").into(),
            command: std::env::args_os()
                .map(|word| word.to_string_lossy().into())
                .collect(),
            ..self
        }
    }

    /// The folder's manifest, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE_NAME);
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = fs::read(&path).or_cannot("read", &path)?;
        serde_json::from_slice(&bytes).or_cannot("read", &path)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }

    pub fn problem(&self, name: &str) -> Option<&ProblemInfo> {
        self.problems.iter().find(|problem| problem.name == name)
    }

    /// Adds a description. If the problem has one already, that one comes first.
    pub fn describe(&mut self, problem: ProblemInfo) {
        let mut known = self.problems.iter_mut();
        match known.find(|own| own.name == problem.name) {
            Some(known) => known.absorb(problem),
            None => self.problems.push(problem),
        }
    }

    pub fn note(&mut self, sentence: String) {
        if !self.notes.contains(&sentence) {
            self.notes.push(sentence);
        }
    }

    /// All that a reader must know is not in the rows: the shards that are missing, and the notes.
    pub fn caveats(&self) -> Vec<String> {
        let name = |shard: &Shard| format!("{}/{}", shard.index, shard.of);
        let missing: Vec<String> = self.missing_shards.iter().map(name).collect();
        let shards = match &missing[..] {
            [] => self
                .shard
                .filter(|shard| shard.of > 1)
                .map(|shard| format!("these are only the runs of shard {}", name(&shard))),
            [one] => Some(format!("shard {one} is missing")),
            _ => Some(format!(
                "{} shards are missing: {}",
                grouped(missing.len()),
                listed_briefly(&missing)
            )),
        };
        shards.into_iter().chain(self.notes.clone()).collect()
    }
}
