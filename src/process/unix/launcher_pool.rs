//! The lab's launchers. Starting one takes longer than a small run, so each serves many in turn.

use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use super::{handover, inherited, tree};
use crate::model::lock;
use crate::model::text::printable;
use crate::process::LAUNCH_COMMAND;

static IDLE: Mutex<Vec<Launcher>> = Mutex::new(Vec::new());

pub struct Launcher {
    process: Child,
    socket: UnixStream,
}

impl Launcher {
    /// A launcher that has been handed a program's stdin and stdout, and the socket for its request.
    pub fn with_files(files: [BorrowedFd<'_>; 3]) -> io::Result<Self> {
        loop {
            let idle = lock(&IDLE).pop();
            let is_new = idle.is_none();
            let launcher = idle.map_or_else(Self::start, Ok)?;
            // One that was killed while it was idle is passed over. A new one tells why it failed.
            if handover::send(&launcher.socket, files).is_ok() || is_new {
                return Ok(launcher);
            }
        }
    }

    fn start() -> io::Result<Self> {
        let (socket, its_socket) = UnixStream::pair()?;
        let mut command = Command::new(own_executable()?);
        command
            .arg0("querylab")
            .arg(LAUNCH_COMMAND)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(OwnedFd::from(its_socket))
            // In a group of its own, Ctrl-C does not stop it before it has cleaned up.
            .process_group(0);
        for variable in inherited::UNBUFFERING_VARIABLES {
            command.env_remove(variable);
        }
        let process = command.spawn()?;
        Ok(Self { process, socket })
    }

    pub fn id(&self) -> i32 {
        self.process.id() as i32
    }

    /// What it wrote to stderr, once it has failed.
    pub fn last_words(&self) -> String {
        let mut words = Vec::new();
        let _ = self.socket.shutdown(Shutdown::Write);
        // What came before a failure is all that there is.
        let _ = (&self.socket).read_to_end(&mut words);
        printable(words.trim_ascii())
    }

    pub fn keep_for_reuse(self) {
        lock(&IDLE).push(self);
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// For the end of a command.
pub fn end_launchers() {
    lock(&IDLE).clear();
}

fn own_executable() -> io::Result<PathBuf> {
    if tree::is_visible() {
        // This name still leads to the running build when a new one has replaced its file.
        return Ok("/proc/self/exe".into());
    }
    // On Linux the standard library asks /proc as well.
    std::env::current_exe().or_else(|_| {
        let name = std::env::args_os().next().unwrap_or_default();
        std::path::absolute(which::which(name).map_err(io::Error::other)?)
    })
}
