//! Looks for a small test that a solution fails.
//!
//! Each round goes through the sizes from small to large, with a new seed. After a failure, the
//! same is done with the sizes below it, until they all pass. Runs are taken in the order in which
//! they are listed, so the result does not depend on the number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;

use super::grid::Grid;
use super::machine::check_test;
use super::plan::Plan;
use super::run::{self, Finished, Order, Trial};
use crate::model::sizes::{self, SizeRange};
use crate::model::{Case, Result, Test, Verdict};
use crate::pool::Capacity;
use crate::records::Run;
use crate::registry::AnyProblem;

const SIZES_PER_RANGE: u32 = 40;
/// For a problem that states no largest size.
const DEFAULT_MAX_N: usize = 1000;
/// A test of k times this size is in every kth round, so that large ones do not take all the time.
const CHEAP_N: usize = 100;
/// The sizes below a failure get twice the runs that it took to find the first, and at least
/// these, or this many for each size.
const MIN_RUNS_BELOW: u64 = 100;
const MIN_SEEDS_BELOW: u64 = 25;

/// The sizes that the problem allows. There are none if test files take their place.
pub fn own_ranges(problem: &dyn AnyProblem, grid: &Grid) -> Vec<SizeRange> {
    let info = problem.info();
    let is_group = |family: &String| info.check_family(family).is_err();
    let names_group = grid.families.iter().any(is_group);
    let has_files = problem.tests().iter().any(|test| !test.is_generated());
    if grid.tests.is_some() || (has_files && (names_group || info.sizes.is_empty())) {
        return Vec::new();
    } else if !info.sizes.is_empty() {
        return info.sizes.clone();
    }
    let last = info.max_n().unwrap_or(DEFAULT_MAX_N);
    let first = (1..last).find(|&n| problem.check(&Case::new(n)).is_ok());
    let first = first.unwrap_or(1);
    vec![SizeRange { first, last }]
}

pub fn sizes_in(ranges: &[SizeRange], points: Option<u32>) -> Vec<usize> {
    sizes::of_ranges(ranges, points.or(Some(SIZES_PER_RANGE)))
}

pub struct Stress<'a> {
    /// It has one problem and one solution.
    pub plan: &'a Plan<'a>,
    /// The sizes in which a smaller failure is looked for.
    pub ranges: &'a [SizeRange],
    /// How many each size gets, if the user has said so.
    pub seeds: Option<u64>,
    /// How many have to pass.
    pub max_runs: u64,
    /// Once this is set, the search ends with what it has.
    pub stop: &'a AtomicBool,
    pub capacity: Capacity,
}

#[derive(Default)]
pub struct Stressed {
    pub runs: u64,
    /// The smallest, or else a run in which the judge failed.
    pub failure: Option<Finished>,
    /// The accepted run with the most queries.
    pub costliest: Option<Run>,
    /// For each case with the seed 0, its first seed that has not been run.
    next_seeds: BTreeMap<Case, u64>,
}

