//! What judges a run: the interactor and the checker, as they are and with their limit lifted.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use once_cell::sync::OnceCell;

use super::build::Recipe;

use super::config::Config;
use super::description::{Description, ProgramSpec};
use super::programs::Programs;
use crate::model::{Enforcement, Result};
use crate::process::{Limits, Scratch};
use crate::wire::count_rule::CountRule;
use crate::wire::helper;
use crate::wire::hosts::Style;
use crate::wire::interactor::{Interactor, Setup};

/// For an interactor whose package states none. It is the Kattis format's typical default.
const DEFAULT_MEMORY_MIB: u64 = 2048;
/// A checker reads a whole test at once, so it gets at least this much.
const MIN_CHECKER_SECONDS: f64 = 10.0;

pub struct Jury {
    /// As querylab.toml gives it.
    pub rule: CountRule,
    pub style: Style,
    setup: Setup,
    limits: Limits,
    plain: Pair,
    lifted: Option<Pair>,
    grader: Option<Recipe>,
}

/// An interactor with its checker. They are built when they are first needed.
struct Pair {
    interactor: Recipe,
    checker: Option<Recipe>,
    /// With the fingerprints of the builds.
    built: OnceCell<(Interactor, String)>,
}

impl Jury {
    /// `limits` are those of the solutions.
    pub fn new(
        package: &Description,
        config: &Config,
        programs: &Programs,
        limits: Limits,
    ) -> Result<Self> {
        let plan = |role: &str, program: Option<&ProgramSpec>| {
            program.map(|own| programs.helper(role, own)).transpose()
        };
        let interactor = plan("interactor", package.interactor.as_ref())?;
        let interactor = interactor.expect("no other package is opened");
        let style = package.style.unwrap_or(match interactor.uses_testlib() {
            true => Style::Testlib,
            false => Style::Plain,
        });
        let checker = package.checker.as_ref().filter(|_| style == Style::Testlib);
        let checker = plan("checker", checker)?;
        let lift = config.lift(|text| {
            let mut both = [&interactor].into_iter().chain(&checker);
            both.any(|program| program.sources.contains_text(text))
        })?;
        let pair = |lift: &BTreeMap<String, String>| {
            let edit = |program: &Recipe| {
                let mut lifted = program.clone().replacing(lift);
                if lifted.digest() != program.digest() {
                    lifted.name += ", with its limit lifted";
                }
                lifted.replacing(&programs.constants)
            };
            Pair {
                interactor: edit(&interactor),
                checker: checker.as_ref().map(edit),
                built: OnceCell::new(),
            }
        };
        let own = package.interactor_limits;
        Ok(Self {
            rule: config.count_rule()?,
            style,
            setup: package.setup,
            limits: Limits {
                cpu_seconds: own.seconds.unwrap_or(limits.cpu_seconds),
                memory_mib: own.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB),
                ..limits
            },
            grader: plan("grader", package.grader.as_ref())?,
            plain: pair(&BTreeMap::new()),
            lifted: (!lift.is_empty()).then(|| pair(&lift)),
        })
    }

    pub fn has_checker(&self) -> bool {
        self.plain.checker.is_some()
    }

    /// What the package's grader prints for these results of a group.
    pub fn grade(&self, arguments: &[String], input: &str) -> Result<String> {
        let grader = self.grader.as_ref().ok_or_else(|| {
            error!("a group has `grading: custom`, but there is no program in graders/")
        })?;
        let (mut program, _) = grader.fingerprinted_helper(self.checker_limits())?;
        let folder = Scratch::new()?;
        let file = folder.path().join("results");
        std::fs::write(&file, input)?;
        let shell = ["/bin/sh", "-c", r#"exec "$@" <"$0""#].map(OsString::from);
        program.command = [&shell[..], &[file.into()], &program.command].concat();
        program.command.extend(arguments.iter().map(Into::into));
        let mut output = Vec::new();
        helper::output_of(&program, &mut output)
            .map_err(|what| error!("{} {what}", program.name))?;
        Ok(String::from_utf8_lossy(&output).trim().into())
    }

    fn checker_limits(&self) -> Limits {
        let seconds = self.limits.cpu_seconds.max(MIN_CHECKER_SECONDS);
        Limits {
            cpu_seconds: seconds,
            idle_seconds: seconds,
            ..self.limits
        }
    }

    pub fn lifts(&self, enforcement: Enforcement) -> bool {
        self.lifted.is_some() && enforcement != Enforcement::Hard
    }

    /// Whether the lifted interactor has been asked for.
    pub fn has_lifted(&self) -> bool {
        self.lifted.iter().any(|pair| pair.built.get().is_some())
    }

    /// Whether the interactor may write a score, whose meaning depends on the test's group.
    pub fn may_give_scores(&self) -> bool {
        self.plain.interactor.sources.contains_text("score")
    }

    /// An older testlib.h refuses `--testset` and `--group`.
    pub fn checker_takes_flags(&self) -> bool {
        let checker = self.plain.checker.as_ref();
        checker.is_some_and(|own| own.sources.contains_text("--group"))
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let programs = self.plain.programs();
        programs.flat_map(|own| own.sources.origins()).collect()
    }

    fn pairs(&self) -> impl Iterator<Item = &Pair> {
        [&self.plain].into_iter().chain(&self.lifted)
    }

    /// A text that changes whenever a verdict or a count might.
    pub fn digest(&self) -> String {
        let programs = self.pairs().flat_map(Pair::programs);
        let programs: Vec<String> = programs.map(Recipe::digest).collect();
        let rules = (self.style, self.setup, &self.rule, self.limits);
        format!("{programs:?} {rules:?}")
    }

    pub fn interactor(&self, enforcement: Enforcement) -> Result<&Interactor> {
        let lifted = self.lifted.as_ref().filter(|_| self.lifts(enforcement));
        let pair = lifted.unwrap_or(&self.plain);
        Ok(&pair.built.get_or_try_init(|| self.build(pair))?.0)
    }

    fn build(&self, pair: &Pair) -> Result<(Interactor, String)> {
        let (program, fingerprint) = pair.interactor.fingerprinted_helper(self.limits)?;
        let checker = pair.checker.as_ref();
        let checker = checker.map(|own| own.fingerprinted_helper(self.checker_limits()));
        let (checker, of_checker) = checker.transpose()?.unzip();
        let interactor = Interactor {
            program,
            style: self.style,
            setup: self.setup,
            checker,
        };
        Ok((interactor, fingerprint + &of_checker.unwrap_or_default()))
    }

    /// A text that changes with the compilers and the headers of what has been built.
    pub fn fingerprint_of_builds(&self) -> String {
        let built = self.pairs().filter_map(|pair| pair.built.get());
        built.map(|(_, fingerprint)| fingerprint.as_str()).collect()
    }
}

impl Pair {
    fn programs(&self) -> impl Iterator<Item = &Recipe> {
        [&self.interactor].into_iter().chain(&self.checker)
    }
}
