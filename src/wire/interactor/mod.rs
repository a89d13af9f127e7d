//! One run of a program against an interactor that is a program too. The interactor gives the
//! verdict, and the lab counts on the side.

mod pass;

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use compact_str::CompactString;

use super::conversation::Evidence;
use super::count_rule::{CountRule, Reported};
pub use super::hosts::cms::Io;
use super::hosts::{Files, Style, TestScore, cms, kattis};
use super::tap::Tap;
pub use super::tap::{BudgetOfN, Size};
use super::traffic::Traffic;
use crate::model::{Fault, FileContext, Result};
use crate::process::{Channel, Job, Port, Program, Scratch, Usage};
use pass::{Judgement, Session, failure};

/// In a word of the interactor's command, this stands for the test's path.
const INPUT_PLACEHOLDER: &str = "{input}";
/// An interactor may sleep for its idle limit, or for its time limit up to this, whichever is more.
const MAX_SLEEP_SECONDS: f64 = 5.0;
const KEPT_MESSAGE_BYTES: usize = 2000;

/// Both programs run in a scratch folder, so the paths in their commands have to be absolute.
pub struct Interactor {
    pub program: Program,
    pub style: Style,
    /// The second step in testlib's style, which judges the file that the interactor wrote.
    pub checker: Option<Program>,
    pub setup: Setup,
}

/// How a package's own system runs its solutions, beyond the interactor's style.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// The most passes that a run may have. 0 means one.
    pub max_passes: u32,
    pub passes: Passes,
    /// How many copies of the solution run at once, in the `cms` style. 0 means one.
    pub processes: usize,
    pub io: Io,
    /// Whether the solution is `TLE` whenever both sides wait, even if the interactor did not flush.
    pub deadlock_is_tle: bool,
}

impl Setup {
    fn max_passes(self) -> u32 {
        match self.passes {
            Passes::NextPassFile => self.max_passes.max(1),
            Passes::RunTwice => 2,
        }
    }
}

/// How the interactor hands on the test of the next pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passes {
    /// Kattis: it asks for another pass by writing `nextpass.in`.
    #[default]
    NextPassFile,
    /// Polygon: there are always two, and the interactor's output file is the second test.
    RunTwice,
}

/// The interactor gets copies of the files, and an empty file for one that is missing.
#[derive(Clone, Copy, Default)]
pub struct TestFiles<'a> {
    pub input: Option<&'a Path>,
    pub answer: Option<&'a Path>,
    /// They come after those of the style.
    pub arguments: &'a [String],
    /// The checker's further arguments.
    pub checker_arguments: &'a [String],
}

pub struct Options<'a, 't> {
    pub rule: &'a CountRule,
    /// Whether the shapes of the lines are noted.
    pub notes_shapes: bool,
    pub size: Size,
    /// With a budget, the lab caps the run. Without, the interactor alone ends it.
    pub budget: Option<BudgetOfN<'a>>,

    pub transcript: Option<&'t mut dyn Write>,
    /// Takes the file that an interactor in testlib's style wrote.
    pub output_copy: Option<&'a Path>,
}

impl<'a> Options<'a, '_> {
    pub fn new(rule: &'a CountRule, size: Size) -> Self {
        Self {
            rule,
            notes_shapes: false,
            size,
            budget: None,
            transcript: None,
            output_copy: None,
        }
    }
}

pub struct Interaction {
    /// `None` for an accepted run.
    pub fault: Option<Fault>,
    /// The count by the lines, unless the rule does not cover them.
    pub cost: Option<u64>,
    pub counts: Vec<(CompactString, u64)>,
    pub n: Option<u64>,
    /// That of the interactor or the checker, if the run is accepted.
    pub score: Option<TestScore>,
    /// Whether the interactor wrote `score.txt` or `score_multiplier.txt`, whatever the verdict.
    pub has_score_file: bool,
    /// The interactor's own figures.
    pub reported: Vec<Reported>,
    pub traffic: Traffic,
    /// What the interactor and the checker had to say.
    pub messages: Vec<Vec<u8>>,
    pub evidence: Evidence,
}

impl Interaction {
    pub fn is_accepted(&self) -> bool {
        self.fault.is_none()
    }
}

