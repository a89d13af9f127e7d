//! Starts the processes of a job, each under its own launcher and limits, and the threads between them.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::thread;

use super::affinity;
use super::forward::{Forwarder, Log};
use super::launched::Starting;
use super::pipes::{Pipes, Unstarted};
use super::supervisor::{Event, Link, MAX_EXTRA_SECONDS, Process, Supervisor};
use crate::model::Result;
use crate::process::{CannotStart, Channel, Endings, Job, Listener, Side};

/// How many batches may wait for a slow listener, before the traffic does.
const MAX_EVENTS: usize = 16;

/// Runs all to their ends, and leaves no process behind.
pub fn join(job: &Job, listener: &mut dyn Listener) -> Result<Endings, CannotStart> {
    let _core = affinity::pin_to_one_core();
    let _policy = affinity::schedule_as_batch();
    let failure = |side| move |error| CannotStart { side, error };
    // A solution's sandbox takes longest to build, so the interactor starts in the meantime.
    let starting: Result<(Vec<_>, Vec<_>)> = job.channels.iter().map(start_program).collect();
    let (programs, program_pipes) = starting.map_err(failure(Side::Program))?;
    let (interactor, interactor_pipes) =
        start_interactor(job).map_err(failure(Side::Interactor))?;
    let interactor = interactor.finish().map_err(failure(Side::Interactor))?;
    let programs: Result<Vec<_>> = programs.into_iter().map(Starting::finish).collect();
    let programs = programs.map_err(failure(Side::Program))?;

    let (sender, events) = sync_channel(MAX_EVENTS);
    // A send fails only when the run is over.
    let send = &|event| drop(sender.send(event));
    let deliver = |batch| send(Event::Passed(batch));
    let log = &Log::new(&deliver);
    let forwarders: Vec<[Forwarder; 2]> = programs.iter().map(|_| Default::default()).collect();

    Ok(thread::scope(|scope| {
        let mut links = Vec::new();
        let pipes = program_pipes.into_iter().zip(interactor_pipes);
        for (index, (of_program, of_interactor)) in pipes.enumerate() {
            let (channel, program) = (&job.channels[index], &programs[index]);
            let [queries, replies] = &forwarders[index];
            let program_input = Arc::new(of_program.input);
            let interactor_input = Arc::new(of_interactor.input);
            // A program's end of a pipe is only for it, so that a write fails once it has gone.
            let is_fifo = of_program.spare_output.is_some();
            queries.keep_open(of_program.spare_output);
            replies.keep_open(of_interactor.spare_output);
            links.push(Link {
                channel,
                program: Process::new(program, channel.program.limits),
                queries,
                replies,
                program_input: Arc::downgrade(&program_input),
                spare_input: Some(of_program.own_input).filter(|_| is_fifo),
                held_input: Some(Arc::clone(&interactor_input)),
                unread: Arc::new(of_interactor.own_input),
                drain: None,
            });
            scope.spawn(move || {
                let source = (index, Side::Program);
                queries.run(source, of_program.output, interactor_input, log);
                send(Event::OutputEnded);
            });
            scope.spawn(move || {
                let source = (index, Side::Interactor);
                replies.run(source, of_interactor.output, program_input, log);
                send(Event::OutputEnded);
            });
            scope.spawn(move || send(Event::ProgramEnded(index, program.await_ending())));
        }
        scope.spawn(|| send(Event::InteractorEnded(interactor.await_ending())));
        let interactor = Process::new(&interactor, job.interactor.limits);
        Supervisor::new(scope, listener, log, interactor, links).run(&events)
    }))
}

fn start_interactor(job: &Job) -> Result<(Starting, Vec<Pipes>)> {
    let mut interactor = Unstarted::new(&job.interactor);
    // The supervisor holds it to what it has earned of these.
    interactor.program.limits.cpu_seconds += MAX_EXTRA_SECONDS;
    if let Some(files) = &job.redirection {
        interactor.redirect(files)?;
    }
    let ports = job.channels.iter().map(|channel| &channel.interactor_end);
    let pipes: io::Result<_> = ports.map(|port| interactor.connect(port)).collect();
    let (pipes, stdio) = (pipes?, interactor.take_stdio()?);
    Ok((Starting::new(&interactor.program, stdio)?, pipes))
}

fn start_program(channel: &Channel) -> Result<(Starting, Pipes)> {
    let mut program = Unstarted::new(&channel.program);
    let pipes = program.connect(&channel.program_end)?;
    let stdio = program.take_stdio()?;
    Ok((Starting::new(&program.program, stdio)?, pipes))
}
