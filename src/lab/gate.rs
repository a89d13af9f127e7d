//! Runs a baseline's rows again, and says what changed.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use compact_str::CompactString;
use itertools::Itertools;

use super::plan::Plan;
use super::run::{Finished, Order, execute};
use super::selection::{Selection, strategy_in};
use super::{shard, test_files};
use crate::model::{Case, Error, ProblemInfo, Result, Test};
use crate::pool::Capacity;
use crate::records::{Identity, Run};
use crate::registry::{AnyProblem, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Regression,
    /// It belongs to the Rust version, or is within the tolerance.
    Excused,
    Improvement,
}

pub enum Change<'a> {
    /// The lab no longer has this row's solution, or its test.
    Vanished(&'a Run),
    Run {
        before: &'a Run,
        after: &'a Run,
    },
    /// The mean of these seeds of one case.
    Mean {
        id: &'a Identity,
        seeds: usize,
        /// Before and after.
        means: [f64; 2],
    },
}

/// For each case, as an identity with no solution and no seed: each solution's seeds.
type Rows = BTreeMap<Identity, BTreeMap<CompactString, Vec<u64>>>;

/// A plan for those of these rows that can still be run. `folder` holds the tests that came from files.
pub fn plan<'a>(
    problems: &[&'a dyn AnyProblem],
    selection: &Selection,
    folder: Option<&Path>,
    ids: impl Iterator<Item = Identity>,
) -> Result<Plan<'a>> {
    let mut rows = Rows::new();
    for mut id in ids {
        let name = std::mem::take(&mut id.strategy);
        let seed = std::mem::take(&mut id.seed);
        let solutions = rows.entry(id).or_default();
        solutions.entry(name).or_default().push(seed);
    }
    let mut plan = Plan::default();
    for &problem in problems {
        let info = problem.info();
        let cases = Vec::from_iter(rows.iter().filter(|(id, _)| id.problem == info.name));
        let names = cases.iter().flat_map(|(_, seeds)| seeds.keys()).unique();
        let mut names: Vec<String> = names.map(ToString::to_string).collect();
        names.retain(|name| selection.knows(info, name));
        if names.is_empty() {
            continue;
        }
        let solutions = selection.solutions(problem, &names, &mut plan.notes)?;
        if solutions.len() < names.len() {
            return Err(Error::new(plan.notes.join("; ")));
        }
        let files = match cases.iter().any(|(id, _)| id.is_named()) {
            true => named_tests(problem, folder, &mut plan.notes)?,
            false => BTreeMap::new(),
        };
        for (id, seeds) in cases {
            let Some(test) = test_of(problem, id, &files) else {
                continue;
            };
            // Solutions with the same seeds share their instances.
            let mut by_seeds: BTreeMap<Vec<u64>, Vec<Solution>> = BTreeMap::new();
            for solution in &solutions {
                if let Some(own) = seeds.get(&*solution.name) {
                    let own = own.iter().copied().sorted().dedup().collect();
                    by_seeds.entry(own).or_default().push(solution.clone());
                }
            }
            for (seeds, solutions) in by_seeds {
                let solutions: Arc<[Solution]> = solutions.into();
                for block in seeds.chunk_by(|a, b| a + 1 == *b) {
                    let mut test = test.clone();
                    test.case.seed = block[0];
                    plan.add(problem, test, 0..block.len() as u64, Arc::clone(&solutions))?;
                }
            }
        }
        plan.problems.push((problem, solutions.into()));
    }
    Ok(plan)
}

fn named_tests(
    problem: &dyn AnyProblem,
    folder: Option<&Path>,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<String, Test>> {
    let tests = match folder {
        Some(folder) => test_files::in_folder(problem, folder, notes)?,
        None => problem.tests(),
    };
    if tests.iter().all(Test::is_generated) {
        bail!("the baseline has rows of tests from files; say where they are with --tests DIR");
    }
    let by_name = tests.into_iter().map(|test| (test.name.clone(), test));
    Ok(by_name.collect())
}

/// The row's test, if it still exists.
fn test_of(
    problem: &dyn AnyProblem,
    id: &Identity,
    named: &BTreeMap<String, Test>,
) -> Option<Test> {
    let case = id.case();
    if !id.is_named() {
        return (problem.check(&case).is_ok() && problem.check_size(&case).is_ok())
            .then(|| Test::generated(case));
    }
    let mut test = named.get(id.test.as_str())?.clone();
    test.case = Case {
        n: test.case.n,
        ..case
    };
    Some(test)
}

/// A baseline, and what its rows come to today. Only the rows that differ are held twice.
pub struct Rerun<'b> {
    baseline: &'b [Run],
    /// For each of its rows, whether the plan has it.
    is_planned: Vec<bool>,
    /// The runs that are new or differ in more than their time, in the order of runs.csv.
    pub differing: Vec<Run>,
}

