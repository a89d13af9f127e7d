//! The files that an interactor is given, in a folder of their own, from one pass to the next.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{MAX_MESSAGES, Style, cms, kattis, read_start};
use crate::model::{FileContext, Result};

pub struct Files {
    pub folder: PathBuf,
    pub input: PathBuf,
    pub answer: PathBuf,
    /// For testlib's interactor to write and its checker to read, and the stdout of CMS's manager.
    pub output: PathBuf,
    /// A folder for Kattis's interactor to write in.
    pub feedback: PathBuf,
    /// The lab's copy of all that the interactor and the checker write to stderr.
    pub stderr: PathBuf,
    /// The most telling first.
    pub messages: Vec<MessageFile>,
}

impl Files {
    /// Makes those that the style has, as copies of the test's files or else empty.
    pub fn make(
        style: Style,
        folder: &Path,
        input: Option<&Path>,
        answer: Option<&Path>,
    ) -> Result<Self> {
        let mut files = Self {
            folder: folder.into(),
            input: folder.join(if style == Style::Cms {
                cms::INPUT
            } else {
                "test.in"
            }),
            answer: folder.join("test.ans"),
            output: folder.join("test.out"),
            // Kattis's interactors append a file's name to this, so it ends with a separator.
            feedback: folder.join("feedback/"),
            stderr: folder.join("stderr"),
            messages: Vec::new(),
        };
        copy(input, &files.input)?;
        if style == Style::Plain {
            return Ok(files);
        }
        if style != Style::Cms {
            copy(answer, &files.answer)?;
        }
        if style == Style::Kattis {
            let feedback = &files.feedback;
            fs::create_dir(feedback).or_cannot("make", feedback)?;
            files.messages = kattis::message_files(feedback).map(MessageFile::new).into();
        } else {
            copy(None, &files.output)?;
        }
        Ok(files)
    }

    /// Makes `next_input` the test. The answer and the feedback folder stay as they are.
    pub fn start_next_pass(&mut self, next_input: &Path) -> Result<()> {
        fs::rename(next_input, &self.input).or_cannot("move", next_input)?;
        self.messages.iter_mut().for_each(MessageFile::mark_as_read);
        copy(None, &self.output)?;
        copy(None, &self.stderr)
    }
}

fn copy(original: Option<&Path>, copy: &Path) -> Result<()> {
    let mut file = File::create(copy).or_cannot("write", copy)?;
    if let Some(original) = original {
        File::open(original)
            .and_then(|mut original| io::copy(&mut original, &mut file))
            .or_cannot("copy", original)?;
    }
    Ok(())
}

/// A file that outlasts a pass. In the next one, an interactor may add to it, replace it or leave it.
pub struct MessageFile {
    pub path: PathBuf,
    /// How it started and how long it was, after the pass before.
    earlier: Option<(Vec<u8>, u64)>,
}

impl MessageFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            earlier: None,
        }
    }

    /// What was written to it in this pass.
    pub fn open(&self) -> Option<File> {
        let mut file = self.path.is_file().then(|| File::open(&self.path))?.ok()?;
        if let Some((start, length)) = &self.earlier {
            let now = file.metadata().ok()?;
            let is_untouched = now.modified().ok()? == SystemTime::UNIX_EPOCH;
            if is_untouched || (now.len() > *length && read_start(&self.path)?.starts_with(start)) {
                file.seek(SeekFrom::Start(*length)).ok()?;
            }
        }
        Some(file)
    }

    pub fn read_start(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut start = self.open()?.take(MAX_MESSAGES as u64);
        start.read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// The old date shows whether the next pass writes it, even with the same words.
    fn mark_as_read(&mut self) {
        self.earlier = read_start(&self.path).and_then(|start| {
            let file = File::open(&self.path).ok()?;
            file.set_modified(SystemTime::UNIX_EPOCH).ok()?;
            Some((start, file.metadata().ok()?.len()))
        });
    }
}
