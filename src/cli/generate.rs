//! `querylab generate`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Status;
use super::case_args::CaseArgs;
use crate::lab::machine::check_test;
use crate::lab::problems;
use crate::model::terminal::{tell, warn};
use crate::model::text::{counted, listed};
use crate::model::{Result, RunSettings, Test};
use crate::records::output::{Outputs, prepare_folder};
use crate::registry::{AnyProblem, Loaded, Registry};

/// Print an instance file, or write all of a problem's tests
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  querylab generate and-or --n 8 --family odd-cycle --set values=small"
)]
pub struct Args {
    /// The problem, by name or as a package's path
    problem: String,
    /// For a package: read this file in place of its querylab.toml
    #[arg(long, value_name = "FILE")]
    config: Option<String>,
    /// Write the tests of `judge` to this folder, a file each
    #[arg(long, value_name = "DIR", conflicts_with_all = ["n", "input", "seed"])]
    suite: Option<PathBuf>,
    #[command(flatten)]
    case: CaseArgs,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let settings = RunSettings {
            config: self.config,
            ..RunSettings::default()
        };
        let problem = &*problems::choose(registry, &self.problem, &settings)?;
        if let Some(folder) = &self.suite {
            let ignored = self.case.given();
            if !ignored.is_empty() {
                warn(format_args!(
                    "--suite writes fixed tests, and ignores {}",
                    listed(&ignored)
                ));
            }
            return write_suite(problem, folder);
        }
        instance_with_file(problem, &self.case.test(problem)?)?.write(out)?;
        Ok(Status::WELL)
    }
}

fn instance_with_file<'a>(problem: &'a dyn AnyProblem, test: &Test) -> Result<Loaded<'a>> {
    check_test(problem, test, None)?;
    let instance = problem.load(test)?;
    instance.require_file().map(|()| instance)
}

fn write_suite(problem: &dyn AnyProblem, folder: &Path) -> Result<Status> {
    prepare_folder(folder)?;
    let (tests, mut outputs) = (problem.tests(), Outputs::beside(problem.files()));
    for test in &tests {
        let instance = instance_with_file(problem, test)?;
        let file = folder.join(test.file_name());
        prepare_folder(file.parent().unwrap_or(folder))?;
        outputs.claim(&file)?.write(|out| instance.write(out))?;
    }
    tell(format_args!(
        "{} written to {}",
        counted(tests.len(), "test"),
        folder.display()
    ));
    Ok(Status::WELL)
}
