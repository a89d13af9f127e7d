//! Rows with their manifest: read from inputs, or put together after a sweep.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use itertools::Itertools;

use super::machine::check_fits;
use super::plan::{Cell, Plan};
use super::selection::Selection;
use crate::model::terminal::warn;
use crate::model::text::{counted, quoted};
use crate::model::{Counts, Error, FILE_FAMILY, ProblemInfo, Result, names};
use crate::process::sandbox;
use crate::records::Run;
use crate::records::manifest::Manifest;
use crate::records::merge::{Inputs, Results};
use crate::registry::{AnyProblem, Registry};

/// A row takes about this many times as much room in memory as in its file.
const BYTES_PER_FILE_BYTE: u64 = 6;
/// Two names that are at least this alike, from 0 to 1, are taken for one that was mistyped.
const MIN_LIKENESS: f64 = 0.7;

/// The runs of the inputs, of which there must be some. Tells what seems to be missing or mistyped.
pub fn read(paths: &[PathBuf], registry: &Registry) -> Result<Results> {
    let inputs = Inputs::find(paths)?;
    let files = inputs.files.iter().flat_map(|file| file.metadata());
    let bytes: u64 = files.map(|file| file.len()).sum();
    check_fits(BYTES_PER_FILE_BYTE * bytes, |need| {
        format!("reading these rows {need}")
    })?;
    let Results { runs, mut manifest } = inputs.merge()?;
    if runs.is_empty() {
        let names = paths.iter().map(|path| path.display()).join(", ");
        bail!("there are no runs below the header in {names}");
    }
    // Rows from a script, or from the first release, come without a description.
    for own in runs.chunk_by(|a, b| a.id.problem == b.id.problem) {
        let name = &own[0].id.problem;
        if let (Ok(problem), None) = (registry.find(name), manifest.problem(name)) {
            manifest.describe(problem.describe(&sizes_of(own), &[], &mut Vec::new()));
        }
    }
    manifest
        .problems
        .sort_by_key(|info| registry.position(&info.name));
    for cause in mistyped_names(&runs, &manifest, registry) {
        manifest.note(format!("rows kept apart from the others: {cause}"));
    }
    manifest.caveats().into_iter().for_each(warn);
    Ok(Results { runs, manifest })
}

fn sizes_of<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<usize> {
    let sizes = runs.into_iter().filter_map(|run| run.id.n);
    let sizes: BTreeSet<usize> = sizes.dedup().collect();
    sizes.into_iter().collect()
}

/// A mistyped name would silently take its rows out of their curve.
fn mistyped_names(runs: &[Run], manifest: &Manifest, registry: &Registry) -> Vec<Error> {
    let built_in = registry.problems().map(|own| own.info());
    let described = manifest.problems.iter().chain(built_in);
    let described: Vec<&str> = described.map(|info| &*info.name).unique().collect();
    let mut causes = Vec::new();
    for own in runs.chunk_by(|a, b| a.id.problem == b.id.problem) {
        let (name, ids) = (&*own[0].id.problem, own.iter().map(|run| &run.id));
        let Some(info) = manifest.problem(name) else {
            // A script may well have a problem of its own, but seldom beside one that is described.
            let is_alike = |known: &&str| {
                strsim::normalized_damerau_levenshtein(&name.to_lowercase(), known) >= MIN_LIKENESS
            };
            if !manifest.problems.is_empty() || described.iter().any(is_alike) {
                causes.push(names::unknown("problem", name, &described));
            }
            continue;
        };
        let generated = ids
            .clone()
            .filter(|id| !id.is_named() && id.family != FILE_FAMILY);
        let families = generated.map(|id| &id.family).dedup().sorted().dedup();
        causes.extend(families.filter_map(|family| info.check_family(family).err()));
        for strategy in ids.map(|id| id.strategy.as_str()).dedup() {
            let is_near = |known: &&str| *known != strategy && known.eq_ignore_ascii_case(strategy);
            if let Some(near) = info.strategy_names().find(is_near)
                && !manifest.programs.contains_key(strategy)
            {
                let (given, near) = (quoted(strategy), quoted(near));
                causes.push(error!("unknown strategy {given}; did you mean {near}?"));
            }
        }
    }
    causes
}

/// What the rows of a plan do not say.
pub fn manifest_of(plan: &Plan<'_>, selection: &Selection, runs: &[&Run]) -> Result<Manifest> {
    let mut manifest = Manifest {
        notes: plan.notes.clone(),
        sandbox: Some(sandbox::support().name().into()),
        ..Manifest::default()
    };
    for (problem, solutions) in &plan.problems {
        let name = &problem.info().name;
        let own = runs.iter().copied().filter(|run| run.id.problem == *name);
        let counts: Vec<&Counts> = own.clone().map(|run| &run.counts).collect();
        let mut info = problem.describe(&sizes_of(own.clone()), &counts, &mut manifest.notes);
        for Cell { test, .. } in plan.cells_of(*problem) {
            if let Some(file) = test.file.as_ref().filter(|_| test.is_users_file()) {
                info.test_files
                    .insert(test.name.clone(), file.display().to_string());
            }
        }
        for program in solutions
            .iter()
            .flat_map(|own| selection.program(&own.name))
        {
            // A program after `--` may have the name of a strategy.
            info.strategies.retain(|own| own.name != program.name);
            let key = match program.differs_by_problem() {
                true => format!("{}/{}", info.name, program.name),
                false => program.name.clone(),
            };
            manifest.programs.insert(key, program.on(&info).words());
        }
        info.gradings = gradings_of(*problem, &info, own)?;
        manifest.describe(info);
    }
    Ok(manifest.signed())
}

/// Asks the problem's own grader all that a fold of these runs will, so that a report needs no package.
fn gradings_of<'a>(
    problem: &dyn AnyProblem,
    info: &ProblemInfo,
    runs: impl Iterator<Item = &'a Run>,
) -> Result<BTreeMap<String, String>> {
    let Some(root) = &info.groups else {
        return Ok(BTreeMap::new());
    };
    let (mut gradings, mut failure) = (BTreeMap::new(), Ok(()));
    let mut grader = |arguments: &[String], input: &str| {
        let key = ProblemInfo::grading_key(arguments, input);
        if failure.is_ok() && !gradings.contains_key(&key) {
            failure = problem
                .grade(arguments, input)
                .map(|output| drop(gradings.insert(key.clone(), output)));
        }
        gradings.get(&key).cloned()
    };
    for own in runs.into_group_map_by(|run| &run.id.strategy).into_values() {
        let grades = Run::grades(info, own.into_iter());
        root.fold(&|test| grades.get(test).copied(), &mut grader);
    }
    failure.map(|()| gradings)
}

/// Fails if the judge did in any of the runs, with the first cause.
pub fn require_judged<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Result<()> {
    let mut failed = runs.into_iter().filter(|run| run.is_judge_error());
    if let Some(Run { id, message, .. }) = failed.next() {
        let runs = counted(1 + failed.count(), "run");
        bail!(
            "the judge failed in {runs}, which says nothing about the programs; the first is {id}: {message}"
        );
    }
    Ok(())
}
