//! Which solution meets which test. All bad input is found here, before any run.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::grid::{Grid, Outline};
use super::machine::{check_fits, check_test};
use super::run::Trial;
use super::selection::Selection;
use crate::model::text::{counted, grouped, listed_briefly, quoted};
use crate::model::{Result, Test};
use crate::records::{Identity, Run};
use crate::registry::{AnyProblem, Solution};

/// The most runs in one plan.
const MAX_RUNS: u64 = 50_000_000;
/// A row is held in memory until the report is written, and so is a share of its figures.
const BYTES_PER_RUN: u64 = size_of::<Run>() as u64 + 80;
/// What the plan, the tables and the page hold for each solution on each case.
const BYTES_PER_CASE: u64 = 2000;

/// A test but for its seed, with some seeds and the solutions that meet it.
pub struct Cell<'a> {
    pub problem: &'a dyn AnyProblem,
    pub test: Test,
    /// They count from the test's own.
    pub seeds: Range<u64>,
    pub solutions: Arc<[Solution]>,
}

impl Cell<'_> {
    pub fn trial(&self, seed: u64) -> Trial<'_> {
        let mut test = self.test.clone();
        test.case.seed = test.case.seed.wrapping_add(seed);
        Trial::new(self.problem, test, self.solutions.iter().collect())
    }
}

#[derive(Default)]
pub struct Plan<'a> {
    pub cells: Vec<Cell<'a>>,
    /// Each problem that has cells, with all its solutions.
    pub problems: Vec<(&'a dyn AnyProblem, Arc<[Solution]>)>,
    /// A sentence for each part of the request that is left out or ignored.
    pub notes: Vec<String>,
    /// A sentence for each thing that the defaults leave out.
    pub remarks: Vec<String>,
}

impl<'a> Plan<'a> {
    /// A strategy, family or parameter applies to those of the problems that have it. The rows of
    /// one in every `shards` runs have to fit the memory at hand.
    pub fn new(
        problems: &[&'a dyn AnyProblem],
        grid: &Grid,
        selection: &Selection,
        shards: u32,
    ) -> Result<Self> {
        selection.check(problems)?;
        grid.check(problems)?;
        let (mut plan, mut parts) = (Self::default(), Vec::new());
        for &problem in problems {
            let (info, outline) = (problem.info(), grid.outline(problem, &mut plan.notes)?);
            let names = selection.names(info);
            let lacking = match (names.is_empty(), outline.tests.is_empty()) {
                (true, _) => "none of these strategies",
                (_, true) => "no tests in these families",
                _ => {
                    parts.push((problem, names, outline));
                    continue;
                }
            };
            plan.notes
                .push(format!("{} is left out, as it has {lacking}", info.name));
        }
        check_size(&parts, grid, shards)?;
        for (problem, names, outline) in parts {
            let solutions = selection.solutions(problem, &names, &mut plan.notes)?;
            let is_default =
                grid.sizes.is_empty() && grid.tests.is_none() && selection.strategies.is_empty();
            if !solutions.is_empty() {
                plan.add_cells(problem, solutions.into(), outline, grid, is_default)?;
            }
        }
        plan.unless_empty()
    }

    /// For one test that the user has named.
    pub fn of_test(problem: &'a dyn AnyProblem, test: Test, selection: &Selection) -> Result<Self> {
        selection.check(&[problem])?;
        check_test(problem, &test, None)?;
        let mut plan = Self::default();
        let solutions =
            selection.solutions(problem, &selection.names(problem.info()), &mut plan.notes)?;
        let solutions: Arc<[Solution]> = solutions.into();
        if !solutions.is_empty() {
            plan.add(problem, test, 0..1, Arc::clone(&solutions))?;
            plan.problems.push((problem, solutions));
        }
        plan.unless_empty()
    }

    fn unless_empty(self) -> Result<Self> {
        if self.cells.is_empty() {
            bail!("the grid is empty: {}", self.notes.join("; "));
        }
        Ok(self)
    }

    pub fn add(
        &mut self,
        problem: &'a dyn AnyProblem,
        test: Test,
        seeds: Range<u64>,
        solutions: Arc<[Solution]>,
    ) -> Result<()> {
        check_test(problem, &test, &*solutions)?;
        self.cells.push(Cell {
            problem,
            test,
            seeds,
            solutions,
        });
        Ok(())
    }

    /// Decides what counts as a query. The result says why there is no count, for each problem
    /// where there is none.
    pub fn decide_counting(&self) -> Result<Vec<String>> {
        let advice = self.problems.iter().map(|(problem, solutions)| {
            let tests: Vec<&Test> = self.cells_of(*problem).map(|cell| &cell.test).collect();
            problem.decide_counting(solutions, &tests)
        });
        advice.flatten_ok().collect()
    }

    /// The same, for a command that is of no use without counts.
    pub fn require_counting(&self) -> Result<()> {
        match &self.decide_counting()?[..] {
            [] => Ok(()),
            advice => bail!("{}", advice.join("\n")),
        }
    }

    pub fn cells_of(&self, problem: &dyn AnyProblem) -> impl Iterator<Item = &Cell<'a>> {
        self.cells
            .iter()
            .filter(move |cell| std::ptr::addr_eq(cell.problem, problem))
    }

