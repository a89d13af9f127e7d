//! `querylab sweep`

use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Status;
use super::grid_args::GridArgs;
use super::program_args::{ProgramArgs, programs_in};
use super::report::publish;
use crate::analysis::section::Section;
use crate::analysis::standing::Standing;
use crate::analysis::summary::Summary;
use crate::lab::plan::Plan;
use crate::lab::selection::Beside;
use crate::lab::sweep::{Reuse, Sweep};
use crate::lab::{problems, results};
use crate::model::terminal::{note, warn};
use crate::model::text::{counted, grouped};
use crate::model::{Result, Verdict};
use crate::process::sandbox;
use crate::records::folder::Folder;
use crate::records::journal::Contents;
use crate::records::manifest::{MAX_SHARDS, Shard};
use crate::records::merge::Results;
use crate::records::output::Outputs;
use crate::records::{Run, journal, runs_csv};
use crate::registry::{AnyProblem, Registry};
use crate::report;
use crate::wire::ending::SANDBOX_ADVICE;

/// Run strategies over a grid of cases; write CSVs, charts and a report, and print a leaderboard
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  querylab sweep heights --n 10..1e4 --seeds 20 --set q2=0 --strategy ford-johnson,merge"
)]
pub struct Args {
    /// The problems, by name or as a package's path [default: all but sort]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The strategies, like merge or tournament-hybrid:block=16 [default: all, or beside a --program just best]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategy: Vec<String>,
    /// The folder for the results. Runs that it already holds are not made again
    #[arg(long, value_name = "DIR", default_value = "results/latest")]
    out: PathBuf,
    /// Run only part I of K parts of about equal work
    #[arg(long, value_name = "I/K", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// Say how many runs there are and how many are done, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Set the folder's runs aside, and make all again
    #[arg(long)]
    fresh: bool,
    /// Keep the runs of your own commands after a finished sweep too; nothing that they read has changed
    #[arg(long)]
    resume: bool,
    /// Print the leaderboard as one JSON object
    #[arg(long, conflicts_with = "dry_run")]
    json: bool,
    /// Enter each source file below this folder as a program, named by its path from there
    #[arg(long = "programs", value_name = "DIR")]
    folder_of_programs: Option<PathBuf>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    grid: GridArgs,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let grid = self.grid.grid()?;
        let mut selection = self.programs.selection(self.strategy, Beside::Best)?;
        if let Some(folder) = &self.folder_of_programs {
            selection.programs.extend(programs_in(folder)?);
        }
        if self.problems.is_empty() && grid.tests.is_some() {
            bail!("name the problem that these tests are for");
        } else if self.problems.is_empty()
            && selection.programs.iter().any(|program| program.is_sorter)
        {
            bail!("name the problem that the sorter is for, as in `sweep sort`");
        }
        let rows = [runs_csv::FILE_NAME, journal::FILE_NAME];
        let names = [report::FILE_NAMES, &rows].concat();
        // The folder itself may hold the user's programs.
        let results = names.iter().chain(&Folder::OTHER_NAMES);
        sandbox::hide(results.map(|name| self.out.join(name)));
        let mut chosen = problems::choose_all(registry, &self.problems, &selection.settings)?;
        chosen.retain(|own| own.info().is_swept_by_default || !self.problems.is_empty());
        let problems: Vec<&dyn AnyProblem> = chosen.iter().map(|problem| &**problem).collect();
        let derives_limit = |own: &&dyn AnyProblem| matches!(own.time_limit_source(), Ok(Some(_)));
        if !self.fresh && problems.iter().any(derives_limit) {
            let stored = Contents::read(&self.out)?.entries;
            selection.recall_time_limits(stored.iter().map(|entry| &entry.run), false);
        }
        let shards = self.shard.map_or(1, |shard| shard.of);
        let plan = Plan::new(&problems, &grid, &selection, shards)?;
        let sweep = Sweep {
            plan: &plan,
            shard: self.shard,
            reuse: match (self.fresh, self.resume) {
                (true, _) => Reuse::Nothing,
                (_, true) => Reuse::Everything,
                _ => Reuse::Safely,
            },
        };

