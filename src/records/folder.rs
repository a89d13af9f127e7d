//! A folder of results: one writer at a time, and no row ever lost.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Run;
use super::manifest::{self, Manifest};
pub use super::output::CHARTS;
use super::output::{Backups, EARLIER, Output, Outputs, prepare_folder};
use super::runs_csv::{self, Extras};
use crate::model::files::entries_in;
use crate::model::{FileContext, Result};

pub struct Folder {
    pub path: PathBuf,
    backups: Arc<Backups>,
    /// The system lets go of it however this process ends.
    _lock: File,
}

impl Folder {
    /// What a folder holds beside its rows and its report.
    pub const OTHER_NAMES: [&str; 3] = [manifest::FILE_NAME, CHARTS, EARLIER];
    /// Refuses the folder if an input is one of its charts, its manifest, or one of its files with
    /// these `names`.
    pub fn reserve(path: &Path, outputs: &mut Outputs, names: &[&str]) -> Result<()> {
        for name in names.iter().chain([&manifest::FILE_NAME]) {
            outputs.reserve(&path.join(name))?;
        }
        let mut charts = entries_in(&path.join(CHARTS)).filter(|chart| !chart.is_symlink());
        charts.try_for_each(|chart| outputs.reserve(&chart))
    }

    /// Makes the folder, proves that it can be written, and keeps other writers out.
    pub fn claim(path: &Path) -> Result<Self> {
        prepare_folder(path)?;
        let lock = path.join(".lock");
        let lock = File::options().create(true).append(true).open(lock);
        let lock = lock.or_cannot("write in the folder", path)?;
        // Some network file systems have no locks at all, and a sweep should still run there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let path = path.display();
            bail!(
                "another sweep or report is writing to {path}; wait for it, or give another --out"
            );
        }
        prepare_folder(&path.join(CHARTS))?;
        Ok(Self {
            path: path.into(),
            backups: Arc::new(Backups::of_results(path)),
            _lock: lock,
        })
    }

    /// `name` is a path below the folder.
    pub fn file(&self, name: &str) -> Output {
        Output::new(self.path.join(name), &self.backups)
    }

    pub fn write(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.file(name).write(write)
    }

    /// Writes the manifest, which comes last. A chart that it does not list is of an earlier
    /// report, and would pass for one of this.
    pub fn finish(&self, manifest: &Manifest) -> Result<()> {
        for name in self.backups.made() {
            if let Some((CHARTS, chart)) = name.rsplit_once('/')
                && !manifest.charts.iter().any(|own| own == chart)
            {
                self.file(&name).remove()?;
            }
        }
        self.write(manifest::FILE_NAME, |out| manifest.write(out))
    }

    /// Writes rows that are about to leave the folder's other files to a new file, and names it.
    pub fn set_aside(&self, runs: &[Run]) -> Result<PathBuf> {
        let path = self.backups.free_name(&self.path.join(runs_csv::FILE_NAME));
        let path = path.or_cannot("write in the folder", &self.path)?;
        Output::new(path.clone(), &self.backups).write(|out| runs_csv::write(runs, out))?;
        Ok(path)
    }

    /// Lets runs.csv be replaced: as it is, if it holds nothing but rows that are safe elsewhere,
    /// and otherwise after a copy.
    pub fn release_runs(&self, is_safe: impl Fn(&Run) -> bool) -> Result<()> {
        let file = self.file(runs_csv::FILE_NAME);
        let stored = file.path.metadata();
        if !stored.is_ok_and(|own| own.is_file() && own.len() > 0) {
            return Ok(());
        }
        let mut are_safe = true;
        match runs_csv::read(&file.path, |run, _| {
            are_safe &= run.is_judge_error() || is_safe(&run)
        }) {
            Ok(Extras(false)) if are_safe => file.release(),
            Ok(Extras(false)) => file.set_aside("holds other rows"),
            Ok(Extras(true)) => file.set_aside("holds more than the lab's columns"),
            Err(_) => file.set_aside("cannot be read as rows"),
        }
    }
}
