//! What the lab tells its user on stderr while it works.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::text::printable;

/// Writes a line to stderr. If that is closed there is nobody to tell.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(line.to_string()));
}

pub fn note(sentence: impl Display) {
    tell(format_args!("note: {sentence}"));
}

pub fn warn(text: impl Display) {
    tell_indented(format!("warning: {text}"));
}

/// For a message that may have several lines, such as a compiler's.
pub fn tell_indented(text: String) {
    text.replace('\n', "\n    ").lines().for_each(tell);
}

/// A bar that fills with `total` units of `work`, like `200 runs`. It shows only on a terminal,
/// and goes when it is dropped.
pub fn progress(total: u64, work: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% of {msg}, about {eta} left")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_message(work)
}
