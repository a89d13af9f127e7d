//! The judge's hold on one program and its launcher.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::activity::Activity;
use super::inherited::reset_child_signal;
use super::launcher::{Report, Request, Started};
use super::launcher_pool::Launcher;
use super::sleep::is_readable_within;
use super::tree::{self, Tree};
use crate::model::Result;
use crate::model::terminal::{note, warn};
use crate::model::text::quoted;
use crate::process::sandbox::{self, Support};
use crate::process::word::Word;
use crate::process::{Cause, Ending, Program, Scratch, Wait, WorkingFolder};

/// The CPU time that a rejected program gets for its last words, such as a traceback.
const GRACE_SECONDS: f64 = 0.25;
const GRACE_STEP: Duration = Duration::from_millis(10);

pub struct Launched {
    /// It is taken only as this is dropped.
    launcher: Option<Launcher>,
    control: UnixStream,
    /// The program's process, which leads its group.
    program: Option<Pid>,
    /// Why the judge ended it, if it did.
    stop_cause: OnceLock<Cause>,
    /// Whether the launcher can serve another run, once it has reported.
    is_reusable: OnceLock<bool>,
    _scratch: Scratch,
}

/// A program whose launcher is at work.
pub struct Starting {
    launched: Launched,
    name: String,
}

impl Starting {
    pub fn new(program: &Program, stdio: [OwnedFd; 2]) -> Result<Self> {
        static PREPARED: Once = Once::new();
        PREPARED.call_once(prepare);
        let name = quoted(program.command[0].as_encoded_bytes());
        match Launched::spawn(program, Scratch::new()?, stdio) {
            Ok(launched) => Ok(Self { launched, name }),
            Err(cause) => bail!("cannot start {name}: the lab cannot start its launcher: {cause}"),
        }
    }

    pub fn finish(self) -> Result<Launched> {
        let Self { mut launched, name } = self;
        let failure = |cause| error!("cannot start {name}: {cause}");
        launched.program = Pid::from_raw(launched.await_start().map_err(failure)?);
        Ok(launched)
    }
}

impl Launched {
    fn spawn(
        program: &Program,
        scratch: Scratch,
        [input, output]: [OwnedFd; 2],
    ) -> io::Result<Self> {
        let (mut control, its_control) = UnixStream::pair()?;
        let mut request = serde_json::to_vec(&request_for(program, scratch.path())?)?;
        request.push(b'\n');
        let launcher = Launcher::with_files([input.as_fd(), output.as_fd(), its_control.as_fd()])?;
        drop(its_control);
        // If the launcher has failed, its first report is missing.
        let _ = control.write_all(&request);
        Ok(Self {
            launcher: Some(launcher),
            control,
            program: None,
            stop_cause: OnceLock::new(),
            is_reusable: OnceLock::new(),
            _scratch: scratch,
        })
    }

    fn launcher(&self) -> &Launcher {
        self.launcher.as_ref().expect("this has not been dropped")
    }

    fn await_start(&self) -> Started {
        // A byte at a time, so that the next line stays in the socket, where polling sees it.
        let (mut line, mut byte) = (Vec::new(), [0]);
        while (&self.control).read_exact(&mut byte).is_ok() && byte != *b"\n" {
            line.extend(byte);
        }
        let failure = |_| format!("its launcher failed. {}", self.launcher().last_words());
        serde_json::from_slice(&line).map_err(failure)?
    }

    pub fn has_ended_within(&self, time: Duration) -> bool {
        is_readable_within(&self.control, time)
    }

    /// Waits until the program and all its children are gone. Call it once.
    pub fn await_ending(&self) -> Ending {
        let mut report = Vec::new();
        // What came before a failure is all that there is.
        let _ = (&self.control).read_to_end(&mut report);
        let Ok((mut ending, is_reusable)) = serde_json::from_slice::<Report>(&report) else {
            if let Some(program) = self.program {
                let _ = kill_process_group(program, Signal::KILL);
            }
            return Ending::new(Cause::LauncherLost(self.launcher().last_words()));
        };
        let _ = self.is_reusable.set(is_reusable);
        if let (Cause::Stopped, Some(why)) = (&ending.cause, self.stop_cause.get()) {
            ending.cause = why.clone();
        }
        ending
    }

