//! CMS's own layout, the "Italian" one, which task-maker also writes.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde::Deserialize;

use super::subtasks::{self, Subtask};
use super::{Task, YAML_FILE, files_in, has_stem, is_header, manager_in, refuse_other_types};
use crate::model::scoring::{Aggregation, Group};
use crate::model::text::quoted;
use crate::model::{Error, FileContext, Result};
use crate::package::description::{Description, StatedLimits, read_text};
use crate::package::disk::is_file_or_broken_link;
use crate::package::kattis::yaml;
use crate::wire::interactor::Io;

const TOTAL_POINTS: f64 = 100.0;

#[derive(Default, Deserialize)]
struct TaskYaml {
    #[serde(alias = "timeout")]
    time_limit: Option<f64>,
    #[serde(alias = "memlimit")]
    memory_limit: Option<u64>,
    num_processes: Option<usize>,
    user_io: Option<UserIo>,
    n_input: Option<usize>,
    total_value: Option<f64>,
    score_type: Option<String>,
    score_type_parameters: Option<serde_json::Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum UserIo {
    StdIo,
    FifoIo,
}

/// The tests of a subtask.
#[derive(Deserialize)]
#[serde(untagged)]
enum Selection {
    /// So many of those that follow the subtask before.
    Count(usize),
    /// Those whose names start with a match.
    Pattern(String),
    Names(Vec<String>),
}

/// How the tests are scored.
enum ScoreType {
    /// With the points of one test, if they are stated.
    Sum(Option<f64>),
    Grouped(Aggregation, Vec<(f64, Selection)>),
}

pub fn read(root: &Path) -> Result<Description> {
    let (file, generation) = (root.join(YAML_FILE), root.join("gen/GEN"));
    let task: TaskYaml = yaml::read(&file)?;
    let manager = manager_in(&[root.join("check"), root.join("cor")])?;
    // Only a manager tells the two types apart.
    let kind = manager.as_ref().map_or("batch", |_| "communication");
    refuse_other_types(kind, &file)?;

    let (score_type, count) = match task.stated_score_type(&file)? {
        Some(score_type) => (score_type, task.n_input),
        None if generation.is_file() => read_generation(&generation)?,
        None => (ScoreType::Sum(None), task.n_input),
    };
    let tests = find_tests(root, count)?;
    let groups = match score_type {
        ScoreType::Sum(points) => {
            let share = task.total_value.unwrap_or(TOTAL_POINTS) / tests.len().max(1) as f64;
            subtasks::sum(&tests, points.unwrap_or(share))
        }
        ScoreType::Grouped(aggregation, parts) => grouped(aggregation, parts, &tests, &file)?,
    };

    let is_stub = |file: &Path| has_stem(file, "stub") || has_stem(file, "grader");
    let (linked, mut solutions): (Vec<_>, Vec<_>) = files_in(&root.join("sol"))?
        .into_iter()
        .partition(|file| is_stub(file) || is_header(file));
    solutions.retain(|file| file.extension().is_some() && !has_stem(file, "template"));
    let io = match task.user_io {
        Some(UserIo::FifoIo) => Io::Fifo,
        None if linked.iter().any(|file| is_stub(file)) => Io::Fifo,
        Some(UserIo::StdIo) | None => Io::Stdio,
    };

    Task {
        format: "a CMS task",
        files: vec![file],
        manager: manager.unwrap_or_default(),
        linked,
        processes: task.num_processes.unwrap_or(1),
        io,
        limits: StatedLimits {
            seconds: task.time_limit,
            memory_mib: task.memory_limit,
        },
        tests,
        groups: Some(groups),
        solutions: solutions.into_iter().map(|file| (file, None)).collect(),
        secret_folders: &["input", "output", "gen"],
    }
    .describe(root)
}

impl TaskYaml {
    /// It counts only if all three keys are there.
    fn stated_score_type(&self, file: &Path) -> Result<Option<ScoreType>> {
        let (Some(name), Some(parameters), Some(_)) =
            (&self.score_type, &self.score_type_parameters, self.n_input)
        else {
            return Ok(None);
        };
        let grouped = |aggregation| {
            // A subtask's further values, such as its title, do not change its score.
            let rows: Vec<Vec<serde_json::Value>> = Vec::deserialize(parameters)?;
            let pair = |row: Vec<_>| serde_json::from_value(row.into_iter().take(2).collect());
            let parts = rows.into_iter().map(pair).collect::<Result<_, _>>()?;
            Ok(ScoreType::Grouped(aggregation, parts))
        };
        let read = match name.as_str() {
            "Sum" => f64::deserialize(parameters).map(|points| ScoreType::Sum(Some(points))),
            "GroupMin" => grouped(Aggregation::Min),
            "GroupMul" => grouped(Aggregation::Product),
            _ => {
                let cause = format!(
                    "the score_type {} is none of Sum, GroupMin and GroupMul",
                    quoted(name)
                );
                return Err(Error::file("use", file, cause));
            }
        };
        let refuse = |cause| Error::file("use", file, format!("in score_type_parameters, {cause}"));
        read.map(Some).map_err(refuse)
    }
}

/// Each line of gen/GEN is a test, as is each `#COPY:`, and each `#ST:` starts a subtask. Gives the
/// number of tests too.
fn read_generation(file: &Path) -> Result<(ScoreType, Option<usize>)> {
    let (mut subtasks, mut count): (Vec<(f64, Selection)>, _) = (Vec::new(), 0);
    for (number, line) in (1..).zip(read_text(file)?.lines()) {
        let refuse = |cause| Error::at(file.display(), number, cause);
        let (test, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            if !test.trim().is_empty() || (subtasks.is_empty() && count > 0) {
                return Err(refuse("a test comes before the `#ST:` of its subtask"));
            }
            let points = points.trim().parse();
            let points = points.map_err(|_| refuse("expected the points after `#ST:`"))?;
            subtasks.push((points, Selection::Count(0)));
        } else if !test.trim().is_empty() || comment.trim().starts_with("COPY:") {
            count += 1;
            if let Some((_, Selection::Count(tests))) = subtasks.last_mut() {
                *tests += 1;
            }
        }
    }
    let score_type = match subtasks.is_empty() {
        true => ScoreType::Sum(None),
        false => ScoreType::Grouped(Aggregation::Min, subtasks),
    };
    Ok((score_type, Some(count)))
}

/// With no `count`, as many as there are.
fn find_tests(root: &Path, count: Option<usize>) -> Result<Vec<(String, PathBuf)>> {
    let input = |index| root.join(format!("input/input{index}.txt"));
    let all = (0..count.unwrap_or(usize::MAX)).map(|index| (format!("{index:03}"), input(index)));
    let tests: Vec<_> = all
        .take_while(|(_, file)| is_file_or_broken_link(file))
        .collect();
    if count > Some(tests.len()) {
        let cause = "there is no such file; generate the tests first, as task-maker does";
        return Err(Error::file("read", &input(tests.len()), cause));
    }
    Ok(tests)
}

fn grouped(
    aggregation: Aggregation,
    parts: Vec<(f64, Selection)>,
    tests: &[(String, PathBuf)],
    file: &Path,
) -> Result<Group> {
    let names = || tests.iter().map(|(name, _)| name.clone());
    let (mut subtasks, mut uncounted) = (Vec::new(), names());
    for (number, (points, selection)) in (1..).zip(parts) {
        let members = match selection {
            Selection::Count(count) => uncounted.by_ref().take(count).collect(),
            Selection::Names(names) => names,
            Selection::Pattern(text) => {
                let pattern = Regex::new(&format!("^(?:{text})"))
                    .map_err(|_| quoted(&text) + " is no regular expression")
                    .or_cannot("use", file)?;
                names().filter(|name| pattern.is_match(name)).collect()
            }
        };
        let subtask = Subtask::new(format!("subtask{number}"), points, members);
        subtask.check(tests, file)?;
        subtasks.push(subtask);
    }
    Ok(subtasks::grouped(&subtasks, aggregation))
}