        Folder::reserve(&self.out, &mut Outputs::beside(plan.inputs()), &names)?;
        let claim = || {
            plan.require_counting()
                .and_then(|()| Folder::claim(&self.out))
        };
        let folder = (!self.dry_run).then(claim).transpose()?;
        plan.notes.iter().for_each(warn);
        let mut programs = selection.programs.iter();
        if plan.problems.len() > 1 && programs.any(|own| !own.differs_by_problem()) {
            note(
                "each program is run on every problem of the sweep; name a problem to run just that one, or put {problem} in a --program",
            );
        }
        let Some(folder) = folder else {
            let progress = sweep.dry_run(&self.out)?;
            let (done, due) = (grouped(progress.done.len()), grouped(progress.runs_due()));
            let runs = counted(progress.runs(), "run");
            writeln!(out, "{runs}: {done} done, {due} to run")?;
            return Ok(Status::WELL);
        };

        let capacity = self.programs.limits.capacity();
        let runs = sweep.run(&folder, capacity)?;
        let mut manifest = results::manifest_of(&plan, &selection, &runs.iter().collect_vec())?;
        manifest.notes[plan.notes.len()..].iter().for_each(warn);
        manifest.notes.extend(plan.remarks.iter().cloned());
        (manifest.shard, manifest.grid) = (self.shard, Some(sweep.grid_mark()));
        tell_compile_errors(&runs);
        let refused = runs.iter().filter(|run| {
            run.verdict != Verdict::CompileError && run.message.contains(SANDBOX_ADVICE)
        });
        for run in refused.unique_by(|run| &run.id.strategy) {
            warn(format_args!("{}: {}", run.id, run.message));
        }
        let failures = results::require_judged(&runs);
        let results = Results { runs, manifest };
        if self.json {
            let json = leaderboard(&results);
            publish(results, &folder, capacity, &mut io::sink())?;
            writeln!(out, "{json}")?;
        } else {
            publish(results, &folder, capacity, out)?;
        }
        failures.map_err(|cause| error!("{cause}; the same command tries those runs again"))?;
        Ok(Status::WELL)
    }
}

fn leaderboard(Results { runs, manifest }: &Results) -> Value {
    let summaries = Summary::of_each_case(runs);
    let of_problem = |section: &Section<'_>| {
        let solutions = Standing::of_each(section).into_iter();
        let solutions = solutions.filter_map(|(name, mut groups)| {
            let total = groups.pop()?;
            Some(json!({
                "name": name,
                "verdict": total.verdict,
                "score": total.score,
                "most_queries": total.most_queries(),
                "mean_queries": total.summary.as_ref().and_then(Summary::mean),
            }))
        });
        json!({ "name": section.problem, "solutions": solutions.collect::<Value>() })
    };
    let sections = Section::all(runs, &summaries, manifest);
    json!({ "problems": sections.iter().map(of_problem).collect::<Value>() })
}

fn tell_compile_errors(runs: &[Run]) {
    let has_lines = |run: &&Run| run.verdict == Verdict::CompileError && !run.message.is_empty();
    for Run { id, message, .. } in runs
        .iter()
        .filter(has_lines)
        .unique_by(|run| &run.id.strategy)
    {
        warn(format_args!("{} does not compile:\n{message}", id.strategy));
    }
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let (index, of) = text.split_once('/').unwrap_or_default();
    match (index.parse(), of.parse()) {
        (Ok(index @ 1..), Ok(of @ ..=MAX_SHARDS)) if index <= of => Ok(Shard { index, of }),
        _ => Err("shards count from 1, like 1/3 to 3/3, and K is at most 100,000"),
    }
}
