//! The convention of CMS for the *manager* of a communication task, as in its
//! `tasktypes/Communication.py` and `steps/trusted.py`.

use super::{Files, Ruling, TestScore, read_start};
use crate::model::Reason;
use crate::model::text::quoted;
use crate::process::{Channel, Job, Paths, Port, Program};

/// The manager has the test under this name, and on stdin.
pub const INPUT: &str = "input.txt";
/// IOI's fork of testlib gives its own failure as the outcome 0, with this message.
const JUDGE_FAILURE: &[u8] = b"Judge Failure";
const MIN_MANAGER_SECONDS: f64 = 10.0;
/// Each copy of a solution takes a process, a launcher and three threads.
pub const MAX_PROCESSES: usize = 64;

/// Where a solution finds its channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Io {
    #[default]
    Stdio,
    /// Its arguments name the FIFO that it reads, and then the one that it writes.
    Fifo,
}

/// The manager with this many copies of the solution.
pub fn job(mut manager: Program, solution: &Program, copies: usize, io: Io, files: &Files) -> Job {
    let seconds = copies as f64 * (solution.limits.cpu_seconds + 1.0);
    let limit = &mut manager.limits.cpu_seconds;
    *limit = limit.max(seconds).max(MIN_MANAGER_SECONDS);
    let fifos_for = |process: &mut Program, name: String| {
        let fifos = Paths::in_folder(&files.folder, &name);
        let arguments = [&fifos.input, &fifos.output].map(Into::into);
        process.command.extend(arguments);
        Port::Fifos(fifos)
    };
    let channel = |index: usize| {
        let mut program = solution.clone();
        let program_end = match io {
            Io::Stdio => Port::Stdio,
            Io::Fifo => fifos_for(&mut program, format!("solution-{index}")),
        };
        if copies > 1 {
            program.command.push(index.to_string().into());
        }
        Channel {
            program,
            program_end,
            interactor_end: fifos_for(&mut manager, format!("manager-{index}")),
        }
    };
    Job {
        channels: (0..copies).map(channel).collect(),
        interactor: manager,
        redirection: Some(Paths {
            input: files.input.clone(),
            output: files.output.clone(),
        }),
    }
}

/// The first line of the manager's stdout is the *outcome*, a share of the test's points.
pub fn ruling(status: i32, stderr: &[u8], files: &Files) -> Ruling {
    if status != 0 {
        return Ruling::Fails;
    } else if stderr.starts_with(JUDGE_FAILURE) {
        return Ruling::Breaks(format!("says: {}", super::one_line(stderr)));
    }
    let output = read_start(&files.output).unwrap_or_default();
    let output = String::from_utf8_lossy(&output);
    let line = output.lines().next().unwrap_or_default().trim();
    match line.parse::<f64>().ok().filter(|number| number.is_finite()) {
        Some(outcome) if outcome > 0.0 => Ruling::Accepts(Some(TestScore::Multiplier(outcome))),
        Some(_) => Ruling::Rejects(Reason::WRONG_ANSWER),
        None if line.is_empty() => Ruling::Breaks("printed no outcome".into()),
        None => Ruling::Breaks(format!(
            "printed {} as the outcome, which is no number",
            quoted(line)
        )),
    }
}
