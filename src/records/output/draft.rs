//! A file that takes its name only when it is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::NamedTempFile;

use super::backups::{Backups, new_draft};
use super::file_id::{FileId, chain_of_links, resolve};
use crate::model::{FileContext, Result};

const BUFFER_SIZE: usize = 1 << 16;

/// It remembers a failed write for [`Self::finish`].
pub struct Draft {
    path: PathBuf,
    out: BufWriter<Box<dyn Write + Send>>,
    /// `None` for a stream, which is simply written to.
    file: Option<NamedTempFile>,
    backups: Arc<Backups>,
    error: Option<String>,
}

impl Draft {
    pub(super) fn create(path: &Path, backups: Arc<Backups>) -> Result<Self> {
        let open = || -> io::Result<(Box<dyn Write + Send>, Option<NamedTempFile>)> {
            if let Some(stream) = open_stream(path)? {
                return Ok((stream, None));
            }
            let target = resolve(path);
            let file = new_draft(target.parent().unwrap_or(&target))?;
            if let Ok(old) = target.metadata() {
                file.as_file().set_permissions(old.permissions())?;
            }
            // This tells other commands that the draft is alive, where the file system has locks.
            let _ = file.as_file().try_lock();
            Ok((Box::new(file.as_file().try_clone()?), Some(file)))
        };
        let (out, file) = open().or_cannot("write", path)?;
        Ok(Self {
            path: path.into(),
            out: BufWriter::with_capacity(BUFFER_SIZE, out),
            file,
            backups,
            error: None,
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.take_name().or_cannot("write", &self.path)
    }

    fn take_name(&mut self) -> io::Result<()> {
        if let Some(cause) = self.error.take() {
            return Err(io::Error::other(cause));
        }
        self.out.flush()?;
        let Some(file) = self.file.take() else {
            return Ok(());
        };
        file.as_file().sync_data()?;
        self.backups.make_room(&self.path, file.path())?;
        file.persist(resolve(&self.path))?;
        Ok(())
    }

    /// The draft as a writer, if there is one.
    pub fn as_writer(draft: &mut Option<Self>) -> Option<&mut dyn Write> {
        draft.as_mut().map(|draft| draft as &mut dyn Write)
    }
}

/// Opens a device, a pipe, or a file that this process was given open, such as its stdout.
fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write + Send>>> {
    let Ok(file) = path.metadata() else {
        return Ok(None);
    };
    let is_behind = |stream: &str| {
        file.is_file() && FileId::of_input(Path::new(stream)) == FileId::of_input(path)
    };
    let names_a_descriptor =
        |link: PathBuf| link.starts_with("/dev/fd") || link.starts_with("/proc/self/fd");
    Ok(if is_behind("/dev/stdout") {
        Some(Box::new(io::stdout()))
    } else if is_behind("/dev/stderr") {
        Some(Box::new(io::stderr()))
    } else if !file.is_file() || chain_of_links(path).any(names_a_descriptor) {
        Some(Box::new(File::options().append(true).open(path)?))
    } else {
        None
    })
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write_all(bytes).map(|()| bytes.len());
        written.inspect_err(|cause| self.error = Some(cause.to_string()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
