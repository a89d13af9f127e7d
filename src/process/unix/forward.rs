//! Passes bytes from one process to another unchanged, and keeps a copy for a listener.
//!
//! Each direction has a thread that blocks in `read` and `write`, which is the least that a relay
//! can do. The copies reach the listener in batches, so counting is in no round trip's way.

use std::collections::VecDeque;
use std::io::{PipeReader, PipeWriter, Write};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::sync::{Arc, Mutex};

use rustix::io::{read, retry_on_intr};

use super::pump::READ_SIZE;
use super::sleep::Waits;
use crate::model::lock;
use crate::process::{Listener, Side};

const BATCH_BYTES: usize = 1 << 15;
/// With this many batches waiting, the listener hears the oldest, whether it has been read or not.
const MAX_BACKLOG: usize = 128;

/// A channel, and the side of it that writes.
pub type Source = (usize, Side);

/// One direction of a channel.
#[derive(Default)]
pub struct Forwarder {
    pub waits: Waits,
    passed: AtomicU64,
    last_byte: AtomicU8,
    has_ended: AtomicBool,
    spare_writer: Mutex<Option<PipeWriter>>,
}

impl Forwarder {
    /// A FIFO that nobody has opened yet reads as ended. So its `spare_writer` is held until the
    /// first bytes come, or until this is called with none.
    pub fn keep_open(&self, spare_writer: Option<PipeWriter>) {
        *lock(&self.spare_writer) = spare_writer;
    }

    /// Runs to the end of what `source` writes.
    pub fn run(&self, source: Source, from: PipeReader, to: Arc<PipeWriter>, log: &Log<'_>) {
        let _at_work = self.waits.enter();
        let mut buffer = vec![0; READ_SIZE];
        loop {
            let receive = || retry_on_intr(|| read(&from, &mut buffer[..]));
            let Ok(length @ 1..) = self.waits.during(receive) else {
                break;
            };
            if self.passed() == 0 {
                self.keep_open(None);
            }
            log.add(source, &buffer[..length]);
            // If the reader has gone, the bytes are dropped. The writer never meets a closed pipe,
            // since whether it did would depend on which of the two was quicker.
            let _ = self.waits.during(|| (&*to).write_all(&buffer[..length]));
            self.last_byte.store(buffer[length - 1], Relaxed);
            self.passed.store(self.passed() + length as u64, Release);
        }
        self.has_ended.store(true, Release);
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Acquire)
    }

    /// How many bytes have gone into the other pipe, at the least.
    pub fn passed(&self) -> u64 {
        self.passed.load(Acquire)
    }

    pub fn last_byte(&self) -> Option<u8> {
        (self.passed() > 0).then(|| self.last_byte.load(Relaxed))
    }
}

/// A stretch of the bytes of both sides, in the order in which they passed.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    /// Who wrote how many of them.
    turns: Vec<(Source, u32)>,
}

/// Where all directions leave their copies.
pub struct Log<'a> {
    batch: Mutex<Batch>,
    /// Takes each full batch. It may block, which holds up all directions.
    deliver: &'a (dyn Fn(Batch) + Sync),
    are_programs_ignored: AtomicBool,
    is_interactor_last: AtomicBool,
}

impl<'a> Log<'a> {
    pub fn new(deliver: &'a (dyn Fn(Batch) + Sync)) -> Self {
        Self {
            batch: Mutex::default(),
            deliver,
            are_programs_ignored: AtomicBool::new(false),
            is_interactor_last: AtomicBool::new(false),
        }
    }

    fn add(&self, source @ (_, side): Source, bytes: &[u8]) {
        if side == Side::Program && self.are_programs_ignored.load(Acquire) {
            return;
        }
        let mut batch = lock(&self.batch);
        self.is_interactor_last
            .store(side == Side::Interactor, Relaxed);
        batch.bytes.extend_from_slice(bytes);
        batch.turns.push((source, bytes.len() as u32));
        if batch.bytes.len() >= BATCH_BYTES {
            (self.deliver)(std::mem::take(&mut batch));
        }
    }

    /// Keeps no more of the programs' bytes, since nobody is left to read them.
    pub fn ignore_programs(&self) {
        self.are_programs_ignored.store(true, Release);
    }

    /// Whether the last bytes so far were the interactor's.
    pub fn is_interactor_last(&self) -> bool {
        self.is_interactor_last.load(Relaxed)
    }

    /// The last batch, once all directions have ended.
    pub fn take_rest(&self) -> Batch {
        std::mem::take(&mut lock(&self.batch))
    }
}

/// The batches that the listener has not heard yet, since the interactor may never read them.
pub struct Backlog {
    /// Each with how many bytes the program of each channel had written by its end.
    batches: VecDeque<(Batch, Vec<u64>)>,
    /// For each channel, the program's bytes in all batches so far, and in those that were told.
    written: Vec<u64>,
    told: Vec<u64>,
}

impl Backlog {
    pub fn new(channels: usize) -> Self {
        Self {
            batches: VecDeque::new(),
            written: vec![0; channels],
            told: vec![0; channels],
        }
    }

    pub fn push(&mut self, batch: Batch) {
        for &((channel, side), length) in &batch.turns {
            if side == Side::Program {
                self.written[channel] += u64::from(length);
            }
        }
        self.batches.push_back((batch, self.written.clone()));
    }

    /// Tells the batches that lie within the bytes which the interactor has `read` of each channel.
    pub fn tell_read(&mut self, read: &[u64], listener: &mut dyn Listener) {
        while let Some((_, written)) = self.batches.front() {
            let is_read = written
                .iter()
                .zip(read)
                .all(|(written, read)| written <= read);
            if !is_read && self.batches.len() <= MAX_BACKLOG {
                return;
            }
            self.tell_oldest(&written.clone(), listener);
        }
    }

    /// Tells all that is left, but for each program's bytes after those that were `read`.
    pub fn tell_rest(&mut self, read: &[u64], listener: &mut dyn Listener) {
        while !self.batches.is_empty() {
            self.tell_oldest(read, listener);
        }
    }

    fn tell_oldest(&mut self, read: &[u64], listener: &mut dyn Listener) {
        let (batch, _) = self.batches.pop_front().unwrap_or_default();
        let mut rest = &batch.bytes[..];
        for ((channel, side), length) in batch.turns {
            let mut turn;
            (turn, rest) = rest.split_at(length as usize);
            if side == Side::Program {
                let room = read[channel].saturating_sub(self.told[channel]);
                turn = &turn[..room.min(length.into()) as usize];
                self.told[channel] += u64::from(length);
            }
            listener.hear(channel, side, turn);
        }
    }
}
