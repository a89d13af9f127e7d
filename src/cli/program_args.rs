//! The flags that name solutions, and say how they are run.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::grid_args::lists_of_values;
use crate::lab::given_program::GivenProgram;
use crate::lab::selection::{Beside, Selection};
use crate::lab::{machine, problems};
use crate::model::text::{printable, quoted};
use crate::model::{BEST, Error, FileContext, ProblemInfo, Result, RunSettings, parse_seconds};
use crate::package::is_hidden;
use crate::pool::Capacity;
use crate::process::sandbox;
use crate::registry::{AnyProblem, Registry};

#[derive(clap::Args)]
#[command(next_help_heading = "How solutions are run")]
pub struct LimitArgs {
    /// CPU time, with that of its children [default: the problem's own, and more above its largest size]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Resident memory [default: a package's own, or 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Time asleep while the judge waits [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    idle_limit: Option<f64>,
    /// For a package: read this file in place of its querylab.toml
    #[arg(long, value_name = "FILE")]
    config: Option<String>,
    /// Let programs write anywhere, read the tests and use the network, as `cargo run` needs
    #[arg(long)]
    no_sandbox: bool,
    /// How many runs go on at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl LimitArgs {
    /// It is called before any program starts, and so sets up the sandbox too.
    pub fn settings(&self) -> RunSettings {
        if self.no_sandbox {
            sandbox::turn_off();
        }
        RunSettings {
            time_limit: self.time_limit,
            idle_limit: self.idle_limit,
            memory_limit: self.memory_limit.map(u64::from),
            config: self.config.clone(),
            no_sandbox: self.no_sandbox,
            ..RunSettings::default()
        }
    }

    pub fn capacity(&self) -> Capacity {
        machine::capacity(self.jobs.map(usize::from))
    }
}

/// For a command that takes one solution.
#[derive(clap::Args)]
pub struct SolutionArgs {
    /// A strategy, like merge or tournament-hybrid:block=16, or a solution of the package
    #[arg(long, conflicts_with = "command")]
    strategy: Option<String>,
    /// The program reads the instance file, and prints its own count and then its answer
    #[arg(long, requires = "command")]
    sorter: bool,
    /// The program and its arguments, or a source file
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl SolutionArgs {
    /// The problem that the word names, under these flags.
    pub fn problem(&self, registry: &Registry, word: &str) -> Result<Arc<dyn AnyProblem>> {
        problems::choose(registry, word, &self.limits.settings())
    }

    pub fn is_given(&self) -> bool {
        self.strategy.is_some() || !self.command.is_empty()
    }

    /// The solution that is given, or else all of the problem's own. A program is named after its first word.
    pub fn selection(&self) -> Selection {
        let program = self.command.first().map(|first| GivenProgram {
            name: Path::new(first)
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
            command: self.command.clone(),
            is_sorter: self.sorter,
            ..GivenProgram::default()
        });
        Selection {
            strategies: self.strategy.iter().cloned().collect(),
            programs: program.into_iter().collect(),
            settings: self.limits.settings(),
            beside_programs: Beside::Nothing,
            ..Selection::default()
        }
    }

    /// The solution that is given, or else the problem's best.
    pub fn one(&self, info: &ProblemInfo) -> Result<Selection> {
        let mut selection = self.selection();
        match (self.is_given(), &info.best) {
            (true, _) => {}
            (false, Some(_)) => selection.strategies.push(BEST.into()),
            (false, None) => bail!("name a solution with --strategy, or give a command after `--`"),
        }
        Ok(selection)
    }
}

/// For a command that takes many solutions.
#[derive(clap::Args)]
#[command(next_help_heading = "Programs")]
pub struct ProgramArgs {
    /// A program to run as well; may be repeated. COMMAND is split as a shell would, but no shell runs it. {problem} in it is the problem's name
    #[arg(long, value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    program: Vec<String>,
    /// A program that reads the instance file, and prints its own count and then its answer; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    sorter: Vec<String>,
    /// Values of a parameter of the strategies, or of {KEY} in a command, like block=16,128; may be repeated
    #[arg(long, value_name = "KEY=V1,V2")]
    vary: Vec<String>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl ProgramArgs {
    pub fn selection(&self, strategies: Vec<String>, beside_programs: Beside) -> Result<Selection> {
        let programs = self.program.iter().map(|own| split_program(own, false));
        let sorters = self.sorter.iter().map(|own| split_program(own, true));
        let varied = lists_of_values("--vary", &self.vary)?;
        let mut words = varied.values().flatten().chain(varied.keys());
        if let Some(word) = words.find(|word| word.contains(':')) {
            bail!(
                "--vary: {} holds a colon, which parts parameters in a name",
                quoted(word)
            );
        }
        Ok(Selection {
            strategies,
            programs: programs.chain(sorters).collect::<Result<_>>()?,
            settings: self.limits.settings(),
            varied,
            beside_programs,
            ..Selection::default()
        })
    }
}

fn split_program(given: &str, is_sorter: bool) -> Result<GivenProgram> {
    let flag = if is_sorter { "--sorter" } else { "--program" };
    let refuse = |cause: &str| error!("{flag} {}: {cause}", quoted(given));
    let (name, command) = given
        .split_once('=')
        .ok_or_else(|| refuse("it is not of the form NAME=COMMAND"))?;
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(refuse(
            "the name must be there, and hold no control characters",
        ));
    }
    let words =
        shlex::split(command).ok_or_else(|| refuse("a quote in the command is never closed"))?;
    Ok(GivenProgram {
        name: name.trim().into(),
        command: words.into_iter().map(OsString::from).collect(),
        is_sorter,
        ..GivenProgram::default()
    })
}

/// Each file below the folder that is not hidden, named by its path from there.
pub fn programs_in(folder: &Path) -> Result<Vec<GivenProgram>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let mut programs = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(is_shown) {
        let entry = entry.or_cannot("read", folder)?;
        let file = entry.path();
        let name = file.strip_prefix(folder).unwrap_or(file);
        // A link that leads to no file is entered too, so that it is left out with a note.
        programs.extend((!entry.file_type().is_dir()).then(|| GivenProgram {
            name: printable(name.as_os_str().as_encoded_bytes()),
            command: vec![file.into()],
            is_from_folder: true,
            ..GivenProgram::default()
        }));
    }
    if programs.is_empty() {
        let cause = "it is no folder with files";
        return Err(Error::file("find programs in", folder, cause));
    }
    Ok(programs)
}
