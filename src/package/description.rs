//! What a package says, in the same terms for every format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::build::{Dialect, Hints};
use super::disk::is_broken_link;
use super::test_score::TestScoring;
use crate::model::scoring::Group;
use crate::model::{Error, Expectation, Result, Verdict, files};
use crate::wire::hosts::Style;
use crate::wire::interactor::Setup;

/// No file that describes a package comes near this.
const MAX_TEXT_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct Description {
    /// Like `a Polygon package`.
    pub format: String,
    /// The files that say all this.
    pub files: Vec<PathBuf>,
    pub interactor: Option<ProgramSpec>,
    pub style: Option<Style>,
    pub setup: Setup,
    pub checker: Option<ProgramSpec>,
    pub tests: Vec<TestSpec>,
    /// The first that should pass is the main one.
    pub solutions: Vec<SolutionSpec>,
    /// The tree of the tests. Without one, they are a list that gives no points.
    pub groups: Option<Group>,
    pub is_scored: bool,
    /// What gives the result of a group that has a [`Group::grader`].
    pub grader: Option<ProgramSpec>,
    /// Files that are built into each solution of their language, or that it may include.
    pub linked: Vec<PathBuf>,
    /// For each program that has none of its own.
    pub dialect: Dialect,
    pub limits: StatedLimits,
    /// How a missing time limit follows from the solutions.
    pub derivation: Option<Derivation>,
    pub interactor_limits: StatedLimits,
    /// Texts like `{{LIMIT}}` in the sources, with what replaces them.
    pub constants: BTreeMap<String, String>,
    /// Folders with headers for all programs.
    pub libraries: Vec<PathBuf>,
    /// Kattis's `include/`.
    pub included: Option<PathBuf>,
    /// Folders that hold nothing for solutions.
    pub secret_folders: Vec<PathBuf>,
    /// Whether solutions are built with code of the package, which may do the talking.
    pub has_driver: bool,
    /// What the package holds and the lab does not use.
    pub notes: Vec<String>,
    /// The keys that have a note, since the format does not know them.
    pub unknown_keys: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StatedLimits {
    pub seconds: Option<f64>,
    pub memory_mib: Option<u64>,
}

/// The limit is the slowest run times `factor`, rounded up to a multiple of `step` seconds.
#[derive(Clone, Copy, Debug)]
pub struct Derivation {
    pub factor: f64,
    pub step: f64,
}

#[derive(Clone, Default)]
pub struct ProgramSpec {
    /// A source file or a folder, by its path in the package; or else a command's first word.
    pub first: String,
    pub arguments: Vec<String>,
    /// Whether the format says that it is to be built, whatever it looks like.
    pub is_source: bool,
    pub hints: Hints,
}

impl ProgramSpec {
    pub fn source(path: impl Into<String>) -> Self {
        Self {
            first: path.into(),
            is_source: true,
            ..Self::default()
        }
    }
}

#[derive(Clone, Default)]
pub struct TestSpec {
    pub name: String,
    pub group: String,
    pub input: Option<PathBuf>,
    /// What prints the input, where the package lacks the file.
    pub generator: Option<ProgramSpec>,
    pub answer: Option<PathBuf>,
    pub interactor_arguments: Vec<String>,
    pub checker_arguments: Vec<String>,
    pub solution_arguments: Vec<String>,
    /// What a solution finds in its working folder.
    pub solution_files: Vec<PathBuf>,
    pub scoring: TestScoring,
    /// A link that leads nowhere, in the place of its input or its answer.
    pub broken_link: Option<PathBuf>,
}

impl TestSpec {
    /// Its input and its answer, as far as it has them.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.input.iter().chain(&self.answer)
    }

    pub fn arguments(&self) -> [&[String]; 3] {
        [
            &self.interactor_arguments,
            &self.checker_arguments,
            &self.solution_arguments,
        ]
    }

    /// A test with a broken link cannot be run, and the others can.
    pub fn note_broken_link(&mut self) {
        let link = self.files().find(|file| is_broken_link(file)).cloned();
        if link.is_some() {
            (self.broken_link, self.input, self.answer) = (link, None, None);
        }
    }
}

#[derive(Default)]
pub struct SolutionSpec {
    pub name: String,
    pub program: ProgramSpec,
    pub expected: Option<Expectation>,
    /// Whether a derived time limit has to let it pass.
    pub sets_time_limit: bool,
}

/// The verdicts of a program that has run, and not been accepted.
pub const FAILURES: [Verdict; 5] = [
    Verdict::WrongAnswer,
    Verdict::PresentationError,
    Verdict::TimeLimitExceeded,
    Verdict::MemoryLimitExceeded,
    Verdict::RuntimeError,
];

/// Every test is accepted or ends with one of the `failures`, and one ends as is `required`.
pub fn expecting(label: &str, failures: &[Verdict], required: &[Verdict]) -> Expectation {
    Expectation {
        label: label.into(),
        permitted: [&[Verdict::Accepted], failures].concat(),
        required: required.to_vec(),
        ..Expectation::default()
    }
}

/// A parser's message, which ends with its place, as an error at that line.
pub fn syntax_error(file: &Path, line: u64, message: &str) -> Error {
    let cause = message.rsplit_once(" at line ").map(|(cause, _)| cause);
    Error::at(file.display(), line, cause.unwrap_or(message))
}

/// Bytes that are not UTF-8 become U+FFFD: an author's name in Latin-1 is no reason to refuse.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = files::read_start(path, MAX_TEXT_BYTES + 1)?;
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        let cause = format!("it is larger than {} MiB", MAX_TEXT_BYTES >> 20);
        return Err(Error::file("read", path, cause));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
