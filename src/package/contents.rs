//! Sorts a package's files: those that a solution must not read, and those that its interactor may.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::description::{Description, ProgramSpec, TestSpec};
use super::disk::is_hidden;
use super::generators::Generators;
use super::jury::Jury;
use super::programs::Programs;
use crate::model::digest;
use crate::process::sandbox;

/// A file that shows a folder to be no part of the problem: results, a cache, or an installation.
const FOREIGN_MARKS: [&str; 3] = [".lock", "CACHEDIR.TAG", "pyvenv.cfg"];
/// What the lab writes by default, and in a folder of results.
const RESULTS: [&str; 13] = [
    "results",
    "worst.in",
    "runs.csv",
    "journal.csv",
    "summary.csv",
    "scores.csv",
    "growth.csv",
    "summary.md",
    "summary.tex",
    "report.html",
    "manifest.json",
    "charts",
    "earlier",
];
/// A larger file is known by its size and date, since reading it at each start would take too long.
const MAX_READ_BYTES: u64 = 16 << 20;

/// Hides the tests, and all that makes or judges them.
pub fn hide_secrets(
    package: &Description,
    jury: &Jury,
    generators: &Generators,
    programs: &Programs,
) {
    let own = package.tests.iter().flat_map(|test| &test.generator);
    let all = own.chain(generators.families.iter().map(|(_, generator)| generator));
    let sources_of = |generator: &ProgramSpec| match programs.helper("generator", generator) {
        Ok(recipe) => recipe.sources.origins(),
        Err(_) => vec![programs.root.join(&generator.first)],
    };
    let mut sources = jury.files();
    sources.extend(all.unique_by(|own| &own.first).flat_map(sources_of));
    // An empty file, such as an `__init__.py` that solutions need too, holds no secret.
    sources.retain(|file| file.metadata().is_ok_and(|own| own.len() > 0));
    let bytecode = sources.iter().map(|own| own.with_file_name("__pycache__"));
    let root = fs::canonicalize(&programs.root).unwrap_or_default();
    let history = root.ancestors().map(|folder| folder.join(".git"));
    let tests = package.tests.iter().flat_map(TestSpec::files);

    sandbox::hide(package.secret_folders.clone());
    sandbox::hide(bytecode.chain(history).filter(|folder| folder.is_dir()));
    sandbox::hide(tests.chain(&package.files).chain(&sources).cloned());
}

/// A digest of each file that is no test, solution or result, since the interactor may read any.
pub fn digest_of_the_rest(root: &Path, tests_and_solutions: &BTreeSet<PathBuf>) -> String {
    let is_part = |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_foreign = entry.file_type().is_dir()
            && (is_hidden(path) || FOREIGN_MARKS.iter().any(|mark| path.join(mark).exists()));
        let is_result = name.starts_with(".querylab-")
            || name == ".lock"
            || (entry.depth() == 1 && RESULTS.contains(&&*name));
        entry.depth() == 0 || !(is_foreign || is_result || tests_and_solutions.contains(path))
    };
    let mut text = String::new();
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    // What the lab cannot read, the interactor cannot read either.
    for entry in walk.into_iter().filter_entry(is_part).flatten() {
        let mark = match entry.metadata() {
            Ok(file) if file.is_file() && file.len() > MAX_READ_BYTES => {
                format!("{} {:?}", file.len(), file.modified().ok())
            }
            Ok(file) if file.is_file() => digest::of_file(entry.path()).unwrap_or_default(),
            _ => continue,
        };
        text += &format!("{:?} {mark}\n", entry.path().strip_prefix(root));
    }
    digest::of_bytes(text)
}