impl Interactor {
    /// Fails only if the program cannot be started, or the files cannot be copied.
    pub fn play(
        &self,
        program: &Program,
        test: TestFiles<'_>,
        options: Options<'_, '_>,
    ) -> Result<Interaction> {
        let (folder, rule) = (Scratch::new()?, options.rule);
        let mut run = Session {
            interactor: self,
            rule,
            files: Files::make(self.style, folder.path(), test.input, test.answer)?,
            tap: Tap::new(rule, options.size, options.budget, options.transcript),
            messages: Vec::new(),
            reported: Vec::new(),
            usage: Usage::default(),
        };
        if options.notes_shapes {
            run.tap.traffic = Traffic::with_shapes();
        }
        let interactor = run.in_folder(self.command_for(test, &run.files));
        let job = self.job(program, interactor, &run.files);
        let verdict = match (self.play_passes(&mut run, &job)?, &self.checker) {
            (Ok(None), Some(checker)) => run.check(checker, test.checker_arguments),
            (verdict, _) => verdict,
        };
        run.collect_reported()?;
        if let Some(copy) = options.output_copy {
            fs::copy(&run.files.output, copy).or_cannot("write", copy)?;
        }

        let said = run.messages.concat();
        Ok(Interaction {
            n: run.tap.n(),
            score: verdict.as_ref().ok().copied().flatten(),
            has_score_file: kattis::has_score_file(&run.files.feedback),
            cost: run.tap.cost(verdict.is_ok()),
            fault: verdict.err(),
            counts: run.tap.counter.counts(),
            reported: run.reported,
            traffic: std::mem::take(&mut run.tap.traffic),
            messages: run.messages,
            evidence: Evidence {
                usage: run.usage,
                last_lines: run.tap.transcript.last_lines(),
                judges_messages: said[said.len().saturating_sub(KEPT_MESSAGE_BYTES)..].into(),
            },
        })
    }

    /// The verdict is that of the last pass, or of the first that fails.
    fn play_passes(&self, run: &mut Session<'_, '_>, job: &Job) -> Result<Judgement> {
        let max_passes = self.setup.max_passes();
        for pass in 1..=max_passes {
            let score = match run.play_pass(job)? {
                Err(fault) if max_passes > 1 => {
                    let message = format!("in pass {pass}, {}", fault.message);
                    return Ok(Err(fault.reason.because(message)));
                }
                Err(fault) => return Ok(Err(fault)),
                Ok(score) => score,
            };
            match self.next_input(&run.files, pass) {
                None => return Ok(Ok(score)),
                Some(next_input) if pass < max_passes => {
                    run.collect_reported()?;
                    run.files.start_next_pass(&next_input)?;
                }
                Some(_) => {}
            }
        }
        let limit = match max_passes {
            1 => "is not multi-pass".into(),
            _ => format!("allows only {max_passes} passes"),
        };
        let what = format!("wrote {}, but the problem {limit}", kattis::NEXT_PASS);
        Ok(Err(failure("interactor", what)))
    }

    fn next_input(&self, files: &Files, pass: u32) -> Option<PathBuf> {
        match self.setup.passes {
            Passes::NextPassFile => kattis::next_input(&files.feedback),
            Passes::RunTwice => (pass == 1).then(|| files.output.clone()),
        }
    }

    fn job(&self, program: &Program, interactor: Program, files: &Files) -> Job {
        let (mut program, copies) = (program.clone(), self.setup.processes.max(1));
        if self.setup.max_passes() > 1 || copies > 1 {
            // Else it could leave a note for its next pass, or for another copy.
            program.writable.clear();
        }
        if self.style == Style::Cms {
            return cms::job(interactor, &program, copies, self.setup.io, files);
        }
        let channel = Channel {
            program,
            program_end: Port::Stdio,
            interactor_end: Port::Stdio,
        };
        Job {
            interactor,
            redirection: None,
            channels: vec![channel],
        }
    }

    fn command_for(&self, test: TestFiles<'_>, files: &Files) -> Program {
        let mut interactor = self.program.clone();
        let command = &mut interactor.command;
        command.extend(self.style.arguments(files));
        command.extend(test.arguments.iter().map(OsString::from));
        let input = files.input.to_string_lossy();
        for word in command {
            if let Some(text) = word.to_str() {
                *word = text.replace(INPUT_PLACEHOLDER, &input).into();
            }
        }
        let limits = &mut interactor.limits;
        let time_limit = limits.cpu_seconds.min(MAX_SLEEP_SECONDS);
        limits.idle_seconds = limits.idle_seconds.max(time_limit);
        interactor
    }
}
