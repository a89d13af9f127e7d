//! Derives a missing time limit from a package's solutions, as the Kattis format says.

use std::path::Path;

use itertools::Itertools;

use super::cache::CacheEntry;
use super::description::{Derivation, SolutionSpec};
use super::instance::Instance;
use super::opened::Package;
use crate::model::terminal::{note, progress};
use crate::model::text::counted;
use crate::model::{Enforcement, Reason, Result, Test, digest};
use crate::pool::{self, Capacity};
use crate::process::Program;

/// What problemtools allows the runs that are timed.
const MAX_SECONDS: f64 = 300.0;

/// A digest of the timed solutions and the tests, which is the same on every machine.
pub fn source(package: &Package) -> Result<Option<String>> {
    let Some(rule) = &package.derivation else {
        return Ok(None);
    };
    let mut text = format!("{rule:?}");
    for (_, solution) in timed(package) {
        let recipe = package
            .programs
            .solution(&solution.name, &solution.program)?;
        text.extend(recipe.map(|recipe| recipe.digest()));
    }
    text += &digest::of_inputs(tests(package).flat_map(|test| &test.file))?;
    Ok(Some(digest::of_bytes(text)))
}

/// The limit is kept with the builds, so that all commands on this machine agree.
pub fn derive(package: &Package, enforcement: Enforcement) -> Result<f64> {
    let mut programs: Vec<(&SolutionSpec, Program)> = Vec::new();
    let mut key = format!("{:?}", source(package)?);
    let positions = timed(package).map(|(position, _)| position).collect_vec();
    package.solutions.build_all(&positions, &package.programs)?;
    for (position, spec) in timed(package) {
        let solution = package.solutions.solution(position, &package.programs)?;
        key.extend(solution.as_ref().and_then(|own| own.fingerprint.clone()));
        programs.extend(solution.and_then(|own| Some((spec, own.program()?.clone()))));
    }
    let Some(Derivation { factor, step }) = package.derivation.filter(|_| !programs.is_empty())
    else {
        note("no solution that the time limit should follow from can be run here");
        return Ok(package.info.time_limit);
    };
    let make = |_: &Path| {
        let slowest = slowest_run(package, &programs, enforcement)?;
        // Without the rounding, three steps of 0.1 s would be 0.30000000000000004.
        Ok(((slowest * factor / step).ceil().max(1.0) * step * 1e6).round() / 1e6)
    };
    CacheEntry::new("limits", key)?.get_or_make(|_| true, make)
}

fn timed(package: &Package) -> impl Iterator<Item = (usize, &SolutionSpec)> {
    let all = package.solutions.all.iter().enumerate();
    all.filter(|(_, own)| own.sets_time_limit)
}

/// Each once, under whichever name.
fn tests(package: &Package) -> impl Iterator<Item = &Test> + Clone + Send {
    let all = package.listed_tests.iter();
    all.unique_by(|test| test.file.clone().ok_or(&test.name))
}

/// In seconds of CPU time.
fn slowest_run(
    package: &Package,
    programs: &[(&SolutionSpec, Program)],
    enforcement: Enforcement,
) -> Result<f64> {
    let runs = (programs.len() * tests(package).count()) as u64;
    let (bar, mut slowest) = (progress(runs, counted(runs, "timed run")), 0.0_f64);
    let time = |&((spec, program), test): &(&(&SolutionSpec, Program), &Test)| {
        let mut program = program.clone();
        program.limits.cpu_seconds = MAX_SECONDS;
        let Some(run) = Instance::load(package, test)?.survey(&program, enforcement, false)? else {
            return Ok(0.0);
        };
        if run.fault.map(|fault| fault.reason) == Some(Reason::CPU_TIME) {
            let (name, test) = (&spec.name, &test.name);
            bail!(
                "no time limit can be derived: {name} takes over {MAX_SECONDS} s on {test}; give --time-limit"
            );
        }
        Ok(run.evidence.usage.cpu_seconds)
    };
    let take = |seconds: f64| {
        bar.inc(1);
        slowest = slowest.max(seconds);
        Ok(())
    };
    let pairs = programs.iter().cartesian_product(tests(package));
    pool::in_order(pairs, Capacity::of_cores(), 0, time, take)?;
    Ok(slowest)
}
