//! The lab's ends of the two pipes or FIFOs by which one process reaches a channel.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

use rustix::fs::{Mode, OFlags, fcntl_setfl, open};

use crate::process::{Paths, Port, Program};

pub struct Pipes {
    pub input: PipeWriter,
    pub output: PipeReader,
    /// A copy of the process's own end of its input.
    pub own_input: PipeReader,
    /// Keeps a FIFO from looking ended before the process has opened it.
    pub spare_output: Option<PipeWriter>,
}

/// A process that is about to be started.
pub struct Unstarted {
    pub program: Program,
    stdio: Option<[OwnedFd; 2]>,
}

impl Unstarted {
    pub fn new(program: &Program) -> Self {
        Self {
            program: program.clone(),
            stdio: None,
        }
    }

    pub fn connect(&mut self, port: &Port) -> io::Result<Pipes> {
        let ((own_input, input), (output, own_output)) = match port {
            Port::Stdio => (io::pipe()?, io::pipe()?),
            Port::Fifos(paths) => (make_fifo(&paths.input)?, make_fifo(&paths.output)?),
        };
        let mut spare_output = None;
        match port {
            Port::Stdio => self.stdio = Some([own_input.try_clone()?.into(), own_output.into()]),
            Port::Fifos(paths) => {
                self.program.access.readable.push(paths.input.clone());
                self.program.writable.push(paths.output.clone());
                spare_output = Some(own_output);
            }
        }
        Ok(Pipes {
            input,
            output,
            own_input,
            spare_output,
        })
    }

    pub fn redirect(&mut self, files: &Paths) -> io::Result<()> {
        let (input, output) = (File::open(&files.input)?, File::create(&files.output)?);
        self.stdio = Some([input.into(), output.into()]);
        Ok(())
    }

    /// Its stdin and stdout, which are /dev/null if nothing else is.
    pub fn take_stdio(&mut self) -> io::Result<[OwnedFd; 2]> {
        let null = || File::options().read(true).write(true).open("/dev/null");
        match self.stdio.take() {
            Some(stdio) => Ok(stdio),
            None => Ok([null()?.into(), null()?.into()]),
        }
    }
}

/// With both its ends open, so that a process may open its FIFOs in any order and never waits.
fn make_fifo(path: &Path) -> io::Result<(PipeReader, PipeWriter)> {
    // rustix lacks this call on macOS.
    nix::unistd::mkfifo(path, nix::sys::stat::Mode::from_bits_truncate(0o600))?;
    let reader = open_at_once(path, OFlags::RDONLY)?;
    Ok((reader.into(), open_at_once(path, OFlags::WRONLY)?.into()))
}

fn open_at_once(fifo: &Path, direction: OFlags) -> io::Result<OwnedFd> {
    let flags = direction | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    let end = open(fifo, flags, Mode::empty())?;
    fcntl_setfl(&end, OFlags::empty())?;
    Ok(end)
}

/// A process that opens its input only after the lab has closed it waits for a writer. This is one.
pub fn wake_late_reader(port: &Port) {
    if let Port::Fifos(paths) = port {
        // It fails if there is no reader, and then nobody waits.
        let _ = open_at_once(&paths.input, OFlags::WRONLY);
    }
}

/// Lets the pipe hold 1 MiB, as problemtools does. The system rations such pipes for each user, so
/// this is only for one that holds up a run.
pub fn enlarge(pipe: impl AsFd) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&pipe, 1 << 20);
    drop(pipe);
}
