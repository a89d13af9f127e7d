//! One pass of a run, and who decides its verdict.

use std::ffi::OsString;
use std::io::{self, BufReader};

use super::Interactor;
use crate::model::text::counted;
use crate::model::{Fault, FileContext, Reason, Result, Stage};
use crate::process::{
    self, CannotStart, Cause, Ending, Endings, Job, Limits, Listener, Program, Side, Usage, Wait,
    WorkingFolder,
};
use crate::wire::count_rule::{CountRule, Reported};
use crate::wire::ending::{self, describe_with_stderr, with_sandbox_advice};
use crate::wire::helper;
use crate::wire::hosts::{
    Files, MAX_MESSAGES, MessageFile, Ruling, Style, TestScore, has_met_end_of_input, one_line,
};
use crate::wire::tap::Tap;

/// The score of an accepted run, or the fault of any other.
pub type Judgement = Result<Option<TestScore>, Fault>;

/// What a run keeps from one pass to the next.
pub struct Session<'a, 't> {
    pub interactor: &'a Interactor,
    pub rule: &'a CountRule,
    pub files: Files,
    pub tap: Tap<'a, 't>,
    /// All that the interactor and the checker had to say.
    pub messages: Vec<Vec<u8>>,
    pub reported: Vec<Reported>,
    /// The time of the program's slowest pass, the memory of its largest, and the stderr of all.
    pub usage: Usage,
}

impl Listener for Session<'_, '_> {
    fn hear(&mut self, channel: usize, side: Side, bytes: &[u8]) {
        self.tap.hear(channel, side, bytes);
    }

    fn has_heard_enough(&self) -> bool {
        self.tap.stop.is_some()
    }

    fn needs_programs(&self, interactor: &Ending) -> bool {
        match self.is_cms() {
            true => interactor.cause == Cause::Exit(0),
            false => matches!(self.ruling(interactor), Ruling::Accepts(_)),
        }
    }
}

impl Session<'_, '_> {
    /// Fails only if the program cannot be started.
    pub fn play_pass(&mut self, job: &Job) -> Result<Judgement> {
        let limits = job.channels[0].program.limits;
        self.tap.start_pass(job.channels.len(), limits.cpu_seconds);
        let joined = process::join(job, self);
        self.tap.end_pass();
        let endings = match joined {
            Ok(endings) => endings,
            Err(failed) if failed.side == Side::Program => return Err(failed.error),
            Err(CannotStart { error, .. }) => {
                return Ok(Err(failure("interactor", format!("did not run: {error}"))));
            }
        };
        self.usage.cpu_seconds = self.usage.cpu_seconds.max(total_seconds(&endings));
        for Ending { usage, .. } in &endings.programs {
            self.usage.memory_mib = self.usage.memory_mib.max(usage.memory_mib);
            self.usage.stderr.extend(&usage.stderr);
        }
        Ok(self.decide(&endings, &limits, &job.interactor))
    }

    fn is_cms(&self) -> bool {
        self.interactor.style == Style::Cms
    }

    /// The interactor or the checker, as it runs in the folder with the test.
    pub fn in_folder(&self, mut judge: Program) -> Program {
        judge.access.folder = WorkingFolder::Given(self.files.folder.clone());
        judge.kept_stderr = MAX_MESSAGES;
        if self.rule.reported.is_some() {
            judge.stderr_copy = Some(self.files.stderr.clone());
        }
        judge
    }

    /// Who decides, in the order of problemtools and BAPCtools:
    ///
    /// 1. an interactor that fails, but see [`Self::when_interactor_fails`];
    /// 2. an interactor that rejects before it has seen the end of the program's output, except under CMS;
    /// 3. a program that crashes or passes a limit;
    /// 4. the interactor.
    ///
    /// The lab's own cap comes before all of these, and its budget after them.
    fn decide(&mut self, endings: &Endings, limits: &Limits, interactor: &Program) -> Judgement {
        if let Some(fault) = &self.tap.stop {
            return Err(fault.clone());
        }
        let judgement = self.judgement_of("interactor", interactor, &endings.interactor);
        let program_fault = self.program_fault(endings, limits);
        match (judgement, program_fault) {
            // CMS then does not even read what the manager says.
            (_, Some(fault)) if self.is_cms() && self.needs_programs(&endings.interactor) => {
                Err(fault)
            }
            (Err(failure), fault) if failure.reason == Reason::INTERACTOR_FAILED => {
                Err(self.when_interactor_fails(endings, failure, fault))
            }
            (Err(rejection), _) if endings.is_interactor_first => Err(rejection),
            (judgement, fault) => fault.map_or(judgement, Err),
        }
    }

    /// The interactor's failure stands, unless the program brought it about: many an interactor crashes
    /// when its input ends in the middle of the game. The Kattis format allows one no such crash, so
    /// there it is excused only if the lab itself has stopped the program. CMS excuses none.
    fn when_interactor_fails(
        &self,
        endings: &Endings,
        failure: Fault,
        program: Option<Fault>,
    ) -> Fault {
        if endings.is_interactor_first {
            return failure;
        }
        let has_crashed = matches!(endings.interactor.cause, Cause::Exit(_) | Cause::Signal(_));
        let may_crash = self.interactor.style != Style::Kattis;
        let early_end = has_met_end_of_input(&endings.interactor.usage.stderr).then(|| {
            Reason::NO_ANSWER.because("the program ended while the interactor waited for more")
        });
        let Some(program) = program.or(early_end) else {
            return failure;
        };
        let was_stopped =
            [Reason::CPU_TIME, Reason::IDLE, Reason::MEMORY].contains(&program.reason);
        let message = format!("{}; then {}", program.message, failure.message);
        match has_crashed && !self.is_cms() && (was_stopped || may_crash) {
            true => program.reason.because(message),
            false => failure.reason.because(message),
        }
    }

