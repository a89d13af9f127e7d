//! The Kattis problem package format, in its versions `legacy`, `2023-07-draft` and `2025-09`.
//!
//! The draft changed while it was in use, so each key is taken under its names in all versions.

mod data;
mod groups;
mod legacy_groups;
mod submissions;
pub(super) mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use self::yaml::{OtherKeys, WordList};
use super::build::Dialect;
use super::description::{Derivation, Description, ProgramSpec, StatedLimits, read_text};
use super::disk::entries_of;
use super::test_score::TestScoring;
use super::values::{Mebibytes, Seconds};
use crate::model::files::name_below;
use crate::model::text::quoted;
use crate::model::{Error, Result};
use crate::wire::hosts::Style;
use crate::wire::interactor::Setup;

pub const FILE_NAME: &str = "problem.yaml";
/// The format's "typical system defaults".
const DEFAULT_MEMORY_MIB: u64 = 2048;
const DEFAULT_VALIDATION_TIME: Seconds = Seconds(60.0);
const DEFAULT_PASSES: u32 = 2;
/// What problemtools and BAPCtools use.
const DIALECT: Dialect = Dialect {
    cpp_standard: Some(23),
    prefers_pypy: true,
};

const SECRET_FOLDERS: [&str; 4] = [
    "data",
    "generators",
    "output_validator",
    "output_validators",
];
/// The format's other keys in problem.yaml, which have no bearing on a count.
const UNUSED_KEYS: &str = "name uuid version author credits source source_url license rights_owner \
    embargo_until keywords languages allow_file_writing libraries";
const UNUSED_LIMITS: &str =
    "time_safety_margin output code compilation_time compilation_memory validation_output";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    problem_format_version: Option<Version>,
    #[serde(rename = "type")]
    kind: Option<WordList>,
    validation: Option<WordList>,
    validator_flags: Option<WordList>,
    limits: Option<Limits>,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(alias = "grading")]
    scoring: Option<LegacyScoring>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Limits {
    time_limit: Option<Seconds>,
    memory: Option<Mebibytes>,
    validation_time: Option<Seconds>,
    validation_memory: Option<Mebibytes>,
    validation_passes: Option<u32>,
    time_multiplier: Option<Seconds>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<Seconds>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<Seconds>,
}

#[derive(Deserialize)]
struct LegacyScoring {
    objective: Option<String>,
}

