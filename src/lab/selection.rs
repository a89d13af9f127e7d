//! Who is to be run: strategies by name, programs by command, and the parameters to vary.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::given_program::{GivenProgram, is_source, placeholder};
use crate::model::terminal::{note, warn};
use crate::model::text::{listed, listed_briefly, quoted};
use crate::model::{
    BEST, ProblemInfo, Result, RunSettings, Setting, StrategyInfo, names, split_parameters,
};
use crate::records::Run;
use crate::registry::{AnyProblem, Solution, SolutionKind, limits_of};

/// Where the interactor's limit is lifted, a run may be far longer than any that a derived limit is for.
const MIN_LIFTED_SECONDS: f64 = 10.0;
/// No chart could show more values of parameters.
const MAX_VARIANTS: usize = 10_000;

/// Which of a problem's own solutions are run beside a user's programs, if none is named.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Beside {
    /// Its best strategy, or all solutions if it names no best.
    #[default]
    Best,
    /// Those that do not ship with the lab.
    UsersOwn,
    Nothing,
}

#[derive(Default)]
pub struct Selection {
    /// Empty for the default.
    pub strategies: Vec<String>,
    pub programs: Vec<GivenProgram>,
    pub beside_programs: Beside,
    pub settings: RunSettings,
    /// By problem, the settings of a stored row whose time limit was derived.
    pub recalled: BTreeMap<String, Arc<RunSettings>>,
    /// Whether such a limit stands although what it was derived from has changed.
    pub keeps_limits: bool,
    /// The values of each parameter that is varied.
    pub varied: BTreeMap<String, Vec<String>>,
}

impl Selection {
    /// Refuses a name that none of the problems has, or that two solutions have.
    pub fn check(&self, problems: &[&dyn AnyProblem]) -> Result<()> {
        let infos = || problems.iter().map(|problem| problem.info());
        self.warn_of_unused_flags(problems);
        let own_names = infos().flat_map(ProblemInfo::strategy_names);
        let own_names: Vec<&str> = own_names.sorted().dedup().collect();
        for name in &self.strategies {
            if !infos().any(|info| self.knows(info, name)) {
                let (base, _) = split_parameters(name)?;
                return Err(names::unknown("strategy", base, &own_names));
            }
        }
        let taken = own_names
            .into_iter()
            .filter(|_| self.beside_programs != Beside::Nothing);
        let programs = self.programs.iter().map(|program| program.name.as_str());
        if let Some(name) = taken.chain(programs).duplicates().next() {
            bail!(
                "the name {} is taken; choose another for the program",
                quoted(name)
            );
        }
        let counts = self.varied.values().map(Vec::len);
        if counts.fold(1, usize::saturating_mul) > MAX_VARIANTS {
            bail!("--vary gives more than {MAX_VARIANTS} combinations");
        }
        for key in self.varied.keys() {
            let is_open = |info: &ProblemInfo| {
                let mut chosen = self.chosen_strategies(info).into_iter();
                chosen.any(|name| has_open_parameter(info, &name, key))
            };
            let is_in_a_command = self.programs.iter().any(|own| own.has_parameter(key));
            if !is_in_a_command && !infos().any(is_open) {
                bail!(
                    "--vary {}: no chosen strategy has that parameter, and no command holds {}; `list` shows the parameters",
                    quoted(key),
                    quoted(placeholder(key))
                );
            }
        }
        Ok(())
    }

    fn warn_of_unused_flags(&self, problems: &[&dyn AnyProblem]) {
        if problems.iter().any(|own| own.info().package.is_some()) {
            return;
        }
        if self.settings.config.is_some() {
            warn("--config is ignored, since no problem is a package");
        }
        let flags = self.settings.flags().map(|(flag, _)| format!("--{flag}"));
        let limits: Vec<String> = flags.filter(|flag| flag.ends_with("-limit")).collect();
        if self.programs.is_empty() && !limits.is_empty() {
            warn(format_args!(
                "{} limits only programs, and is ignored for strategies",
                listed(&limits)
            ));
        }
    }

