//! Decides which of a folder's stored rows a sweep may keep.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::fingerprints::{self, Fingerprints};
use super::plan::Plan;
use super::run::{Finished, Trial, collect};
use super::shard;
use crate::model::Result;
use crate::model::terminal::note;
use crate::model::text::{counted, listed_briefly};
use crate::pool::Capacity;
use crate::records::folder::Folder;
use crate::records::journal::Contents;
use crate::records::manifest::Shard;
use crate::records::{Run, runs_csv};

/// Of the rows that took less than this, the one with the most queries is run again as a sample:
/// on the smallest, a changed setting may not show.
const CHEAP_SECONDS: f64 = 0.05;
/// A dearer sample would undo the point of going on from stored rows.
const MAX_SAMPLE_SECONDS: f64 = 10.0;
/// A sample that differs is run this many times more. If those runs differ among themselves, its
/// solution draws random numbers of its own, and has not changed.
const CONFIRMATIONS: usize = 7;

/// Which of a folder's stored rows are used again, if their fingerprints still fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    Nothing,
    /// Those of a user's own command only if their sweep was interrupted.
    Safely,
    Everything,
}

/// Takes the rows out of `contents` that may not be used again. Each lot comes with the words that
/// follow `3 earlier runs`.
pub fn take_stale(
    contents: &mut Contents,
    fingerprints: &Fingerprints,
    reuse: Reuse,
) -> [(Vec<Run>, &'static str); 3] {
    let trusts_commands = reuse == Reuse::Everything || !contents.is_finished;
    [
        (contents.take(|_| reuse == Reuse::Nothing), ""),
        (
            contents.take(|entry| !fingerprints.vouch_for(&entry.run.id, &entry.fingerprint)),
            " by another build of the lab, or of a program or test that has changed,",
        ),
        (
            contents
                .take(|entry| !trusts_commands && fingerprints::is_of_command(&entry.fingerprint)),
            " of a command, which may read files that have changed (--resume keeps them),",
        ),
    ]
}

/// Moves rows that will be run again to a file of their own. `why` follows `3 earlier runs`.
pub fn set_aside(folder: &Folder, stale: &[Run], why: &str) -> Result<()> {
    if stale.is_empty() {
        return Ok(());
    }
    let (runs, path) = (
        counted(stale.len(), "earlier run"),
        folder.set_aside(stale)?,
    );
    note(format_args!("{runs}{why} set aside in {}", path.display()));
    // Its rows could pass for current ones.
    folder.file(runs_csv::FILE_NAME).remove()
}

/// Runs one stored row of each solution again. A solution whose count has changed depends on
/// something that no fingerprint sees, such as the environment, and all its rows are set aside.
pub fn recheck(
    plan: &Plan<'_>,
    shard: Option<Shard>,
    contents: &mut Contents,
    folder: &Folder,
    capacity: Capacity,
) -> Result<()> {
    let mut samples = samples(plan, shard, contents);
    let too_dear = samples.extract_if(.., |own| own.stored.seconds > MAX_SAMPLE_SECONDS);
    let too_dear: Vec<&str> = too_dear.map(|own| &*own.stored.id.strategy).collect();
    if !too_dear.is_empty() {
        let names = listed_briefly(&too_dear);
        note(format_args!(
            "kept without a check, as no stored run is cheap: {names}"
        ));
    }
    let fresh = collect(samples.iter().map(|sample| sample.repeated(1)), capacity)?;
    let mut changed: BTreeSet<[CompactString; 2]> = BTreeSet::new();
    for (sample, Finished { run: first, .. }) in samples.iter().zip(&fresh) {
        if first.is_judge_error() || first.agrees_with(sample.stored) {
            continue;
        }
        let more = collect([sample.repeated(CONFIRMATIONS)].into_iter(), capacity)?;
        if more.iter().all(|own| own.run.agrees_with(first)) {
            changed.insert(first.id.solution());
        } else {
            note(format_args!(
                "{} does not repeat its counts, so its stored runs are kept without a check",
                first.id.strategy
            ));
        }
    }
    let stale = contents.take(|entry| changed.contains(&entry.run.id.solution()));
    let names = listed_briefly(&Vec::from_iter(changed.iter().map(|[_, name]| name)));
    let why = format!(" of {names}, whose count on a stored case has changed,");
    set_aside(folder, &stale, &why)
}

/// A stored run, with the trial that makes it again.
struct Sample<'a, 'c> {
    stored: &'c Run,
    trial: Trial<'a>,
}

impl<'a> Sample<'a, '_> {
    fn repeated(&self, times: usize) -> Trial<'a> {
        Trial {
            solutions: self.trial.solutions.repeat(times),
            ..self.trial.clone()
        }
    }
}

/// For each solution, the best sample among its stored rows that the plan has and that were right.
fn samples<'a, 'c>(
    plan: &'a Plan<'a>,
    shard: Option<Shard>,
    contents: &'c Contents,
) -> Vec<Sample<'a, 'c>> {
    let merit = |run: &Run| match run.seconds {
        ..=CHEAP_SECONDS => run.queries.unwrap_or(0) as f64,
        seconds => -seconds,
    };
    let mut best: BTreeMap<[CompactString; 2], Sample<'a, 'c>> = BTreeMap::new();
    for trial in shard::trials(plan, shard).take_while(|_| !contents.entries.is_empty()) {
        for &solution in &trial.solutions {
            let id = trial.identity(solution);
            let Some(stored) = contents.find(&id).filter(|run| run.is_right()) else {
                continue;
            };
            let so_far = best.get(&id.solution());
            if so_far.is_none_or(|sample| merit(stored) > merit(sample.stored)) {
                let trial = Trial::new(trial.problem, trial.test.clone(), vec![solution]);
                best.insert(id.solution(), Sample { stored, trial });
            }
        }
    }
    best.into_values().collect()
}
