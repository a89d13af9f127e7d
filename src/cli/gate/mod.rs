//! `querylab gate`

mod changes;

use std::io::Write;
use std::path::PathBuf;

use super::grid_args::GridArgs;
use super::program_args::ProgramArgs;
use super::{Status, write_line};
use crate::lab::gate::{self, Change, Effect, Rerun};
use crate::lab::grid::Grid;
use crate::lab::plan::Plan;
use crate::lab::selection::{Beside, Selection};
use crate::lab::{baseline, problems, results};
use crate::model::terminal::warn;
use crate::model::text::{counted, listed};
use crate::model::{Error, Result};
use crate::process::sandbox;
use crate::records::output::Outputs;
use crate::records::{Identity, Run, runs_csv};
use crate::registry::{AnyProblem, Registry};
use crate::report::table::markdown_text;

const WHAT_ROWS_NEED: &str =
    "A program's rows need its --program or --sorter, and a package's rows its --problem PATH.";

/// Run a baseline's rows again, and fail if a count rose
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  querylab gate --baseline results/latest/runs.csv --tolerance 0.5%"
)]
pub struct Args {
    /// Any runs.csv
    #[arg(long, value_name = "FILE", default_value = "results/baseline.csv")]
    baseline: PathBuf,
    /// Only the rows of these problems, by name or as a package's path [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    problem: Vec<String>,
    /// Only the rows of these strategies or programs [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Write today's counts to the baseline. With a grid, add its rows; with no grid and no baseline, make the standard one
    #[arg(long)]
    update: bool,
    /// With --update: also add the standard rows that the baseline lacks, as for a new strategy
    #[arg(long, requires = "update")]
    add: bool,
    /// With --update: drop the rows that can no longer be run
    #[arg(long, requires = "update")]
    prune: bool,
    /// Judge each case's mean over seeds, and let it rise by this many percent
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    tolerance: Option<f64>,
    /// Print Markdown, for a pull request
    #[arg(long)]
    markdown: bool,

    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    grid: GridArgs,
}

impl Args {
    pub fn execute(mut self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        if self.baseline.is_dir() {
            self.baseline.push(runs_csv::FILE_NAME);
        }
        let grid = self.grid.grid()?;
        let strategies = self.strategy.clone();
        let mut selection = self.programs.selection(strategies, Beside::UsersOwn)?;
        sandbox::hide([self.baseline.clone()]);
        if !self.update && (grid.has_cases() || !selection.varied.is_empty()) {
            bail!(
                "a grid and --vary add rows, so they need --update; the gate checks the rows that the baseline has"
            );
        }
        let chosen = problems::choose_all(registry, &self.problem, &selection.settings)?;
        let problems: Vec<&dyn AnyProblem> = chosen.iter().map(|problem| &**problem).collect();
        selection.check(&problems)?;
        let mut checked = self.read_baseline(registry)?;
        let is_other = |run: &mut Run| {
            !baseline::is_chosen(run, &problems, &selection, self.problem.is_empty())
        };
        let others: Vec<Run> = checked.extract_if(.., is_other).collect();
        selection.recall_time_limits(&checked, true);
        let usual = match self.problem.is_empty() {
            true => baseline::usual_problems(&problems, &checked),
            false => problems.clone(),
        };
        let added = self.new_rows(&usual, &grid, &selection, checked.is_empty())?;
        let rows = || checked.iter().map(|run| &run.id).chain(&added);
        if let Some(sentence) =
            self.unguarded(&selection, rows().chain(others.iter().map(|run| &run.id)))
        {
            if self.update {
                return Err(Error::new(sentence));
            }
            self.say(&format!("The gate fails: {sentence}."), out)?;
            return Ok(Status::FINDING);
        } else if checked.is_empty() && !self.update {
            bail!(
                "{} has no rows of these problems and strategies",
                self.baseline.display()
            );
        }

        let folder = grid.tests.as_deref();
        let plan = gate::plan(&problems, &selection, folder, rows().cloned())?;
        plan.notes.iter().for_each(warn);
        let mut rerun = Rerun::new(&checked, &plan);
        self.refuse_to_drop(&rerun)?;
        plan.require_counting()?;
        let prepare = || baseline::prepare(&self.baseline, &mut Outputs::beside(plan.inputs()));
        let file = self.update.then(prepare).transpose()?;
        rerun.run(&plan, self.programs.limits.capacity())?;
        results::require_judged(&rerun.differing)?;

        let changes = rerun.changes(&problems, self.tolerance);
        for group in changes.chunk_by(|a, b| a.0 == b.0) {
            self.show(group, out)?;
        }
        if rerun.vanished().next().is_some() {
            self.say(WHAT_ROWS_NEED, out)?;
        }
        let absent = baseline::without_rows(&usual, &selection, rows());
        if !absent.is_empty() {
            let absent = absent.join(", ");
            let advice = format!("No rows for: {absent}. To add them, run gate --update --add.");
            self.say(&advice, out)?;
        }
        if let Some(file) = file {
            let rows = counted(baseline::update(&file, &rerun, &others)? as u64, "run");
            self.say(&format!("{} now holds {rows}.", file.path.display()), out)?;
            return Ok(Status::WELL);
        }
        let passes = changes.iter().all(|own| own.0 != Effect::Regression);
        let outcome = if passes { "passes" } else { "fails" };
        let mut rows = counted(checked.len(), "run") + " checked";
        if !others.is_empty() {
            rows += &format!(", and {} not chosen", counted(others.len(), "other"));
        }
        self.say(&format!("The gate {outcome}: {rows}."), out)?;
        Ok(Status::finding_unless(passes))
    }

