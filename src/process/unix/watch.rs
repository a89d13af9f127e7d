//! In the launcher, holds a program to its limits, keeps its stderr, and ends all that it started.

use std::fs::File;
use std::io::{PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, ChildStderr};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::children::{self, Reaped};
use super::inherited;
use super::meter::{Meter, own_tree};
use crate::process::{Cause, Ending, Limits, Usage};

/// How often time and memory are looked at. A program can take some 100 MiB in between.
const SAMPLE_PERIOD: Duration = Duration::from_millis(40);
/// A program that writes to stderr for ever must not fill the disk.
const MAX_STDERR_COPY: usize = 1 << 30;
/// How long to go on with processes that will not die, such as those of another user.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Watch<'a> {
    program: Pid,
    alarm: &'a PipeReader,
    tail: Tail,
    meter: Meter,
    /// How the program's first process ended, once it has.
    cause: Option<Cause>,
    has_children: bool,
}

impl<'a> Watch<'a> {
    pub fn new(program: &Child, alarm: &'a PipeReader, tail: Tail) -> Self {
        Self {
            program: Pid::from_child(program),
            alarm,
            tail,
            meter: Meter::default(),
            cause: None,
            has_children: true,
        }
    }

    /// Also says whether all of its processes are gone.
    pub fn run(mut self, control: &UnixStream, limits: &Limits) -> (Ending, bool) {
        let cause = self.await_cause(control, limits);
        let is_clean = self.kill_all();
        let cause = self.meter.excess(limits).unwrap_or(cause);
        let ending = Ending {
            had_children: self.meter.has_seen_children,
            inherited_limit: inherited::limit_in_the_way(limits, &cause, &self.meter.peak),
            usage: Usage {
                stderr: self.tail.finish(),
                ..self.meter.peak
            },
            ..Ending::new(cause)
        };
        (ending, is_clean)
    }

    fn await_cause(&mut self, control: &UnixStream, limits: &Limits) -> Cause {
        let mut next_sample = Instant::now() + SAMPLE_PERIOD;
        loop {
            // After the request, the judge only closes the socket.
            let is_stopped = self.attend(Some(control.as_fd()), next_sample);
            if Instant::now() >= next_sample {
                self.meter.sample();
                next_sample = Instant::now() + SAMPLE_PERIOD;
            }
            let stop = is_stopped.then_some(Cause::Stopped);
            if let Some(cause) = self.cause.take().or(stop).or(self.meter.excess(limits)) {
                return cause;
            }
        }
    }

    /// Kills again and again, since a process can fork while it is being listed.
    fn kill_all(&mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        // A kill fails only for a process that is gone, or not ours to kill.
        let _ = kill_process_group(self.program, Signal::KILL);
        // Stderr ends with its last writer, unless one got away.
        while self.has_children || self.tail.pipe.is_some() {
            if Instant::now() >= deadline {
                return false;
            }
            if self.has_children {
                for process in own_tree().ids().into_iter().filter_map(Pid::from_raw) {
                    let _ = kill_process(process, Signal::KILL);
                }
            }
            self.attend(None, Instant::now() + SAMPLE_PERIOD);
        }
        true
    }

    /// Waits for the next thing to happen, and deals with it. Says whether `other` is readable.
    fn attend(&mut self, other: Option<BorrowedFd<'_>>, until: Instant) -> bool {
        let stderr = self.tail.pipe.as_ref().map(AsFd::as_fd);
        let streams = [Some(self.alarm.as_fd()), stderr, other];
        let [has_rung, has_stderr, has_other] = readable(streams, until);
        if has_stderr {
            self.tail.read();
        }
        if has_rung {
            let _ = self.alarm.read(&mut [0; 256]);
            self.reap();
        }
        has_other
    }

    fn reap(&mut self) {
        loop {
            match children::reap() {
                Reaped::Child { id, cause, usage } => {
                    self.meter.add_ended(&usage);
                    if id == self.program.as_raw_nonzero().get() {
                        self.cause = Some(cause);
                    }
                }
                Reaped::NoneEnded => return,
                Reaped::NoneLeft => return self.has_children = false,
            }
        }
    }
}

/// The end of a stream counts as readable. A signal ends the wait early.
fn readable<const N: usize>(streams: [Option<BorrowedFd<'_>>; N], until: Instant) -> [bool; N] {
    let present = streams.iter().flatten();
    let mut polled: Vec<_> = present.map(|own| PollFd::new(own, PollFlags::IN)).collect();
    let time = Timespec::try_from(until.saturating_duration_since(Instant::now())).ok();
    let _ = poll(&mut polled, time.as_ref());
    let mut answers = polled.iter().map(|own| !own.revents().is_empty());
    streams.map(|stream| stream.is_some() && answers.next() == Some(true))
}

/// The last bytes of the program's stderr.
pub struct Tail {
    /// `None` once it has ended.
    pipe: Option<ChildStderr>,
    bytes: Vec<u8>,
    kept: usize,
    copy: Option<File>,
    total: usize,
}

impl Tail {
    pub fn new(pipe: ChildStderr, kept: usize, copy: Option<File>) -> Self {
        Self {
            pipe: Some(pipe),
            bytes: Vec::new(),
            kept,
            copy,
            total: 0,
        }
    }

    /// A copy that cannot take it all closes the pipe, so that no part passes for the whole.
    fn read(&mut self) {
        let mut buffer = [0; 1 << 14];
        let Some(Ok(length @ 1..)) = self.pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) else {
            return self.pipe = None;
        };
        self.total += length;
        if let Some(copy) = &mut self.copy
            && (self.total > MAX_STDERR_COPY || copy.write_all(&buffer[..length]).is_err())
        {
            return self.pipe = None;
        }
        self.bytes.extend_from_slice(&buffer[..length]);
        if self.bytes.len() > 2 * self.kept {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.bytes
            .drain(..self.bytes.len().saturating_sub(self.kept));
    }

    fn finish(mut self) -> Vec<u8> {
        self.trim();
        self.bytes
    }
}
