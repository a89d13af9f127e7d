//! The one function that makes runs, for every command.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::machine::memory_of;
use crate::model::{Error, Result, Test, Verdict, lock};
pub use crate::pool::Order;
use crate::pool::{self, Capacity, Job};
use crate::records::output::{Draft, Output};
use crate::records::{Identity, Run};
use crate::registry::{AnyProblem, Copies, Loaded, Solution};
use crate::wire::conversation::Evidence;
use crate::wire::ending::with_sandbox_advice;

/// One test, and the solutions that meet it.
#[derive(Clone)]
pub struct Trial<'a> {
    pub problem: &'a dyn AnyProblem,
    pub test: Test,
    pub solutions: Vec<&'a Solution>,
    /// Where to keep the lines and the instance, for a trial of one solution.
    pub transcript: Option<&'a Output>,
    pub instance: Option<&'a Output>,
    /// Whether a run that fails comes with its lines. A second run might not fail.
    pub keeps_transcript: bool,
}

impl<'a> Trial<'a> {
    pub fn new(problem: &'a dyn AnyProblem, test: Test, solutions: Vec<&'a Solution>) -> Self {
        Self {
            problem,
            test,
            solutions,
            transcript: None,
            instance: None,
            keeps_transcript: false,
        }
    }

    pub fn identity(&self, solution: &Solution) -> Identity {
        Identity::new(&self.problem.info().name, &solution.name, &self.test)
    }
}

/// A row, with what is known beside it.
#[derive(Clone)]
pub struct Finished {
    pub run: Run,
    /// The position of the subtask that it counts for.
    pub subtask: usize,
    pub evidence: Arc<Evidence>,
    /// Empty unless the trial keeps it.
    pub transcript: Vec<u8>,
}

/// Runs the trials, and hands each run to `take`, until that says to stop. An instance is loaded
/// once for all its solutions.
pub fn execute<'a>(
    trials: impl Iterator<Item = Trial<'a>> + Send,
    capacity: Capacity,
    order: Order,
    mut take: impl FnMut(Finished) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let mut jobs = trials.map(|trial| Job {
        parts: trial.solutions.len(),
        memory: memory_of(trial.problem, &trial.test, &trial.solutions),
        item: (trial, OnceLock::new()),
    });
    let linked = Linked::default();
    let work = |(trial, instance): &(Trial<'a>, OnceLock<_>), part: usize| {
        let instance = instance.get_or_init(|| trial.problem.load(&trial.test));
        let instance = instance.as_ref().map_err(Error::new)?;
        linked.play_once(trial, instance, trial.solutions[part])
    };
    pool::run(&mut jobs, capacity, order, &work, &mut take)
}

/// One run on this thread, of which nothing else is kept.
pub fn once(problem: &dyn AnyProblem, test: Test, solution: &Solution) -> Result<Finished> {
    let instance = problem.load(&test)?;
    play(&Trial::new(problem, test, Vec::new()), &instance, solution)
}

/// Every run of the trials, as they are listed.
pub fn collect<'a>(
    trials: impl Iterator<Item = Trial<'a>> + Send,
    capacity: Capacity,
) -> Result<Vec<Finished>> {
    let mut all = Vec::new();
    execute(trials, capacity, Order::AsListed, |finished| {
        all.push(finished);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(all)
}

/// One run, on the trial's instance.
pub fn play(trial: &Trial<'_>, instance: &Loaded<'_>, solution: &Solution) -> Result<Finished> {
    let mut transcript = trial.transcript.map(Output::open).transpose()?;
    let mut saved = trial.instance.map(Output::open).transpose()?;
    let mut kept = Vec::new();
    let in_memory = Some(&mut kept as &mut dyn Write).filter(|_| trial.keeps_transcript);
    let copies = Copies {
        transcript: Draft::as_writer(&mut transcript).or(in_memory),
        instance: Draft::as_writer(&mut saved),
    };
    let start = Instant::now();
    let played = instance.play(solution, copies)?;
    let seconds = start.elapsed().as_secs_f64();
    for draft in [transcript, saved].into_iter().flatten() {
        draft.finish()?;
    }

    let mut id = trial.identity(solution);
    if id.is_named() {
        id.n = played.facts.n;
    }
    let (fault, stderr) = (played.fault, &played.evidence.usage.stderr);
    let reason = fault.as_ref().map(|fault| fault.reason);
    let message = fault.map(|fault| with_sandbox_advice(fault.message, stderr));
    let lower_bound = played.facts.lower_bound;
    let run = Run {
        id,
        settings: Arc::clone(&solution.settings),
        params: played.facts.params,
        verdict: reason.map_or(Verdict::Accepted, |reason| reason.verdict),
        reason: reason.map_or("", |reason| reason.code).into(),
        queries: played.queries,
        budget: played.facts.budget,
        // Rounded as runs.csv holds them, so that a report made from the file is the same.
        lower_bound: lower_bound.map(|bound| (bound * 1e4).round() / 1e4),
        seconds: (seconds * 1e6).round() / 1e6,
        score: played.score,
        counts: played.counts,
        message: message.unwrap_or_default().into(),
    };
    Ok(Finished {
        run,
        subtask: played.facts.subtask,
        evidence: Arc::new(played.evidence),
        transcript: reason.map_or(Vec::new(), |_| kept),
    })
}

/// The problem, the solution and the test's file.
type Key = (String, String, PathBuf);

/// A problem may list one file under several names. It is run once, and each name gets a row.
#[derive(Default)]
struct Linked(Mutex<BTreeMap<Key, Arc<Mutex<Option<Finished>>>>>);

impl Linked {
    fn play_once(
        &self,
        trial: &Trial<'_>,
        instance: &Loaded<'_>,
        solution: &Solution,
    ) -> Result<Finished> {
        let (problem, test) = (&trial.problem.info().name, &trial.test);
        let (Some(file), true, None) = (&test.file, test.is_linked, trial.transcript) else {
            return play(trial, instance, solution);
        };
        let key = (problem.clone(), solution.name.clone(), file.clone());
        let slot = Arc::clone(lock(&self.0).entry(key).or_default());
        let mut first = lock(&slot);
        match first.clone().filter(|first| first.run.id.test != test.name) {
            Some(mut same) => {
                same.run.id = Identity {
                    n: same.run.id.n,
                    ..trial.identity(solution)
                };
                Ok(same)
            }
            None => Ok(first.insert(play(trial, instance, solution)?).clone()),
        }
    }
}
