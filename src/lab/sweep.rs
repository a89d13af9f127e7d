//! Runs a plan, or what is left of it, into a folder's journal.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::fingerprints::{self, Fingerprints};
use super::plan::Plan;
pub use super::resume::Reuse;
use super::run::{Finished, Order, execute};
use super::{resume, shard};
use crate::model::terminal::{self, note};
use crate::model::text::{counted, grouped};
use crate::model::{Result, Verdict};
use crate::pool::Capacity;
use crate::records::Run;
use crate::records::folder::Folder;
use crate::records::journal::{self, Contents, Journal};
use crate::records::manifest::Shard;
use crate::wire::ending::SANDBOX_ADVICE;

pub struct Sweep<'a> {
    pub plan: &'a Plan<'a>,
    pub shard: Option<Shard>,
    pub reuse: Reuse,
}

/// How far a sweep has come.
pub struct SweepProgress {
    /// The plan's runs that were made before.
    pub done: Vec<Run>,
    /// For each of the plan's runs, in the order of its trials, whether it is still to be made.
    is_due: Vec<bool>,
    weight_due: u64,
}

impl SweepProgress {
    pub fn runs(&self) -> u64 {
        self.is_due.len() as u64
    }

    pub fn runs_due(&self) -> u64 {
        self.runs() - self.done.len() as u64
    }
}

impl Sweep<'_> {
    /// The same for all shards of one sweep.
    pub fn grid_mark(&self) -> String {
        fingerprints::of_grid(self.plan)
    }

    /// Runs nothing, and changes nothing.
    pub fn dry_run(&self, folder: &Path) -> Result<SweepProgress> {
        let mut contents = Contents::read(folder)?;
        let fingerprints = Fingerprints::of_plan(self.plan)?;
        resume::take_stale(&mut contents, &fingerprints, self.reuse);
        Ok(self.progress(contents))
    }

    /// Every run of the plan, in the order of runs.csv.
    pub fn run(&self, folder: &Folder, capacity: Capacity) -> Result<Vec<Run>> {
        let fingerprints = Fingerprints::of_plan(self.plan)?;
        let contents = self.current_rows(folder, &fingerprints, capacity)?;
        let mut journal = Journal::restart(folder, &contents)?;
        let stored = contents.entries.len();
        let progress = self.progress(contents);
        tell_what_is_kept(&progress, stored, folder);

        let bar = terminal::progress(progress.weight_due, counted(progress.runs_due(), "run"));
        let mut runs = progress.done;
        runs.reserve_exact(progress.is_due.len() - runs.len());

        let mut is_due = progress.is_due.into_iter();
        let due = shard::trials(self.plan, self.shard).filter_map(|mut trial| {
            trial.solutions.retain(|_| is_due.next() == Some(true));
            (!trial.solutions.is_empty()).then_some(trial)
        });
        let take = |Finished { mut run, .. }| {
            journal.append(&run, &fingerprints.of_row(&run.id))?;
            bar.inc(shard::weight(run.id.n.unwrap_or(0)));
            // The user could not learn these causes from the row.
            let is_news = matches!(run.verdict, Verdict::JudgeError | Verdict::CompileError)
                || run.message.contains(SANDBOX_ADVICE);
            if !is_news {
                run.message = Box::default();
            }
            runs.push(run);
            Ok(ControlFlow::Continue(()))
        };
        execute(due, capacity, Order::AsEnded, take)?;
        journal.finish()?;

        Run::sort(&mut runs);
        Ok(runs)
    }

    /// The journal's rows that still hold. The others are safe in a file of their own by then.
    fn current_rows(
        &self,
        folder: &Folder,
        fingerprints: &Fingerprints,
        capacity: Capacity,
    ) -> Result<Contents> {
        let mut contents = Contents::read(&folder.path)?;
        let is_kept = |run: &Run| contents.find(&run.id).is_some_and(|kept| kept.repeats(run));
        folder.release_runs(|run| is_kept(run) || contents.retried.contains(&run.id))?;
        for (stale, why) in resume::take_stale(&mut contents, fingerprints, self.reuse) {
            resume::set_aside(folder, &stale, why)?;
        }
        resume::recheck(self.plan, self.shard, &mut contents, folder, capacity)?;
        Ok(contents)
    }

    fn progress(&self, mut contents: Contents) -> SweepProgress {
        let mut is_wanted = vec![false; contents.entries.len()];
        let (mut is_due, mut weight_due) = (Vec::new(), 0);
        for trial in shard::trials(self.plan, self.shard) {
            for solution in &trial.solutions {
                let place = contents.place(&trial.identity(solution));
                match place {
                    Some(place) => {
                        is_wanted[place] = true;
                        // The same limits may have been given in other words.
                        contents.entries[place].run.settings = Arc::clone(&solution.settings);
                    }
                    None => weight_due += shard::weight(trial.test.case.n),
                }
                is_due.push(place.is_none());
            }
        }
        let mut is_wanted = is_wanted.into_iter();
        let done = contents.take(|_| is_wanted.next() == Some(true));
        SweepProgress {
            done,
            is_due,
            weight_due,
        }
    }
}

fn tell_what_is_kept(progress: &SweepProgress, stored: usize, folder: &Folder) {
    let (done, all) = (progress.done.len(), counted(progress.runs(), "run"));
    if done > 0 {
        note(format!("{} of {all} done before", grouped(done)));
    }
    if stored > done {
        let (others, path) = (
            counted(stored - done, "run"),
            folder.path.join(journal::FILE_NAME),
        );
        note(format!(
            "{others} outside this grid kept in {}",
            path.display()
        ));
    }
}
