//! Searches for the instance on which a solution does worst.
//!
//! The search climbs: it changes the secret a little, and keeps the change unless the count fell.
//! A fixed number of climbers take their steps in rounds, each from a random stream of its own, so
//! the result does not depend on the number of threads. After a round, those that are behind join
//! the best. A problem that cannot change a secret is tried on one seed after the other.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::machine::{check_test, memory_of};
use super::results::require_judged;
use super::run::{self, Order, Trial};
use crate::model::{Result, Rng, Test, Verdict};
use crate::pool::{self, Capacity};
use crate::records::Run;
use crate::registry::{AnyProblem, Loaded, Solution};

const CLIMBERS: usize = 32;
/// A round is twice as long after one that found nothing, up to this many steps of each climber.
/// Short rounds share each find at once, and long ones let the climbers drift apart.
const MAX_STEPS: u64 = 256;
/// The number of runs by default is this over n...
const STRATEGY_EFFORT: usize = 20_000_000;
/// ...but at most this.
const MAX_STRATEGY_RUNS: usize = 100_000;
/// A program, or a strategy that default grids leave out, gets this many times fewer runs.
const SLOW_FACTOR: usize = 100;

/// The number of runs by default. It never depends on the clock, so that a search can be repeated.
pub fn default_runs(problem: &dyn AnyProblem, solution: &Solution, n: usize) -> u64 {
    let strategy = solution.strategy_in(problem.info());
    let is_quick = strategy.is_some_and(|own| own.max_default_n.is_none());
    let runs = (STRATEGY_EFFORT / n.max(1)).min(MAX_STRATEGY_RUNS);
    (if is_quick { runs } else { runs / SLOW_FACTOR }).max(CLIMBERS) as u64
}

/// An instance, with the solution's run on it.
#[derive(Clone)]
pub struct Find<'p> {
    pub run: Run,
    pub instance: Loaded<'p>,
}

pub struct Searched<'p> {
    pub worst: Find<'p>,
    /// The count on the case that was given.
    pub start: Option<u64>,
    pub runs: u64,
    /// Whether the search changes secrets, so that only a file holds its find.
    pub climbs: bool,
}

pub struct Search<'p> {
    pub problem: &'p dyn AnyProblem,
    pub solution: &'p Solution,
    pub start: &'p Test,
    /// Whether the problem's other families, its adversaries too, are tried as starts.
    pub tries_families: bool,
    pub max_runs: u64,
    /// Once this is set, the search ends with what it has.
    pub stop: &'p AtomicBool,
    pub capacity: Capacity,
}

