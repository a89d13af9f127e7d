//! Finds the tests in a folder, and refuses a file that only stands for a test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::description::TestSpec;
use super::disk::{is_broken_link, is_file_or_broken_link, is_hidden};
use crate::model::files::{has_extension, name_below};
use crate::model::text::{counted, listed_briefly, quoted};
use crate::model::{Error, FILE_FAMILY, Result, Test};

const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "a", "out"];
/// A pointer of Git LFS is below this size, by its specification, and so is the path in a link.
const MAX_POINTER_BYTES: u64 = 1024;
const LFS_OPENING: &str = "version https://git-lfs.github.com/spec/";

/// The files that end with `.in`; or, if there are none, all files but the answers. `notes` hears
/// of what is passed over.
pub fn read(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<TestSpec>> {
    let (mut files, mut skipped) = files_below(folder, false)?;
    let has_marked = files.iter().any(|file| Test::has_extension(file));
    let is_input = |file: &Path| match has_marked {
        true => Test::has_extension(file),
        false => !is_answer(file),
    };
    let others: Vec<PathBuf> = files.extract_if(.., |file| !is_input(file)).collect();
    let tests: Vec<TestSpec> = files.iter().map(|file| test_at(folder, file)).collect();
    let answers: BTreeSet<&PathBuf> = tests.iter().flat_map(|test| &test.answer).collect();
    skipped.extend(others.into_iter().filter(|file| !answers.contains(file)));
    if !skipped.is_empty() {
        let names = skipped.iter().sorted().map(|file| name_below(folder, file));
        notes.push(format!(
            "{} in {} skipped, as hidden, seen before under another name, or no .in file: {}",
            counted(skipped.len(), "entry"),
            folder.display(),
            listed_briefly(&names.collect_vec())
        ));
    }
    check(&tests)?;
    Ok(tests)
}

/// It is named by its path below the folder, and its own folder is its group.
pub fn test_at(folder: &Path, input: &Path) -> TestSpec {
    let name = Test::of_file(input, input.strip_prefix(folder).unwrap_or(input)).name;
    let group = name
        .rsplit_once('/')
        .map_or(FILE_FAMILY, |(group, _)| group);
    let answers = ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension));
    let mut answers = answers.into_iter();
    TestSpec {
        group: group.into(),
        name,
        input: Some(input.into()),
        answer: answers.find(|answer| is_file_or_broken_link(answer) && answer != input),
        ..TestSpec::default()
    }
}

fn is_answer(file: &Path) -> bool {
    has_extension(file, &ANSWER_EXTENSIONS)
}

/// Refuses a name that could not tell a row from another, and a file that is no test.
pub fn check(tests: &[TestSpec]) -> Result<()> {
    let mut names = BTreeSet::new();
    for test in tests {
        let name = quoted(&test.name);
        let cause = if test.name.contains(char::REPLACEMENT_CHARACTER) {
            "its name is not UTF-8; rename it"
        } else if test.name.contains(char::is_control) || test.name.trim() != test.name {
            "it needs a name without control characters, or spaces at its ends"
        } else if !names.insert(&test.name) {
            &format!("two files would be the test {name}; rename one")
        } else {
            test.files().try_for_each(|file| refuse_pointer(file))?;
            continue;
        };
        let place = test.input.as_ref().map(|file| file.display().to_string());
        bail!("cannot use the test {}: {cause}", place.unwrap_or(name));
    }
    Ok(())
}

/// Git leaves a short text in place of a file that it has not fetched, and of a link that it cannot make.
pub fn refuse_pointer(file: &Path) -> Result<()> {
    let is_short = file
        .metadata()
        .is_ok_and(|own| own.is_file() && own.len() < MAX_POINTER_BYTES);
    let Some(Ok(text)) = is_short.then(|| fs::read_to_string(file)) else {
        return Ok(());
    };
    let target = Path::new(&text);
    let is_of_its_kind = target.extension().is_some() && target.extension() == file.extension();
    let is_there = file.with_file_name(target).exists();
    let is_path = match text.contains('/') && text.contains(char::is_alphanumeric) {
        true => target.is_relative() && (is_there || is_of_its_kind),
        false => is_there && is_of_its_kind,
    };
    let cause = if text.starts_with(LFS_OPENING) {
        "it is a pointer of Git LFS, and not the file itself; run `git lfs pull`".into()
    } else if is_path && !text.contains('\n') {
        format!(
            "it holds only the path {}, so it is a symbolic link that git saved as text; clone again with `git clone -c core.symlinks=true`",
            quoted(&text)
        )
    } else {
        return Ok(());
    };
    Err(Error::file("use", file, cause))
}

/// The files in the order of their paths, and the entries that were passed over. Links are
/// followed, and a broken one that may stand for a test is among the files. Without `repeats_folders`, no folder is entered twice.
pub fn files_below(folder: &Path, repeats_folders: bool) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    if !folder.is_dir() {
        let cause = "there is no such folder";
        return Err(Error::file("read the folder", folder, cause));
    }
    let (mut files, mut skipped, mut entered) = (Vec::new(), Vec::new(), BTreeSet::new());
    // Real folders come before links, so that a test is named after its own place.
    let order = |entry: &DirEntry| (entry.path_is_symlink(), entry.file_name().to_owned());
    let mut entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_key(order)
        .into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) => {
                let path = link_or_hidden(folder, cause)?;
                let may_be_test =
                    path.extension().is_none() || Test::has_extension(&path) || is_answer(&path);
                let is_lost = may_be_test && is_broken_link(&path) && !is_hidden(&path);
                if is_lost { &mut files } else { &mut skipped }.push(path);
                continue;
            }
        };
        let is_shown = entry.depth() == 0 || !is_hidden(entry.path());
        if entry.file_type().is_dir() {
            if !is_shown || !(repeats_folders || entered.insert(entry.path().canonicalize()?)) {
                entries.skip_current_dir();
                skipped.push(entry.into_path());
            }
        } else if is_shown && entry.file_type().is_file() {
            files.push(entry.into_path());
        } else {
            skipped.push(entry.into_path());
        }
    }
    files.sort();
    Ok((files, skipped))
}

/// The path that could not be read, if it is a link or hidden.
fn link_or_hidden(folder: &Path, error: walkdir::Error) -> Result<PathBuf> {
    let path = error.path().unwrap_or(folder).to_path_buf();
    match error.into_io_error() {
        Some(_) if is_hidden(&path) && path != folder => Ok(path),
        Some(cause) if !path.is_symlink() => Err(Error::file("read", &path, cause)),
        _ => Ok(path),
    }
}
