//! Runs a program under a launcher, and moves its bytes.
//!
//! The launcher is a copy of this executable. It is small, so a child's peak memory does not
//! start from the judge's; it limits CPU time and memory, even while the judge is paused; it adopts
//! whatever the program leaves behind; and it kills them all when its socket to the judge closes,
//! however the judge ended. The judge limits sleep, since only it knows who waits for whom.

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod activity;
#[cfg(target_os = "linux")]
mod affinity;
mod children;
mod converse;
mod forward;
mod handover;
mod inherited;
mod join;
#[cfg(target_os = "linux")]
mod landlock;
mod launched;
mod launcher;
mod launcher_pool;
mod meter;
#[cfg(not(target_os = "linux"))]
mod not_linux;
mod pipes;
mod pump;
mod sleep;
mod supervisor;
#[cfg(target_os = "linux")]
mod tree;
mod watch;

pub use self::landlock::sandbox_support;
pub use converse::{converse, converse_on_stdio};
pub use inherited::{die_of_interruption, reset_child_signal};
pub use join::join;
pub use launcher::launch;
pub use launcher_pool::end_launchers;
#[cfg(not(target_os = "linux"))]
use not_linux::{affinity, landlock, tree};
