//! `querylab budget`

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Status;
use super::case_args::setting_of;
use super::select::{check_names, runs_of_problem, runs_of_strategy};
use crate::analysis::budget::{Advice, Expected};
use crate::analysis::summary::kinds_of;
use crate::analysis::task::Task;
use crate::model::scoring::Group;
use crate::model::sizes::parse_size;

use crate::lab::{machine, results};
use crate::model::terminal::{note, tell};
use crate::model::text::{grouped, listed_briefly, printable};
use crate::model::{ProblemInfo, Result, names};
use crate::records::Run;
use crate::records::manifest::Manifest;
use crate::records::merge::{Inputs, Results};
use crate::records::output::{Outputs, prepare_folder};
use crate::registry::Registry;
use crate::report::{Report, budget};

/// Find the budgets that let one group of strategies pass and stop another
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  querylab budget results/latest --problem heights --n 10000 --pass ford-johnson,merge --fail std-stable\n  querylab budget results/my-package"
)]
pub struct Args {
    /// Results, as `report` takes them
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The problem [default: the only one in the results]
    #[arg(long)]
    problem: Option<String>,
    /// The size [default: all sizes, as under a constant limit]
    #[arg(long, value_parser = parse_size)]
    n: Option<usize>,
    /// The strategies or programs that should pass [default: a package's accepted solutions]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pass: Vec<String>,
    /// Those that should fail [default: those that a package files as failing]
    #[arg(long, value_name = "C,D", value_delimiter = ',')]
    fail: Vec<String>,
    /// Use only these families [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    family: Vec<String>,
    /// Use only the tests of this group of a package, such as a subtask
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Advise on one kind of query [default: the cost of all]
    #[arg(long, value_name = "KIND")]
    kind: Option<String>,
    /// Use only the runs whose setting or params have this; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The folder for the charts
    #[arg(long, value_name = "DIR", default_value = "results/budget")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let Results { runs, manifest } = results::read(&self.inputs, registry)?;
        let runs = runs_of_problem(&runs, self.problem.as_deref())?;
        let runs = match &self.kind {
            Some(kind) => &counting_only(kind, runs)?,
            None => runs,
        };
        let problem = runs[0].id.problem.as_str();
        check_names(runs, "family", &self.family, |run| &run.id.family)?;
        let expectations = self.expectations(runs, &manifest)?;
        let info = manifest.problem(problem);
        let tasks = Advice::for_each_task(&expectations, |run| match self.n {
            Some(_) => Task::at_its_size(run, info),
            None => Task::at_any_size(run, info),
        })?;

