//! The solutions in `submissions/`, with the verdicts that their folders and `submissions.yaml`
//! expect of them.

use std::collections::BTreeMap;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::yaml;
use crate::model::files::name_below;
use crate::model::scoring::Group;
use crate::model::text::quoted;
use crate::model::{Expectation, Result, Verdict};
use crate::package::description::{
    Description, FAILURES, ProgramSpec, SolutionSpec, expecting, read_text,
};
use crate::package::disk::entries_of;

const FILE_NAME: &str = "submissions.yaml";
const ORDINARY_FOLDERS: [&str; 4] = [
    "accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
];

/// The format has no verdicts of its own for bad output and for too much memory.
const WRONG: &[Verdict] = &[Verdict::WrongAnswer, Verdict::PresentationError];
const CRASHED: &[Verdict] = &[Verdict::RuntimeError, Verdict::MemoryLimitExceeded];
const SLOW: &[Verdict] = &[Verdict::TimeLimitExceeded];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Code {
    Ac,
    Wa,
    Tle,
    Rte,
}

/// What is asked of the solutions, or within that of the tests, that a pattern matches.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Rule {
    permitted: Option<Vec<Code>>,
    required: Option<Vec<Code>>,
    language: Option<String>,
    entrypoint: Option<String>,
    score: Option<ScoreRange>,
    message: Option<IgnoredAny>,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
    #[serde(rename = "model_solution")]
    _model_solution: IgnoredAny,
    /// `false`, `lower` or `upper`.
    use_for_time_limit: Option<Value>,
    #[serde(flatten)]
    groups: BTreeMap<Glob, Rule>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a score is a number, or a list of two")]
enum ScoreRange {
    Exactly(f64),
    Between([f64; 2]),
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct Glob(String);

impl TryFrom<String> for Glob {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        globset::Glob::new(&text)?;
        Ok(Self(text.trim_end_matches('/').into()))
    }
}

impl Glob {
    fn exact_matcher(&self) -> impl Fn(&Path) -> bool {
        let glob = GlobBuilder::new(&self.0)
            .literal_separator(true)
            .empty_alternates(true)
            .build();
        let glob: Option<GlobMatcher> = glob.ok().map(|glob| glob.compile_matcher());
        move |path| glob.as_ref().is_some_and(|glob| glob.is_match(path))
    }

    /// Tells whether it matches a path, or a folder that the path lies in.
    fn matcher(&self) -> impl Fn(&str) -> bool {
        let matches = self.exact_matcher();
        move |path| Path::new(path).ancestors().any(&matches)
    }
}

/// `full_score` is the best end of a legacy package's range.
pub fn read(
    root: &Path,
    is_legacy: bool,
    full_score: Option<f64>,
    package: &mut Description,
) -> Result<()> {
    let top = root.join("submissions");
    let mut rules: BTreeMap<Glob, Option<Rule>> = BTreeMap::new();
    if top.join(FILE_NAME).is_file() {
        rules = yaml::read(&top.join(FILE_NAME))?;
        package.files.push(top.join(FILE_NAME));
    }
    let rules = rules
        .iter()
        .filter_map(|(glob, rule)| Some((glob, glob.matcher(), rule.as_ref()?)));
    let rules = rules.collect_vec();
    if rules.iter().any(|(_, _, rule)| rule.asks_for_message()) {
        package.notes.push(format!("`message` in {FILE_NAME} is not checked, so the lab cannot tell whether such a solution is as filed"));
    }

    for folder in entries_of(&top)? {
        let label = name_below(&top, &folder);
        if !folder.is_dir() && label != FILE_NAME {
            package.notes.push(format!(
                "{} is left out: a solution lies in a folder like submissions/accepted",
                quoted(&label)
            ));
        }
        for path in entries_of(&folder)? {
            let name = name_below(&top, &path);
            let mut program = ProgramSpec::source(name_below(root, &path));
            let mut expected = match is_legacy {
                true => legacy_default(&label, full_score),
                false => default_for(&label),
            };
            if !ORDINARY_FOLDERS.contains(&label.as_str()) {
                expected = by_comment(&path).or(expected);
            }
            let mut time_limit_use = None;
            let matching = rules.iter().filter(|(_, matches, _)| matches(&name));
            // The folder's own name comes first, as it replaces the folder's default.
            for (glob, _, rule) in matching.sorted_by_key(|(glob, ..)| glob.0 != label) {
                let hints = &mut program.hints;
                hints.language = rule.language.clone().or(hints.language.take());
                hints.entry = rule.entrypoint.clone().or(hints.entry.take());
                time_limit_use = rule.use_for_time_limit.as_ref().or(time_limit_use);
                if rule.asks_for_anything() {
                    let expected =
                        expected.get_or_insert_with(|| expecting(&label, &FAILURES, &[]));
                    rule.add_to(expected, glob.0 == label, package);
                }
            }
            let must_be_in_time = |own: &Expectation| !own.permitted.contains(&SLOW[0]);
            let sets_time_limit = match time_limit_use {
                _ if is_legacy => label == "accepted",
                Some(side) if *side != true => side == "lower",
                _ => expected.as_ref().is_some_and(must_be_in_time),
            };
            package.solutions.push(SolutionSpec {
                name,
                program,
                expected,
                sets_time_limit,
            });
        }
    }
    Ok(())
}