    /// Notes the derived time limits of these stored rows, so that the same ones are used again.
    pub fn recall_time_limits<'a>(
        &mut self,
        runs: impl IntoIterator<Item = &'a Run>,
        keeps_limits: bool,
    ) {
        for Run { id, settings, .. } in runs {
            if settings.derived_from.is_some() {
                self.recalled
                    .insert(id.problem.to_string(), settings.clone());
            }
        }
        self.keeps_limits = keeps_limits;
    }

    /// The names of the problem's solutions, as their rows have them.
    pub fn names(&self, info: &ProblemInfo) -> Vec<String> {
        let strategies = self.chosen_strategies(info).into_iter();
        let strategies = strategies
            .flat_map(|name| self.variants(&name, |key| has_open_parameter(info, &name, key)));
        let of_program =
            |own: &GivenProgram| self.variants(&own.name, |key| own.has_parameter(key));
        let programs = self.programs.iter().flat_map(of_program);
        strategies.chain(programs).unique().collect()
    }

    /// The program behind a name like `mine` or `mine:block=16`, if it is one.
    pub fn program(&self, name: &str) -> Option<GivenProgram> {
        if let Some(program) = self.programs.iter().find(|program| program.name == name) {
            return Some(program.clone());
        }
        self.programs.iter().find_map(|program| {
            let values = name.strip_prefix(&program.name)?.strip_prefix(':')?;
            let values = Setting::parse(values.split(':')).ok()?;
            let takes_all = values.pairs().all(|(key, _)| program.has_parameter(key));
            takes_all.then(|| program.with_values(name, &values.pairs().collect_vec()))
        })
    }

    /// Whether the name is that of a program, or of one of the problem's strategies.
    pub fn knows(&self, info: &ProblemInfo, name: &str) -> bool {
        self.program(name).is_some() || position_in(info, name).is_some()
    }

    /// The solutions of these names, built. `notes` hears of those that this machine cannot run.
    pub fn solutions(
        &self,
        problem: &dyn AnyProblem,
        names: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Vec<Solution>> {
        let own = names.iter().map(String::as_str);
        let own = own.filter(|name| self.program(name).is_none());
        problem.prepare(&own.collect_vec(), self.settings.enforcement())?;
        let for_programs = Arc::new(self.settings_on(problem)?);
        let (info, limits) = (problem.info(), limits_of(&for_programs, problem.info()));
        let for_strategies = Arc::new(RunSettings {
            is_contest: self.settings.is_contest,
            is_strict: self.settings.is_strict,
            ..RunSettings::default()
        });
        let (mut solutions, mut absent) = (Vec::new(), Vec::new());
        let (mut missing, mut strays) = (Vec::new(), Vec::new());
        for name in names {
            let solution = match self.program(name) {
                Some(program) if program.is_missing_on(info) => {
                    missing.push(name);
                    continue;
                }
                Some(program) if program.is_from_folder => {
                    match program.solution(problem, limits) {
                        Ok(Some(own)) if !is_source(&own, &program.command[0]) => {
                            strays.push((name, "it is no source file".into()));
                            continue;
                        }
                        Ok(solution) => solution,
                        Err(cause) => {
                            strays.push((name, cause.to_string()));
                            continue;
                        }
                    }
                }
                Some(program) => program.on(info).solution(problem, limits)?,
                None => problem.strategy(name)?,
            };
            let Some(mut solution) = solution else {
                absent.push(name);
                continue;
            };
            if let SolutionKind::Program(program) = &mut solution.kind {
                program.limits = limits;
            }
            solution.settings = match solution.kind {
                SolutionKind::Strategy { .. } => Arc::clone(&for_strategies),
                _ => Arc::clone(&for_programs),
            };
            solutions.push(solution);
        }
        let name = &info.name;
        if !missing.is_empty() {
            let names = listed_briefly(&missing);
            notes.push(format!("{name} has no file from {names}"));
        }
        if let Some((_, cause)) = strays.first() {
            let names = listed_briefly(&strays.iter().map(|(name, _)| name).collect_vec());
            notes.push(format!(
                "left out of {name}, as no solutions: {names} (the first: {cause})"
            ));
        }
        if !absent.is_empty() {
            notes.push(format!(
                "left out, since they cannot be run on this machine: {}",
                listed_briefly(&absent)
            ));
        }
        Ok(solutions)
    }

    /// The settings that were given, with a time limit if the problem's has to be derived.
    fn settings_on(&self, problem: &dyn AnyProblem) -> Result<RunSettings> {
        let (given, name) = (self.settings.clone(), &problem.info().name);
        if given.time_limit.is_some() {
            return Ok(given);
        }
        let Some(source) = problem.time_limit_source()? else {
            return Ok(given);
        };
        let holds = |stored: &&Arc<RunSettings>| {
            self.keeps_limits || stored.derived_from.as_ref() == Some(&source)
        };
        let stored = self.recalled.get(name).filter(holds);
        let mut seconds = match stored.and_then(|stored| stored.time_limit) {
            Some(seconds) => seconds,
            None => problem.derive_time_limit(given.enforcement())?,
        };
        let mut origin = "derived from its solutions";
        if problem.info().can_be_lifted && !given.is_contest && seconds < MIN_LIFTED_SECONDS {
            seconds = MIN_LIFTED_SECONDS;
            origin = "the least for a run with the limit on queries lifted";
        }
        note(format_args!(
            "the time limit of {name} is {seconds} s, {origin}; --time-limit sets another"
        ));
        Ok(RunSettings {
            time_limit: Some(seconds),
            derived_from: stored.map_or(Some(source), |own| own.derived_from.clone()),
            ..given
        })
    }

    /// Those that the problem has, in its order, with `best` under its real name.
    pub fn chosen_strategies(&self, info: &ProblemInfo) -> Vec<String> {
        if self.strategies.is_empty() {
            let is_chosen = |own: &&StrategyInfo| match &info.best {
                _ if self.programs.is_empty() => true,
                _ if self.beside_programs == Beside::Nothing => false,
                Some(best) if self.beside_programs == Beside::Best => own.name == *best,
                _ => !own.is_built_in,
            };
            let chosen = info.strategies.iter().filter(is_chosen);
            return chosen.map(|own| own.name.clone()).collect();
        }
        let real_name = |name: &String| {
            let position = position_in(info, name)?;
            let real = match name.split(':').next() == Some(BEST) {
                true => name.replacen(BEST, &info.strategies[position].name, 1),
                false => name.clone(),
            };
            Some((position, real))
        };
        let chosen = self.strategies.iter().filter_map(real_name);
        chosen.sorted().map(|(_, name)| name).collect()
    }

    /// The name once for each combination of values of the varied parameters that it `has`.
    fn variants(&self, name: &str, has: impl Fn(&str) -> bool) -> Vec<String> {
        let mut variants = vec![name.to_string()];
        for (key, values) in self.varied.iter().filter(|(key, _)| has(key)) {
            let combinations = variants.iter().cartesian_product(values);
            variants = combinations
                .map(|(name, value)| format!("{name}:{key}={value}"))
                .collect();
        }
        variants
    }
}

/// A strategy that is compiled in, by its name.
pub fn strategy(problem: &dyn AnyProblem, name: &str) -> Result<Solution> {
    let absent = || error!("{} cannot be run on this machine", quoted(name));
    problem.strategy(name)?.ok_or_else(absent)
}

/// The position of the strategy in a name like `best` or `tournament-hybrid:block=16`.
fn position_in(info: &ProblemInfo, name: &str) -> Option<usize> {
    let base = name.split(':').next()?;
    let known = [name, base]
        .into_iter()
        .find(|&name| info.strategy_names().any(|own| own == name))?;
    info.strategy(known).ok()
}

pub fn strategy_in<'a>(info: &'a ProblemInfo, name: &str) -> Option<&'a StrategyInfo> {
    Some(&info.strategies[position_in(info, name)?])
}

/// Whether the strategy has this parameter, and its name does not set it yet.
fn has_open_parameter(info: &ProblemInfo, name: &str, key: &str) -> bool {
    let has = |strategy: &StrategyInfo| strategy.parameters.iter().any(|own| own.name == key);
    strategy_in(info, name).is_some_and(has)
        && split_parameters(name).is_ok_and(|(_, set)| set.get(key).is_none())
}