impl Stress<'_> {
    /// `show` hears how far the search has come, and after how many runs it ends if no more fail.
    pub fn run(&self, show: impl Fn(&Stressed, u64) + Sync) -> Result<Stressed> {
        let mut tests = Vec::from_iter(self.plan.cells.iter().map(|cell| cell.test.clone()));
        tests.sort_by_cached_key(|test| {
            let file = test.file.as_ref().and_then(|file| file.metadata().ok());
            (test.case.n, file.map(|file| file.len()))
        });
        let mut stressed = Stressed::default();
        let mut failed = self.first_failure(&tests, self.max_runs, &mut stressed, &show)?;
        let runs_to_find = stressed.runs;
        while let Some(case) = failed {
            let tests = self.tests_below(&case);
            let runs_below =
                (2 * runs_to_find).max(MIN_RUNS_BELOW.min(MIN_SEEDS_BELOW * tests.len() as u64));
            failed = self.first_failure(&tests, runs_below, &mut stressed, &show)?;
        }
        if stressed.runs == 0 && !self.stop.load(Relaxed) {
            bail!("the solution applies to none of these tests");
        }
        Ok(stressed)
    }

    /// Gives the case that failed, if a smaller one may fail too.
    fn first_failure(
        &self,
        tests: &[Test],
        max_runs: u64,
        stressed: &mut Stressed,
        show: &(impl Fn(&Stressed, u64) + Sync),
    ) -> Result<Option<Case>> {
        let (cell, next_seeds) = (&self.plan.cells[0], stressed.next_seeds.clone());
        let tests = self.rounds(tests, &next_seeds).zip(0..max_runs);
        let trials = tests.map(|(test, _)| Trial {
            keeps_transcript: true,
            ..Trial::new(cell.problem, test, vec![&cell.solutions[0]])
        });
        let trials = trials.take_while(|_| !self.stop.load(Relaxed));
        let (planned, mut failed) = (stressed.runs.saturating_add(max_runs), None);
        run::execute(trials, self.capacity, Order::AsListed, |finished| {
            let (run, case) = (&finished.run, finished.run.id.case());
            stressed
                .next_seeds
                .insert(case.clone().seed(0), case.seed + 1);
            stressed.runs += u64::from(run.verdict != Verdict::Skipped);
            if !matches!(run.verdict, Verdict::Accepted | Verdict::Skipped) {
                let is_final = run.id.is_named()
                    || matches!(run.verdict, Verdict::CompileError | Verdict::JudgeError);
                (failed, stressed.failure) = ((!is_final).then_some(case), Some(finished));
                return Ok(ControlFlow::Break(()));
            }
            if run.badness() > stressed.costliest.as_ref().and_then(Run::badness) {
                stressed.costliest = Some(finished.run);
            }
            show(stressed, planned);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(failed)
    }

    /// A test from a file is only in the first round.
    fn rounds(
        &self,
        tests: &[Test],
        next_seeds: &BTreeMap<Case, u64>,
    ) -> impl Iterator<Item = Test> + Send {
        let least = tests.iter().map(|test| test.case.n).min();
        let least = least.unwrap_or(0).max(CHEAP_N);
        let in_round = move |test: &Test, round: u64| {
            if !test.is_generated() {
                return (round == 0).then(|| test.clone());
            }
            let period = match self.seeds {
                Some(_) => 1,
                None => test.case.n.div_ceil(least) as u64,
            };
            let seed = next_seeds.get(&test.case).unwrap_or(&0) + round / period;
            let is_due =
                round.is_multiple_of(period) && self.seeds.is_none_or(|seeds| seed < seeds);
            is_due.then(|| Test::generated(test.case.clone().seed(seed)))
        };
        let rounds = (0..).map(move |round| {
            Vec::from_iter(tests.iter().filter_map(|test| in_round(test, round)))
        });
        rounds.take_while(|round| !round.is_empty()).flatten()
    }

    /// The sizes are dense at both ends, so that a bug which starts at some size is narrowed down.
    fn tests_below(&self, case: &Case) -> Vec<Test> {
        let cell = &self.plan.cells[0];
        let mut below = self.ranges.to_vec();
        below.retain(|range| range.first < case.n);
        for range in &mut below {
            range.last = range.last.min(case.n - 1);
        }
        let near = (0..case.n.ilog2()).map(|power| case.n - (1 << power));
        let near = near.filter(|&n| below.iter().any(|range| range.holds(n)));
        let sizes = near.chain(sizes_in(&below, None)).sorted().dedup();
        let cases = sizes.map(|n| Case { n, ..case.clone() }.seed(0));
        let can_exist = |test: &Test| check_test(cell.problem, test, &*cell.solutions).is_ok();
        cases.map(Test::generated).filter(can_exist).collect()
    }
}
