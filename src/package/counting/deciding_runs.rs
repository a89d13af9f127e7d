//! Makes the runs from which a package's rule for counting is decided.

use std::path::Path;

use itertools::Itertools;

use super::advice;
use crate::model::{Enforcement, Result, Test, digest};
use crate::package::cache::CacheEntry;
use crate::package::decision::Decision;
use crate::package::instance::Instance;
use crate::package::opened::Package;
use crate::process::sandbox;
use crate::registry::{AnyProblem, Solution};
use crate::wire::count_rule::Lines;
use crate::wire::interactor::Interaction;

const MAX_TESTS: usize = 10;

/// The package's first accepted solution decides, on the package's own tests. The `solutions` and
/// the `tests` at hand stand in where it has none.
pub fn decide(package: &Package, solutions: &[Solution], tests: &[&Test]) -> Result<Decision> {
    let enforcement = solutions[0].settings.enforcement();
    let given = &package.jury.rule;
    if given.lines == Lines::Listed && (given.answer_counts.is_some() || given.queries.is_empty()) {
        return Ok(Decision::of(given, &[], false));
    }
    let own_tests = &package.listed_tests;
    let tests = match own_tests.is_empty() {
        true => across_groups(tests),
        false => across_groups(&own_tests.iter().collect_vec()),
    };
    let play = |solution: &Solution| runs_of(package, solution, &tests, enforcement);
    if let Some(reference) = package.solutions.first_accepted(&package.programs)? {
        let entry = CacheEntry::new("rules", key_of(package, &reference, &tests)?)?;
        let make = |_: &Path| {
            let runs = play(&reference)?;
            let accepted = runs.iter().filter(|run| run.is_accepted()).count();
            let decision = (accepted > 0).then(|| conclude(package, &reference.name, &runs));
            Ok((decision, accepted == runs.len()))
        };
        // The machine may have failed a run, so only a decision from all of them is kept.
        if let (Some(decision), _) = entry.get_or_make(|&(_, is_whole)| is_whole, make)? {
            return Ok(decision);
        }
    }
    let runs: Vec<Interaction> = solutions.iter().map(play).flatten_ok().try_collect()?;
    let names = solutions.iter().map(|solution| &solution.name);
    let who = names.exactly_one().map_or("The programs", String::as_str);
    Ok(conclude(package, who, &runs))
}

fn conclude(package: &Package, who: &str, runs: &[Interaction]) -> Decision {
    let mut decision = Decision::of(&package.jury.rule, runs, package.has_driver);
    if decision.lines == Lines::Unknown && runs.iter().all(|run| run.reported.is_empty()) {
        let accepted = runs.iter().filter(|run| run.is_accepted()).collect_vec();
        decision.advice = Some(advice::of(package, who, &accepted));
    }
    decision
}

fn runs_of(
    package: &Package,
    solution: &Solution,
    tests: &[&Test],
    enforcement: Enforcement,
) -> Result<Vec<Interaction>> {
    let Some(mut program) = solution.program().cloned() else {
        return Ok(Vec::new());
    };
    // A tight --time-limit must not change the rule.
    let limits = &mut program.limits;
    limits.cpu_seconds = limits.cpu_seconds.max(package.info.time_limit);
    let run = |test: &&Test| Instance::load(package, test)?.survey(&program, enforcement, true);
    tests.iter().map(run).flatten_ok().collect()
}

/// A test of each group first, and then tests at even steps through all.
fn across_groups<'t>(tests: &[&'t Test]) -> Vec<&'t Test> {
    let evenly = |tests: &[&'t Test]| -> Vec<&'t Test> {
        let count = tests.len().min(MAX_TESTS);
        Vec::from_iter((0..count).map(|step| tests[step * tests.len() / count]))
    };
    let firsts = tests.iter().copied().unique_by(|test| &test.case.family);
    let chosen = [evenly(&firsts.collect_vec()), evenly(tests)].concat();
    let distinct = chosen.into_iter().unique_by(|own| (&own.name, &own.case));
    distinct.take(MAX_TESTS).collect()
}

/// All that the decision depends on.
fn key_of(package: &Package, reference: &Solution, tests: &[&Test]) -> Result<String> {
    let mut files = vec![std::env::current_exe()?];
    files.extend(reference.files());
    files.extend(tests.iter().filter_map(|test| test.file.clone()));
    let mut text = format!(
        "{:?} {} {:?} {}",
        (package.info.words(), &package.config_place),
        reference.name,
        reference.fingerprint,
        sandbox::support().name()
    );
    for test in tests {
        text += &format!("{:?} {}", test.case, package.fingerprint(test)?);
    }
    Ok(text + &digest::of_inputs(&files)?)
}
