//! Picks rows by the names that a user typed. All take and return runs in the order of runs.csv.

use itertools::Itertools;

use crate::model::text::listed_briefly;
use crate::model::{ProblemInfo, Result, names};
use crate::records::Run;
use crate::records::manifest::Manifest;

/// The problem may go unnamed if there is only one. There are some `runs`.
pub fn runs_of_problem<'a>(runs: &'a [Run], problem: Option<&str>) -> Result<&'a [Run]> {
    let problems: Vec<&str> = runs.iter().map(|run| &*run.id.problem).dedup().collect();
    match (problem, problems.len()) {
        (Some(problem), _) => named(runs, "problem", problem, |run| &run.id.problem),
        (None, 1) => Ok(runs),
        (None, _) => bail!(
            "these results have {}; choose one with --problem",
            listed_briefly(&problems)
        ),
    }
}

/// Refuses a name that no run has. `kind` is what `name_of` gives, like `family`.
pub fn check_names(
    runs: &[Run],
    kind: &str,
    wanted: &[String],
    name_of: fn(&Run) -> &str,
) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let present: Vec<&str> = runs.iter().map(name_of).dedup().unique().collect();
    for name in wanted {
        position(kind, name, present.iter().copied())?;
    }
    Ok(())
}

/// `runs` are those of one problem.
pub fn runs_of_strategy<'a>(
    runs: &'a [Run],
    strategy: &str,
    manifest: &Manifest,
) -> Result<&'a [Run]> {
    let name = ProblemInfo::real_name(manifest.problem(&runs[0].id.problem), strategy);
    named(runs, "strategy", name, |run| &run.id.strategy)
}

fn named<'a>(
    runs: &'a [Run],
    kind: &str,
    wanted: &str,
    name_of: fn(&Run) -> &str,
) -> Result<&'a [Run]> {
    let groups: Vec<&[Run]> = runs.chunk_by(|a, b| name_of(a) == name_of(b)).collect();
    let present = groups.iter().map(|group| name_of(&group[0]));
    Ok(groups[position(kind, wanted.trim(), present)?])
}

fn position<'a>(kind: &str, wanted: &str, present: impl Iterator<Item = &'a str>) -> Result<usize> {
    names::position(&format!("{kind} in these results"), wanted, present)
}