    /// A sentence on the programs that have none of these rows, if there are any.
    fn unguarded<'a>(
        &self,
        selection: &Selection,
        rows: impl Iterator<Item = &'a Identity> + Clone,
    ) -> Option<String> {
        let programs = selection.programs.iter().map(|own| own.name.as_str());
        let has_rows = |name: &str| rows.clone().any(|row| baseline::is_of(row, name));
        let names = listed(&Vec::from_iter(programs.filter(|name| !has_rows(name))));
        let file = self.baseline.display();
        (!names.is_empty()).then(|| {
            format!(
                "{file} has no rows of {names}. To add some, run gate --update --add with this \
                 program and its --problem, or give --update a grid like --n 100"
            )
        })
    }

    /// A forgotten flag must not end the guarding of its rows.
    fn refuse_to_drop(&self, rerun: &Rerun<'_>) -> Result<()> {
        if let Some(Run { id, .. }) = rerun.vanished().next()
            && self.update
            && !self.prune
        {
            let (file, rows) = (
                self.baseline.display(),
                counted(rerun.vanished().count(), "row"),
            );
            bail!(
                "{file} has {rows} that cannot be run, and stays as it is; the first is {id}\n{WHAT_ROWS_NEED} To drop them, add --prune."
            );
        }
        Ok(())
    }

    fn read_baseline(&self, registry: &Registry) -> Result<Vec<Run>> {
        if !self.baseline.exists() {
            if self.update {
                return Ok(Vec::new());
            }
            let cause = "there is no such file; `querylab gate --update` makes one";
            return Err(Error::file("read", &self.baseline, cause));
        }
        let mut runs = results::read(std::slice::from_ref(&self.baseline), registry)?.runs;
        let unjudged = runs
            .extract_if(.., |run| run.is_judge_error() && !self.update)
            .count();
        if unjudged > 0 {
            let rows = counted(unjudged, "row");
            warn(format!(
                "{rows} in which the judge failed cannot be checked"
            ));
        }
        Ok(runs)
    }

    /// The rows that `--update` adds: those of the grid, or else the standard ones.
    fn new_rows(
        &self,
        problems: &[&dyn AnyProblem],
        grid: &Grid,
        selection: &Selection,
        has_no_rows: bool,
    ) -> Result<Vec<Identity>> {
        let wants_more = self.add || (has_no_rows && self.update);
        let adds_rows = wants_more || grid.has_cases();
        if adds_rows
            && self.problem.is_empty()
            && !selection.programs.is_empty()
            && problems.len() > 1
        {
            bail!("name the --problem that the program is for");
        }
        if grid.has_cases() || !selection.varied.is_empty() || (wants_more && grid.tests.is_some())
        {
            if grid.tests.is_some() && self.problem.is_empty() {
                bail!("name the --problem that these tests are for");
            }
            let plan = Plan::new(problems, grid, selection, 1)?;
            plan.notes.iter().for_each(warn);
            return Ok(plan.identities().collect());
        }
        let wanting = problems.iter().filter(|_| wants_more);
        let standard = wanting.flat_map(|&problem| baseline::standard_rows(problem, selection));
        Ok(standard.collect())
    }

    fn say(&self, sentence: &str, out: &mut dyn Write) -> Result<()> {
        match self.markdown {
            true => Ok(writeln!(out, "{}\n", markdown_text(sentence))?),
            false => write_line(out, sentence),
        }
    }

    fn show(&self, changes: &[(Effect, Change<'_>)], out: &mut dyn Write) -> Result<()> {
        let (noun, remark) = match changes[0].0 {
            Effect::Regression => ("regression", ""),
            Effect::Excused => (
                "change",
                " within the tolerance, or due to the Rust version",
            ),
            Effect::Improvement if self.update => ("improvement", ""),
            Effect::Improvement => ("improvement", "; run gate --update to keep them"),
        };
        self.say(&format!("{}{remark}:", counted(changes.len(), noun)), out)?;
        let table = changes::table(changes);
        let text = match self.markdown {
            true => table.to_markdown(),
            false => table.to_text(),
        };
        Ok(writeln!(out, "{text}")?)
    }
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent @ 0.0..f64::INFINITY) => Ok(percent / 100.0),
        _ => Err("it must be a percentage from 0 up, like 0.5%"),
    }
}
