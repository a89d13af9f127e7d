//! Follows a job that has been started: who waits for whom, who has ended, and who gets to see that.

use std::io::{self, PipeReader, PipeWriter};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Weak};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use rustix::io::ioctl_fionread;

use super::activity::Activity;
use super::forward::{Backlog, Batch, Forwarder, Log};
use super::launched::Launched;
use super::pipes;
use super::sleep::{Flow, Observer, SleepClock, TICK};
use crate::process::{Cause, Channel, Ending, Endings, Limits, Listener, Progress, Wait};

/// The first pause before looking again whether the interactor has got through a failed program's
/// last bytes. Each further one is twice as long, up to a tick.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
/// An interactor in Python takes many times as long over a query as a program in C++. So it earns
/// this much CPU time beyond its limit for each byte that it reads...
const EXTRA_SECONDS_PER_BYTE: f64 = 1e-5;
/// ...up to this, which is the Kattis format's typical limit on a validator.
pub const MAX_EXTRA_SECONDS: f64 = 60.0;

pub enum Event {
    Passed(Batch),
    OutputEnded,
    /// That of this channel.
    ProgramEnded(usize, Ending),
    InteractorEnded(Ending),
}

/// One of the processes.
pub struct Process<'a> {
    launched: &'a Launched,
    limits: Limits,
    clock: SleepClock,
    ending: Option<Ending>,
}

impl<'a> Process<'a> {
    pub fn new(launched: &'a Launched, limits: Limits) -> Self {
        Self {
            launched,
            limits,
            clock: SleepClock::new(limits),
            ending: None,
        }
    }

    fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    fn activity(&self) -> Activity {
        if self.has_ended() {
            Activity::Gone
        } else {
            self.launched.activity()
        }
    }

    /// Its sleep counts only while the run waits for it.
    fn tick(&mut self, activity: Activity, flow: Flow, is_awaited: bool) {
        let flow = if is_awaited { flow } else { Flow::Moving };
        if let Some(cause) = self.clock.tick(activity, flow) {
            self.launched.stop(cause);
        }
    }
}

/// A channel at work.
pub struct Link<'scope> {
    pub channel: &'scope Channel,
    pub program: Process<'scope>,
    pub queries: &'scope Forwarder,
    pub replies: &'scope Forwarder,
    /// It closes with the interactor's output.
    pub program_input: Weak<PipeWriter>,
    /// Keeps the replies in a FIFO until the program has opened it.
    pub spare_input: Option<PipeReader>,
    /// While we hold this, the interactor does not see the end of the program's output.
    pub held_input: Option<Arc<PipeWriter>>,
    /// The interactor's own end of its input, where the bytes that it has not read are.
    pub unread: Arc<PipeReader>,
    /// After the interactor's end, this counts the bytes that it never read.
    pub drain: Option<ScopedJoinHandle<'scope, u64>>,
}

impl Link<'_> {
    fn is_holding_back(&self) -> bool {
        self.program.has_ended() && self.held_input.is_some()
    }

    fn is_awaited_by(&self, interactor: Activity) -> bool {
        match interactor {
            Activity::Asleep(Wait::Input | Wait::Output) => true,
            // It has read all that there is, or it may be stuck on a program that does not read.
            Activity::Asleep(Wait::Other) => {
                let is_program_behind = !self.program.has_ended() && self.unread_by_program() > 0;
                self.unread_by_interactor() == 0 || is_program_behind
            }
            _ => false,
        }
    }

    /// Ends the waits that come from the lab's pipes and FIFOs, and not from the two sides.
    fn unblock(&self) {
        match self.program_input.upgrade() {
            Some(input) if self.unread_by_program() > 0 => pipes::enlarge(input),
            Some(_) => {}
            None => pipes::wake_late_reader(&self.channel.program_end),
        }
        if self.unread_by_interactor() > 0 {
            pipes::enlarge(&self.unread);
        }
        if self.held_input.is_none() {
            pipes::wake_late_reader(&self.channel.interactor_end);
        }
    }

    /// At the least.
    fn read_by_interactor(&self) -> u64 {
        let passed = self.queries.passed();
        passed.saturating_sub(self.unread_by_interactor())
    }

    fn unread_by_interactor(&self) -> u64 {
        ioctl_fionread(&self.unread).unwrap_or(0)
    }

    fn unread_by_program(&self) -> u64 {
        let input = self.program_input.upgrade();
        input.map_or(0, |input| ioctl_fionread(input).unwrap_or(0))
    }

    /// How many bytes the interactor read in all, once the bytes have stopped.
    fn finish(&mut self) -> u64 {
        let never_read = match self.drain.take() {
            Some(drain) => drain.join().expect("the drain does not panic"),
            None => self.unread_by_interactor(),
        };
        self.queries.passed().saturating_sub(never_read)
    }
}

