//! journal.csv: each run of a folder's sweeps, written as it ends, with a mark of what made it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use compact_str::CompactString;
use csv::{ByteRecord, ReaderBuilder};

use super::folder::Folder;
use super::row::{self, Row};
use super::runs_csv::{self, Layout};
use super::{Identity, Run};
use crate::model::text::counted;
use crate::model::{Error, FileContext, Result};

pub const FILE_NAME: &str = "journal.csv";
const FINGERPRINT_COLUMN: &str = "maker";
/// This empty file is in a folder from the start of a sweep to its end.
const UNFINISHED: &str = ".querylab-unfinished";
/// A row survives the lab's death at once, and the machine's after at most this long.
const SYNC_PERIOD: Duration = Duration::from_secs(1);

pub struct StoredRun {
    pub run: Run,
    /// The fingerprint of all that made the run.
    pub fingerprint: CompactString,
}

/// What a folder's journal holds.
#[derive(Default)]
pub struct Contents {
    /// In the order of runs.csv, each once. Those that are always run again are in `retried`.
    pub entries: Vec<StoredRun>,
    pub retried: BTreeSet<Identity>,
    /// Whether the last sweep ran to its end.
    pub is_finished: bool,
    /// What else it holds, as words that follow its name.
    surplus: Option<String>,
}

impl Contents {
    /// Each line stands alone, so that damage to one costs no other. A torn last line is dropped.
    pub fn read(folder: &Path) -> Result<Self> {
        let (path, mut contents) = (folder.join(FILE_NAME), Self::default());
        let bytes = match path.is_file() {
            true => fs::read(&path).or_cannot("read", &path)?,
            false => Vec::new(),
        };
        if header().as_bytes().starts_with(&bytes) {
            return Ok(contents);
        }
        let mut lines = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| line.ends_with(b"\n"));
        let mut cells = ByteRecord::new();
        split(lines.next().unwrap_or_default(), &mut cells);
        let place = cells
            .iter()
            .position(|own| own == FINGERPRINT_COLUMN.as_bytes());
        let (Ok(mut layout), Some(place)) = (Layout::of(&cells), place) else {
            contents.surplus = Some("is no journal of the lab".into());
            return Ok(contents);
        };
        if layout.other_cells(&cells).count() > 1 {
            contents.surplus = Some("holds more than the lab's columns".into());
        }
        let (width, entries, mut damaged) = (cells.len(), &mut contents.entries, Vec::new());
        for (number, line) in (2_u64..).zip(lines) {
            split(line, &mut cells);
            match layout.run(&cells) {
                Ok(run) if run.is_always_run_again() => drop(contents.retried.insert(run.id)),
                Ok(run) if cells.len() == width => {
                    let fingerprint = CompactString::from_utf8_lossy(&cells[place]);
                    entries.push(StoredRun { run, fingerprint });
                }
                _ if line.trim_ascii().is_empty() => {}
                _ => damaged.push(number),
            }
        }
        entries.sort_unstable_by(|a, b| a.run.id.cmp(&b.run.id));
        entries.dedup_by(|a, b| a.run.id == b.run.id);
        if let Some(first) = damaged.first() {
            let lines = counted(damaged.len(), "damaged line");
            contents.surplus = Some(format!(
                "has {lines} from line {first} on, whose runs are made again"
            ));
        }
        contents.is_finished =
            folder.join(runs_csv::FILE_NAME).exists() && !folder.join(UNFINISHED).exists();
        Ok(contents)
    }

    pub fn take(&mut self, mut is_taken: impl FnMut(&StoredRun) -> bool) -> Vec<Run> {
        let taken = self.entries.extract_if(.., |entry| is_taken(entry));
        taken.map(|entry| entry.run).collect()
    }

    pub fn place(&self, id: &Identity) -> Option<usize> {
        self.entries
            .binary_search_by(|entry| entry.run.id.cmp(id))
            .ok()
    }

    pub fn find(&self, id: &Identity) -> Option<&Run> {
        self.place(id).map(|place| &self.entries[place].run)
    }
}

fn header() -> String {
    format!("{},{FINGERPRINT_COLUMN}\n", row::header())
}

fn split(line: &[u8], cells: &mut ByteRecord) {
    let line = line.trim_ascii_end();
    cells.clear();
    if line.contains(&b'"') {
        // Reading one row from memory cannot fail.
        let _ = ReaderBuilder::new()
            .has_headers(false)
            .from_reader(line)
            .read_byte_record(cells);
    } else {
        // A reader for each of a million lines would take too long to set up.
        cells.extend(line.split(|&byte| byte == b','));
    }
}

pub struct Journal {
    path: PathBuf,
    /// `None` after a failed write. That may have left half a line, which must stay the last.
    rows: Option<csv::Writer<Arc<File>>>,
    /// Dropping it ends the thread that syncs.
    _syncing: Sender<()>,
}

impl Journal {
    /// Starts the folder's journal anew. The rows that `contents` has lost must be safe by now.
    pub fn restart(folder: &Folder, contents: &Contents) -> Result<Self> {
        let output = folder.file(FILE_NAME);
        match &contents.surplus {
            Some(surplus) => output.set_aside(surplus)?,
            None => output.release()?,
        }
        output.write(|out| {
            out.write_all(header().as_bytes())?;
            let mut rows = row::writer(out);
            for StoredRun { run, fingerprint } in &contents.entries {
                rows.serialize((Row::of(run), fingerprint))?;
            }
            rows.flush()
        })?;
        let mark = folder.path.join(UNFINISHED);
        File::create(&mark).or_cannot("write", &mark)?;
        let file = File::options().append(true).open(&output.path);
        let file = Arc::new(file.or_cannot("write", &output.path)?);
        let ((syncing, ticks), synced) = (mpsc::channel(), Arc::clone(&file));
        thread::spawn(move || {
            while ticks.recv_timeout(SYNC_PERIOD) == Err(RecvTimeoutError::Timeout)
                && synced.sync_data().is_ok()
            {}
        });
        Ok(Self {
            path: output.path,
            rows: Some(row::writer(file)),
            _syncing: syncing,
        })
    }

    pub fn finish(self) -> Result<()> {
        let mark = self.path.with_file_name(UNFINISHED);
        fs::remove_file(&mark).or_cannot("remove", &mark)
    }

    pub fn append(&mut self, run: &Run, fingerprint: &str) -> Result<()> {
        let rows = self.rows.as_mut().expect("a failed write ends the sweep");
        let written = rows.serialize((Row::of(run), fingerprint));
        written.and_then(|()| Ok(rows.flush()?)).map_err(|cause| {
            // Dropping the writer would send its buffer a second time.
            std::mem::forget(self.rows.take());
            let cause = format!("{cause}; the same command will go on from here");
            Error::file("write", &self.path, cause)
        })
    }
}
