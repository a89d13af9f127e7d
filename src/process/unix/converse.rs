//! Holds a conversation of the lab's own with a program, or on stdin and stdout.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::thread;

use super::affinity;
use super::launched::{Launched, Starting};
use super::pump::Pump;
use super::sleep::{Observer, SleepClock, TICK, Waits};
use crate::model::{Conversation, Error, Result, Stage};
use crate::process::{Ending, Limits, Program, Until};

/// The conversation hears all that the program writes, and no process is left behind. It is for the
/// caller to end the conversation.
pub fn converse(program: &Program, conversation: &mut dyn Conversation) -> Result<Ending> {
    let _core = affinity::pin_to_one_core();
    let (its_input, replies) = io::pipe().map_err(failure)?;
    let (queries, its_output) = io::pipe().map_err(failure)?;
    let waits = Waits::default();
    let mut pump = Pump::new(queries.into(), replies.into(), &waits).map_err(failure)?;
    let limits = program.limits;
    let program = Starting::new(program, [its_input.into(), its_output.into()])?.finish()?;

    thread::scope(|scope| {
        let watcher = thread::Builder::new()
            .spawn_scoped(scope, || watch(&program, limits, &waits))
            .map_err(failure)?;
        let pumped = pump.run(conversation, Until::EndOfInput);
        let progress = pump.progress();
        pump.close_replies();
        if pumped.is_err() || conversation.stage() == Stage::Failed {
            program.stop_gently();
        }
        let ending = watcher.join().expect("the watcher does not panic");
        pumped.map_err(failure)?;
        Ok(Ending { progress, ..ending })
    })
}

fn watch(program: &Launched, limits: Limits, waits: &Waits) -> Ending {
    let mut observer = Observer::new(vec![waits]);
    let mut clock = SleepClock::new(limits);
    while !program.has_ended_within(TICK) {
        let (activity, flow) = observer.look(|| program.activity());
        if let Some(cause) = clock.tick(activity, flow) {
            program.stop(cause);
        }
    }
    program.await_ending()
}

fn failure(cause: io::Error) -> Error {
    error!("the judge failed: {cause}")
}

/// Talks with whoever is on stdin and stdout, and says whether a silence of `idle_seconds` ended it.
pub fn converse_on_stdio(
    conversation: &mut dyn Conversation,
    until: Until,
    idle_seconds: Option<f64>,
) -> Result<bool> {
    let queries = io::stdin().as_fd().try_clone_to_owned()?;
    let replies = io::stdout().as_fd().try_clone_to_owned()?;
    release_stdio()?;
    let waits = Waits::default();
    let mut pump = Pump::new(queries, replies, &waits)?;
    pump.max_silence = idle_seconds;
    match pump.run(conversation, until) {
        Ok(()) => Ok(false),
        Err(cause) if cause.kind() == io::ErrorKind::TimedOut => Ok(true),
        Err(cause) => Err(cause.into()),
    }
}

/// Lets go of stdin and stdout, so that their pipes close when their real users are done.
fn release_stdio() -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    Ok(rustix::stdio::dup2_stdout(&null)?)
}
