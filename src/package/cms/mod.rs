//! Reads a communication task for CMS, the system of the IOI, in any of its three layouts. The
//! sources are CMS's loaders `tps.py` and `italy_yaml.py`, and the scripts of TPS.

mod export;
mod filing;
mod subtasks;
mod task_yaml;
mod tps;

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::description::{
    Description, ProgramSpec, SolutionSpec, StatedLimits, TestSpec, read_text, syntax_error,
};
use super::disk::{entries_of, is_broken_link, is_file_or_broken_link};
use crate::model::files::{has_extension, name_below};
use crate::model::scoring::{Group, Member};
use crate::model::text::quoted;
use crate::model::{Error, Expectation, Result};
use crate::wire::hosts::Style;
use crate::wire::hosts::cms::MAX_PROCESSES;
use crate::wire::interactor::{Io, Setup};

pub const JSON_FILE: &str = "problem.json";
pub const YAML_FILE: &str = "task.yaml";

pub fn is_task(root: &Path) -> bool {
    root.join(JSON_FILE).is_file() || root.join(YAML_FILE).is_file()
}

pub fn read(root: &Path) -> Result<Description> {
    let file = root.join(JSON_FILE);
    if !file.is_file() {
        return task_yaml::read(root);
    }
    match read_json::<serde_json::Value>(&file)?.get("task_type") {
        Some(_) => export::read(root),
        None => tps::read(root),
    }
}

/// What each layout says, in its own way.
struct Task {
    format: &'static str,
    /// The first is the main one.
    files: Vec<PathBuf>,
    manager: PathBuf,
    /// The stubs and their headers.
    linked: Vec<PathBuf>,
    processes: usize,
    io: Io,
    limits: StatedLimits,
    /// The name and the input of each.
    tests: Vec<(String, PathBuf)>,
    groups: Option<Group>,
    solutions: Vec<(PathBuf, Option<Expectation>)>,
    secret_folders: &'static [&'static str],
}

impl Task {
    fn describe(mut self, root: &Path) -> Result<Description> {
        self.check()?;
        self.solutions.sort_by_key(|(_, expected)| match expected {
            Some(own) => (own.label != filing::MODEL, !own.should_pass()),
            None => (true, true),
        });
        let tests = self.tests.iter().map(|(name, input)| TestSpec {
            name: name.clone(),
            group: self.first_subtask_with(name).into(),
            input: Some(input.clone()),
            ..TestSpec::default()
        });
        let tests = tests.collect();
        let solutions = self.solutions.into_iter().map(|(file, expected)| {
            let path = name_below(root, &file);
            SolutionSpec {
                // Without `solutions/`, `solution/` or `sol/`.
                name: path.split_once('/').map_or(&*path, |(_, name)| name).into(),
                program: ProgramSpec::source(&path),
                expected,
                ..SolutionSpec::default()
            }
        });
        let secret_folders = self.secret_folders.iter().map(|name| root.join(name));
        Ok(Description {
            format: self.format.into(),
            files: self.files,
            interactor: Some(ProgramSpec {
                first: name_below(root, &self.manager),
                is_source: self.manager.extension().is_some(),
                ..ProgramSpec::default()
            }),
            style: Some(Style::Cms),
            setup: Setup {
                processes: self.processes,
                io: self.io,
                ..Setup::default()
            },
            tests,
            solutions: solutions.collect(),
            is_scored: self.groups.is_some(),
            groups: self.groups,
            linked: self.linked,
            limits: self.limits,
            secret_folders: secret_folders.filter(|folder| folder.is_dir()).collect(),
            notes: missing_testlib(&self.manager).into_iter().collect(),
            ..Description::default()
        })
    }

    fn check(&self) -> Result<()> {
        let is_positive = |seconds: f64| seconds.is_finite() && seconds > 0.0;
        let cause = if !(1..=MAX_PROCESSES).contains(&self.processes) {
            format!("num_processes must be from 1 to {MAX_PROCESSES}")
        } else if !self.limits.seconds.is_none_or(is_positive) {
            "time_limit must be more than 0".into()
        } else if self.limits.memory_mib == Some(0) {
            "memory_limit must be at least 1 MiB".into()
        } else {
            return Ok(());
        };
        Err(Error::file("use", &self.files[0], cause))
    }

    fn first_subtask_with(&self, test: &str) -> &str {
        let members = self.groups.iter().flat_map(|root| &root.members);
        let mut names = members.filter_map(|member| match member {
            Member::Group(group) if group.tests().contains(&test) => Some(group.name.as_str()),
            _ => None,
        });
        names.next().unwrap_or("tests")
    }
}

/// In IOI's repositories the header is a link into a submodule.
fn missing_testlib(manager: &Path) -> Option<String> {
    let header = manager.with_file_name("testlib.h");
    is_broken_link(&header).then(|| {
        format!(
            "{} is a broken link; the manager needs IOI's fork of testlib, which \
             `git submodule update --init` fetches",
            header.display()
        )
    })
}

/// Only in a communication task do the queries leave the solution's process.
fn refuse_other_types(kind: &str, file: &Path) -> Result<()> {
    let cause = match kind.to_lowercase().as_str() {
        "communication" => return Ok(()),
        "batch" => "it is a batch task, whose grader answers in the solution's own process, so \
                    there are no queries to count"
            .into(),
        _ => format!("it is a task of the type {}", quoted(kind)),
    };
    let cause = format!(
        "{cause}; only CMS's type Communication, whose manager talks over FIFOs, is supported"
    );
    Err(Error::file("use", file, cause))
}

/// The source that is named `manager` in the first of these folders to have one, or else the binary.
fn manager_in(folders: &[PathBuf]) -> Result<Option<PathBuf>> {
    for folder in folders {
        let mut files = files_in(folder)?;
        files.retain(|file| has_stem(file, "manager") && !is_header(file));
        files.retain(|file| !has_extension(file, &["exe", "o"]));
        files.sort_by_key(|file| file.extension().is_some());
        if let Some(manager) = files.pop() {
            return Ok(Some(manager));
        }
    }
    Ok(None)
}

fn required_manager(folder: &Path) -> Result<PathBuf> {
    let manager = manager_in(&[folder.into()])?;
    manager.ok_or_else(|| Error::file("use", folder, "it holds no manager.cpp"))
}

/// No key says so in these layouts. But only a stub that is given FIFOs has a second argument.
fn io_of_stubs(linked: &[PathBuf]) -> Io {
    let texts = linked.iter().filter_map(|file| fs::read(file).ok());
    let mut texts = texts.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    match texts.any(|text| text.contains("argv[2]")) {
        true => Io::Fifo,
        false => Io::Stdio,
    }
}

/// The files `NAME.in` of a folder, with their names.
fn tests_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let entries = entries_of(folder)?.into_iter();
    let inputs = entries.filter(|file| has_extension(file, &["in"]));
    Ok(inputs.map(|file| (stem(&file), file)).collect())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = entries_of(folder)?;
    files.retain(|file| is_file_or_broken_link(file));
    Ok(files)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

fn has_stem(file: &Path, name: &str) -> bool {
    file.file_stem() == Some(name.as_ref())
}

fn is_header(file: &Path) -> bool {
    has_extension(file, &["h", "hpp"])
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let value = serde_json::from_str(&read_text(file)?);
    value.map_err(|error| syntax_error(file, error.line() as u64, &error.to_string()))
}