    pub fn activity(&self) -> Activity {
        let activity = self.tree().activity();
        // The full pipe may be its stderr, which the launcher is about to empty.
        if activity == Activity::Asleep(Wait::Output)
            && !tree::process_activity(self.launcher().id()).is_asleep()
        {
            return Activity::Running;
        }
        activity
    }

    /// Of those of its processes that are still there, and of the children that they waited for.
    pub fn cpu_seconds(&self) -> f64 {
        self.tree().cpu_seconds()
    }

    fn tree(&self) -> Tree {
        Tree::below(self.launcher().id())
    }

    /// Has the launcher end the program. The first cause stands.
    pub fn stop(&self, cause: Cause) {
        let _ = self.stop_cause.set(cause);
        // The launcher may be gone already.
        let _ = self.control.shutdown(Shutdown::Write);
    }

    /// Stops a program whose verdict is known, once it has had the time to end by itself.
    pub fn stop_gently(&self) {
        let mut cpu_at_first = None;
        let mut lost_seconds = 0.0;
        while !self.has_ended_within(GRACE_STEP) {
            let tree = self.tree();
            let cpu_seconds = tree.cpu_seconds();
            let cpu_since = cpu_seconds - *cpu_at_first.get_or_insert(cpu_seconds);
            lost_seconds += match tree.activity() {
                // Waiting for a core costs it nothing.
                Activity::Running => 0.0,
                Activity::Asleep(_) => GRACE_SECONDS / 3.0,
                _ => GRACE_STEP.as_secs_f64(),
            };
            if cpu_since + lost_seconds >= GRACE_SECONDS {
                break;
            }
        }
        self.stop(Cause::Stopped);
    }
}

impl Drop for Launched {
    fn drop(&mut self) {
        // Both ways, so that the launcher cannot block on a report that nobody reads.
        let _ = self.control.shutdown(Shutdown::Both);
        // Any other launcher is waited for here, before the program's folder goes.
        let launcher = self.launcher.take();
        if let (Some(launcher), Some(true)) = (launcher, self.is_reusable.get()) {
            launcher.keep_for_reuse();
        }
    }
}

fn request_for(program: &Program, scratch: &Path) -> io::Result<Request> {
    let folder = match &program.access.folder {
        WorkingFolder::Callers => None,
        WorkingFolder::Given(folder) => Some(Word::new(folder)),
        WorkingFolder::Scratch(files) => {
            for file in files {
                let link = scratch.join(file.file_name().unwrap_or_default());
                std::os::unix::fs::symlink(file, link)?;
            }
            Some(Word::new(scratch))
        }
    };
    let grants = sandbox::grants(program, scratch);
    let variables = program.environment.iter();
    let mut environment: Vec<_> = variables
        .map(|(name, value)| (Word::new(name), Word::new(value)))
        .collect();
    if grants.is_some() {
        environment.push((Word::new("TMPDIR"), Word::new(scratch)));
    }
    // Java does not read TMPDIR, so its command has to name the folder.
    let filled = |word: &std::ffi::OsString| match word
        .to_str()
        .and_then(|text| text.strip_suffix("={tmpdir}"))
    {
        Some(start) => Word::new(format!("{start}={}", scratch.display())),
        None => Word::new(word),
    };
    Ok(Request {
        command: program.command.iter().map(filled).collect(),
        folder,
        environment,
        grants,
        limits: program.limits,
        judge_thread: tree::own_thread(),
        kept_stderr: program.kept_stderr,
        stderr_copy: program.stderr_copy.as_ref().map(Word::new),
    })
}

fn prepare() {
    reset_child_signal();
    match sandbox::support() {
        Support::Unavailable => warn(
            "this system has no sandbox (Landlock), so programs run with your rights, and a \
             solution could read the tests",
        ),
        Support::Without(what) => warn(format_args!(
            "this kernel is too old for the sandbox to stop {what}"
        )),
        Support::Full | Support::Off => {}
    }
    if !tree::is_visible() {
        note(
            "this system has no /proc, so the idle limit is not enforced, and a program's memory \
             and its children's time are checked only when it ends",
        );
    }
}
