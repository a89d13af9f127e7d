//! The folder in which TPS, the IOI's task preparation system, keeps a task's sources.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;

use super::filing::Filing;
use super::subtasks::{self, Subtask};
use super::{
    JSON_FILE, Task, files_in, io_of_stubs, read_json, refuse_other_types, required_manager, stem,
    tests_in,
};
use crate::model::files::name_below;
use crate::model::scoring::Aggregation;
use crate::model::text::quoted;
use crate::model::{Error, Result};
use crate::package::description::{Description, ProgramSpec, StatedLimits, read_text};
use crate::package::disk::entries_of;

#[derive(Deserialize)]
struct ProblemJson {
    #[serde(rename = "type")]
    kind: String,
    num_processes: Option<usize>,
    time_limit: Option<f64>,
    memory_limit: Option<u64>,
}

#[derive(Deserialize)]
struct SubtasksJson {
    subtasks: BTreeMap<String, SubtaskJson>,
}

#[derive(Deserialize)]
struct SubtaskJson {
    index: i64,
    score: f64,
}

pub fn read(root: &Path) -> Result<Description> {
    let (file, subtasks_file) = (root.join(JSON_FILE), root.join("subtasks.json"));
    let (solutions_file, mapping) = (root.join("solutions.json"), root.join("tests/mapping"));
    let problem: ProblemJson = read_json(&file)?;
    refuse_other_types(&problem.kind, &file)?;

    let is_generated = mapping.is_file();
    let (tests, subtasks) = if is_generated {
        let tests = tests_in(&root.join("tests"))?;
        let subtasks = read_subtasks(&subtasks_file, &mapping)?;
        subtasks
            .iter()
            .try_for_each(|own| own.check(&tests, &mapping))?;
        (tests, subtasks)
    } else {
        let manual = files_in(&root.join("gen/manual"))?.into_iter();
        (manual.map(|file| (stem(&file), file)).collect(), Vec::new())
    };
    let filings: BTreeMap<String, Filing> = match solutions_file.is_file() {
        true => read_json(&solutions_file)?,
        false => BTreeMap::new(),
    };
    let folder = root.join("solution");
    let solutions = files_in(&folder)?.into_iter().map(|file| {
        let filing = filings.get(&name_below(&folder, &file));
        (file, filing.map(|filing| filing.expectation(&subtasks)))
    });
    // Each language has a folder. The stubs in public/ are others, for contestants.
    let languages = entries_of(&root.join("grader"))?;
    let linked = languages.iter().map(|own| files_in(own)).flatten_ok();
    let linked: Vec<PathBuf> = linked.try_collect()?;

    let mut description = Task {
        format: "a TPS task",
        files: vec![file, subtasks_file, solutions_file],
        manager: required_manager(&root.join("grader"))?,
        io: io_of_stubs(&linked),
        linked,
        processes: problem.num_processes.unwrap_or(1),
        limits: StatedLimits {
            seconds: problem.time_limit,
            memory_mib: problem.memory_limit,
        },
        tests,
        groups: is_generated.then(|| subtasks::grouped(&subtasks, Aggregation::Min)),
        solutions: solutions.collect(),
        secret_folders: &["tests", "gen"],
    }
    .describe(root)?;
    if !is_generated {
        add_header_and_footer(root, &mut description);
        description.notes.push(format!(
            "only the tests in gen/manual are run, and they give no points; `tps gen` in {} makes all of them",
            root.display()
        ));
    }
    Ok(description)
}

/// Each line of the `mapping` has a subtask and one of its tests.
fn read_subtasks(file: &Path, mapping: &Path) -> Result<Vec<Subtask>> {
    let stated = read_json::<SubtasksJson>(file)?.subtasks.into_iter();
    let stated = stated.sorted_by_key(|(_, own)| own.index);
    let subtasks = stated.map(|(name, own)| Subtask::new(name, own.score, Vec::new()));
    let mut subtasks = subtasks.collect_vec();
    for (number, line) in (1..).zip(read_text(mapping)?.lines()) {
        let refuse = |cause: String| Error::at(mapping.display(), number, cause);
        match line.split_whitespace().collect_vec()[..] {
            [] => {}
            [name, test] => {
                let subtask = subtasks.iter_mut().find(|own| own.name == name);
                let unknown = || refuse(format!("subtasks.json has no subtask {}", quoted(name)));
                subtask.ok_or_else(unknown)?.tests.push(test.into());
            }
            _ => return Err(refuse("expected a subtask and a test".into())),
        }
    }
    Ok(subtasks)
}

/// `tps gen` puts these around each test.
fn add_header_and_footer(root: &Path, description: &mut Description) {
    let [header, footer] = ["gen/input.header", "gen/input.footer"]
        .map(|name| root.join(name).is_file().then(|| name.to_owned()));
    if header.is_none() && footer.is_none() {
        return;
    }
    for test in &mut description.tests {
        let input = test.input.take().map(|input| name_below(root, &input));
        test.generator = Some(ProgramSpec {
            first: "cat".into(),
            arguments: itertools::chain!(&header, &input, &footer)
                .cloned()
                .collect(),
            ..ProgramSpec::default()
        });
    }
}