pub struct Supervisor<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    listener: &'scope mut dyn Listener,
    log: &'scope Log<'scope>,
    interactor: Process<'scope>,
    links: Vec<Link<'scope>>,
    backlog: Backlog,
    is_interactor_first: bool,
    /// Whether the interactor had not replied to a program's last bytes when its input closed.
    is_reply_due: bool,
}

impl<'scope, 'env> Supervisor<'scope, 'env> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        listener: &'scope mut dyn Listener,
        log: &'scope Log<'scope>,
        interactor: Process<'scope>,
        links: Vec<Link<'scope>>,
    ) -> Self {
        Self {
            scope,
            listener,
            log,
            interactor,
            backlog: Backlog::new(links.len()),
            links,
            is_interactor_first: false,
            is_reply_due: false,
        }
    }

    pub fn run(mut self, events: &Receiver<Event>) -> Endings {
        let forwarders = self
            .links
            .iter()
            .flat_map(|link| [link.queries, link.replies]);
        let waits: Vec<_> = forwarders.map(|forwarder| &forwarder.waits).collect();
        let mut open_outputs = waits.len();
        let (mut each_tick, mut catching_up) = (Observer::new(waits.clone()), Observer::new(waits));
        let (mut next_tick, mut pause) = (Instant::now() + TICK, FIRST_PAUSE);
        while open_outputs > 0 || !self.processes().all(Process::has_ended) {
            let mut timeout = next_tick.saturating_duration_since(Instant::now());
            if self.links.iter().any(Link::is_holding_back) {
                self.release_if_caught_up(&mut catching_up);
                timeout = timeout.min(pause);
                pause = TICK.min(2 * pause);
            }
            match events.recv_timeout(timeout) {
                Ok(Event::Passed(batch)) => self.take(batch),
                Ok(Event::OutputEnded) => open_outputs -= 1,
                Ok(Event::ProgramEnded(index, ending)) => self.end_program(index, ending),
                Ok(Event::InteractorEnded(ending)) => self.end_interactor(ending),
                Err(_) => {}
            }
            if Instant::now() >= next_tick {
                self.tick(&mut each_tick);
                self.limit_interactor_time();
                next_tick = Instant::now() + TICK;
            }
        }
        self.finish()
    }

    fn processes(&self) -> impl Iterator<Item = &Process<'scope>> {
        let programs = self.links.iter().map(|link| &link.program);
        programs.chain([&self.interactor])
    }

    fn take(&mut self, batch: Batch) {
        self.backlog.push(batch);
        // Once the pipe is being drained, it no longer shows what the interactor read.
        if !self.interactor.has_ended() {
            let read: Vec<u64> = self.links.iter().map(Link::read_by_interactor).collect();
            self.backlog.tell_read(&read, self.listener);
        }
        if self.listener.has_heard_enough() {
            self.processes()
                .for_each(|process| process.launched.stop(Cause::Stopped));
        }
    }

    fn end_program(&mut self, index: usize, ending: Ending) {
        if ending.cause == Cause::Exit(0) {
            self.release(index);
        }
        let link = &mut self.links[index];
        let (sent, unread) = (link.replies.passed(), link.unread_by_program());
        let progress = Progress::new(sent, unread, link.queries.last_byte());
        link.program.ending = Some(Ending { progress, ..ending });
        link.spare_input = None;
        link.queries.keep_open(None);
    }

    fn end_interactor(&mut self, ending: Ending) {
        self.is_interactor_first = self.links.iter().all(|link| link.held_input.is_some());
        self.log.ignore_programs();
        for link in &mut self.links {
            link.held_input = None;
            link.replies.keep_open(None);
            if !link.queries.has_ended() {
                let unread = Arc::clone(&link.unread);
                let drain = move || io::copy(&mut &*unread, &mut io::sink()).unwrap_or(0);
                link.drain = Some(self.scope.spawn(drain));
            }
        }
        for Link { program, .. } in &self.links {
            if !program.has_ended() && !self.listener.needs_programs(&ending) {
                program.launched.stop_gently();
            }
        }
        self.interactor.ending = Some(ending);
    }

    /// Lets the interactor see the end of this program's output.
    fn release(&mut self, index: usize) {
        if self.links[index].held_input.take().is_some() {
            self.is_reply_due = !self.log.is_interactor_last();
        }
    }

    fn release_ended(&mut self, is_due: impl Fn(&Link<'_>) -> bool) {
        for index in 0..self.links.len() {
            if self.links[index].is_holding_back() && is_due(&self.links[index]) {
                self.release(index);
            }
        }
    }

    fn release_if_caught_up(&mut self, observer: &mut Observer<'_>) {
        let (interactor, flow) = observer.look(|| self.interactor.activity());
        self.release_ended(|link| flow != Flow::Moving && link.is_awaited_by(interactor));
    }

    fn tick(&mut self, observer: &mut Observer<'_>) {
        let look = || self.processes().map(Process::activity).collect::<Vec<_>>();
        let (mut programs, flow) = observer.look(look);
        let interactor = programs.pop().expect("the interactor is the last process");
        let busiest = programs.iter().copied().max().unwrap_or(Activity::Gone);
        let is_unseen = interactor == Activity::Unknown;
        let is_programs_turn = self.interactor.has_ended()
            || is_unseen
            || self.links.iter().any(|link| link.is_awaited_by(interactor));
        let is_interactors_turn = self.links.iter().all(|link| link.program.has_ended())
            || (busiest.is_asleep() && !is_programs_turn);
        // One program may have to wait while the interactor waits for the work of another.
        let is_awaited = is_programs_turn && busiest != Activity::Running;
        for (link, activity) in self.links.iter_mut().zip(programs) {
            link.program.tick(activity, flow, is_awaited);
            if flow != Flow::Moving {
                link.unblock();
            }
        }
        self.interactor.tick(interactor, flow, is_interactors_turn);
        // Where the interactor cannot be seen, a silence has to stand for its having caught up.
        self.release_ended(|_| is_unseen && flow == Flow::Silent);
    }

    fn limit_interactor_time(&self) {
        let Process {
            launched, limits, ..
        } = &self.interactor;
        if self.interactor.has_ended() {
            return;
        }
        let used = launched.cpu_seconds();
        let read: u64 = self.links.iter().map(Link::read_by_interactor).sum();
        if used > limits.cpu_seconds + read as f64 * EXTRA_SECONDS_PER_BYTE {
            launched.stop(Cause::CpuTime);
        }
    }

    fn finish(mut self) -> Endings {
        self.backlog.push(self.log.take_rest());
        let read: Vec<u64> = self.links.iter_mut().map(Link::finish).collect();
        self.backlog.tell_rest(&read, self.listener);
        let ending = |process: Process<'_>| process.ending.expect("all have ended");
        let programs = self.links.into_iter().map(|link| ending(link.program));
        Endings {
            programs: programs.collect(),
            interactor: ending(self.interactor),
            is_interactor_first: self.is_interactor_first,
            is_reply_late: self.is_reply_due && self.log.is_interactor_last(),
        }
    }
}