    fn program_fault(&self, endings: &Endings, limits: &Limits) -> Option<Fault> {
        // A copy that only waits for input may do so because another has failed.
        let blame = |ending: &Ending| match ending.cause {
            Cause::Exit(0) | Cause::Stopped => 0,
            Cause::Idle(Wait::Input) => 1,
            _ => 2,
        };
        let copies = endings.programs.iter().enumerate();
        let (index, ending) = copies.rev().max_by_key(|(_, ending)| blame(ending))?;
        let moment = match self.tap.cost(false) {
            Some(cost) => format!("after {}", counted(cost, "query")),
            None => format!("after {}", counted(self.tap.traffic.lines, "line")),
        };
        let waited_for_reply = matches!(ending.cause, Cause::Idle(Wait::Input | Wait::Other))
            && !ending.progress.is_mid_line;
        let is_deadlock_tle = self.interactor.setup.deadlock_is_tle || self.is_cms();
        if !is_deadlock_tle && waited_for_reply && endings.is_reply_late {
            return Some(Reason::LAB_FAILED.because(format!(
                "{moment}, each side waited for the other, and the interactor wrote only when its \
                 input had ended; either it does not flush its output, or the program left \
                 something out"
            )));
        }
        // An interactor that has ended first has accepted the run, or else this fault does not count.
        let stage = match endings.is_interactor_first {
            true => Stage::Answered,
            false => Stage::Asking,
        };
        let Some(Fault { reason, message }) = ending::fault(ending, limits, stage) else {
            let limit = limits.cpu_seconds;
            return (total_seconds(endings) > limit).then(|| {
                Reason::CPU_TIME.because(format!(
                    "the program's processes had used more than {limit} s of CPU time together"
                ))
            });
        };
        Some(reason.because(match endings.programs.len() {
            1 => format!("{moment}, {message}"),
            _ => format!("{moment}, in process {index}, {message}"),
        }))
    }

    pub fn check(&mut self, checker: &Program, arguments: &[String]) -> Judgement {
        let mut checker = self.in_folder(checker.clone());
        checker
            .command
            .extend(Style::Testlib.arguments(&self.files));
        checker.command.extend(arguments.iter().map(OsString::from));
        let ending = helper::run(&checker, &mut io::sink())
            .map_err(|what| failure("checker", what.to_string()))?;
        self.judgement_of("checker", &checker, &ending)
    }

    fn ruling(&self, ending: &Ending) -> Ruling {
        match ending.cause {
            Cause::Exit(status) => {
                let style = self.interactor.style;
                style.ruling(status, &ending.usage.stderr, &self.files)
            }
            _ => Ruling::Fails,
        }
    }

    /// Reads the verdict and the messages that the interactor or the checker has left.
    fn judgement_of(&mut self, role: &str, judge: &Program, ending: &Ending) -> Judgement {
        let (files, stderr) = (&self.files.messages, &ending.usage.stderr);
        let mut messages: Vec<Vec<u8>> = files.iter().filter_map(MessageFile::read_start).collect();
        messages.push(stderr.clone());
        let mut lines = messages.iter().map(|message| one_line(message));
        let message = lines.find(|line| !line.is_empty());
        self.messages.extend(messages);
        match (self.ruling(ending), message) {
            (Ruling::Accepts(score), _) => Ok(score),
            (Ruling::Rejects(reason), Some(message)) => Err(reason.because(with_sandbox_advice(
                format!("the {role} says: {message}"),
                stderr,
            ))),
            (Ruling::Rejects(reason), None) => {
                Err(reason.because(format!("the {role} rejected the run, with no message")))
            }
            (Ruling::Breaks(how), _) => Err(failure(role, how)),
            (Ruling::Fails, _) => Err(failure(role, describe_with_stderr(ending, &judge.limits))),
        }
    }

    /// Adds the interactor's own figures for this pass, from the first place that has any. Another
    /// may only repeat them.
    pub fn collect_reported(&mut self) -> Result<()> {
        if self.rule.reported.is_none() {
            return Ok(());
        }
        let stderr = MessageFile::new(self.files.stderr.clone());
        // A manager's output is its outcome.
        let output = (!self.is_cms()).then(|| MessageFile::new(self.files.output.clone()));
        for file in self.files.messages.iter().chain([&stderr]).chain(&output) {
            let Some(text) = file.open() else { continue };
            let found = self.rule.find_reported(BufReader::new(text));
            let found = found.or_cannot("read", &file.path)?;
            if !found.is_empty() {
                self.reported.extend(found);
                break;
            }
        }
        Ok(())
    }
}

/// The copies of a program share one limit on time.
fn total_seconds(endings: &Endings) -> f64 {
    let copies = endings.programs.iter();
    copies.map(|ending| ending.usage.cpu_seconds).sum()
}

pub fn failure(role: &str, what: String) -> Fault {
    Reason::INTERACTOR_FAILED.because(format!("the {role} {what}"))
}