    /// In the order of the cells.
    pub fn trials(&self) -> impl Iterator<Item = Trial<'_>> + Send {
        self.cells
            .iter()
            .flat_map(|cell| cell.seeds.clone().map(|seed| cell.trial(seed)))
    }

    pub fn identities(&self) -> impl Iterator<Item = Identity> {
        self.trials().flat_map(|trial| {
            let solutions = trial.solutions.clone().into_iter();
            solutions.map(move |solution| trial.identity(solution))
        })
    }

    /// The files that the runs read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.cells.iter().flat_map(|cell| cell.test.file.clone()));
        for (problem, solutions) in &self.problems {
            files.extend(problem.files());
            files.extend(solutions.iter().flat_map(Solution::files));
        }
        files
    }

    /// With `is_default`, a strategy is left out at the sizes where it is slow.
    fn add_cells(
        &mut self,
        problem: &'a dyn AnyProblem,
        solutions: Arc<[Solution]>,
        outline: Outline<'_>,
        grid: &Grid,
        is_default: bool,
    ) -> Result<()> {
        let info = problem.info();
        let max_n = |solution: &Solution| {
            let strategy = solution.strategy_in(info).filter(|_| is_default);
            strategy?.max_default_n
        };
        let mut impossible: BTreeMap<(String, &str), BTreeSet<usize>> = BTreeMap::new();
        let mut too_slow: BTreeMap<&str, usize> = BTreeMap::new();
        for mut test in outline.into_tests() {
            if test.is_generated() {
                if grid.is_contest {
                    test.case = problem.contest_case(test.case);
                }
                problem.check(&test.case)?;
                if let Err(rule) = problem.check_size(&test.case) {
                    let sizes = impossible.entry((test.case.family, rule)).or_default();
                    sizes.insert(test.case.n);
                    continue;
                }
            } else if !test.case.setting.is_empty() {
                problem.load(&test)?;
            }
            let mut meeting = Arc::clone(&solutions);
            for solution in solutions.iter() {
                if let Some(max) = max_n(solution).filter(|&max| test.case.n > max) {
                    too_slow.insert(&solution.name, max);
                    let others = meeting.iter().filter(|own| own.name != solution.name);
                    meeting = others.cloned().collect();
                }
            }
            let seeds = 0..grid.seeds_of(&test);
            self.add(problem, test, seeds, meeting)?;
        }
        for ((family, rule), sizes) in impossible {
            let sizes = listed_briefly(&sizes.iter().map(usize::to_string).collect_vec());
            let (name, family) = (&info.name, quoted(family));
            self.notes.push(format!(
                "{name} {family} is left out at n = {sizes}, as {rule}"
            ));
        }
        for (name, n) in too_slow {
            let n = grouped(n);
            self.remarks.push(format!("{} {name} is left out above n = {n}, where it is slow; give --n or --strategy to run it there", info.name));
        }
        self.problems.push((problem, solutions));
        Ok(())
    }
}

/// Refuses a grid that is too large, before it is built.
fn check_size(
    parts: &[(&dyn AnyProblem, Vec<String>, Outline<'_>)],
    grid: &Grid,
    shards: u32,
) -> Result<()> {
    let (mut cases, mut runs) = (0_u64, 0_u64);
    for (_, names, outline) in parts {
        let each = outline.settings().saturating_mul(names.len() as u64);
        for test in &outline.tests {
            cases = cases.saturating_add(each);
            runs = runs.saturating_add(each.saturating_mul(grid.seeds_of(test)));
        }
    }
    let advice = "ask for fewer --seeds, sizes or values";
    if runs > MAX_RUNS {
        bail!(
            "the grid has more than {} runs; {advice}",
            grouped(MAX_RUNS)
        );
    }
    let bytes = runs / u64::from(shards) * BYTES_PER_RUN + cases * BYTES_PER_CASE;
    check_fits(bytes, |need| {
        format!("a grid of {} {need}; {advice}", counted(runs, "run"))
    })
}