impl<'b> Rerun<'b> {
    pub fn new(baseline: &'b [Run], plan: &Plan<'_>) -> Self {
        let mut is_planned = vec![false; baseline.len()];
        for place in plan.identities().filter_map(|id| Run::place(baseline, &id)) {
            is_planned[place] = true;
        }
        Self {
            baseline,
            is_planned,
            differing: Vec::new(),
        }
    }

    pub fn run(&mut self, plan: &Plan<'_>, capacity: Capacity) -> Result<()> {
        let take = |Finished { mut run, .. }| {
            let old = Run::find(self.baseline, &run.id).filter(|old| old.agrees_with(&run));
            if let Some(old) = old.filter(|_| !run.is_judge_error()) {
                // It keeps its time, so that a diff shows only what changed.
                (run.seconds, run.message) = (old.seconds, Box::default());
            }
            if old != Some(&run) {
                self.differing.push(run);
            }
            Ok(ControlFlow::Continue(()))
        };
        execute(shard::trials(plan, None), capacity, Order::AsEnded, take)?;
        Run::sort(&mut self.differing);
        Ok(())
    }

    /// The rows that can no longer be run.
    pub fn vanished(&self) -> impl Iterator<Item = &'b Run> {
        let rows = self.baseline.iter().zip(&self.is_planned);
        rows.filter(|(_, is_planned)| !**is_planned)
            .map(|(run, _)| run)
    }

    /// Today's rows, in no order.
    pub fn today(&self) -> impl Iterator<Item = &Run> {
        let rows = self.baseline.iter().zip(&self.is_planned);
        let same = rows.filter(|(run, is_planned)| {
            **is_planned && Run::find(&self.differing, &run.id).is_none()
        });
        same.map(|(run, _)| run).chain(&self.differing)
    }

    /// What differs, the regressions first. With a `tolerance`, a share, counts are judged on their
    /// mean over seeds.
    pub fn changes(
        &self,
        problems: &[&dyn AnyProblem],
        tolerance: Option<f64>,
    ) -> Vec<(Effect, Change<'_>)> {
        let differ_in_seed = |a: &Run, b: &Run| {
            a.id.solution_and_case() == b.id.solution_and_case() && a.id.test == b.id.test
        };
        let vanished = self.vanished().map(Change::Vanished);
        let mut changes = vanished.map(|own| (Effect::Regression, own)).collect_vec();
        let today = |before: &'b Run| Run::find(&self.differing, &before.id).unwrap_or(before);
        for case in self.baseline.chunk_by(differ_in_seed) {
            let id = &case[0].id;
            let of_runs = case
                .iter()
                .filter_map(|run| change_of_run(run, today(run), tolerance.is_none()));
            let counts = case
                .iter()
                .filter_map(|run| Some([run.right_count()?, today(run).right_count()?]));
            let of_mean =
                tolerance.and_then(|share| change_of_mean(id, &counts.collect_vec(), share));
            for (effect, change) in of_runs.chain(of_mean) {
                let strategy =
                    info_of(problems, id).and_then(|info| strategy_in(info, &id.strategy));
                let is_excused = strategy.is_some_and(|own| own.follows_toolchain);
                changes.push((if is_excused { Effect::Excused } else { effect }, change));
            }
        }
        changes.sort_by_key(|&(effect, _)| effect);
        changes
    }
}

pub fn info_of<'a>(problems: &[&'a dyn AnyProblem], row: &Identity) -> Option<&'a ProblemInfo> {
    let mut infos = problems.iter().map(|problem| problem.info());
    infos.find(|info| info.name == row.problem)
}

fn change_of_run<'r>(
    before: &'r Run,
    after: &'r Run,
    counts_matter: bool,
) -> Option<(Effect, Change<'r>)> {
    let count = match (before.right_count(), after.right_count()) {
        (Some(before), Some(after)) if counts_matter => after.cmp(&before),
        _ => Ordering::Equal,
    };
    let score = match (before.score, after.score) {
        (Some(before), Some(after)) if counts_matter => before.total_cmp(&after),
        _ => Ordering::Equal,
    };
    // In each, greater is worse.
    let effect = match [after.severity().cmp(&before.severity()), count, score] {
        [Ordering::Equal, Ordering::Equal, Ordering::Equal] => return None,
        changes if changes.contains(&Ordering::Greater) => Effect::Regression,
        _ => Effect::Improvement,
    };
    Some((effect, Change::Run { before, after }))
}

/// `pairs` are the counts before and after.
fn change_of_mean<'r>(
    id: &'r Identity,
    pairs: &[[u64; 2]],
    tolerance: f64,
) -> Option<(Effect, Change<'r>)> {
    let [before, after] =
        [0, 1].map(|side| pairs.iter().map(|pair| pair[side] as f64).sum::<f64>());
    let effect = match after.total_cmp(&before) {
        Ordering::Equal => return None,
        Ordering::Less => Effect::Improvement,
        Ordering::Greater if after <= before * (1.0 + tolerance) => Effect::Excused,
        Ordering::Greater => Effect::Regression,
    };
    let seeds = pairs.len();
    let means = [before, after].map(|sum| sum / seeds as f64);
    Some((effect, Change::Mean { id, seeds, means }))
}
