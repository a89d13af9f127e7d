//! Every file that the lab writes goes through here, so that it destroys nothing that it did not make.
//!
//! An output that is also an input is refused before the work starts. Each file is written as a
//! [`Draft`], and takes its name only when it is whole. The [`Backups`] then decides whether the
//! file in its way is the lab's own, or has to be set aside.

mod backups;
mod draft;
mod file_id;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use backups::{Backups, CHARTS, EARLIER};
pub use draft::Draft;
use file_id::{FileId, resolve};

use crate::model::{Error, FileContext, Result};

/// The files that one command reads and writes.
#[derive(Default)]
pub struct Outputs {
    inputs: BTreeMap<FileId, PathBuf>,
    claimed: BTreeMap<FileId, PathBuf>,
    backups: BTreeMap<PathBuf, Arc<Backups>>,
}

impl Outputs {
    /// For a command that reads these files, where `-` is stdin.
    pub fn beside(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        let inputs = inputs.into_iter().chain(std::env::current_exe());
        let inputs = inputs.filter_map(|path| Some((FileId::of_input(&path)?, path)));
        Self {
            inputs: inputs.collect(),
            ..Self::default()
        }
    }

    /// Refuses a file that is an input or another output, by whatever path or link.
    pub fn reserve(&mut self, path: &Path) -> Result<()> {
        let Some(id) = FileId::of_output(path) else {
            return Ok(());
        };
        let (role, other) = match (
            self.inputs.get(&id).cloned(),
            self.claimed.insert(id, path.into()),
        ) {
            (Some(input), _) => ("an input", input),
            (_, Some(output)) => ("another output", output),
            _ => return Ok(()),
        };
        let alias = (other != path).then(|| format!(" (as {})", other.display()));
        let alias = alias.unwrap_or_default();
        let cause = format!("it is also {role} of this command{alias}; choose another name");
        Err(Error::file("write", path, cause))
    }

    /// Reserves a file outside any folder of results, where `-` is stdout.
    pub fn claim(&mut self, path: &Path) -> Result<Output> {
        let path = if path == "-" {
            Path::new("/dev/stdout")
        } else {
            path
        };
        self.reserve(path)?;
        let target = resolve(path);
        let folder = target.parent().unwrap_or(&target);
        let new = || Arc::new(Backups::of_loose_files(folder));
        let backups = self.backups.entry(folder.into()).or_insert_with(new);
        Ok(Output::new(path.into(), backups))
    }

    pub fn claim_if_given(&mut self, path: Option<&PathBuf>) -> Result<Option<Output>> {
        path.map(|path| self.claim(path)).transpose()
    }
}

/// A file that may be written.
pub struct Output {
    pub path: PathBuf,
    backups: Arc<Backups>,
}

impl Output {
    pub(super) fn new(path: PathBuf, backups: &Arc<Backups>) -> Self {
        Self {
            path,
            backups: Arc::clone(backups),
        }
    }

    pub fn open(&self) -> Result<Draft> {
        Draft::create(&self.path, Arc::clone(&self.backups))
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut draft = self.open()?;
        write(&mut draft).or_cannot("write", &self.path)?;
        draft.finish()
    }

    /// Writes in place, for a file that another judge system asks for. That system owns the file,
    /// and may give no right to its folder.
    pub fn write_for_host(&self, text: &str) -> Result<()> {
        fs::write(&self.path, text).or_cannot("write", &self.path)
    }

    /// Says that all which the file holds now is safe elsewhere, or is meant to be replaced.
    pub fn release(&self) -> Result<()> {
        let released = self.backups.release(&self.path);
        released.or_cannot("read", &self.path)
    }

    /// Keeps a copy of the file, whoever made it. `why` follows its name in the note.
    pub fn set_aside(&self, why: &str) -> Result<()> {
        let copied = self.backups.set_aside(&self.path, why);
        copied.or_cannot("keep a copy of", &self.path)
    }

    /// Removes the file, after a copy unless it is the lab's own.
    pub fn remove(&self) -> Result<()> {
        let removed = self.backups.remove(&self.path);
        removed.or_cannot("remove", &self.path)
    }
}

/// Makes the folder, and proves that a file can be written in it.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .or_cannot("write in the folder", folder)
}
