//! An outside program: its command, its limits, and what it used.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Access;
use crate::model::Result;
use crate::model::files::{entries_in, has_extension};
use crate::model::text::quoted;

/// What a program may use, with all its children.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    /// The time that it may spend asleep while the judge waits for it.
    pub idle_seconds: f64,
    /// Resident memory. Java and Node cannot start under a limit on address space.
    pub memory_mib: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub memory_mib: f64,
    /// The end of what it wrote to stderr.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub access: Access,
    /// Where it may write beside its own folders. By default that is /dev/shm, which some runtimes
    /// need, but which outlasts a run.
    pub writable: Vec<PathBuf>,
    /// Variables that it gets beside the lab's own.
    pub environment: Vec<(OsString, OsString)>,
    /// How many bytes to keep of the end of its stderr.
    pub kept_stderr: usize,
    /// A file to which all of its stderr is added.
    pub stderr_copy: Option<PathBuf>,
    executable: PathBuf,
}

impl Program {
    /// Refuses a command that names no executable file. It has the access of a user's command.
    pub fn new(name: &str, command: Vec<OsString>, limits: Limits) -> Result<Self> {
        let first = command
            .first()
            .ok_or_else(|| error!("the command of {} is empty", quoted(name)))?;
        let executable = which::which(first).map_err(|_| {
            let (path, shown) = (Path::new(first), first.to_string_lossy());
            let cause = match (path.is_file(), path.components().count()) {
                (true, 1) => {
                    format!("it is not on the PATH; for the file in this folder, write ./{shown}")
                }
                (true, _) => "the file is not executable".into(),
                (false, _) => "there is no such program".into(),
            };
            error!("cannot start {}: {cause}", quoted(&*shown))
        })?;
        Ok(Self {
            name: name.into(),
            command,
            limits,
            access: Access::default(),
            writable: vec!["/dev/shm".into()],
            environment: Vec::new(),
            kept_stderr: 8192,
            stderr_copy: None,
            executable,
        })
    }

    /// The files that decide what the program does, as far as its command shows: the executable,
    /// each file that an argument names, and the code in each folder that one names.
    pub fn files(&self) -> Vec<PathBuf> {
        const CODE: [&str; 4] = ["class", "jar", "py", "js"];
        let mut files = vec![self.executable.clone()];
        for argument in self.command[1..].iter().map(|own| own.to_string_lossy()) {
            // An argument may be a shell's whole command, a class path, or a flag with a value.
            let words = argument.split([' ', ':', '=', ';', '\'', '"']);
            for word in words.chain([&*argument]).filter(|word| !word.is_empty()) {
                files.push(word.into());
                files.extend(CODE.map(|extension| PathBuf::from(format!("{word}.{extension}"))));
                files.extend(entries_in(word.as_ref()).filter(|file| has_extension(file, &CODE)));
            }
        }
        files.retain(|file| file.is_file() && !has_extension(file, &["log"]));
        files.sort();
        files.dedup();
        files
    }
}
