//! `querylab run`

use std::io::Write;
use std::path::PathBuf;

use super::case_args::CaseArgs;
use super::one_run::{explain, figures};
use super::program_args::SolutionArgs;
use super::{Status, by_hand};
use crate::lab::plan::Plan;
use crate::lab::run::{self, Trial};
use crate::lab::{problems, results};
use crate::model::Result;
use crate::model::terminal::{note, warn};
use crate::process::sandbox;
use crate::records::output::Outputs;
use crate::registry::Registry;

/// Run one solution on one test, and measure it as a sweep does
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  querylab run heights --n 10000 --strategy ford-johnson\n  querylab run ./my-package --test secret/01 --transcript - -- sol.cpp\n  querylab run ./guess --n 10 --by-hand"
)]
pub struct Args {
    /// The problem, by name or as a package's path
    problem: String,
    /// Write every line of the run to this file; - is stdout
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
    /// Write the instance to this file; for an adversary, the one that it ends on
    #[arg(long, value_name = "FILE")]
    save_instance: Option<PathBuf>,
    /// Be the solution yourself: type its lines, with no limit on time
    #[arg(long, conflicts_with_all = ["strategy", "command", "time_limit", "idle_limit"])]
    by_hand: bool,
    /// Print the run as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    case: CaseArgs,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let settings = self.solution.limits.settings();
        let by_hand = self.by_hand.then(|| by_hand::selection(settings.clone()));
        let settings = by_hand.as_ref().map_or(&settings, |own| &own.settings);
        let problem = problems::choose(registry, &self.problem, settings)?;
        let test = self.case.test(&*problem)?;
        sandbox::hide(self.transcript.iter().chain(&self.save_instance).cloned());
        let selection = by_hand.map_or_else(|| self.solution.one(problem.info()), Ok)?;
        let plan = Plan::of_test(&*problem, test, &selection)?;
        let mut outputs = Outputs::beside(plan.inputs());
        let transcript = outputs.claim_if_given(self.transcript.as_ref())?;
        let instance = outputs.claim_if_given(self.save_instance.as_ref())?;
        let trial = Trial {
            transcript: transcript.as_ref(),
            instance: instance.as_ref(),
            ..plan.cells[0].trial(0)
        };
        let finished = if self.by_hand {
            by_hand::decide_counting(&plan)?.into_iter().for_each(warn);
            by_hand::play(trial)?
        } else {
            plan.decide_counting()?.into_iter().for_each(warn);
            run::collect([trial].into_iter(), self.solution.limits.capacity())?.remove(0)
        };
        let run = &finished.run;
        if self.json {
            writeln!(out, "{}", run.to_json())?;
        } else {
            write!(out, "{}", figures(run))?;
            explain(&finished, self.transcript.is_none(), out)?;
        }
        let manifest = results::manifest_of(&plan, &selection, &[run])?;
        manifest.notes.iter().for_each(warn);
        manifest.problems[0].counting_method().iter().for_each(note);
        results::require_judged([run])?;
        Ok(Status::finding_unless(run.is_accepted()))
    }
}