        prepare_folder(&self.out)?;
        let outputs = Outputs::beside(Inputs::find(&self.inputs)?.files);
        let capacity = machine::capacity(None);
        let charts = Report::new(runs, &manifest)
            .write_budget_charts(self.n, &tasks, &self.out, outputs, capacity)?;
        if self.json {
            let contest = Advice::new(&expectations)?.contest_range();
            let cases: Vec<Value> = tasks.iter().map(to_json).collect();
            let json =
                json!({ "problem": problem, "n": self.n, "cases": cases, "contest": contest });
            writeln!(out, "{json}")?;
        } else {
            let mut texts = tasks.iter().map(|advice| self.to_text(problem, advice));
            write!(out, "{}", texts.join("\n"))?;
        }
        out.flush()?;
        tell(format!(
            "charts in {}: {}",
            self.out.display(),
            charts.join(", ")
        ));
        Ok(Status::WELL)
    }

    /// Each solution's runs that the flags choose. It has some.
    fn expectations<'a>(&self, runs: &'a [Run], manifest: &Manifest) -> Result<Vec<Expected<'a>>> {
        let wanted = setting_of(&self.set)?;
        let info = manifest.problem(&runs[0].id.problem);
        let has_unknown_limit = info.is_some_and(ProblemInfo::has_unknown_limit);
        let group = self.group.as_deref().map(|name| tests_of_group(name, info));
        let group = group.transpose()?;
        let is_chosen = |run: &&Run| {
            let has = |(key, value): (&str, &str)| {
                [run.id.setting.get(key), run.params.get(key)].contains(&Some(value))
            };
            self.n.is_none_or(|n| run.id.n == Some(n))
                && group.iter().all(|tests| tests.contains(&*run.id.test))
                && wanted.pairs().all(has)
                && (self.family.is_empty() || self.family.iter().any(|own| *own == run.id.family))
        };
        let mut expectations = Vec::new();
        for (should_pass, own) in self.groups(runs, manifest)? {
            let (name, runs) = (
                &own[0].id.strategy,
                Vec::from_iter(own.iter().filter(is_chosen)),
            );
            if runs.is_empty() {
                let Some(n) = self.n else {
                    bail!("{name} has no such runs")
                };
                let sizes = own
                    .iter()
                    .filter_map(|run| run.id.n)
                    .sorted()
                    .dedup()
                    .join(", ");
                let sizes = if sizes.is_empty() {
                    "not known"
                } else {
                    &sizes
                };
                bail!("{name} has no such runs at n = {n}; its sizes are {sizes}");
            }
            expectations.push(Expected {
                should_pass,
                has_unknown_limit,
                runs,
            });
        }
        Ok(expectations)
    }

    /// Whether each solution should pass, with all its runs. A package fills a group that is not named.
    fn groups<'a>(&self, runs: &'a [Run], manifest: &Manifest) -> Result<Vec<(bool, &'a [Run])>> {
        let mut groups: Vec<(bool, &[Run])> = Vec::new();
        let is_in = |groups: &[(bool, &[Run])], own: &[Run]| {
            groups.iter().any(|(_, runs)| runs[0].id == own[0].id)
        };
        for (should_pass, names) in [(true, &self.pass), (false, &self.fail)] {
            for name in names {
                let own = runs_of_strategy(runs, name, manifest)?;
                if is_in(&groups, own) {
                    bail!("{} is named twice", own[0].id.strategy);
                }
                groups.push((should_pass, own));
            }
        }
        if !self.pass.is_empty() && !self.fail.is_empty() {
            return Ok(groups);
        }
        let info = manifest
            .problem(&runs[0].id.problem)
            .filter(|info| info.strategies.iter().any(|own| own.expected.is_some()));
        let info =
            info.ok_or_else(|| error!("name both groups, with --pass A,B and --fail C,D"))?;

        let mut unfiled = Vec::new();
        for own in runs.chunk_by(|a, b| a.id.strategy == b.id.strategy) {
            let filed = info.expectation_of(&own[0].id.strategy);
            match filed.map(|filed| filed.on_group(self.group.as_deref())) {
                _ if is_in(&groups, own) => {}
                Some(filed) if filed.should_pass() => {
                    groups.extend(self.pass.is_empty().then_some((true, own)))
                }
                Some(filed) if filed.should_fail() => {
                    groups.extend(self.fail.is_empty().then_some((false, own)))
                }
                _ => unfiled.push(own[0].id.strategy.as_str()),
            }
        }
        if !unfiled.is_empty() {
            note(format_args!(
                "the package does not say whether {} should pass; --pass or --fail can",
                listed_briefly(&unfiled)
            ));
        }
        groups.sort_by_key(|&(should_pass, _)| !should_pass);
        match groups.first() {
            Some((true, _)) => Ok(groups),
            _ => bail!(
                "these results have no accepted solution; name those that should pass with --pass A,B"
            ),
        }
    }

    fn to_text(&self, problem: &str, advice: &Advice<'_>) -> String {
        let size = self.n.map(|n| format!("n = {}", grouped(n)));
        let size = size.unwrap_or("all sizes".into());
        let heading = printable(format!("{problem}, {size}: {}", budget::case(advice)));
        let sentences = budget::sentences(advice).iter().map(printable).join("\n");
        let table = budget::table(advice).to_text();
        format!("{heading}\n{table}{sentences}\n")
    }
}

/// The runs, with the count of one kind as their queries.
fn counting_only(kind: &str, runs: &[Run]) -> Result<Vec<Run>> {
    names::position("kind of query", kind, kinds_of(runs.iter()))?;
    let of_kind = |run: &Run| Run {
        // A capped run needs more than its cost, but perhaps no more of this kind.
        queries: run
            .counts
            .get(kind)
            .map(|own| own.saturating_sub(run.is_capped().into())),
        budget: None,
        lower_bound: None,
        ..run.clone()
    };
    Ok(runs.iter().map(of_kind).collect())
}

fn tests_of_group<'a>(name: &str, info: Option<&'a ProblemInfo>) -> Result<HashSet<&'a str>> {
    let root = info.and_then(|info| info.groups.as_ref());
    let mut groups = root.map(Group::all).unwrap_or_default();
    groups.retain(|group| !group.name.is_empty());
    if groups.is_empty() {
        bail!("these results have no groups; --family chooses a folder of tests");
    }
    let position = names::position("group", name, groups.iter().map(|own| &*own.name))?;
    Ok(groups[position].tests().into_iter().collect())
}

fn to_json(advice: &Advice<'_>) -> Value {
    json!({
        "case": budget::case(advice),
        "low": advice.range().map(|range| range.low),
        "high": advice.range().and_then(|range| range.high),
        "suggested": advice.suggestion(),
        "worst_passer": advice.most_to_pass.name,
        "best_failer": advice.least_to_fail().map(|edge| edge.name),
        "runs": advice.runs(),
        "message": budget::sentences(advice).join(" "),
        "contest": advice.contest_range(),
    })
}
