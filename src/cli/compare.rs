//! `querylab compare`

use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::select::{runs_of_problem, runs_of_strategy};
use super::{Status, write_line};
use crate::analysis::compare::{Comparison, Conclusion};
use crate::analysis::stats::Estimate;
use crate::lab::results;
use crate::model::Result;
use crate::records::Run;
use crate::records::merge::Results;
use crate::registry::Registry;
use crate::report::compare::sentence;
use crate::report::format::{self, fixed, optional};
use crate::report::table::Table;

/// Say which of two strategies asks fewer queries, paired on the same instances
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  querylab compare results/latest --problem heights --strategy ford-johnson,merge\n  querylab compare old/ new/ --problem heights --strategy mine"
)]
pub struct Args {
    /// Results, as `report` takes them; with one strategy, exactly two: OLD and NEW
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The problem [default: the only one in the results]
    #[arg(long)]
    problem: Option<String>,
    /// Two strategies or programs; or one, to hold NEW against OLD
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    strategy: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        match (&self.strategy[..], &self.inputs[..]) {
            ([first, second], inputs) => {
                let runs = results::read(inputs, registry)?;
                let sides = [self.select(&runs, first)?, self.select(&runs, second)?];
                self.show(sides, sides.map(|runs| runs[0].id.strategy.as_str()), out)
            }
            ([strategy], [_, _]) => {
                let old = results::read(&self.inputs[..1], registry)?;
                let new = results::read(&self.inputs[1..], registry)?;
                let select = |results, input: &PathBuf| {
                    let within = |error| error!("{}: {error}", input.display());
                    self.select(results, strategy).map_err(within)
                };
                let old = select(&old, &self.inputs[0])?;
                let new = select(&new, &self.inputs[1])?;
                let names = ["new", "old"].map(|age| format!("the {age} {}", new[0].id.strategy));
                self.show([new, old], [&names[0], &names[1]], out)
            }
            _ => bail!(
                "give two strategies with --strategy A,B, or one strategy and the two inputs OLD NEW"
            ),
        }
    }

    fn select<'a>(&self, results: &'a Results, strategy: &str) -> Result<&'a [Run]> {
        let runs = runs_of_problem(&results.runs, self.problem.as_deref())?;
        runs_of_strategy(runs, strategy, &results.manifest)
    }

    fn show(&self, sides: [&[Run]; 2], names: [&str; 2], out: &mut dyn Write) -> Result<Status> {
        let (problem, comparisons) = (&sides[0][0].id.problem, Comparison::of_each_case(sides));
        if self.json {
            let cases: Value = comparisons.iter().map(|own| to_json(own, names)).collect();
            let json = json!({ "problem": problem, "a": names[0], "b": names[1], "cases": cases });
            writeln!(out, "{json}")?;
            return Ok(Status::WELL);
        }
        let mut table = Table::default().words(["case"]).figures([
            "pairs", "A", "B", "A − B", "± 95%", "A ÷ B", "± 95%", "wins", "ties", "losses",
        ]);
        comparisons.iter().for_each(|own| table.push(cells(own)));
        let [a, b] = names;
        write_line(out, format!("{problem}: A is {a}, and B is {b}"))?;
        writeln!(out, "{}", table.to_text())?;
        for comparison in &comparisons {
            let case = comparison.id.case_name();
            write_line(out, format!("{case}: {}.", sentence(comparison, names)))?;
        }
        Ok(Status::WELL)
    }
}

fn cells(comparison: &Comparison<'_>) -> Vec<String> {
    let with_margin = |estimate: Option<Estimate>, decimals: usize| {
        let figures = estimate.map_or([None; 2], |own| [Some(own.value), own.margin]);
        figures.map(|figure| optional(figure, |figure| fixed(figure, decimals)))
    };
    let mut cells = vec![comparison.id.case_name(), comparison.pairs().to_string()];
    cells.extend([0, 1].map(|side| optional(comparison.mean(side), format::mean)));
    cells.extend(with_margin(comparison.difference(), 2));
    cells.extend(with_margin(comparison.ratio(), 5));
    cells.extend(comparison.wins_ties_losses().map(|count| count.to_string()));
    cells
}

fn to_json(comparison: &Comparison<'_>, names: [&str; 2]) -> Value {
    let [wins, ties, losses] = comparison.wins_ties_losses();
    let (difference, ratio) = (comparison.difference(), comparison.ratio());
    let seeds_needed = match comparison.conclusion() {
        Conclusion::NeedsPairs(seeds) => Some(seeds),
        _ => None,
    };
    json!({
        "family": comparison.id.family,
        "n": comparison.id.n.unwrap_or(0),
        "setting": comparison.id.setting,
        "pairs": comparison.pairs(),
        "mean_a": comparison.mean(0),
        "mean_b": comparison.mean(1),
        "difference": difference.map(|difference| difference.value),
        "difference_ci": difference.and_then(Estimate::interval),
        "ratio": ratio.map(|ratio| ratio.value),
        "ratio_ci": ratio.and_then(Estimate::interval),
        "wins": wins,
        "ties": ties,
        "losses": losses,
        "seeds_needed": seeds_needed,
        "left_out_a": comparison.left_out[0],
        "left_out_b": comparison.left_out[1],
        "sentence": sentence(comparison, names),
    })
}
