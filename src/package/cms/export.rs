//! What `tps export CMS` writes.

use std::path::Path;

use serde::Deserialize;

use super::subtasks::{self, Subtask};
use super::{
    JSON_FILE, Task, files_in, filing, has_stem, io_of_stubs, read_json, refuse_other_types,
    required_manager, stem, tests_in,
};
use crate::model::scoring::Aggregation;
use crate::model::{Error, Result};
use crate::package::description::{Description, StatedLimits};
use crate::package::disk::entries_of;

/// Without subtasks, the tests share these.
const TOTAL_POINTS: f64 = 100.0;

#[derive(Deserialize)]
struct ProblemJson {
    task_type: String,
    /// A text that is JSON itself.
    task_type_params: Option<String>,
    time_limit: Option<f64>,
    /// In bytes.
    memory_limit: Option<u64>,
}

#[derive(Deserialize)]
struct Parameters {
    #[serde(rename = "task_type_parameters_Communication_num_processes")]
    processes: Option<usize>,
}

#[derive(Deserialize)]
struct SubtaskJson {
    score: f64,
    testcases: Vec<String>,
}

pub fn read(root: &Path) -> Result<Description> {
    let file = root.join(JSON_FILE);
    let problem: ProblemJson = read_json(&file)?;
    refuse_other_types(&problem.task_type, &file)?;
    let parameters = problem.task_type_params.filter(|text| !text.is_empty());
    let parameters: Parameters = serde_json::from_str(parameters.as_deref().unwrap_or("{}"))
        .map_err(|cause| Error::file("use", &file, format!("in task_type_params, {cause}")))?;

    let tests = tests_in(&root.join("tests"))?;
    let subtask_files = files_in(&root.join("subtasks"))?;
    let mut subtasks = Vec::new();
    for file in &subtask_files {
        let SubtaskJson { score, testcases } = read_json(file)?;
        let subtask = Subtask::new(stem(file), score, testcases);
        subtask.check(&tests, file)?;
        subtasks.push(subtask);
    }
    let groups = match subtasks.is_empty() {
        true => subtasks::sum(&tests, TOTAL_POINTS / tests.len().max(1) as f64),
        false => subtasks::grouped(&subtasks, Aggregation::Min),
    };

    let mut solutions = Vec::new();
    for folder in entries_of(&root.join("solutions"))? {
        let expected = filing::by_folder(&stem(&folder), groups.max_score.unwrap_or(0.0));
        let files = files_in(&folder)?.into_iter();
        solutions.extend(files.map(|file| (file, Some(expected.clone()))));
    }
    let graders = root.join("graders");
    let mut linked = files_in(&graders)?;
    linked.retain(|file| !has_stem(file, "manager") && !has_stem(file, "testlib"));

    Task {
        format: "a CMS export",
        files: [vec![file], subtask_files].concat(),
        manager: required_manager(&graders)?,
        io: io_of_stubs(&linked),
        linked,
        processes: parameters.processes.unwrap_or(1),
        limits: StatedLimits {
            seconds: problem.time_limit,
            memory_mib: problem.memory_limit.map(|bytes| bytes >> 20),
        },
        tests,
        groups: Some(groups),
        solutions,
        secret_folders: &["tests"],
    }
    .describe(root)
}