impl<'p> Search<'p> {
    /// `show` hears how far the search has come.
    pub fn run(&self, show: impl Fn(&Searched<'p>) + Sync) -> Result<Searched<'p>> {
        let first = self.try_test(self.start)?;
        if matches!(first.run.verdict, Verdict::Skipped | Verdict::CompileError) {
            let (name, why) = (&self.solution.name, &first.run.message);
            bail!("{name} cannot be run on this case: {why}");
        }
        let climbs = first.instance.varied(&mut Rng::new(0)).is_some();
        if !climbs && !self.start.is_generated() {
            bail!("this problem cannot vary a file; give --n N, and the search tries seeds");
        }
        let mut searched = Searched {
            start: first.run.queries,
            worst: first,
            runs: 1,
            climbs,
        };
        if self.tries_families {
            self.try_families(&mut searched)?;
        }
        if climbs {
            self.climb(&mut searched, show)?;
        } else if !self.is_over(&searched) {
            self.try_seeds(&mut searched, show)?;
        }
        Ok(searched)
    }

    fn is_over(&self, searched: &Searched<'_>) -> bool {
        let run = &searched.worst.run;
        run.has_failed()
            || run.is_capped()
            || searched.runs >= self.max_runs
            || self.stop.load(Relaxed)
    }

    /// Only a family that tells the solution the same at the start gives an instance of the same case.
    fn try_families(&self, searched: &mut Searched<'p>) -> Result<()> {
        let opening = searched.worst.instance.opening();
        let families = self.problem.info().family_names();
        for family in families.filter(|&own| own != self.start.case.family) {
            let test = Test::generated(self.start.case.clone().family(family));
            let can_exist = check_test(self.problem, &test, Some(self.solution)).is_ok();
            if can_exist
                && !self.is_over(searched)
                && self.problem.load(&test)?.opening() == opening
            {
                searched.take(&self.try_test(&test)?, 1);
            }
        }
        Ok(())
    }

    fn try_seeds(
        &self,
        searched: &mut Searched<'p>,
        show: impl Fn(&Searched<'p>) + Sync,
    ) -> Result<()> {
        let case = &self.start.case;
        let seeds = (1..=self.max_runs - searched.runs).map(|step| case.seed.wrapping_add(step));
        let trials = seeds.map(|seed| self.trial(&Test::generated(case.clone().seed(seed))));
        run::execute(trials, self.capacity, Order::AsListed, |finished| {
            let run = usable(finished.run)?;
            searched.runs += 1;
            if run.badness() > searched.worst.run.badness() {
                let instance = self.instance_of(&Test::generated(run.id.case()))?;
                searched.worst = Find { run, instance };
            }
            show(searched);
            Ok(match self.is_over(searched) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })
        })
    }

    fn climb(&self, searched: &mut Searched<'p>, show: impl Fn(&Searched<'p>)) -> Result<()> {
        let (mut climbers, mut steps) = (vec![searched.worst.clone(); CLIMBERS], 1);
        for round in 0.. {
            show(searched);
            if self.is_over(searched) {
                break;
            }
            let before = searched.worst.run.badness();
            climbers = self.round(&climbers, round, steps, searched)?;
            let after = searched.worst.run.badness();
            for climber in climbers.iter_mut().filter(|own| own.run.badness() < after) {
                *climber = searched.worst.clone();
            }
            steps = match after > before {
                true => steps.div_ceil(2),
                false => MAX_STEPS.min(2 * steps),
            };
        }
        Ok(())
    }

    /// Each climber takes `steps` steps, or as many as are left. Returns where they stand then.
    fn round(
        &self,
        climbers: &[Find<'p>],
        round: u64,
        steps: u64,
        searched: &mut Searched<'p>,
    ) -> Result<Vec<Find<'p>>> {
        let (first_run, mut moved, trial) = (searched.runs, Vec::new(), self.trial(self.start));
        let take_steps = |&(place, climber): &(usize, &Find<'p>)| {
            let left = (self.max_runs - first_run).saturating_sub(place as u64 * steps);
            let mut rng = Rng::for_search(self.start.case.seed, round, place);
            let (mut at, mut runs) = (climber.clone(), 0);
            while runs < steps.min(left) && !at.run.has_failed() && !self.stop.load(Relaxed) {
                runs += 1;
                if let Some(varied) = at.instance.varied(&mut rng) {
                    let next = self.try_instance(&trial, varied)?;
                    at = std::cmp::max_by_key(at, next, |find| find.run.badness());
                }
            }
            Ok((at, runs))
        };
        let memory = memory_of(self.problem, self.start, &[self.solution]);
        let take = |(at, runs)| {
            searched.take(&at, runs);
            moved.push(at);
            Ok(())
        };
        let climbers = climbers.iter().enumerate();
        pool::in_order(climbers, self.capacity, memory, take_steps, take)?;
        Ok(moved)
    }

    fn trial(&self, test: &Test) -> Trial<'p> {
        Trial::new(self.problem, test.clone(), vec![self.solution])
    }

    /// For an adversary, the instance that it ends on.
    fn instance_of(&self, test: &Test) -> Result<Loaded<'p>> {
        let instance = self.problem.load(test)?;
        Ok(instance.settled(self.solution)?.unwrap_or(instance))
    }

    fn try_test(&self, test: &Test) -> Result<Find<'p>> {
        self.try_instance(&self.trial(test), self.instance_of(test)?)
    }

    fn try_instance(&self, trial: &Trial<'_>, instance: Loaded<'p>) -> Result<Find<'p>> {
        let run = usable(run::play(trial, &instance, self.solution)?.run)?;
        Ok(Find { run, instance })
    }
}

fn usable(run: Run) -> Result<Run> {
    require_judged([&run])?;
    if run.lacks_count() {
        let advice = "`queries` under [count] in querylab.toml can say which lines cost";
        bail!("{} has no count; {advice}", run.id);
    }
    Ok(run)
}

impl<'p> Searched<'p> {
    /// Of two finds that are as bad, the earlier one stays.
    fn take(&mut self, find: &Find<'p>, runs: u64) {
        self.runs += runs;
        if find.run.badness() > self.worst.run.badness() && !self.worst.run.has_failed() {
            self.worst = find.clone();
        }
    }
}
