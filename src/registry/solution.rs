//! Whoever has rows of their own: a strategy, which is compiled in, or a program, which is not.

use std::path::PathBuf;
use std::sync::Arc;

use crate::model::math::lg;
use crate::model::{ProblemInfo, RunSettings, StrategyInfo};
use crate::process::{Limits, Program};
use crate::wire::conversation::Stdio;

const DEFAULT_IDLE_SECONDS: f64 = 2.0;
const DEFAULT_MEMORY_MIB: u64 = 512;

#[derive(Clone)]
pub struct Solution {
    pub name: String,
    pub kind: SolutionKind,
    /// What it is run under.
    pub settings: Arc<RunSettings>,
    /// The source files of a program that the lab has built.
    pub sources: Vec<PathBuf>,
    /// For a program that runs from the lab's own copy, a text that changes whenever that does.
    pub fingerprint: Option<String>,
}

#[derive(Clone)]
pub enum SolutionKind {
    /// The strategy at this position of the problem's list, with a value for each parameter.
    Strategy {
        position: usize,
        values: Vec<f64>,
    },
    Program(Program),
    /// A program that reads the instance file, and reports its own count.
    Sorter(Program),
    /// A program that does not compile, with the compiler's first lines.
    NotCompiled(String),
    /// Whoever is on the lab's own stdin and stdout.
    Stdio(Stdio),
}

impl Solution {
    pub fn new(name: &str, kind: SolutionKind) -> Self {
        Self {
            name: name.into(),
            kind,
            settings: Arc::default(),
            sources: Vec::new(),
            fingerprint: None,
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.kind {
            SolutionKind::Program(program) | SolutionKind::Sorter(program) => Some(program),
            _ => None,
        }
    }

    /// Its program, whose time limit grows like n·lg n above the statement's largest size. A limit
    /// that the user gave never grows.
    pub fn program_at(&self, n: usize, problem: &ProblemInfo) -> Option<Program> {
        let mut program = self.program()?.clone();
        if let Some(base) = problem.max_n()
            && n > base
            && self.settings.time_limit.is_none()
        {
            let work = |n: usize| n as f64 * lg(n as f64 + 1.0);
            let seconds = &mut program.limits.cpu_seconds;
            *seconds = (*seconds * work(n) / work(base)).ceil();
        }
        Some(program)
    }

    /// The files that decide what it does, as far as the lab can see.
    pub fn files(&self) -> Vec<PathBuf> {
        let named = self.program().map(Program::files);
        [self.sources.clone(), named.unwrap_or_default()].concat()
    }

    /// What the problem says of it, if it is a strategy.
    pub fn strategy_in<'a>(&self, problem: &'a ProblemInfo) -> Option<&'a StrategyInfo> {
        match self.kind {
            SolutionKind::Strategy { position, .. } => Some(&problem.strategies[position]),
            _ => None,
        }
    }
}

/// The limits that the settings give, or else the problem, or else the lab.
pub fn limits_of(settings: &RunSettings, problem: &ProblemInfo) -> Limits {
    let memory_mib = settings.memory_limit.or(problem.memory_limit);
    Limits {
        cpu_seconds: settings.time_limit.unwrap_or(problem.time_limit),
        idle_seconds: settings.idle_limit.unwrap_or(DEFAULT_IDLE_SECONDS),
        memory_mib: memory_mib.unwrap_or(DEFAULT_MEMORY_MIB),
    }
}
