//! The gate's baseline: which rows it should have, and how it is rewritten.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::gate::{Rerun, info_of};
use super::grid::default_sizes;
use super::selection::{Selection, strategy_in};
use crate::model::text::counted;
use crate::model::{Case, ProblemInfo, Result, StrategyInfo, Test};
use crate::records::output::{Output, Outputs, prepare_folder};
use crate::records::runs_csv::{self, Extras};
use crate::records::{Identity, Run};
use crate::registry::AnyProblem;

/// The standard rows are every family at these sizes, with this many seeds, and every test of `judge`.
const STANDARD_SIZES: [usize; 3] = [3, 10, 100];
const STANDARD_SEEDS: u64 = 2;

/// The standard rows of the chosen strategies, or of all.
pub fn standard_rows(problem: &dyn AnyProblem, selection: &Selection) -> Vec<Identity> {
    let info = problem.info();
    let mut tests = problem.tests();
    let has_named_tests = !tests.iter().all(Test::is_generated);
    for family in info.family_names().filter(|_| !has_named_tests) {
        let sizes = match info.sizes[..] {
            [] => STANDARD_SIZES.into(),
            _ => default_sizes(info, family),
        };
        let cases = itertools::iproduct!(sizes, 0..STANDARD_SEEDS);
        tests
            .extend(cases.map(|(n, seed)| Test::generated(Case::new(n).family(family).seed(seed))));
    }
    let mut rows = Vec::new();
    for name in strategies(info, selection) {
        let max_n = strategy_in(info, &name).and_then(|own| own.max_default_n);
        let quick = tests
            .iter()
            .filter(|test| max_n.is_none_or(|max| test.case.n <= max));
        rows.extend(quick.map(|test| Identity::new(&info.name, &name, test)));
    }
    rows
}

fn strategies(info: &ProblemInfo, selection: &Selection) -> Vec<String> {
    let mut names = selection.chosen_strategies(info);
    match &selection.strategies[..] {
        [] => names.extend(selection.programs.iter().map(|own| own.name.clone())),
        named => names.extend(
            named
                .iter()
                .filter(|own| selection.program(own).is_some())
                .cloned(),
        ),
    }
    names
}

/// `heights merge`, for each chosen strategy that the rows never run. If a user's crate has
/// strategies of its own, the built-in ones count only where they are named.
pub fn without_rows<'a>(
    problems: &[&dyn AnyProblem],
    selection: &Selection,
    rows: impl Iterator<Item = &'a Identity>,
) -> Vec<String> {
    let present: BTreeSet<(&str, &str)> = rows
        .map(|id| (&*id.problem, &*id.strategy))
        .dedup()
        .collect();
    let has_own = problems.iter().any(|own| has_users_strategy(own.info()));
    let is_wanted = |strategy: &StrategyInfo| {
        !(has_own && strategy.is_built_in && selection.strategies.is_empty())
    };
    let mut absent = Vec::new();
    for info in problems.iter().map(|problem| problem.info()) {
        for name in strategies(info, selection) {
            if strategy_in(info, &name).is_some_and(is_wanted)
                && !present.contains(&(&info.name, &name))
            {
                absent.push(format!("{} {name}", info.name));
            }
        }
    }
    absent.sort();
    absent
}

/// Whether the row is one of the chosen problems and solutions. With `takes_unknown`, so is a row
/// of a problem that the lab does not have.
pub fn is_chosen(
    run: &Run,
    problems: &[&dyn AnyProblem],
    selection: &Selection,
    takes_unknown: bool,
) -> bool {
    let info = info_of(problems, &run.id);
    let is_named = |name: &String| is_of(&run.id, ProblemInfo::real_name(info, name));
    let names = &selection.strategies;
    (info.is_some() || takes_unknown) && (names.is_empty() || names.iter().any(is_named))
}

/// Whether the row is of this solution, with any parameters.
pub fn is_of(row: &Identity, solution: &str) -> bool {
    let rest = row.strategy.strip_prefix(solution);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

/// The problems that should have rows although none is named: those that are swept by default,
/// have rows already, or have a user's strategy.
pub fn usual_problems<'a>(
    problems: &[&'a dyn AnyProblem],
    rows: &[Run],
) -> Vec<&'a dyn AnyProblem> {
    let is_usual = |info: &ProblemInfo| {
        info.is_swept_by_default
            || has_users_strategy(info)
            || rows.iter().any(|run| run.id.problem == info.name)
    };
    let usual = problems.iter().filter(|own| is_usual(own.info()));
    usual.copied().collect()
}

fn has_users_strategy(info: &ProblemInfo) -> bool {
    info.strategies.iter().any(|own| !own.is_built_in)
}

/// Proves that the baseline can be written, before any run.
pub fn prepare(path: &Path, outputs: &mut Outputs) -> Result<Output> {
    if let Some(folder) = path.parent().filter(|own| *own != "") {
        prepare_folder(folder)?;
    }
    outputs.claim(path)
}

/// Writes today's rows, and keeps the `others`. If that drops a row, or anything that a user added,
/// a copy of the file is kept. Returns the number of rows.
pub fn update(file: &Output, rerun: &Rerun<'_>, others: &[Run]) -> Result<usize> {
    let dropped = rerun.vanished().count();
    if dropped > 0 {
        let rows = counted(dropped, "row");
        file.set_aside(&format!("has {rows} that can no longer be run"))?;
    } else if file.path.is_file() {
        match runs_csv::read(&file.path, |_, _| ())? {
            Extras(true) => file.set_aside("holds more than the lab's columns")?,
            Extras(false) => file.release()?,
        }
    }
    let mut rows: Vec<&Run> = rerun.today().chain(others).collect();
    rows.sort_by_key(|run| &run.id);
    file.write(|out| runs_csv::write(rows.iter().copied(), out))?;
    Ok(rows.len())
}
