//! What the programs of this command may touch. docs/sandbox.md has the rules in words.
//!
//! The sandbox belongs to the whole process: whatever one problem hides is hidden from the
//! solutions of every other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::Program;
use super::system::sandbox_support;
use super::word::Word;
use crate::model::lock;

/// The lab's scratch folders and drafts start so, also those of other commands.
const OWN_PREFIX: &str = ".querylab-";

static IS_OFF: AtomicBool = AtomicBool::new(false);
static SECRETS: Mutex<HiddenPaths> = Mutex::new(HiddenPaths {
    is_hidden: BTreeMap::new(),
    readable: None,
});

/// What one program may touch, beside a scratch folder of its own.
#[derive(Clone, Debug, Default)]
pub struct Access {
    /// An interactor, a checker and a generator do, and so do their compilers.
    pub reads_secrets: bool,
    /// What it may read although it is hidden, such as its own build.
    pub readable: Vec<PathBuf>,
    pub folder: WorkingFolder,
}

#[derive(Clone, Debug, Default)]
pub enum WorkingFolder {
    /// Where the lab was started. The program cannot write there.
    #[default]
    Callers,
    /// Its scratch folder, with nothing in it but a link to each of these files or folders.
    Scratch(Vec<PathBuf>),
    /// This folder, in which it may write too.
    Given(PathBuf),
}

/// The paths that a process may use, each with all that lies below it.
#[derive(Serialize, Deserialize)]
pub struct Grants {
    pub readable: Vec<Word>,
    pub writable: Vec<Word>,
}

/// How much of the sandbox is in force.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Support {
    Full,
    /// The kernel is too old to stop this.
    Without(&'static str),
    Unavailable,
    Off,
}

impl Support {
    /// Its name in a manifest.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "on",
            Self::Without(_) => "partial",
            Self::Unavailable => "unavailable",
            Self::Off => "off",
        }
    }

    pub fn is_on(self) -> bool {
        matches!(self, Self::Full | Self::Without(_))
    }
}

pub fn support() -> Support {
    match IS_OFF.load(Relaxed) {
        true => Support::Off,
        false => sandbox_support(),
    }
}

pub fn turn_off() {
    IS_OFF.store(true, Relaxed);
}

/// Keeps solutions from reading these files and folders, which need not exist yet.
pub fn hide(paths: impl IntoIterator<Item = PathBuf>) {
    let mut secrets = secrets();
    for path in paths {
        secrets.mark(&path, true);
    }
}

/// Makes an exception within a hidden folder. What is hidden within the exception stays so.
pub fn reveal(folder: &Path) {
    secrets().mark(folder, false);
}

pub fn hides(path: &Path) -> bool {
    support() != Support::Off && secrets().hides(&real_path(path))
}

/// `None` if there is no sandbox.
pub(super) fn grants(program: &Program, scratch: &Path) -> Option<Grants> {
    if !support().is_on() {
        return None;
    }
    let access = &program.access;
    let mut writable = vec![Word::new(scratch)];
    if let WorkingFolder::Given(folder) = &access.folder {
        writable.push(Word::new(folder));
    }
    let readable = match access.reads_secrets {
        true => vec![Word::new("/")],
        false => {
            let own = access.readable.iter().map(Word::new).collect();
            [secrets().readable().to_vec(), own, writable.clone()].concat()
        }
    };
    writable.extend(program.writable.iter().map(Word::new));
    Some(Grants { readable, writable })
}

fn secrets() -> MutexGuard<'static, HiddenPaths> {
    lock(&SECRETS)
}

#[derive(Default)]
struct HiddenPaths {
    /// By real path. The nearest entry at or above a file decides.
    is_hidden: BTreeMap<PathBuf, bool>,
    readable: Option<Vec<Word>>,
}

impl HiddenPaths {
    fn mark(&mut self, path: &Path, is_hidden: bool) {
        let path = real_path(path);
        // A device, such as the terminal behind /dev/stdout, holds no secret.
        let is_device = path.exists() && !path.is_file() && !path.is_dir();
        if !is_device && self.hides(&path) != is_hidden {
            self.is_hidden.insert(path, is_hidden);
            self.readable = None;
        }
    }

    fn hides(&self, real: &Path) -> bool {
        let nearest = real.ancestors().find_map(|path| self.is_hidden.get(path));
        nearest == Some(&true)
    }

    /// Landlock can only allow. So a file is hidden by allowing its siblings, and those of each
    /// folder above it.
    fn readable(&mut self) -> &[Word] {
        if self.readable.is_none() {
            let mut readable = Vec::new();
            self.add_readable(Path::new("/"), &mut readable);
            self.readable = Some(readable);
        }
        self.readable.as_deref().unwrap_or_default()
    }

    fn add_readable(&self, path: &Path, readable: &mut Vec<Word>) {
        let mut children = self.children_with_entries(path);
        if self.hides(path) {
            // Only the exceptions within it matter.
        } else if children.is_empty() {
            readable.push(Word::new(path));
        } else {
            // A rule for a link would allow its target, wherever that is.
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            let plain = entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
                .filter(|entry| !entry.file_name().to_string_lossy().starts_with(OWN_PREFIX));
            children.extend(plain.map(|entry| entry.path()));
        }
        for child in children {
            self.add_readable(&child, readable);
        }
    }

    /// The children of a folder that have an entry at or below them.
    fn children_with_entries(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let later = (Bound::Excluded(folder), Bound::Unbounded);
        let entries = self.is_hidden.range::<Path, _>(later);
        let below = entries.map_while(|(path, _)| path.strip_prefix(folder).ok());
        let children = below.filter_map(|below| below.components().next());
        children.map(|child| folder.join(child)).collect()
    }
}

/// The absolute path without links, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?.components();
        let mut real = existing.canonicalize().ok()?;
        real.extend(rest);
        Some(real)
    });
    real.unwrap_or(path)
}