fn default_for(folder: &str) -> Option<Expectation> {
    let failures = match folder {
        "accepted" => Vec::new(),
        "rejected" => FAILURES.into(),
        "wrong_answer" => WRONG.into(),
        "time_limit_exceeded" => SLOW.into(),
        "run_time_error" => CRASHED.into(),
        "brute_force" => [SLOW, CRASHED].concat(),
        _ => return None,
    };
    Some(expecting(folder, &failures, &failures))
}

/// problemtools compares the folder with the verdict over all tests, and not with single tests.
fn legacy_default(folder: &str, full_score: Option<f64>) -> Option<Expectation> {
    let mut expected = match folder {
        "partially_accepted" => Expectation {
            full_score,
            ..expecting(folder, &FAILURES, &[Verdict::Accepted])
        },
        _ => default_for(folder)?,
    };
    expected.overall = match folder {
        "accepted" => expected.permitted.clone(),
        _ if folder == "partially_accepted" || ORDINARY_FOLDERS.contains(&folder) => {
            expected.required.clone()
        }
        _ => Vec::new(),
    };
    Some(expected)
}

/// DOMjudge's comment in a source lists the overall verdicts that will do.
fn by_comment(program: &Path) -> Option<Expectation> {
    let files = entries_of(program)
        .ok()?
        .into_iter()
        .chain([program.into()]);
    let mut texts = files
        .filter(|file| file.is_file())
        .filter_map(|file| read_text(&file).ok());
    let list = texts.find_map(|text| {
        let line = text.split_once("@EXPECTED_RESULTS@:")?.1.lines().next()?;
        Some(line.to_uppercase().replace('-', "_"))
    })?;
    let words = list.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
    let verdicts = words.flat_map(|word| match word {
        "CORRECT" | "ACCEPTED" => &[Verdict::Accepted],
        "WRONG_ANSWER" | "NO_OUTPUT" | "OUTPUT_LIMIT" => WRONG,
        "TIMELIMIT" | "TIME_LIMIT_EXCEEDED" => SLOW,
        "RUN_ERROR" | "RUN_TIME_ERROR" => CRASHED,
        "COMPILER_ERROR" => &[Verdict::CompileError],
        _ => &[],
    });
    let verdicts = verdicts.copied().unique().collect_vec();
    let mut expected = expecting(&verdicts.iter().join(" or "), &FAILURES, &verdicts);
    if verdicts.contains(&Verdict::Accepted) {
        expected.required.clear();
    }
    if verdicts == [Verdict::Accepted] {
        expected.permitted = verdicts.clone();
    }
    expected.overall = verdicts;
    Some(expected).filter(|own| !own.overall.is_empty())
}

impl Rule {
    fn asks_for_message(&self) -> bool {
        self.message.is_some() || self.groups.values().any(Self::asks_for_message)
    }

    fn asks_for_anything(&self) -> bool {
        let asks_for_verdicts = self.permitted.is_some() || self.required.is_some();
        asks_for_verdicts
            || self.score.is_some()
            || self.message.is_some()
            || !self.groups.is_empty()
    }

    fn add_to(&self, expected: &mut Expectation, replaces: bool, package: &Description) {
        let (own, score) = (self.expectation(&expected.label), self.score_range());
        let tests = package.tests.iter().map(|test| test.name.clone());
        expected.has_unchecked_part |= self.asks_for_message();
        if self.permitted.is_some() || self.required.is_some() {
            expected.overall.clear();
        }
        let both = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a.max(c), b.min(d)];
        expected.score = expected.score.into_iter().chain(score).reduce(both);
        if replaces && self.permitted.is_some() {
            expected.permitted = own.permitted.clone();
        }
        expected
            .permitted
            .retain(|code| own.permitted.contains(code));
        if self.required.is_some() {
            if replaces || expected.required.is_empty() {
                expected.required = own.required;
            } else {
                expected.groups.push((tests.clone().collect(), own));
            }
        }
        for (glob, rule) in &self.groups {
            let matches = glob.matcher();
            let names = tests.clone().filter(|name| matches(name)).collect();
            expected.groups.push((names, rule.expectation(&glob.0)));
            // A score holds for each group that the pattern names.
            let Some(score) = rule.score_range() else {
                continue;
            };
            let is_named = glob.exact_matcher();
            let mut groups = package.groups.as_ref().map(Group::all).unwrap_or_default();
            groups.retain(|group| is_named(group.name.as_ref()));
            expected.has_unchecked_part |= groups.is_empty();
            for group in groups {
                let mut own = expecting(&group.name, &FAILURES, &[]);
                own.score = Some(score);
                expected.groups.push((Vec::new(), own));
            }
        }
    }

    /// Of the verdicts alone.
    fn expectation(&self, label: &str) -> Expectation {
        let required = spelled(self.required.as_deref().unwrap_or_default());
        let mut expected = expecting(label, &FAILURES, &required);
        if let Some(permitted) = &self.permitted {
            expected.permitted = spelled(permitted);
        }
        expected
    }

    fn score_range(&self) -> Option<[f64; 2]> {
        self.score.map(|range| match range {
            ScoreRange::Exactly(score) => [score; 2],
            ScoreRange::Between(ends) => ends,
        })
    }
}

fn spelled(given: &[Code]) -> Vec<Verdict> {
    let verdicts = given.iter().flat_map(|code| match code {
        Code::Ac => &[Verdict::Accepted],
        Code::Wa => WRONG,
        Code::Tle => SLOW,
        Code::Rte => CRASHED,
    });
    verdicts.copied().unique().collect()
}