impl Limits {
    fn derivation(&self, is_legacy: bool) -> Derivation {
        let current = self.time_multipliers.as_ref();
        let stated = current
            .and_then(|own| own.ac_to_time_limit)
            .or(self.time_multiplier);
        Derivation {
            factor: stated.map_or(if is_legacy { 5.0 } else { 2.0 }, |own| own.0),
            step: self.time_resolution.map_or(1.0, |own| own.0),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum Version {
    #[default]
    #[serde(rename = "legacy", alias = "legacy-icpc")]
    Legacy,
    #[serde(rename = "2023-07-draft", alias = "2023-07")]
    Draft,
    #[serde(rename = "2025-09", alias = "2025-09-draft", alias = "draft")]
    Current,
}

/// With `has_other_interactor`, the package's own output validator does not matter.
pub fn read(root: &Path, has_other_interactor: bool) -> Result<Description> {
    let path = root.join(FILE_NAME);
    let metadata: Metadata = yaml::read(&path)?;
    let words = [metadata.kind, metadata.validation].into_iter().flatten();
    let words = WordList(words.flat_map(|words| words.0).collect());
    if !words.has("interactive") && !has_other_interactor {
        let instead = match &words.0[..] {
            [] => String::new(),
            given => format!(" (they say {})", given.iter().map(quoted).join(", ")),
        };
        let cause = format!(
            "neither its `type` nor its `validation` is `interactive`{instead}, so there are no queries to count"
        );
        return Err(Error::file("use", &path, cause));
    }

    let version = metadata.problem_format_version.unwrap_or_default();
    let is_legacy = version == Version::Legacy;
    let limits = metadata.limits.unwrap_or_default();
    let mut package = Description {
        format: match version {
            Version::Legacy => "a Kattis package (legacy)",
            Version::Draft => "a Kattis package (2023-07-draft)",
            Version::Current => "a Kattis package (2025-09)",
        }
        .into(),
        interactor: (!has_other_interactor)
            .then(|| validator(root))
            .transpose()?,
        style: Some(Style::Kattis),
        setup: Setup {
            max_passes: match words.has("multi-pass") {
                true => limits.validation_passes.unwrap_or(DEFAULT_PASSES),
                false => 1,
            },
            deadlock_is_tle: is_legacy,
            ..Setup::default()
        },
        is_scored: words.has("scoring"),
        grader: program_in(root, "graders")?,
        dialect: DIALECT,
        derivation: Some(limits.derivation(is_legacy)),
        limits: StatedLimits {
            seconds: match limits.time_limit {
                Some(limit) => Some(limit.0),
                None => domjudge_time_limit(root)?,
            },
            memory_mib: Some(limits.memory.map_or(DEFAULT_MEMORY_MIB, |limit| limit.0)),
        },
        interactor_limits: StatedLimits {
            seconds: Some(limits.validation_time.unwrap_or(DEFAULT_VALIDATION_TIME).0),
            memory_mib: limits.validation_memory.map(|limit| limit.0),
        },
        constants: constants(metadata.constants.unwrap_or_default()),
        included: Some(root.join("include")),
        has_driver: !entries_of(&root.join("include"))?.is_empty(),
        secret_folders: SECRET_FOLDERS.map(|name| root.join(name)).into(),
        ..Description::default()
    };
    for (others, known) in [
        (metadata.others, UNUSED_KEYS),
        (limits.others, UNUSED_LIMITS),
    ] {
        others.note_unknown(known, &path, &mut package);
    }
    package.files.push(path);
    let flags = metadata.validator_flags.unwrap_or_default().0;
    let top = root.join("data");
    let data = data::read(&top, &flags, is_legacy, &mut package)?;
    let mut full_score = None;
    if is_legacy {
        let objective = metadata.scoring.and_then(|own| own.objective);
        let is_least_best = objective.as_deref() == Some("min");
        let mut tree = legacy_groups::tree(&data, &package.tests, words.has("score"))?;
        let range = data.own(&top).and_then(|own| own.range);
        let best = range.map(|range| if is_least_best { range.0 } else { range.1 });
        full_score = best.filter(|best| best.is_finite());
        tree.max_score = tree.max_score.filter(|_| !is_least_best);
        package.groups = Some(tree);
        for test in &mut package.tests {
            test.scoring = match words.has("score") {
                true => TestScoring::Signed,
                false => TestScoring::Forbidden,
            };
        }
    } else if package.is_scored {
        match groups::tree(&data, &mut package.tests, version == Version::Draft) {
            Ok(tree) => package.groups = Some(tree),
            Err(cause) => {
                package.is_scored = false;
                let note = format!("there are no scores, since {cause}");
                package.notes.push(note);
                package.groups = Some(groups::unscored_tree(&mut package.tests));
            }
        }
    }
    // An interactor that is not the package's own need not hold back a score as that does.
    for test in &mut package.tests {
        if has_other_interactor && test.scoring == TestScoring::Forbidden {
            test.scoring = TestScoring::Ignored;
        }
    }
    submissions::read(root, is_legacy, full_score, &mut package)?;
    Ok(package)
}

/// Each version has its own place for the output validator, and packages mix them up.
fn validator(root: &Path) -> Result<ProgramSpec> {
    let found = match program_in(root, "output_validator")? {
        None => program_in(root, "output_validators")?,
        found => found,
    };
    let cause = "it has no interactor in output_validator/ or output_validators/";
    found.ok_or_else(|| Error::file("use", root, cause))
}

/// The one program of a folder: the folder in it, or else all its files.
fn program_in(root: &Path, name: &str) -> Result<Option<ProgramSpec>> {
    let folder = root.join(name);
    let is_readme = |entry: &PathBuf| name_below(&folder, entry).starts_with("README");
    let mut entries = entries_of(&folder)?;
    entries.retain(|entry| !is_readme(entry));
    let program = match &entries[..] {
        [] => return Ok(None),
        [only] if only.is_dir() => only,
        several if several.iter().all(|entry| entry.is_dir()) => {
            let cause = "an interactive problem has one program there, and this holds several";
            return Err(Error::file("use", &folder, cause));
        }
        _ => &folder,
    };
    Ok(Some(ProgramSpec::source(name_below(root, program))))
}

/// The legacy version states no time limit, so DOMjudge and BAPCtools keep it in files of their own.
fn domjudge_time_limit(root: &Path) -> Result<Option<f64>> {
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = root.join(name);
        if !path.is_file() {
            continue;
        }
        for (line, number) in read_text(&path)?.lines().zip(1..) {
            let (own_key, value) = line.split_once('=').unwrap_or(("", line));
            if own_key.trim() == key && !value.trim().is_empty() {
                let value = value.trim().trim_matches(['\'', '"']);
                let seconds = Seconds::try_from(Value::from(value));
                let refusal = |cause| Error::at(path.display(), number, cause);
                return Ok(Some(seconds.map_err(refusal)?.0));
            }
        }
    }
    Ok(None)
}

/// `{{name}}` and `{{name.variant}}`, with their values.
fn constants(given: BTreeMap<String, Value>) -> BTreeMap<String, String> {
    let mut constants = BTreeMap::new();
    for (name, value) in given {
        let variants = match value {
            Value::Object(variants) => variants.into_iter().collect(),
            scalar => vec![("value".to_string(), scalar)],
        };
        for (variant, value) in variants {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), String::from);
            if variant == "value" {
                constants.insert(format!("{{{{{name}}}}}"), text.clone());
            }
            constants.insert(format!("{{{{{name}.{variant}}}}}"), text);
        }
    }
    constants
}
