//! The command line: a file a command. Arguments come in, one call is made, and output goes out.

mod budget;
mod by_hand;
mod case_args;
mod compare;
mod exact;
mod gate;
mod generate;
mod grid_args;
mod help;
mod init;
mod interact;
mod judge;
mod list;
mod manual;
mod one_run;
mod program_args;
mod replay;
mod report;
mod row_choice;
mod run;
mod search;
mod select;
mod solve;
mod stress;
mod sweep;
mod worst;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::lab::Lab;
use crate::model::Result;
use crate::model::terminal::tell_indented;
use crate::model::text::printable;
use crate::process;

/// Measure how many queries an algorithm needs.
#[derive(Parser)]
#[command(name = "querylab", version, help_template = help::template(), after_help = "Examples:\n  querylab init guess && querylab stress ./guess -- guess/wrong.py\n  querylab sweep\n\n`querylab COMMAND --help` lists the flags of a command.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Stress(stress::Args),
    Sweep(sweep::Args),
    Run(run::Args),
    List(list::Args),
    Report(report::Args),
    Compare(compare::Args),
    Budget(budget::Args),
    Gate(gate::Args),
    Exact(exact::Args),
    Worst(worst::Args),
    Judge(judge::Args),
    Solve(solve::Args),
    Generate(generate::Args),
    Interact(interact::Args),
    Replay(replay::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// The exit status of a command that did its job.
#[derive(Clone, Copy)]
struct Status(u8);

impl Status {
    const WELL: Self = Self(0);
    const FINDING: Self = Self(1);
    const TROUBLE: Self = Self(2);

    fn finding_unless(is_well: bool) -> Self {
        if is_well { Self::WELL } else { Self::FINDING }
    }
}

impl Lab {
    /// Runs the `querylab` command line, with this lab's problems and strategies.
    ///
    /// Call it first thing in `main`: to judge a program, the executable starts a copy of itself,
    /// which must get here without reading stdin or writing anything.
    ///
    /// ```no_run
    /// fn main() -> std::process::ExitCode {
    ///     querylab::Lab::new().main()
    /// }
    /// ```
    pub fn main(self) -> ExitCode {
        process::reset_child_signal();
        let mut out = BufWriter::new(Stdout(io::stdout()));
        let done = match &std::env::args_os().collect::<Vec<OsString>>()[..] {
            [_, command] if command == process::LAUNCH_COMMAND => {
                process::launch().map(|()| Status::WELL)
            }
            _ => match Cli::try_parse() {
                Ok(cli) => self.dispatch(cli.command, &mut out),
                Err(error) => Ok(interact::refuse_usage(&error)),
            },
        };
        process::scratch::remove_all();
        let done = done.and_then(|status| Ok(out.flush().map(|()| status)?));
        let Status(code) = done.unwrap_or_else(|error| {
            tell_indented(format!("error: {error}"));
            Status::TROUBLE
        });
        ExitCode::from(code)
    }

    fn dispatch(&self, command: Command, out: &mut (dyn Write + Send)) -> Result<Status> {
        let registry = &self.registry;
        match command {
            Command::Init(args) => args.execute(out),
            Command::Stress(args) => args.execute(registry, out),
            Command::Sweep(args) => args.execute(registry, out),
            Command::Run(args) => args.execute(registry, out),
            Command::List(args) => args.execute(registry, out),
            Command::Report(args) => args.execute(registry, out),
            Command::Compare(args) => args.execute(registry, out),
            Command::Budget(args) => args.execute(registry, out),
            Command::Gate(args) => args.execute(registry, out),
            Command::Exact(args) => args.execute(registry, out),
            Command::Worst(args) => args.execute(registry, out),
            Command::Judge(args) => args.execute(registry, out),
            Command::Replay(args) => args.execute(registry, out),
            Command::Completions(args) => args.execute(out),
            Command::Man(args) => args.execute(out),
            Command::Interact(args) => args.execute(registry),
            Command::Solve(args) => args.execute(registry),
            Command::Generate(args) => args.execute(registry, out),
        }
    }
}

/// Stdout, where a reader that leaves early, as `head` does, changes neither the work nor its status.
struct Stdout(io::Stdout);

impl Stdout {
    fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
        match result {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(otherwise),
            other => {
                other.map_err(|cause| io::Error::other(format!("cannot write to stdout: {cause}")))
            }
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::unless_closed(self.0.flush(), ())
    }
}

/// One line, in which users' text stays text.
fn write_line(out: &mut dyn Write, line: impl AsRef<[u8]>) -> Result<()> {
    Ok(writeln!(out, "{}", printable(line))?)
}
