//! Keeps the judge and its program on one core. They take turns anyway, and waking a process on
//! another core makes a round trip several times as long. Only speed depends on this, so no
//! failure is reported.

#![allow(unsafe_code)]

use std::sync::Mutex;

use nix::libc::{SCHED_BATCH, SCHED_OTHER, sched_getscheduler, sched_setscheduler};
use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use crate::model::lock;

/// The core of each conversation under way.
static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

pub struct Pinned {
    core: usize,
    allowed: CpuSet,
}

impl Drop for Pinned {
    fn drop(&mut self) {
        let mut taken = lock(&TAKEN);
        if let Some(place) = taken.iter().position(|&core| core == self.core) {
            taken.swap_remove(place);
        }
        let _ = sched_setaffinity(None, &self.allowed);
    }
}

pub fn pin_to_one_core() -> Option<Pinned> {
    let (allowed, current) = (sched_getaffinity(None).ok()?, sched_getcpu());
    let mut taken = lock(&TAKEN);
    let users = |core: usize| taken.iter().filter(|&&other| other == core).count();
    let cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    let core = cores.min_by_key(|&core| (users(core), core != current))?;
    taken.push(core);
    let mut only = CpuSet::new();
    only.set(core);
    let _ = sched_setaffinity(None, &only);
    Some(Pinned { core, allowed })
}

pub struct BatchPolicy;

impl Drop for BatchPolicy {
    fn drop(&mut self) {
        set_policy(SCHED_OTHER);
    }
}

/// Has this thread, and whatever it starts, let the writer of a pipe go on until it blocks. If each
/// write handed over the core at once, a relayed round trip would take 5 or 6 switches, and not 4.
/// Any policy but the default is the user's choice, and stays.
pub fn schedule_as_batch() -> Option<BatchPolicy> {
    (policy_of(0) == SCHED_OTHER && set_policy(SCHED_BATCH)).then(|| BatchPolicy)
}

/// Gives this thread, and whatever it starts, the cores and the policy of another.
pub fn follow(thread: i32) {
    let cores = sched_getaffinity(Pid::from_raw(thread));
    let _ = cores.and_then(|cores| sched_setaffinity(None, &cores));
    // This fails for a real-time policy, which has been inherited anyway.
    set_policy(policy_of(thread));
}

/// The `thread` 0 is this one.
fn policy_of(thread: i32) -> i32 {
    // SAFETY: the call touches no memory.
    unsafe { sched_getscheduler(thread) }
}

fn set_policy(policy: i32) -> bool {
    // SAFETY: the parameters are plain integers, which outlive the call.
    unsafe { sched_setscheduler(0, policy, &std::mem::zeroed()) == 0 }
}
