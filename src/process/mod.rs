//! Starts, limits and joins outside programs: all code that depends on the operating system.
//! It says how a program ended, and never what that means for its verdict.

mod ending;
mod job;
mod memory;
mod program;
pub mod sandbox;
pub mod scratch;
#[cfg(unix)]
#[path = "unix/mod.rs"]
mod system;
#[cfg(not(unix))]
#[path = "unsupported.rs"]
mod system;
mod word;

#[cfg(unix)]
use ending::Progress;
pub use ending::{Cause, Ending, Wait};
pub use job::{CannotStart, Channel, Endings, Job, Listener, Paths, Port, Side};
pub use memory::{MemoryAtHand, memory_at_hand};
pub use program::{Limits, Program, Usage};
pub use sandbox::{Access, WorkingFolder};
pub use scratch::Scratch;
pub use system::{converse, converse_on_stdio, join, launch, reset_child_signal};

/// The hidden command by which the lab starts itself as a launcher.
pub const LAUNCH_COMMAND: &str = "__launch";

/// When a conversation on stdin and stdout is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Answer,
    EndOfInput,
}
