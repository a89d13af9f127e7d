//! `querylab interact`

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Status;
use super::case_args::{CaseArgs, file_test, setting_of};
use crate::lab::run::{self, Finished};
use crate::lab::{machine, problems};
use crate::model::terminal::{tell, warn};
use crate::model::text::{counted, printable};
use crate::model::{Result, RunSettings, Test, parse_seconds};
use crate::process::Until;
use crate::records::Run;
use crate::records::output::{Output, Outputs};
use crate::registry::{CompiledProblem, Registry, Solution, SolutionKind};
use crate::wire::conversation::Stdio;
use crate::wire::hosts::{kattis, testlib};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// problemtools, BAPCtools, DOMjudge. ARGS: input answer feedback_dir [more]
    Kattis,
    /// The convention of testlib. ARGS: input output [answer [report [-appes]]]
    Testlib,
    /// `oj test-reactive`, or a shell's pipes. It takes a case in place of ARGS
    Stdio,
}

/// Be another judge system's interactor, with the program on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oj test-reactive -c 'timeout 20 ./a.out' \
                        'querylab interact heights --style stdio --n 500 --idle-limit 5'")]
pub struct Args {
    /// The problem; `querylab list` names them
    problem: String,
    /// The host's convention for arguments, exit status and messages
    #[arg(long)]
    style: Style,
    /// Fail a right answer that the replies do not force
    #[arg(long)]
    strict: bool,
    /// In the kattis style, write score.txt too: for a package with custom scoring
    #[arg(long)]
    score: bool,
    /// Fail a program that is silent for this long: for a host with no limits of its own
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    idle_limit: Option<f64>,
    /// What the host passes
    #[arg(
        value_name = "ARGS",
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    arguments: Vec<PathBuf>,
    #[command(flatten)]
    case: CaseArgs,
}

