//! Runs a compiler in the sandbox.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use super::stamps::DEPFILE;
use crate::model::Result;
use crate::model::text::printable;
use crate::process::{Access, Cause, Ending, Limits, Program, WorkingFolder, sandbox};
use crate::wire::ending::describe;
use crate::wire::helper;

const MAX_SHOWN_LINES: usize = 10;
const MAX_LINE_LENGTH: usize = 200;
const MAX_KEPT_BYTES: usize = 1 << 20;
const LIMITS: Limits = Limits {
    cpu_seconds: 60.0,
    idle_seconds: 60.0,
    memory_mib: 4096,
};

/// Words by which a compiler says that the machine failed it, and not the source.
const MACHINE_FAULTS: [&str; 6] = [
    "File size limit exceeded",
    "File too large",
    "No space left on device",
    "Disk quota exceeded",
    "signal terminated program",
    "Cannot allocate memory",
];

/// Runs the command in the `home` within the `copy`. If it refuses the source, these are its first
/// lines. An error says nothing about the source.
pub fn compile(
    command: &[OsString],
    copy: &Path,
    home: &Path,
    reads_secrets: bool,
) -> Result<Option<String>> {
    let access = Access {
        reads_secrets,
        readable: Vec::new(),
        folder: WorkingFolder::Given(copy.into()),
    };
    let cache = copy.join(".querylab-cache");
    let depfile = home.join(DEPFILE);
    // GCC ends the name at a space.
    let has_space = depfile.to_string_lossy().contains(' ');
    let depfile = if has_space { DEPFILE.into() } else { depfile };
    let environment = vec![
        ("XDG_CACHE_HOME".into(), cache.clone().into()),
        ("CCACHE_DISABLE".into(), "1".into()),
        // Unlike a flag, these reach GCC and Clang in a user's own command, and in a script.
        ("SUNPRO_DEPENDENCIES".into(), depfile.clone().into()),
        ("CC_PRINT_HEADERS".into(), "1".into()),
        ("CC_PRINT_HEADERS_FILE".into(), depfile.into()),
    ];
    let unfinished = |what: &str| error!("{} {what}", command[0].display());
    let ended = run(command, home, access, environment);
    let _ = fs::remove_dir_all(cache);
    let (ending, said) = ended.map_err(|what| unfinished(&what.to_string()))?;
    let what = describe(&ending, &LIMITS);
    let machine_fault = MACHINE_FAULTS.iter().find(|&fault| said.contains(fault));
    match (ending.cause, machine_fault) {
        (Cause::Exit(0), _) => Ok(None),
        (_, Some(fault)) => Err(unfinished(&format!("failed: {fault}"))),
        (Cause::Exit(_), _) if said.contains("Permission denied") && sandbox::support().is_on() => {
            let hint = "the sandbox may have refused this access; --no-sandbox lifts it";
            Ok(Some(format!("{}\n{hint}", first_lines(&said))))
        }
        (Cause::Exit(_), _) if !said.trim().is_empty() => Ok(Some(first_lines(&said))),
        (
            Cause::Exit(_) | Cause::Signal(_) | Cause::CpuTime | Cause::Memory | Cause::Idle(_),
            _,
        ) => Ok(Some(format!("the compiler {what}"))),
        _ => Err(unfinished(&what)),
    }
}

/// How a tool ended in this folder, and the beginning of what it wrote to stdout and stderr.
pub fn run(
    command: &[OsString],
    folder: &Path,
    access: Access,
    environment: Vec<(OsString, OsString)>,
) -> Result<(Ending, String)> {
    // The lab hears the start of a helper's stdout, but only the end of its stderr.
    let shell = ["/bin/sh", "-c", r#"cd "$0" && exec "$@" 2>&1 </dev/null"#].map(OsString::from);
    let command = [&shell[..], &[folder.into()], command].concat();
    let mut program = Program::new("the compiler", command, LIMITS)?;
    program.access = access;
    program.environment = environment;
    let mut said = Beginning(Vec::new());
    let ending = helper::run(&program, &mut said)?;
    Ok((ending, String::from_utf8_lossy(&said.0).into()))
}

/// Keeps the beginning of what is written to it.
struct Beginning(Vec<u8>);

impl Write for Beginning {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = MAX_KEPT_BYTES - self.0.len();
        self.0.extend(bytes.iter().take(room));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// From the first error on, if warnings would push it out of sight.
fn first_lines(said: &str) -> String {
    let lines: Vec<&str> = said
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let error = lines.iter().position(|line| line.contains("error:"));
    let start = error.filter(|&error| error >= MAX_SHOWN_LINES).unwrap_or(0);
    let shown = lines[start..].iter().take(MAX_SHOWN_LINES);
    let cut = |line: &&str| line.chars().take(MAX_LINE_LENGTH).collect::<String>();
    shown
        .map(|line| printable(cut(line).replace('\t', " ")))
        .join("\n")
}
