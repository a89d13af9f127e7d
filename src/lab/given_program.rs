//! A user's own program, as the command line names it.

use std::ffi::OsString;
use std::path::Path;

use crate::model::{ProblemInfo, Result};
use crate::package;
use crate::process::Limits;
use crate::registry::{AnyProblem, Solution, SolutionKind};

/// In a command, this in braces stands for the problem's name.
const PROBLEM: &str = "problem";

/// A program as the user gave it.
#[derive(Clone, Default)]
pub struct GivenProgram {
    pub name: String,
    pub command: Vec<OsString>,
    /// Whether it counts its own comparisons.
    pub is_sorter: bool,
    /// Whether it is just a file in a folder of solutions, which may be no program at all.
    pub is_from_folder: bool,
}

impl GivenProgram {
    /// `None` if it cannot be run on this machine, which has been said by then.
    pub(super) fn solution(
        &self,
        problem: &dyn AnyProblem,
        limits: Limits,
    ) -> Result<Option<Solution>> {
        let mut solution = package::own_program(problem, &self.name, &self.command, limits)?;
        if let Some(Solution { kind, .. }) = &mut solution
            && let SolutionKind::Program(program) = kind
            && self.is_sorter
        {
            *kind = SolutionKind::Sorter(program.clone());
        }
        Ok(solution)
    }

    pub fn differs_by_problem(&self) -> bool {
        !self.is_from_folder && self.has_parameter(PROBLEM)
    }

    pub fn on(&self, problem: &ProblemInfo) -> Self {
        match self.differs_by_problem() {
            true => self.with_values(&self.name, &[(PROBLEM, &problem.name)]),
            false => self.clone(),
        }
    }

    /// Whether a path with `{problem}` in it leads nowhere. Other arguments may hold that too.
    pub(super) fn is_missing_on(&self, problem: &ProblemInfo) -> bool {
        let words = self.command.iter().zip(self.on(problem).command);
        words.enumerate().any(|(place, (given, filled))| {
            let text = given.to_string_lossy();
            let is_path = text.contains(['/', '.']) && (place == 0 || !text.contains([' ', '=']));
            is_path && *given != filled && !Path::new(&filled).exists()
        })
    }

    /// The words that end a command which runs it.
    pub fn words(&self) -> Vec<String> {
        let flags: &[&str] = if self.is_sorter {
            &["--sorter", "--"]
        } else {
            &["--"]
        };
        let command = self.command.iter().map(|word| word.display().to_string());
        flags
            .iter()
            .map(|&flag| flag.into())
            .chain(command)
            .collect()
    }

    pub(super) fn has_parameter(&self, key: &str) -> bool {
        self.command
            .iter()
            .any(|word| word.to_string_lossy().contains(&placeholder(key)))
    }

    pub(super) fn with_values(&self, name: &str, values: &[(&str, &str)]) -> Self {
        let fill = |word: &OsString| {
            let mut word = word.to_string_lossy().into_owned();
            for (key, value) in values {
                word = word.replace(&placeholder(key), value);
            }
            word.into()
        };
        Self {
            name: name.into(),
            command: self.command.iter().map(fill).collect(),
            ..*self
        }
    }
}

/// An executable that lies beside its source is no second solution, but a script is one.
pub(super) fn is_source(solution: &Solution, file: &OsString) -> bool {
    !solution.sources.is_empty() || std::fs::read(file).is_ok_and(|text| text.starts_with(b"#!"))
}

pub(super) fn placeholder(key: &str) -> String {
    format!("{{{key}}}")
}
