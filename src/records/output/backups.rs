//! Decides whether a file may go, and keeps a copy if not.
//!
//! The lab lists the digest of each file that it wrote. A file may go if it still has that content.
//! If the list is lost or cannot be written, the worst outcome is a needless copy.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use super::file_id::resolve;
use crate::model::files::{entries_in, name_below};
use crate::model::terminal::note;
use crate::model::{digest, lock};

const DRAFT_PREFIX: &str = ".querylab-draft-";
const DIGESTS_FILE: &str = ".querylab-made";
pub const CHARTS: &str = "charts";
pub const EARLIER: &str = "earlier";
/// A younger draft may belong to a command that has not locked it yet.
const MIN_ABANDONED_AGE: Duration = Duration::from_secs(60);

/// For each file, its last two digests: a kill may come between the entry and the renaming.
type Digests = BTreeMap<String, Vec<String>>;

pub struct Backups {
    folder: PathBuf,
    known: Option<PathBuf>,
    /// Whether copies go to a folder of their own, and not beside their files.
    is_of_results: bool,
    /// The digests of content that is known to be safe. Its lock also guards the list of digests.
    released: Mutex<BTreeSet<String>>,
}

impl Backups {
    /// The list for a folder of results lies within it, and so travels with it. The caller must be
    /// the folder's only writer.
    pub fn of_results(folder: &Path) -> Self {
        for own in [folder.into(), folder.join(CHARTS), folder.join(EARLIER)] {
            remove_drafts(&own, Duration::ZERO);
        }
        Self {
            folder: folder.into(),
            known: Some(folder.join(DIGESTS_FILE)),
            is_of_results: true,
            released: Mutex::default(),
        }
    }

    /// The list for any other folder lies in the user's cache, so that it is no litter.
    pub fn of_loose_files(folder: &Path) -> Self {
        remove_drafts(folder, MIN_ABANDONED_AGE);
        let name = digest::of_bytes(folder.as_os_str().as_encoded_bytes());
        let base = etcetera::choose_base_strategy().ok();
        let known = base.map(|base| base.cache_dir().join("querylab/made").join(name));
        Self {
            folder: folder.into(),
            known,
            is_of_results: false,
            released: Mutex::default(),
        }
    }

    /// The files in the list of digests, by their paths below the folder.
    pub fn made(&self) -> Vec<String> {
        self.read_digests().into_keys().collect()
    }

    /// Lets `draft` take the place of `path`, and notes it as the lab's own.
    pub(super) fn make_room(&self, path: &Path, draft: &Path) -> io::Result<()> {
        let new = digest::of_file(draft)?;
        let mut released = lock(&self.released);
        let mut known = self.read_digests();
        released.insert(new.clone());
        self.keep_unless_ours(path, &known, &released)?;
        let digests = known.entry(self.key(path)).or_default();
        digests.insert(0, new);
        digests.truncate(2);
        self.write_digests(&known);
        Ok(())
    }

    pub(super) fn remove(&self, path: &Path) -> io::Result<()> {
        let released = lock(&self.released);
        let mut known = self.read_digests();
        if path.is_file() {
            self.keep_unless_ours(path, &known, &released)?;
            fs::remove_file(path)?;
        }
        known.remove(&self.key(path));
        self.write_digests(&known);
        Ok(())
    }

    pub(super) fn release(&self, path: &Path) -> io::Result<()> {
        if path.is_file() {
            lock(&self.released).insert(digest::of_file(path)?);
        }
        Ok(())
    }

    pub(super) fn set_aside(&self, path: &Path, why: &str) -> io::Result<()> {
        self.copy(path, why)?;
        self.release(path)
    }

    /// A name for a copy of the file that is not taken, like `earlier/runs-2.csv` or `run.txt.earlier-1`.
    pub fn free_name(&self, path: &Path) -> io::Result<PathBuf> {
        if self.is_of_results {
            fs::create_dir_all(self.folder.join(EARLIER))?;
        }
        let numbered = |number: u64| {
            if !self.is_of_results {
                return path.with_added_extension(format!("{EARLIER}-{number}"));
            }
            let name = format!(
                "{}-{number}",
                path.file_stem().unwrap_or_default().display()
            );
            let copy = self.folder.join(EARLIER).join(name);
            copy.with_added_extension(path.extension().unwrap_or_default())
        };
        let free = (1..)
            .map(numbered)
            .find(|name| name.symlink_metadata().is_err());
        Ok(free.expect("numbers never run out"))
    }

    /// The decision itself.
    fn keep_unless_ours(
        &self,
        path: &Path,
        known: &Digests,
        released: &BTreeSet<String>,
    ) -> io::Result<()> {
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        let old = digest::of_file(path)?;
        match known.get(&self.key(path)) {
            _ if released.contains(&old) => Ok(()),
            Some(digests) if digests.contains(&old) => Ok(()),
            Some(_) => self.copy(path, "has changed since the lab wrote it"),
            None => self.copy(path, "is not known to be the lab's own"),
        }
    }

    fn copy(&self, path: &Path, why: &str) -> io::Result<()> {
        let copy = self.free_name(path)?;
        fs::copy(path, &copy).inspect_err(|_| drop(fs::remove_file(&copy)))?;
        let (path, copy) = (path.display(), copy.display());
        note(format_args!("{path} {why}, so it is kept as {copy}"));
        Ok(())
    }

    fn key(&self, path: &Path) -> String {
        match self.is_of_results {
            true => name_below(&self.folder, path),
            false => name_below(&self.folder, &resolve(path)),
        }
    }

    fn read_digests(&self) -> Digests {
        let bytes = self.known.as_ref().and_then(|path| fs::read(path).ok());
        bytes
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    fn write_digests(&self, known: &Digests) {
        let write = |path: &PathBuf| -> io::Result<()> {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder)?;
            let draft = new_draft(folder)?;
            fs::write(draft.path(), serde_json::to_vec(known)?)?;
            Ok(draft.persist(path).map(drop)?)
        };
        let _ = self.known.as_ref().map(write);
    }
}

/// It is opened by hand, since a temporary file's own permissions would keep the result private.
pub fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let mut names = tempfile::Builder::new();
    names
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |draft| File::create_new(draft))
}

/// Removes the drafts of commands that were killed.
fn remove_drafts(folder: &Path, min_age: Duration) {
    let is_draft = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
    };
    let is_abandoned = |path: &PathBuf| -> io::Result<bool> {
        let file = File::open(path)?;
        let age = file.metadata()?.modified()?.elapsed().unwrap_or_default();
        Ok(age >= min_age && !matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    };
    for draft in entries_in(folder).filter(is_draft) {
        if is_abandoned(&draft).unwrap_or(false) {
            // One that stays does no harm.
            let _ = fs::remove_file(draft);
        }
    }
}
