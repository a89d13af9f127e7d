//! What the commands that search, `stress` and `worst`, have in common.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::ProgressBar;

use crate::model::parse_count;
use crate::model::terminal::{note, progress};
use crate::model::text::counted;
use crate::process::scratch;

/// The first Ctrl-C sets this, which ends the search with what it has. A second one ends the command.
pub static STOP: AtomicBool = AtomicBool::new(false);

/// Runs a search that heeds [`STOP`], with a bar for its progress.
pub fn until_interrupted<T>(max_runs: u64, search: impl FnOnce(&ProgressBar) -> T) -> T {
    scratch::stop_at_interruption(&STOP);
    let found = search(&progress(max_runs, counted(max_runs, "run")));
    if STOP.load(Relaxed) {
        note("the search was interrupted, and keeps what it has found");
    }
    found
}

pub fn parse_runs(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?)
        .filter(|&runs| runs > 0)
        .ok_or("a search needs at least one run".into())
}
