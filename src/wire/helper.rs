//! Runs a program that works for the lab, and reads no input: a generator, or a checker.

use std::io::{self, Write};

use super::ending::describe_with_stderr;
use crate::model::{Conversation, Error, Result, Stage};
use crate::process::{self, Cause, Ending, Program};

/// A helper that prints for ever must not fill the disk.
const MAX_OUTPUT: u64 = 1 << 30;

/// Writes what the program prints to `out`. An error says what the program did, like `exited with
/// status 1`, and leaves it to the caller to name it.
pub fn output_of(program: &Program, out: &mut dyn Write) -> Result<()> {
    let ending = run(program, out)?;
    match ending.cause {
        Cause::Exit(0) => Ok(()),
        _ => Err(Error::new(describe_with_stderr(&ending, &program.limits))),
    }
}

/// [`output_of`], where the caller knows what each ending means.
pub fn run(program: &Program, out: &mut dyn Write) -> Result<Ending> {
    let mut capture = Capture {
        out,
        length: 0,
        written: Ok(()),
    };
    let ending =
        process::converse(program, &mut capture).map_err(|error| error!("did not run: {error}"))?;
    if let Err(cause) = capture.written {
        bail!("printed what cannot be stored: {cause}");
    }
    Ok(ending)
}

struct Capture<'a> {
    out: &'a mut dyn Write,
    length: u64,
    written: io::Result<()>,
}

impl Conversation for Capture<'_> {
    fn hear(&mut self, bytes: &[u8], _: &mut Vec<u8>) {
        self.length += bytes.len() as u64;
        self.written = if self.length > MAX_OUTPUT {
            Err(io::Error::other("it is more than 1 GiB"))
        } else {
            self.out.write_all(bytes)
        };
    }

    fn stage(&self) -> Stage {
        match self.written {
            Ok(()) => Stage::Listening,
            Err(_) => Stage::Failed,
        }
    }
}
