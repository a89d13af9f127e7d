//! Lets the user be the solution. A small program stands in, and passes the lines on through two
//! FIFOs, so the run is judged and sandboxed like any other.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use crate::lab::given_program::GivenProgram;
use crate::lab::machine;
use crate::lab::plan::Plan;
use crate::lab::run::{self, Finished, Trial};
use crate::lab::selection::{Beside, Selection};
use crate::model::terminal::{note, tell};
use crate::model::{MAX_SECONDS, Result, RunSettings};
use crate::process::Scratch;
use crate::registry::{Solution, SolutionKind};

/// It ends when the judge stops talking, or a moment for the last replies after the user does.
const RELAY: &str = r#"exec 3<&0; trap 'exit 0' USR1
{ cat "$0"; sleep 1; kill -USR1 $$; } &
cat <&3 >"$1" & wait $!"#;

pub fn selection(settings: RunSettings) -> Selection {
    Selection {
        programs: vec![GivenProgram {
            name: "you".into(),
            command: ["sh", "-c", RELAY].map(Into::into).into(),
            ..GivenProgram::default()
        }],
        beside_programs: Beside::Nothing,
        settings: RunSettings {
            time_limit: Some(MAX_SECONDS),
            idle_limit: Some(MAX_SECONDS),
            ..settings
        },
        ..Selection::default()
    }
}

/// The user plays only once, so the rule for counting has to be found without them.
pub fn decide_counting(plan: &Plan<'_>) -> Result<Option<String>> {
    let cell = &plan.cells[0];
    let absent = Solution {
        kind: SolutionKind::NotCompiled(String::new()),
        ..cell.solutions[0].clone()
    };
    cell.problem.decide_counting(&[absent], &[&cell.test])
}

/// The trial's solution is that of [`selection`].
pub fn play(trial: Trial<'_>) -> Result<Finished> {
    let folder = Scratch::new()?;
    let fifos: [PathBuf; 2] = ["typed", "shown"].map(|name| folder.path().join(name));
    let made = Command::new("mkfifo").args(&fifos).status();
    if !made.is_ok_and(|status| status.success()) {
        bail!("--by-hand needs `mkfifo`, which failed");
    }
    let mut relay = trial.solutions[0].clone();
    if let SolutionKind::Program(program) = &mut relay.kind {
        program.command.extend(fifos.iter().map(Into::into));
        program.access.readable.push(folder.path().into());
        program.writable.push(folder.path().into());
    }
    let [typed, shown] = fifos;
    // While this is open, the reader neither waits for the relay to start nor sees an end.
    let held = File::options().read(true).write(true).open(&shown)?;
    let lines = BufReader::new(File::open(&shown)?).split(b'\n');
    let show = |line: Vec<u8>| tell(String::from_utf8_lossy(&line));
    let screen = thread::spawn(move || lines.map_while(Result::ok).for_each(show));
    note("type the solution's lines; Ctrl-D ends them");
    // Nobody waits for this thread, since the run may end before the user does.
    thread::spawn(move || {
        let mut typed = File::options().write(true).open(typed)?;
        io::copy(&mut io::stdin(), &mut typed)
    });
    let solutions = vec![&relay];
    let trial = Trial { solutions, ..trial };
    let finished = run::collect([trial].into_iter(), machine::capacity(Some(1)));
    drop(held);
    screen.join().expect("showing lines does not panic");
    Ok(finished?.remove(0))
}
