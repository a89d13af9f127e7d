//! From a PROBLEM on the command line to a problem: one that is compiled in, or a package.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::model::text::quoted;
use crate::model::{Result, RunSettings};
use crate::package::Package;
use crate::registry::{AnyProblem, CompiledProblem, Registry};

pub fn is_package(word: &str) -> bool {
    [".", ".."].contains(&word) || word.contains(std::path::is_separator)
}

pub fn choose(
    registry: &Registry,
    word: &str,
    settings: &RunSettings,
) -> Result<Arc<dyn AnyProblem>> {
    if is_package(word) {
        return Ok(Arc::new(Package::open(word.as_ref(), settings)?));
    }
    match registry.find(word) {
        Ok(problem) => Ok(problem.clone()),
        Err(unknown) if Path::new(word).exists() => {
            bail!("{unknown}; for the package of that name, write ./{word}")
        }
        Err(unknown) => Err(unknown),
    }
}

/// The problems that the words name, each once. With no words, all that are compiled in.
pub fn choose_all(
    registry: &Registry,
    words: &[String],
    settings: &RunSettings,
) -> Result<Vec<Arc<dyn AnyProblem>>> {
    if words.is_empty() {
        return Ok(registry.problems().map(|own| own.clone() as _).collect());
    }
    let mut problems: Vec<Arc<dyn AnyProblem>> = Vec::new();
    for word in words.iter().unique() {
        let problem = choose(registry, word, settings)?;
        let name = &problem.info().name;
        if problems.iter().any(|other| other.info().name == *name) {
            bail!(
                "two of these problems are named {}; give one a `name` in its querylab.toml",
                quoted(name)
            );
        }
        problems.push(problem);
    }
    // In the lab's order, so that one grid has one plan however it is written.
    problems.sort_by_key(|problem| registry.position(&problem.info().name));
    Ok(problems)
}

/// For a `command` that takes knowing the secret or the protocol.
pub fn compiled<'a>(
    registry: &'a Registry,
    word: &str,
    command: &str,
) -> Result<&'a dyn CompiledProblem> {
    match registry.find(word) {
        Ok(problem) => Ok(&**problem),
        Err(_) if is_package(word) => bail!(
            "`{command}` needs a problem that is compiled in, and {} is a package",
            quoted(word)
        ),
        Err(unknown) => Err(unknown),
    }
}
