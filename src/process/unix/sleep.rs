//! Measures how long a program sleeps while it is waited for.
//!
//! No wall clock is read. The judge looks once a tick, and a tick counts only if the program is
//! seen asleep while the judge has nothing to do for it. So a pause, a suspended machine and a wait
//! for a core all count for nothing.

use std::os::fd::AsFd;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicU64};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::activity::Activity;
use super::tree;
use crate::process::{Cause, Limits};

pub const TICK: Duration = Duration::from_millis(100);
/// Naps that are shorter than a tick may add up to this many times the CPU limit and one second.
const NAP_FACTOR: f64 = 10.0;
/// A program may be held for this many times the idle limit.
const HELD_FACTOR: f64 = 10.0;

/// The end of a stream counts as readable.
pub fn is_readable_within(stream: impl AsFd, time: Duration) -> bool {
    let time = Timespec::try_from(time).ok();
    let mut streams = [PollFd::new(&stream, PollFlags::IN)];
    retry_on_intr(|| poll(&mut streams, time.as_ref())) == Ok(1)
}

/// The waits of one thread that moves bytes, as another thread sees them.
#[derive(Default)]
pub struct Waits {
    /// It is 0 while no thread is at work.
    thread: AtomicI32,
    /// Counts the starts and the ends of waits, so it is odd during one.
    count: AtomicU64,
}

impl Waits {
    /// Makes the calling thread the one that waits, until the result is dropped. What comes after
    /// counts as one endless wait.
    pub fn enter(&self) -> impl Drop {
        struct AtWork<'a>(&'a Waits);

        impl Drop for AtWork<'_> {
            fn drop(&mut self) {
                self.0.thread.store(0, Relaxed);
                self.0.count.fetch_add(1, Release);
            }
        }

        self.thread.store(tree::own_thread(), Relaxed);
        AtWork(self)
    }

    #[inline]
    pub fn during<T>(&self, wait: impl FnOnce() -> T) -> T {
        let count = self.count.load(Relaxed);
        self.count.store(count + 1, Release);
        let result = wait();
        self.count.store(count + 2, Release);
        result
    }

    /// Whether its wait goes on. A thread that has been woken may still be waiting for a core.
    fn is_blocked(&self) -> bool {
        match self.thread.load(Relaxed) {
            0 => true,
            thread => matches!(
                tree::thread_activity(thread),
                Activity::Asleep(_) | Activity::Unknown
            ),
        }
    }
}

/// What the judge was doing for a program, while the program was looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// It had something to do, so the program may have been waiting for it.
    Moving,
    /// It only waited.
    Resting,
    /// It has only waited since the look before.
    Silent,
}

/// Looks at the threads that move a run's bytes.
pub struct Observer<'a> {
    threads: Vec<&'a Waits>,
    counts_before: Vec<u64>,
}

impl<'a> Observer<'a> {
    pub fn new(threads: Vec<&'a Waits>) -> Self {
        Self {
            threads,
            counts_before: Vec::new(),
        }
    }

    /// Calls `look`, and says what the flow was all that while.
    pub fn look<T>(&mut self, look: impl FnOnce() -> T) -> (T, Flow) {
        let counts = self.counts();
        let seen = look();
        // In this order, whatever a program wrote before it was seen asleep has woken a thread.
        let is_resting = counts.iter().all(|count| count % 2 == 1)
            && self.threads.iter().all(|waits| waits.is_blocked())
            && self.counts() == counts;
        let flow = if !is_resting {
            Flow::Moving
        } else if counts == self.counts_before {
            Flow::Silent
        } else {
            Flow::Resting
        };
        self.counts_before = counts;
        (seen, flow)
    }

    fn counts(&self) -> Vec<u64> {
        let count = |waits: &&Waits| waits.count.load(Acquire);
        self.threads.iter().map(count).collect()
    }
}

/// The ticks in which one program made no progress.
#[derive(Default)]
pub struct SleepClock {
    limits: Limits,
    /// Asleep through a silence, in all.
    idle: Duration,
    /// Asleep or out of sight while the judge waited, in all.
    naps: Duration,
    /// Held, on end.
    held: Duration,
    /// Out of sight through a silence, on end.
    unseen: Duration,
}

impl SleepClock {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// Counts one tick, and says why the program has to be ended, if it does.
    pub fn tick(&mut self, activity: Activity, flow: Flow) -> Option<Cause> {
        let is_unknown = activity == Activity::Unknown;
        let is_silent = flow == Flow::Silent;
        if activity.is_asleep() && is_silent {
            self.idle += TICK;
        }
        if (activity.is_asleep() || is_unknown) && flow != Flow::Moving {
            self.naps += TICK;
        }
        self.held = on_end(self.held, activity == Activity::Held);
        self.unseen = on_end(self.unseen, is_unknown && is_silent);
        self.excess(activity)
    }

    fn excess(&self, activity: Activity) -> Option<Cause> {
        let (cpu_limit, idle_limit) = (self.limits.cpu_seconds + 1.0, self.limits.idle_seconds);
        let [idle, naps, held, unseen] = [self.idle, self.naps, self.held, self.unseen]
            .map(|time| time.as_millis() as f64 / 1e3);
        let has_napped_out = naps >= NAP_FACTOR * cpu_limit + idle_limit;
        match activity {
            Activity::Asleep(wait) if idle >= idle_limit => Some(Cause::Idle(wait)),
            Activity::Asleep(_) if has_napped_out => Some(Cause::Naps(naps)),
            Activity::Held if held >= HELD_FACTOR * idle_limit => Some(Cause::Held(held)),
            Activity::Unknown if unseen >= cpu_limit + idle_limit => Some(Cause::Unseen(unseen)),
            Activity::Unknown if has_napped_out => Some(Cause::Unseen(naps)),
            _ => None,
        }
    }
}

fn on_end(time: Duration, goes_on: bool) -> Duration {
    if goes_on { time + TICK } else { Duration::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Wait;

    const ASLEEP: Activity = Activity::Asleep(Wait::Timer);

    /// The tick, of an hour's worth, at which a program that is always seen so is ended.
    fn end(activity: Activity, flow: Flow) -> Option<(u32, Cause)> {
        let mut clock = SleepClock::new(Limits {
            cpu_seconds: 1.0,
            idle_seconds: 2.0,
            memory_mib: 1,
        });
        (1..36_000).find_map(|tick| Some((tick, clock.tick(activity, flow)?)))
    }

    #[test]
    fn each_way_to_make_no_progress_has_its_limit() {
        let idle = Cause::Idle(Wait::Timer);
        assert_eq!(end(ASLEEP, Flow::Silent), Some((20, idle)));
        assert_eq!(end(ASLEEP, Flow::Resting), Some((220, Cause::Naps(22.0))));
        let held = end(Activity::Held, Flow::Silent);
        assert_eq!(held, Some((200, Cause::Held(20.0))));
        let unseen = end(Activity::Unknown, Flow::Silent);
        assert_eq!(unseen, Some((40, Cause::Unseen(4.0))));
    }

    #[test]
    fn waiting_for_a_core_or_for_the_judge_has_none() {
        assert_eq!(end(Activity::Running, Flow::Silent), None);
        assert_eq!(end(ASLEEP, Flow::Moving), None);
    }
}
