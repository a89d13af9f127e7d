//! The conventions by which judge systems, the *hosts*, call an interactor and learn its verdict.
//! The lab takes both parts: it calls a package's interactor, and is one under `interact`.
//!
//! The sources are the Kattis problem package format (legacy to 2025-09), `testlib.h` and CMS.

pub mod cms;
mod files;
pub mod kattis;
pub mod testlib;

use std::ffi::OsString;
use std::path::Path;

pub use self::files::{Files, MessageFile};
use crate::model::Reason;
use crate::model::text::printable;

/// The most bytes that are read of an interactor's messages.
pub const MAX_MESSAGES: usize = 1 << 20;
/// The most characters of them that a row repeats.
const MAX_QUOTE: usize = 300;
/// What Python, Java and Rust print as they die of an uncaught error. The first two then exit with
/// status 1, which would pass for a rejection.
const CRASH_MARKS: [&str; 3] = [
    "Traceback (most recent call last):",
    "Exception in thread \"",
    " panicked at ",
];

/// What Python and Java print as they die of reading past the end of their input.
const END_OF_INPUT_MARKS: [&str; 2] = ["EOFError", "java.util.NoSuchElementException"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Kattis,
    Testlib,
    /// The manager of a communication task, which talks over FIFOs.
    Cms,
    /// No arguments but those in the command, and status 0 accepts.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestScore {
    Points(f64),
    /// A share of the test's maximum score.
    Multiplier(f64),
}

/// An interactor's or a checker's word on a run.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accepts(Option<TestScore>),
    Rejects(Reason),
    /// Its status is no verdict, or it has crashed.
    Fails,
    /// It gave a verdict, but broke its convention in this way.
    Breaks(String),
}

impl Style {
    pub fn arguments(self, files: &Files) -> Vec<OsString> {
        let paths = match self {
            Self::Kattis => vec![&files.input, &files.answer, &files.feedback],
            Self::Testlib => vec![&files.input, &files.output, &files.answer],
            Self::Cms | Self::Plain => Vec::new(),
        };
        paths.into_iter().map(OsString::from).collect()
    }

    /// The ruling of a process that exited with this status.
    pub fn ruling(self, status: i32, stderr: &[u8], files: &Files) -> Ruling {
        let text = String::from_utf8_lossy(stderr);
        let has_crashed = status != 0 && CRASH_MARKS.iter().any(|mark| text.contains(mark));
        match self {
            Self::Kattis => kattis::ruling(status, &files.feedback),
            _ if has_crashed => Ruling::Fails,
            Self::Testlib => testlib::ruling(status, &text),
            Self::Cms => cms::ruling(status, stderr, files),
            Self::Plain => match status {
                0 => Ruling::Accepts(None),
                // A shell exits with these if it cannot run a command, or a signal has ended one.
                126 | 127 | 129..=159 => Ruling::Fails,
                _ => Ruling::Rejects(Reason::WRONG_ANSWER),
            },
        }
    }
}

pub fn has_met_end_of_input(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    END_OF_INPUT_MARKS.iter().any(|mark| stderr.contains(mark))
}

/// The start of a file that an interactor may have written.
pub fn read_start(path: &Path) -> Option<Vec<u8>> {
    MessageFile::new(path.into()).read_start()
}

/// The end of a message, where its verdict is, on one short line.
pub fn one_line(message: &[u8]) -> String {
    let words = message.split(u8::is_ascii_whitespace);
    let words: Vec<&[u8]> = words.filter(|word| !word.is_empty()).collect();
    let line = printable(words.join(&b' '));
    match line.char_indices().rev().nth(MAX_QUOTE) {
        Some((start, _)) => format!("…{}", &line[start..]),
        None => line,
    }
}
