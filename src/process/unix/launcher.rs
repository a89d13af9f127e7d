//! The process between the judge and one program at a time. Its stderr is a socket, over which it
//! is handed each program's stdin and stdout, and a socket for that run. It never knows the secret.
//!
//! On a run's socket it reads one line of JSON, its [`Request`], and writes two: a [`Started`], and
//! then a [`Report`].

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde::{Deserialize, Serialize};

use super::watch::{Tail, Watch};
use super::{affinity, children, handover, inherited, landlock};
use crate::model::Result;
use crate::process::sandbox::Grants;
use crate::process::word::Word;
use crate::process::{Ending, Limits};

/// A launcher shares a program's limit on CPU time while it starts it, so it stays far below any.
const MAX_OWN_MILLISECONDS: i64 = 400;
/// A program's peak memory starts from its launcher's, so a launcher that has held more than this
/// of a request or of stderr is not used again.
const MAX_HELD_BYTES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// It has at least one word.
    pub command: Vec<Word>,
    pub folder: Option<Word>,
    pub environment: Vec<(Word, Word)>,
    /// `None` for no sandbox.
    pub grants: Option<Grants>,
    pub limits: Limits,
    /// The program shares its core.
    pub judge_thread: i32,
    pub kept_stderr: usize,
    pub stderr_copy: Option<Word>,
}

/// The program's process, or why there is none.
pub type Started = Result<i32, String>;

/// With whether nothing is left of this run that could show in the next.
pub type Report = (Ending, bool);

pub fn launch() -> Result<()> {
    let socket = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    if socket.local_addr().is_err() {
        bail!("this command is for the judge's own use");
    }
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))
        .map_err(io::Error::from)?;
    // The thread that started us keeps to one core. On any core, a job's launchers can work at once.
    affinity::follow(std::os::unix::process::parent_id() as i32);
    inherited::reset_signals();
    inherited::leave_terminal();
    inherited::lift_soft_limits();
    let alarm = children::alarm()?;
    while let Some([input, output, control]) = handover::receive(&socket)? {
        serve([input, output], &control.into(), &alarm)?;
    }
    Ok(())
}

fn serve(stdio: [OwnedFd; 2], control: &UnixStream, alarm: &PipeReader) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new(control).read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)?;
    let open = |copy| File::options().create(true).append(true).open(copy);
    let stderr_copy = request.stderr_copy.as_ref().map(open).transpose()?;
    let mut child = match inherited::with_fair_limits(&request.limits, || start(&request, stdio)) {
        Ok(child) => child,
        Err(cause) => return report(control, &Started::Err(cause.to_string())),
    };
    // If the judge is gone already, watching finds that out, and ends the program.
    let _ = report(control, &Started::Ok(child.id() as i32));
    let stderr = child.stderr.take().expect("stderr is piped");
    let tail = Tail::new(stderr, request.kept_stderr, stderr_copy);
    let (ending, is_clean) = Watch::new(&child, alarm, tail).run(control, &request.limits);
    let is_small = line.len().max(ending.usage.stderr.len()) <= MAX_HELD_BYTES;
    let is_reusable = is_clean && is_small && own_milliseconds()? < MAX_OWN_MILLISECONDS;
    report(control, &(ending, is_reusable))
}

/// A thread of its own starts the program, so that the launcher stays outside the sandbox, where
/// the program can neither signal nor trace it.
fn start(request: &Request, [input, output]: [OwnedFd; 2]) -> io::Result<Child> {
    let mut command = Command::new(&request.command[0]);
    command
        .args(&request.command[1..])
        .envs(
            request
                .environment
                .iter()
                .map(|(name, value)| (name, value)),
        )
        .stdin(input)
        .stdout(output)
        .stderr(Stdio::piped())
        .process_group(0);
    if let Some(folder) = &request.folder {
        command.current_dir(folder);
    }
    let confined = || {
        request.grants.as_ref().map(landlock::confine).transpose()?;
        affinity::follow(request.judge_thread);
        command.spawn()
    };
    thread::scope(|scope| {
        let starter = thread::Builder::new().spawn_scoped(scope, confined)?;
        starter.join().expect("starting does not panic")
    })
}

fn own_milliseconds() -> io::Result<i64> {
    let own = getrusage(UsageWho::RUSAGE_SELF)?;
    Ok((own.user_time() + own.system_time()).num_milliseconds())
}

fn report(mut control: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    control.write_all(&line)
}
