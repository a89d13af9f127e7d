//! A package's own solutions. Each is built when it is first asked for.

use itertools::Itertools;
use once_cell::sync::OnceCell;

use super::description::SolutionSpec;
use super::programs::{Programs, UNKNOWN_LANGUAGE};
use crate::model::terminal::warn;
use crate::model::{Expectation, Result};
use crate::pool::{self, Capacity};
use crate::process::Limits;
use crate::registry::Solution;

pub struct OwnSolutions {
    pub all: Vec<SolutionSpec>,
    limits: Limits,
    /// For each that has been tried, its solution, unless it cannot be run on this machine.
    built: Vec<OnceCell<Option<Solution>>>,
}

impl OwnSolutions {
    pub fn new(all: Vec<SolutionSpec>, limits: Limits) -> Self {
        let built = all.iter().map(|_| OnceCell::new()).collect();
        Self { all, limits, built }
    }

    /// The position of the one whose output is the jury's answer.
    pub fn main(&self) -> Option<usize> {
        self.should_pass().next()
    }

    fn should_pass(&self) -> impl Iterator<Item = usize> {
        let expected = self.all.iter().map(|solution| solution.expected.as_ref());
        expected.positions(|own| own.is_some_and(Expectation::should_pass))
    }

    /// The first that should pass, and builds.
    pub fn first_accepted(&self, programs: &Programs) -> Result<Option<Solution>> {
        let built = self.should_pass().map(|own| self.solution(own, programs));
        let mut runnable = built.flatten_ok().filter_ok(|own| own.program().is_some());
        runnable.next().transpose()
    }

    pub fn solution(&self, position: usize, programs: &Programs) -> Result<Option<Solution>> {
        let build = || self.build(&self.all[position], programs);
        self.built[position].get_or_try_init(build).cloned()
    }

    /// Builds several, as many at a time as there are cores.
    pub fn build_all(&self, positions: &[usize], programs: &Programs) -> Result<()> {
        let build = |&&position: &&usize| self.solution(position, programs).map(drop);
        pool::in_order(positions.iter(), Capacity::of_cores(), 0, build, Ok)
    }

    fn build(&self, solution: &SolutionSpec, programs: &Programs) -> Result<Option<Solution>> {
        let name = &solution.name;
        let Some(recipe) = programs.solution(name, &solution.program)? else {
            warn(format_args!("{name} is left out: {UNKNOWN_LANGUAGE}"));
            return Ok(None);
        };
        recipe.solution(name, self.limits)
    }
}