/// Answers a command line that does not parse. To testlib's hosts, the usual status 2 would be a
/// verdict on the program.
pub fn refuse_usage(error: &clap::Error) -> Status {
    let mut words = std::env::args_os().skip(1);
    let is_for_testlib = words.next().is_some_and(|command| command == "interact")
        && words.any(|word| word == "testlib" || word == "--style=testlib");
    if !is_for_testlib || !error.use_stderr() {
        error.exit();
    }
    let text = error.to_string();
    let paragraph = text.split("\n\n").next().unwrap_or_default();
    let mut cause = paragraph.trim_start_matches("error:").split_whitespace();
    conclude(testlib::FAIL, &cause.join(" "))
}

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<Status> {
        let problem = || problems::compiled(registry, &self.problem, "interact");
        let status = match self.style {
            Style::Stdio => self.stdio(problem()?)?,
            Style::Kattis => self.kattis(problem()?)?,
            Style::Testlib => problem()
                .and_then(|problem| self.testlib(problem))
                .unwrap_or_else(|error| conclude(testlib::FAIL, &error.to_string())),
        };
        // Last, since a host takes the start of stderr for the verdict.
        if let Ok(problem) = problem() {
            self.warn_of_unused_flags(problem);
        }
        Ok(status)
    }

    fn stdio(&self, problem: &dyn CompiledProblem) -> Result<Status> {
        if !self.arguments.is_empty() {
            bail!("the stdio style takes a case: --n N, or --input FILE");
        }
        let mut test = self.case.test(problem)?;
        if test.is_generated() {
            test.case = problem.contest_case(test.case);
        }
        // `oj` never closes our input.
        let run = self.converse(problem, &test, Until::Answer)?.run;
        tell(format!("{} {}", run.verdict, account(&run)));
        Ok(Status::finding_unless(run.is_accepted()))
    }

    fn kattis(&self, problem: &dyn CompiledProblem) -> Result<Status> {
        let call = kattis::Call::parse(&self.arguments)?;
        let mut outputs = Outputs::beside([call.input.into()]);
        let message_file = outputs.claim(&call.message_file())?;
        let score_file = outputs.claim(&call.score_file())?;

        let test = self.hosts_test(problem, call.input)?;
        let Finished { run, subtask, .. } = self.converse(problem, &test, Until::EndOfInput)?;
        write_for_host(&message_file, &format!("{} {}", run.verdict, account(&run)))?;
        if self.score
            && run.is_accepted()
            && let Some(subtask) = problem.info().subtasks.get(subtask)
            && let Some(score) = subtask.score(&[run.grade()])
        {
            write_for_host(&score_file, &score.won.to_string())?;
        }
        Ok(Status(kattis::status(run.verdict)))
    }

    fn testlib(&self, problem: &dyn CompiledProblem) -> Result<Status> {
        let call = testlib::Call::parse(&self.arguments)?;
        let mut outputs = Outputs::beside([call.input].into_iter().chain(call.answer).cloned());
        let output_file = outputs.claim(call.output)?;
        let report_file = outputs.claim_if_given(call.report)?;

        let play = || -> Result<Run> {
            let test = self.hosts_test(problem, call.input)?;
            // Like testlib's own interactors, it does not wait for the host to close its input.
            let run = self.converse(problem, &test, Until::Answer)?.run;
            // The host's checker can make a score of this.
            write_for_host(&output_file, &run.queries.iter().join(""))?;
            Ok(run)
        };
        let (exit, message) = match play() {
            Ok(run) => (testlib::exit(run.verdict, &run.reason), account(&run)),
            Err(error) => (testlib::FAIL, error.to_string()),
        };
        if let Some(file) = report_file {
            file.write_for_host(&call.report_text(exit, &message))?;
        }
        Ok(conclude(exit, &message))
    }

    /// The host's file, with those parameters that a file does not decide.
    fn hosts_test(&self, problem: &dyn CompiledProblem, input: &Path) -> Result<Test> {
        let mut assignments = self.case.set.clone();
        assignments.retain(|assignment| {
            let key = assignment.split('=').next().unwrap_or_default();
            problem.info().is_for_files(key.trim())
        });
        let mut test = file_test(input);
        test.case.setting = setting_of(&assignments)?;
        Ok(test)
    }

    fn warn_of_unused_flags(&self, problem: &dyn CompiledProblem) {
        let mut unused = match self.style {
            Style::Stdio => Vec::new(),
            Style::Kattis | Style::Testlib => self.case.given(),
        };
        unused.retain(|flag| {
            let key = flag.strip_prefix("--set ");
            !key.is_some_and(|key| problem.info().is_for_files(key))
        });
        if self.score && self.style != Style::Kattis {
            unused.push("--score".into());
        }
        if !unused.is_empty() {
            warn(format!("this style ignores {}", unused.join(", ")));
        }
    }

    fn converse(
        &self,
        problem: &dyn CompiledProblem,
        test: &Test,
        until: Until,
    ) -> Result<Finished> {
        let settings = RunSettings {
            is_strict: self.strict,
            is_contest: true,
            ..RunSettings::default()
        };
        let stdio = Stdio {
            until,
            idle_seconds: self.idle_limit,
        };
        let solution = Solution {
            settings: settings.into(),
            ..Solution::new("stdio", SolutionKind::Stdio(stdio))
        };
        machine::check_test(problem, test, None)?;
        run::once(problem, test.clone(), &solution)
    }
}

fn conclude(exit: testlib::Exit, message: &str) -> Status {
    tell(format!("{} {message}", exit.opening));
    Status(exit.status)
}

fn account(run: &Run) -> String {
    match run.right_count().filter(|_| run.is_accepted()) {
        Some(count) => format!("{} ({})", counted(count, "query"), run.counts),
        None => format!("{}: {}", run.reason, run.message),
    }
}

fn write_for_host(file: &Output, line: &str) -> Result<()> {
    file.write_for_host(&(printable(line) + "\n"))
}
