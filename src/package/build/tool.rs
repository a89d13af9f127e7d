//! Finds a compiler or a runtime on the PATH, and tells its versions apart.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::compiler;
use crate::model::lock;
use crate::model::terminal::{note, warn};
use crate::model::text::quoted;
use crate::process::{Access, Cause};

/// The shell's status for a missing command. A version manager's shim exits with it too.
const NOT_FOUND: Cause = Cause::Exit(127);

#[derive(Clone)]
pub struct Tool {
    pub path: PathBuf,
    /// A text that changes when the tool is updated.
    pub identity: String,
}

/// The first of the tools in `g++|clang++` that is installed.
pub fn find(names: &str) -> Option<Tool> {
    static FOUND: Mutex<BTreeMap<String, Option<Tool>>> = Mutex::new(BTreeMap::new());
    let mut found = lock(&FOUND);
    let first = || names.split('|').find_map(ask);
    found.entry(names.into()).or_insert_with(first).clone()
}

/// What is on the PATH may be a launcher, like pyenv's or rustup's, which chooses a version by the
/// working folder. So it is asked in the user's folder where the real tool is, or else for its version.
fn ask(name: &str) -> Option<Tool> {
    let on_path = std::path::absolute(which::which(name).ok()?).ok()?;
    let question: &[&str] = match name {
        "python" | "python2" | "python3" | "pypy" | "pypy3" => {
            &["-c", "import sys; print(sys.executable)"]
        }
        "node" | "nodejs" => &["-p", "process.execPath"],
        "rustc" => &["--print", "sysroot"],
        "java" | "javac" => &["-version"],
        _ => &["--version"],
    };
    let mut command = vec![on_path.clone().into()];
    command.extend(question.iter().map(Into::into));
    let answer = match compiler::run(&command, Path::new("."), Access::default(), Vec::new()) {
        Ok((ending, _)) if ending.cause == NOT_FOUND => return None,
        Ok((_, answer)) => answer,
        // The build will meet the same error, and report it.
        Err(_) => String::new(),
    };
    let named = Path::new(answer.lines().last().unwrap_or_default());
    let path = [named.into(), named.join("bin").join(name)]
        .into_iter()
        .find(|real: &PathBuf| real.is_absolute() && real.is_file())
        .unwrap_or(on_path);
    let file = fs::metadata(&path).ok();
    let stamp = file.map(|file| (file.len(), file.modified().ok()));
    let identity = format!("{path:?} {stamp:?} {answer}");
    Some(Tool { path, identity })
}

/// Whether a C++ compiler knows the flag.
pub fn takes_flag(compiler: &OsStr, flag: &str) -> bool {
    static KNOWN: Mutex<BTreeMap<Vec<OsString>, bool>> = Mutex::new(BTreeMap::new());
    let words = [flag, "-E", "-x", "c++", "/dev/null"].map(OsString::from);
    let ask = |command: &Vec<OsString>| {
        let ended = compiler::run(command, Path::new("."), Access::default(), Vec::new());
        !ended.is_ok_and(|(ending, _)| ending.cause != Cause::Exit(0))
    };
    let mut known = lock(&KNOWN);
    *known
        .entry([&[compiler.into()], &words[..]].concat())
        .or_insert_with_key(ask)
}

pub fn note_once(sentence: String) {
    if is_new(&sentence) {
        note(sentence);
    }
}

fn is_new(text: &str) -> bool {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    lock(&SAID).insert(text.into())
}

/// Says so, once, that a tool is missing.
pub fn name_missing(names: &str, language: &str) {
    if is_new(names) {
        let names: Vec<String> = names.split('|').map(quoted).collect();
        warn(format_args!(
            "{} is not on the PATH, so programs in {language} are left out",
            names.join(" or ")
        ));
    }
}
