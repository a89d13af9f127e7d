//! `querylab stress`

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::ProgressBar;
use serde_json::json;

use super::Status;
use super::grid_args::GridArgs;
use super::one_run::{explain, figures, heading};
use super::program_args::SolutionArgs;
use super::search::{STOP, parse_runs, until_interrupted};
use crate::lab::grid::Grid;
use crate::lab::plan::Plan;
use crate::lab::results;
use crate::lab::run::Finished;
use crate::lab::stress::{self, Stress, Stressed};
use crate::model::Result;
use crate::model::terminal::{note, warn};
use crate::model::text::{counted, grouped, printable};
use crate::registry::Registry;

const DEFAULT_RUNS: u64 = 1000;
/// A long transcript is shown by this many lines from each of its ends, each cut to this width.
const END_LINES: usize = 30;
const MAX_WIDTH: usize = 200;

/// Run a solution on many tests, from small to large, and show the smallest that it fails
#[derive(clap::Args)]
#[command(
    mut_arg("n", |n| n.help("Sizes, like 10,100, or a range, like 2..1e4 [default: the problem's whole range]")),
    mut_arg("points", |points| points.help("How many sizes each range of --n has [default: 40]")),
    mut_arg("seeds", |seeds| seeds.help("Run the seeds 0 to K-1 at each size [default: as many as --runs allows]")),
    after_help = "Examples:\n  querylab stress ./guess -- sol.cpp\n  querylab stress heights --n 2..50 --runs 5000 -- python3 solution.py"
)]
pub struct Args {
    /// The problem, by name or as a package's path
    problem: String,
    /// How many runs have to pass [default: 1,000, or all that --seeds or the test files give]
    #[arg(long, value_name = "K", value_parser = parse_runs)]
    runs: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    grid: GridArgs,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        if !self.solution.is_given() {
            bail!("give the solution after `--`, as in `stress ./guess -- sol.cpp`");
        }
        let mut selection = self.solution.selection();
        let problem = &*self.solution.problem(registry, &self.problem)?;
        selection.settings.is_contest = true;
        let mut grid = Grid {
            is_contest: true,
            ..self.grid.grid()?
        };
        let ranges = match &self.grid.n[..] {
            [] => stress::own_ranges(problem, &grid),
            given => given.to_vec(),
        };
        grid.sizes = stress::sizes_in(&ranges, self.grid.points);
        let mut plan = Plan::new(&[problem], &grid, &selection, 1)?;
        // A size that the user did not ask for is left out in silence.
        plan.notes
            .retain(|note| !self.grid.n.is_empty() || !note.contains("is left out at n"));
        plan.notes.iter().for_each(warn);
        plan.decide_counting()?.into_iter().for_each(warn);

        let is_endless =
            grid.seeds.is_none() && plan.cells.iter().any(|cell| cell.test.is_generated());
        let max_runs = match (is_endless, self.runs) {
            (true, runs) => runs.unwrap_or(DEFAULT_RUNS),
            (false, runs) => runs.unwrap_or(u64::MAX).min(plan.trials().count() as u64),
        };
        let stress = Stress {
            plan: &plan,
            ranges: &ranges,
            seeds: grid.seeds,
            max_runs,
            stop: &STOP,
            capacity: self.solution.limits.capacity(),
        };
        let stressed = until_interrupted(max_runs, |bar| run_with_bar(&stress, bar))?;

        let Some(failure @ Finished { run, .. }) = &stressed.failure else {
            match self.json {
                true => writeln!(out, "{}", json!({ "runs": stressed.runs, "failure": null }))?,
                false => writeln!(out, "{}", summary(&stressed))?,
            }
            return Ok(Status::WELL);
        };
        let again = results::manifest_of(&plan, &selection, &[run])?
            .command_for(run)
            .unwrap_or_default();
        if self.json {
            let mut json = run.to_json();
            json["transcript"] = json!(String::from_utf8_lossy(&failure.transcript));
            json["command"] = json!(again);
            writeln!(out, "{}", json!({ "runs": stressed.runs, "failure": json }))?;
        } else {
            show(failure, out)?;
            let what = match run.is_judge_error() {
                true => "The judge failed after",
                false => "This is the smallest failure in",
            };
            let runs = counted(stressed.runs, "run");
            writeln!(out, "{what} {runs}. To run it again:\n  {again}")?;
        }
        results::require_judged([run])?;
        Ok(Status::FINDING)
    }
}

fn run_with_bar(stress: &Stress<'_>, bar: &ProgressBar) -> Result<Stressed> {
    let told = AtomicUsize::new(0);
    stress.run(|stressed, planned| {
        bar.set_length(planned);
        bar.set_position(stressed.runs);
        let failed = stressed.failure.as_ref().and_then(|own| own.run.id.n);
        if let Some(n) = failed.filter(|&n| told.swap(n, Relaxed) != n) {
            let news =
                format!("n = {n} fails; looking for a smaller size, which Ctrl-C cuts short");
            bar.suspend(|| note(news));
            bar.set_message("the search for a smaller failure");
        }
    })
}

fn show(failure: &Finished, out: &mut dyn Write) -> Result<()> {
    write!(out, "{}", figures(&failure.run))?;
    let text = String::from_utf8_lossy(&failure.transcript);
    let count = text.lines().count();
    if count > 0 {
        out.write_all(b"  the transcript, with the solution's lines behind >>>:\n")?;
    }
    for (place, line) in text.lines().enumerate() {
        if place < END_LINES || place + END_LINES >= count {
            let end = line.char_indices().nth(MAX_WIDTH);
            let cut = end.map(|(end, _)| format!("{}…", &line[..end]));
            writeln!(out, "    {}", printable(cut.as_deref().unwrap_or(line)))?;
        } else if place == END_LINES {
            let left_out = counted(count - 2 * END_LINES, "line");
            writeln!(
                out,
                "    … {left_out} more; add --transcript - to the command below for all"
            )?;
        }
    }
    explain(failure, false, out)
}

fn summary(stressed: &Stressed) -> String {
    let mut text = format!("{} passed.", counted(stressed.runs, "run"));
    if let Some(run) = stressed.costliest.as_ref().filter(|run| !run.lacks_count()) {
        text += &format!(" The most queries are {}", run.count());
        text.extend(
            run.budget
                .map(|own| format!(", with a budget of {}", grouped(own))),
        );
        text += &format!(", by {}.", heading(run));
    }
    text
}
