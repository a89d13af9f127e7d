//! Bad usage, bad input, or a failure of the lab itself. A failed run is a verdict, not an error.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// An [`Error`] with a message as `format!` takes it.
macro_rules! error {
    ($($message:tt)+) => { $crate::model::Error::new(format_args!($($message)+)) };
}

/// Returns an [`error!`].
macro_rules! bail {
    ($($message:tt)+) => { return Err(error!($($message)+)) };
}

/// Why the lab could not do what was asked, as one sentence for its user.
#[derive(Debug)]
pub struct Error {
    message: String,
    pub(crate) line: Option<u64>,
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message.
    pub fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            line: None,
        }
    }

    /// `cannot read runs.csv: permission denied`.
    pub(crate) fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// `runs.csv, line 7: …`.
    pub(crate) fn at(file: impl Display, line: u64, cause: impl Display) -> Self {
        Self {
            message: format!("{file}, line {line}: {cause}"),
            line: Some(line),
        }
    }
}

/// Names the file in a failure, as in `fs::read(path).or_cannot("read", path)`.
pub trait FileContext<T> {
    fn or_cannot(self, action: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> FileContext<T> for Result<T, E> {
    fn or_cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::file(action, path, cause))
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::new(cause)
    }
}
