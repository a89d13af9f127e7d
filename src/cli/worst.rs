//! `querylab worst`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::case_args::CaseArgs;
use super::program_args::SolutionArgs;
use super::search::{STOP, parse_runs, until_interrupted};
use super::{Status, write_line};
use crate::lab::plan::Plan;
use crate::lab::results;
use crate::lab::worst::{self, Search, Searched};
use crate::model::terminal::note;
use crate::model::text::{counted, grouped};
use crate::model::{FILE_FAMILY, Result};
use crate::process::sandbox;
use crate::records::output::Outputs;
use crate::registry::{Registry, Solution};
use crate::report::format;

/// Search for the instance on which a strategy or a program does worst, and save it as a test
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  querylab worst heights --n 100 --set q2=0 --strategy merge\n  querylab worst heights --n 8 -- python3 solution.py"
)]
pub struct Args {
    /// The problem, by name or as a package's path
    problem: String,
    /// How many instances to try [default: 100,000 for a strategy and 1,000 for a program, and fewer above n = 200]
    #[arg(long, value_name = "K", value_parser = parse_runs)]
    runs: Option<u64>,
    /// The file for the worst instance
    #[arg(long, value_name = "FILE", default_value = "worst.in")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    case: CaseArgs,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let problem = &*self.solution.problem(registry, &self.problem)?;
        let (start, selection) = (self.case.test(problem)?, self.solution.one(problem.info())?);
        sandbox::hide([self.out.clone()]);
        let plan = Plan::of_test(problem, start.clone(), &selection)?;
        let solution = &plan.cells[0].solutions[0];
        let mut file = Outputs::beside(plan.inputs()).claim(&self.out)?.open()?;
        plan.require_counting()?;
        let default_runs = worst::default_runs(problem, solution, start.case.n);
        let search = Search {
            problem,
            solution,
            start: &start,
            tries_families: start.is_generated() && self.case.family.is_none(),
            max_runs: self.runs.unwrap_or(default_runs),
            stop: &STOP,
            capacity: self.solution.limits.capacity(),
        };
        let searched = until_interrupted(search.max_runs, |bar| {
            search.run(|searched| {
                let (runs, worst) = (counted(search.max_runs, "run"), searched.worst.run.count());
                bar.set_position(searched.runs);
                bar.set_message(format!("{runs} (the worst so far: {worst})"));
            })
        })?;
        let (mut run, instance) = (searched.worst.run.clone(), &searched.worst.instance);
        let has_file = instance.require_file().is_ok();
        let saved = has_file.then(|| self.out.display().to_string());
        if saved.is_some() {
            instance.write(&mut file)?;
            file.finish()?;
        }
        let mut manifest = results::manifest_of(&plan, &selection, &[&run])?;
        if let Some(saved) = saved.as_ref().filter(|_| searched.climbs) {
            let files = &mut manifest.problems[0].test_files;
            files.insert(saved.clone(), saved.clone());
            (run.id.family, run.id.test) = (FILE_FAMILY.into(), saved.into());
            run.id.setting = problem.info().for_files(&run.id.setting);
        }
        let again = manifest.command_for(&run).unwrap_or_default();
        if self.json {
            let json = json!({
                "queries": run.queries,
                "verdict": run.verdict.to_string(),
                "reason": run.reason,
                "message": run.message,
                "start": searched.start,
                "runs": searched.runs,
                "file": saved,
                "command": again,
            });
            writeln!(out, "{json}")?;
            caveats(&searched, solution).into_iter().for_each(note);
        } else {
            let saved = saved.map(|file| format!("The instance is in {file}. "));
            let last = format!("{}To run it again: {again}", saved.unwrap_or_default());
            for line in [finding(&searched), caveats(&searched, solution), vec![last]].concat() {
                write_line(out, line)?;
            }
        }
        Ok(Status::finding_unless(run.is_accepted()))
    }
}

fn finding(searched: &Searched<'_>) -> Vec<String> {
    let run = &searched.worst.run;
    let (id, runs) = (&run.id, counted(searched.runs, "run"));
    let n = format::optional(id.n, grouped);
    let heading = format!("{} on {}, n = {n}:", id.strategy, id.problem);
    if run.has_failed() {
        return vec![format!(
            "{heading} after {runs}, it fails with {}",
            run.fault()
        )];
    }
    let mut lines = vec![format!(
        "{heading} the worst of {runs} takes {} queries; the first took {}.",
        run.count(),
        format::optional(searched.start, grouped)
    )];
    if let Some(budget) = run.budget.filter(|_| !run.is_accepted()) {
        lines.push(format!("That is over the budget of {}.", grouped(budget)));
    }
    lines
}

fn caveats(searched: &Searched<'_>, solution: &Solution) -> Vec<String> {
    let bound = "This is only a lower bound on the worst case: a longer search may find more.";
    let seed = searched.worst.run.id.seed;
    let chance = match solution.program() {
        None => {
            format!("If the strategy is randomised, this holds for its fixed seed {seed} alone.")
        }
        Some(_) => {
            "If the program is randomised, it needs a fixed seed to do the same again.".into()
        }
    };
    match searched.worst.run.has_failed() {
        true => vec![chance],
        false => vec![bound.into(), chance],
    }
}
