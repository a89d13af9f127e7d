//! The flags that choose the rows of a report.

use itertools::Itertools;

use super::select::check_names;
use crate::model::sizes::{SizeRange, parse_range};
use crate::model::text::grouped;
use crate::model::{BEST, ProblemInfo, Result};
use crate::records::Run;
use crate::records::manifest::Manifest;
use crate::records::merge::Results;

#[derive(clap::Args)]
#[command(next_help_heading = "The rows [default: all]")]
pub struct RowChoice {
    /// Only these problems
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    problem: Vec<String>,
    /// Only these strategies or programs
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Only these families, or groups of tests
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    family: Vec<String>,
    /// Only these sizes, like 10,100, or all in a range, like 1e3..1e5
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_range, allow_negative_numbers = true)]
    n: Vec<SizeRange>,
}

fn has_size_in(run: &Run, range: &SizeRange) -> bool {
    run.id.n.is_some_and(|n| range.holds(n))
}

impl RowChoice {
    /// Drops the other rows, and notes that in the manifest. Each name and size must have some row.
    pub fn keep_in(&self, Results { runs, manifest }: &mut Results) -> Result<()> {
        let solutions = self.strategy.iter().filter(|name| *name != BEST).cloned();
        check_names(runs, "problem", &self.problem, |run| &run.id.problem)?;
        check_names(runs, "strategy", &solutions.collect_vec(), |run| {
            &run.id.strategy
        })?;
        check_names(runs, "family", &self.family, |run| &run.id.family)?;
        let has_rows = |range: &&SizeRange| runs.iter().any(|run| has_size_in(run, range));
        if let Some(range) = self.n.iter().find(|range| !has_rows(range)) {
            bail!("no row of these results has n = {range}");
        }

        let all = runs.len();
        runs.retain(|run| self.takes(run, manifest));
        if runs.is_empty() {
            bail!("no row of these results has all of {}", self.flags());
        } else if runs.len() < all {
            let (kept, all) = (grouped(runs.len()), grouped(all));
            manifest.note(format!(
                "these are {kept} of {all} rows, chosen with {}",
                self.flags()
            ));
        }
        Ok(())
    }

    fn takes(&self, run @ Run { id, .. }: &Run, manifest: &Manifest) -> bool {
        let has =
            |names: &[String], own: &str| names.is_empty() || names.iter().any(|name| name == own);
        let is_it = |name: &String| {
            ProblemInfo::real_name(manifest.problem(&id.problem), name) == id.strategy
        };
        has(&self.problem, &id.problem)
            && has(&self.family, &id.family)
            && (has(&self.strategy, &id.strategy) || self.strategy.iter().any(is_it))
            && (self.n.is_empty() || self.n.iter().any(|range| has_size_in(run, range)))
    }

    fn flags(&self) -> String {
        let flags = [
            ("--problem", self.problem.join(",")),
            ("--strategy", self.strategy.join(",")),
            ("--family", self.family.join(",")),
            ("--n", self.n.iter().join(",")),
        ];
        let given = flags.into_iter().filter(|(_, values)| !values.is_empty());
        given
            .map(|(flag, values)| format!("{flag} {values}"))
            .join(" ")
    }
}
