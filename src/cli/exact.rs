//! `querylab exact`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::Status;
use super::case_args::{file_test, setting_of};
use crate::lab::exact::{Exact, Failure, exact};
use crate::lab::{machine, problems, selection};
use crate::model::sizes::parse_size;
use crate::model::terminal::tell;
use crate::model::text::{counted, grouped};
use crate::model::{Case, RANDOM, Result, Test, parse_count};
use crate::records::output::{Output, Outputs};
use crate::registry::{Facts, Registry};
use crate::report::format::{fixed, percent};
use crate::report::table::Table;

const MAX_BAR_LENGTH: f64 = 40.0;

/// Run a strategy on every instance of a small size
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  querylab exact heights --n 8 --set q2=0 --strategy ford-johnson"
)]
pub struct Args {
    /// The problem; `querylab list` names them
    problem: String,
    /// The size
    #[arg(long, value_parser = parse_size, required_unless_present = "input", allow_negative_numbers = true)]
    n: Option<usize>,
    /// The generator of the public part, such as the graph
    #[arg(long, default_value = RANDOM)]
    family: String,
    /// Take the public part from this instance file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["n", "family"])]
    input: Option<PathBuf>,
    /// Set a parameter, like q2=0 or bits=3; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The strategy
    #[arg(long, default_value = "best")]
    strategy: String,
    /// Seeds the public part, and a randomised strategy
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = parse_count)]
    seed: u64,
    /// Write a worst instance, or the first that fails, to this file
    #[arg(long, value_name = "FILE")]
    worst: Option<PathBuf>,
    /// Refuse a size with more instances than this
    #[arg(long, value_name = "COUNT", default_value = "3e7", value_parser = parse_count)]
    max_instances: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many runs go on at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let problem = problems::compiled(registry, &self.problem, "exact")?;
        let strategy = selection::strategy(problem, &self.strategy)?;
        let case = Case {
            family: self.family.clone(),
            n: self.n.unwrap_or(1),
            setting: setting_of(&self.set)?,
            seed: self.seed,
        };
        problem.check(&case)?;
        let mut test = Test::generated(case.clone());
        if let Some(input) = &self.input {
            test = file_test(input);
            test.case.setting = problem.info().for_files(&case.setting);
        }
        let file = Outputs::beside(self.input.clone()).claim_if_given(self.worst.as_ref())?;
        machine::check_test(problem, &test, Some(&strategy))?;
        let instances = problem.enumeration(&test, &case, &strategy)?;
        let file = file.as_ref().map(Output::open).transpose()?;

        let capacity = machine::capacity(self.jobs.map(usize::from));
        let found = exact(&*instances, self.seed, self.max_instances, capacity)?;
        if let Some(mut file) = file {
            let text = found
                .as_ref()
                .map_or_else(|failure| &failure.instance, |exact| &exact.worst_instance);
            file.write_all(text.as_bytes())?;
            file.finish()?;
        }
        match &found {
            Ok(exact) if self.json => writeln!(out, "{}", self.to_json(&strategy.name, exact))?,
            Ok(exact) => self.describe(&strategy.name, instances.facts(), exact, out)?,
            Err(failure) => self.describe_failure(&strategy.name, failure, out)?,
        }
        Ok(Status::finding_unless(found.is_ok()))
    }

    fn describe_failure(
        &self,
        strategy: &str,
        failure: &Failure,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (reason, message) = (failure.fault.reason, &failure.fault.message);
        tell(format_args!(
            "{strategy} fails on the instance below with {} {}: {message}",
            reason.verdict, reason.code
        ));
        if self.json {
            let json = json!({ "verdict": reason.verdict, "reason": reason.code, "instance": failure.instance });
            Ok(writeln!(out, "{json}")?)
        } else {
            Ok(write!(out, "{}", failure.instance)?)
        }
    }

    fn to_json(&self, strategy: &str, exact: &Exact) -> serde_json::Value {
        json!({
            "instances": exact.instances(),
            "best": exact.best(),
            "worst": exact.worst(),
            "total": exact.total(),
            "mean": exact.mean(),
            "mean_fraction": exact.mean_fraction(),
            "histogram": exact.histogram,
            "worst_instance": exact.worst_instance,
            "strategy": strategy,
            "randomised": exact.is_randomised,
            "seed": self.seed,
        })
    }

    fn describe(
        &self,
        strategy: &str,
        facts: &Facts,
        exact: &Exact,
        out: &mut dyn Write,
    ) -> Result<()> {
        write!(
            out,
            "{strategy} on {}: n = {}, ",
            self.problem,
            facts.n.unwrap_or_default()
        )?;
        if !facts.params.is_empty() {
            write!(out, "{}, ", facts.params)?;
        }
        writeln!(out, "{}", counted(exact.instances(), "instance"))?;
        if exact.is_randomised {
            let seed = self.seed;
            writeln!(
                out,
                "It is randomised, so these are its figures with the fixed seed {seed}."
            )?;
        }
        let mut figures = Table::default().words(["", ""]);
        figures.push(["best", &grouped(exact.best())]);
        figures.push(["worst", &grouped(exact.worst())]);
        figures.push(["total", &grouped(exact.total())]);
        let mean = format!("{} = {}", fixed(exact.mean(), 6), exact.mean_fraction());
        figures.push(["mean", &mean]);

        let mut histogram = Table::default()
            .figures(["queries", "instances", "share"])
            .words([""]);
        let most = exact.histogram.values().copied().max().unwrap_or(1) as f64;
        for (&queries, &count) in &exact.histogram {
            let bar = "█".repeat((MAX_BAR_LENGTH * count as f64 / most).ceil() as usize);
            let share = percent(count as f64 / exact.instances() as f64);
            histogram.push([grouped(queries), grouped(count), share, bar]);
        }
        writeln!(out, "{}\n{}", figures.to_text(), histogram.to_text())?;
        Ok(write!(out, "A worst instance:\n{}", exact.worst_instance)?)
    }
}
