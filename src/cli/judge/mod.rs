//! `querylab judge`

mod account;
mod lines;

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use account::Account;
use itertools::Itertools;
use lines::TestLines;
use serde_json::json;

use super::Status;
use super::case_args::CaseArgs;
use super::grid_args::GridArgs;
use super::one_run::write_repeat;
use super::program_args::SolutionArgs;
use crate::analysis::filing::is_as_filed;
use crate::lab::grid::{Grid, ignored_with_files};
use crate::lab::plan::Plan;
use crate::lab::results;
use crate::lab::run::{Finished, Order, Trial, execute};
use crate::lab::selection::Selection;
use crate::model::terminal::{note, progress, warn};
use crate::model::text::{counted, printable};
use crate::model::{Result, parse_count};
use crate::process::sandbox;
use crate::records::Run;
use crate::records::manifest::Manifest;
use crate::records::output::{Output, Outputs, prepare_folder};
use crate::registry::{AnyProblem, Registry};
use crate::report::Report;

/// Judge and score a program as a contest would, or all of a package's solutions
#[derive(clap::Args)]
#[command(
    after_help = "Without a grid it takes the problem's own tests, and with one a single seed.\n\nExamples:\n  querylab judge heights -- python3 solution.py\n  querylab judge ./my-package"
)]
pub struct Args {
    /// The problem, by name or as a package's path
    problem: String,
    /// Judge on just the test of this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["n", "input"])]
    test: Option<String>,
    /// Judge on just this instance file; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["n", "family", "tests", "seeds"])]
    input: Option<PathBuf>,
    /// The first seed
    #[arg(long, value_name = "K", default_value_t = 0, conflicts_with = "tests", value_parser = parse_count, allow_negative_numbers = true)]
    seed: u64,
    /// Fail a right answer that the replies do not force
    #[arg(long, conflicts_with = "sorter")]
    strict: bool,
    /// Write the transcript to this file, or with several tests one each to this folder; - is stdout
    #[arg(long, value_name = "FILE", conflicts_with = "sorter")]
    transcript: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solution: SolutionArgs,
    #[command(flatten)]
    grid: GridArgs,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut (dyn Write + Send)) -> Result<Status> {
        let problem = &*self.solution.problem(registry, &self.problem)?;
        let (info, is_one) = (problem.info(), self.solution.is_given());
        if !is_one && (info.best.is_some() || info.strategies.is_empty()) {
            bail!(
                "give the program's command after `--`, as in `judge heights -- python3 solution.py`"
            );
        } else if !is_one && self.transcript.is_some() {
            bail!("--transcript needs one solution; name it with --strategy");
        }
        let mut selection = self.solution.selection();
        (selection.settings.is_contest, selection.settings.is_strict) = (true, self.strict);
        let plan = self.plan(problem, &selection)?;
        plan.notes.iter().for_each(warn);
        let labels = labels_of(&plan);
        let transcripts = self.transcripts(&plan, &labels)?;
        plan.decide_counting()?.into_iter().for_each(warn);

        let lines = Some(TestLines::new(&plan, &labels)).filter(|_| is_one && !self.json);
        let judged = self.judge(&plan, &labels, &transcripts, lines, out)?;
        let runs: Vec<&Run> = judged.iter().map(|finished| &finished.run).collect();
        let manifest = results::manifest_of(&plan, &selection, &runs)?;
        let solutions = plan.problems[0].1.len();
        let accounts = (0..solutions).map(|place| {
            let own = judged.iter().skip(place).step_by(solutions);
            let labelled = labels.iter().map(String::as_str).zip(own);
            Account::new(&manifest.problems[0], labelled.collect())
        });
        let accounts: Vec<Account<'_>> = accounts.collect();
        let is_well = if !is_one {
            self.show_all(&accounts, &manifest, out)?
        } else {
            if self.json {
                writeln!(out, "{}", accounts[0].to_json())?;
            } else {
                accounts[0].explain_failures(&manifest, out)?;
                write!(out, "\n{}", accounts[0].summary())?;
            }
            runs.iter().all(|run| run.is_accepted())
        };
        let method = manifest.problems[0].counting_method();
        method.iter().filter(|_| is_one || self.json).for_each(note);
        manifest.notes[plan.notes.len()..].iter().for_each(warn);
        results::require_judged(runs)?;
        Ok(Status::finding_unless(is_well))
    }

    fn plan<'a>(&self, problem: &'a dyn AnyProblem, selection: &Selection) -> Result<Plan<'a>> {
        let grid = Grid {
            is_contest: true,
            ..self.grid.grid()?
        };
        if self.input.is_some() || (self.test.is_some() && grid.tests.is_none()) {
            if self.seed != 0 && !selection.programs.is_empty() {
                ignored_with_files(&["--seed".into()]).iter().for_each(warn);
            }
            let case = CaseArgs {
                seed: self.seed,
                set: self.grid.set.clone(),
                test: self.test.clone(),
                input: self.input.clone(),
                ..CaseArgs::default()
            };
            return Plan::of_test(problem, case.test(problem)?, selection);
        }
        let mut plan = Plan::new(&[problem], &grid, selection, 1)?;
        if let Some(name) = &self.test {
            let names = plan.cells.iter().map(|cell| cell.test.name.as_str());
            crate::model::names::position("test", name, names)?;
            plan.cells.retain(|cell| cell.test.name == *name);
        }
        for case in plan.cells.iter_mut().map(|cell| &mut cell.test.case) {
            case.seed = case.seed.wrapping_add(self.seed);
        }
        Ok(plan)
    }

    /// A file for each test, or none.
    fn transcripts(&self, plan: &Plan<'_>, labels: &[String]) -> Result<Vec<Output>> {
        let files: Vec<PathBuf> = match &self.transcript {
            None => return Ok(Vec::new()),
            Some(path) if labels.len() == 1 => vec![path.clone()],
            Some(path) if path == Path::new("-") => {
                bail!("stdout takes one transcript; choose a test with --test, or name a folder");
            }
            Some(folder) => {
                prepare_folder(folder)?;
                let mut taken = BTreeSet::new();
                let file_of = |label: &String| {
                    let mut name = label.replace('/', "-");
                    // The tests `a/b` and `a-b` need a file each.
                    while !taken.insert(name.clone()) {
                        name.push('_');
                    }
                    folder.join(format!("{name}.txt"))
                };
                labels.iter().map(file_of).collect()
            }
        };
        sandbox::hide(files.clone());
        let mut outputs = Outputs::beside(plan.inputs());
        files.iter().map(|file| outputs.claim(file)).collect()
    }

    /// The runs by test, and within that by solution. It shows `lines`, or else a bar.
    fn judge(
        &self,
        plan: &Plan<'_>,
        labels: &[String],
        transcripts: &[Output],
        lines: Option<TestLines>,
        out: &mut (dyn Write + Send),
    ) -> Result<Vec<Finished>> {
        let runs = (labels.len() * plan.problems[0].1.len()) as u64;
        let (bar, mut judged) = (progress(runs, counted(runs, "run")), Vec::new());
        let trials = plan.trials().enumerate().map(|(place, trial)| Trial {
            transcript: transcripts.get(place),
            ..trial
        });
        let take = |finished: Finished| {
            if let Some(lines) = &lines {
                if judged.is_empty() {
                    write!(out, "{}", lines.heading)?;
                }
                writeln!(out, "{}", lines.of(&labels[judged.len()], &finished))?;
                out.flush()?;
            } else {
                bar.inc(1);
            }
            judged.push(finished);
            Ok(ControlFlow::Continue(()))
        };
        let capacity = self.solution.limits.capacity();
        execute(trials, capacity, Order::AsListed, take)?;
        Ok(judged)
    }

    /// Says whether each solution is as it is filed.
    fn show_all(
        &self,
        accounts: &[Account<'_>],
        manifest: &Manifest,
        out: &mut dyn Write,
    ) -> Result<bool> {
        let info = &manifest.problems[0];
        let filed = |account: &Account<'_>| is_as_filed(info, &account.runs(), false);
        let misfiled = Vec::from_iter(accounts.iter().filter(|own| filed(own) == Some(false)));
        if self.json {
            let (mut solutions, mut left_out) = (Vec::new(), info.strategy_names().collect_vec());
            for account in accounts {
                let (mut json, name) = (account.to_json(), &*account.runs()[0].id.strategy);
                json["name"] = json!(name);
                json["expected"] = json!(info.expectation_of(name).map(|expected| &expected.label));
                json["as_filed"] = json!(filed(account));
                solutions.push(json);
                left_out.retain(|&own| own != name);
            }
            let json = json!({ "solutions": solutions, "left_out": left_out });
            writeln!(out, "{json}")?;
            return Ok(misfiled.is_empty());
        }
        let mut runs: Vec<Run> = accounts.iter().flat_map(Account::runs).cloned().collect();
        Run::sort(&mut runs);
        write!(out, "{}", Report::new(&runs, manifest).to_text())?;
        for run in misfiled.iter().filter_map(|own| Run::worst_of(own.runs())) {
            let how = match run.is_accepted() {
                true => format!("{}: it passes every test", run.id.strategy),
                false => format!("{}: {}", run.id, run.fault()),
            };
            writeln!(out, "{}", how.lines().map(printable).join("\n    "))?;
            write_repeat(manifest, run, out)?;
        }
        writeln!(out, "{} not as filed", counted(misfiled.len(), "solution"))?;
        Ok(misfiled.is_empty())
    }
}

/// What the output calls each test. Generated ones that would share a label get their setting and seed.
fn labels_of(plan: &Plan<'_>) -> Vec<String> {
    let uses = plan.trials().counts_by(|trial| trial.test.label());
    let label = |Trial { test, .. }| match test.label() {
        label if uses[&label] == 1 => label,
        label => {
            format!("{label} {} seed {}", test.case.setting, test.case.seed).replace("  ", " ")
        }
    };
    plan.trials().map(label).collect()
}
