//! A user's instance files as tests.

use std::path::Path;

use super::machine::check_memory;
use crate::model::{Result, Test};
use crate::package::test_folder;
use crate::process::sandbox;
use crate::registry::AnyProblem;

/// The tests in and below the folder, each validated. `notes` hears of what is passed over.
pub fn in_folder(
    problem: &dyn AnyProblem,
    folder: &Path,
    notes: &mut Vec<String>,
) -> Result<Vec<Test>> {
    let found = test_folder::read(folder, notes)?;
    sandbox::hide(found.iter().flat_map(|test| test.answer.clone()));
    let mut tests = Vec::new();
    for file in found.into_iter().filter_map(|test| test.input) {
        let mut test = Test::of_file(&file, file.strip_prefix(folder).unwrap_or(&file));
        validate(problem, &mut test)?;
        tests.push(test);
    }
    if tests.is_empty() {
        bail!("{} holds no instance files", folder.display());
    }
    Ok(tests)
}

/// Reads the test's file, notes its size, and hides it from solutions.
pub fn validate(problem: &dyn AnyProblem, test: &mut Test) -> Result<()> {
    if let Some(file) = &test.file {
        test_folder::refuse_pointer(file)?;
    }
    sandbox::hide(test.file.clone());
    check_memory(problem, test, None)?;
    let n = problem.load(test)?.n();
    test.case.n = n.unwrap_or(0);
    Ok(())
}
