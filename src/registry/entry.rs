//! A compiled-in problem with its strategies, behind interfaces that name none of its types.

use std::io::{BufRead, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::instance::Instance;
use super::{AnyProblem, CompiledProblem, Enumeration, Loaded, Solution, SolutionKind};
use crate::model::text::quoted;
use crate::model::{
    BEST, Case, Counts, Error, Outcome, Problem, ProblemInfo, ReferenceLineInfo, Result, Rng,
    Scanner, Scoring, Setting, Strategy, StrategyInfo, Subtask, SubtaskInfo, Test, check_n, files,
    names, split_parameters,
};
use crate::wire::{self, replay::Replay};

pub struct Compiled<P: Problem> {
    pub(super) info: ProblemInfo,
    strategies: Vec<Strategy<P>>,
    pub(super) subtasks: Vec<Subtask>,
}

impl<P: Problem> Compiled<P> {
    pub fn new() -> Self {
        let subtasks = P::subtasks();
        let mut entry = Self {
            info: describe::<P>(&subtasks),
            strategies: Vec::new(),
            subtasks,
        };
        for strategy in P::strategies() {
            entry.add(strategy);
        }
        entry
    }

    /// A strategy takes the place of a built-in one of its name, since a release may add any name.
    pub fn add(&mut self, strategy: Strategy<P>) {
        let name = strategy.info.name.as_str();
        let is_plain =
            |letter: char| !letter.is_whitespace() && !letter.is_control() && letter != ',';
        assert!(
            !name.is_empty() && name.chars().all(is_plain),
            "the name {name:?} could not be given to --strategy"
        );
        let namesake = self.strategies.iter().position(|own| own.info.name == name);
        let is_taken = match namesake {
            Some(position) => !self.info.strategies[position].is_built_in,
            None => name == BEST && self.info.best.is_some(),
        };
        assert!(!is_taken, "{} already has a strategy `{name}`", P::NAME);
        if let Some(position) = namesake {
            self.info.strategies.remove(position);
            self.strategies.remove(position);
        }
        if strategy.is_best || self.info.best.is_none() {
            self.info.best = Some(name.into());
        }
        self.info.strategies.push(strategy.info.clone());
        self.strategies.push(strategy);
    }

    /// A generated test has been checked by now.
    fn instance(&self, Test { case, file, .. }: &Test) -> Result<Instance<'_, P>> {
        let Some(path) = file else {
            let mut rng = Rng::for_instance(P::NAME, case);
            let (public, secret) = P::generate(case, &mut rng);
            let is_adversary = P::adversary(case, rng).is_some();
            return Ok(Instance::new(
                self,
                case.clone(),
                public,
                secret,
                is_adversary,
            ));
        };
        let mut file = files::open(path)?;
        let mut text = Scanner::new(&mut file.text, &file.name);
        let mut public = P::read_opening(&mut text)?;
        let secret = P::read_secret(&public, &mut text)?;
        text.end()?;
        let mut case = case.clone();
        case.n = P::size(&public);
        if !case.setting.is_empty() {
            P::check_setting(&case)?;
            P::set_on_file(&mut public, &case);
        }
        Ok(Instance::new(self, case, public, secret, false))
    }

    /// The solution's strategy, with its parameters set.
    pub(super) fn strategy_of(&self, solution: &Solution) -> Result<Strategy<P>> {
        let SolutionKind::Strategy { position, values } = &solution.kind else {
            bail!("{} is no strategy", solution.name);
        };
        Ok(self.strategies[*position].with_values(values))
    }
}

fn describe<P: Problem>(subtasks: &[Subtask]) -> ProblemInfo {
    let subtasks = subtasks.iter().map(|subtask| SubtaskInfo {
        name: subtask.name.into(),
        family: subtask.limit.family.clone(),
        n: subtask.limit.n,
        setting: subtask.limit.setting.clone(),
        points: match subtask.scoring {
            Scoring::AllOrNothing(points) => Some(points),
            Scoring::PerTest(_) => None,
        },
    });
    ProblemInfo {
        name: P::NAME.into(),
        summary: P::SUMMARY.into(),
        about: P::ABOUT.into(),
        families: P::FAMILIES.into(),
        parameters: P::PARAMETERS.into(),
        subtasks: subtasks.collect(),
        time_limit: P::TIME_LIMIT,
        is_swept_by_default: P::IS_SWEPT_BY_DEFAULT,
        ..ProblemInfo::default()
    }
}

/// A value for each of the strategy's parameters: the one given, or else its default.
fn parameter_values(strategy: &StrategyInfo, given: &Setting) -> Result<Vec<f64>> {
    let (name, parameters) = (&strategy.name, &strategy.parameters);
    let mut values: Vec<f64> = parameters.iter().map(|own| own.default).collect();
    for (key, text) in given.pairs() {
        let keys = parameters.iter().map(|own| own.name.as_str());
        let position = names::position(&format!("{name} parameter"), key, keys)?;
        let value = parameters[position].parse(text);
        values[position] = value.map_err(|cause| error!("strategy {}: {cause}", quoted(name)))?;
    }
    Ok(values)
}

impl<P: Problem> AnyProblem for Compiled<P> {
    fn info(&self) -> &ProblemInfo {
        &self.info
    }

    fn strategy(&self, name: &str) -> Result<Option<Solution>> {
        // A user's own name may hold a colon.
        let (base, given) = match self.info.strategy_names().contains(name) {
            true => (name, Setting::default()),
            false => split_parameters(name)?,
        };
        let position = self.info.strategy(base)?;
        let strategy = &self.info.strategies[position];
        let values = parameter_values(strategy, &given)?;
        let name = format!("{}{}", strategy.name, &name[base.len()..]);
        let kind = SolutionKind::Strategy { position, values };
        Ok(Some(Solution::new(&name, kind)))
    }

    /// Their labels are like `subtask1-04-sorted-500`.
    fn tests(&self) -> Vec<Test> {
        let mut tests = Vec::new();
        for (part, subtask) in (1..).zip(&self.subtasks) {
            for (number, case) in (1..).zip(&subtask.tests) {
                let label = format!("subtask{part}-{number:02}-{}-{}", case.family, case.n);
                tests.push(Test {
                    label: Some(label),
                    ..Test::generated(case.clone())
                });
            }
        }
        tests
    }

    fn check(&self, case: &Case) -> Result<()> {
        check_n(case.n as u64).map_err(Error::new)?;
        self.info.check_family(&case.family)?;
        for (key, _) in case.setting.pairs() {
            self.info.check_parameter(key)?;
        }
        P::check_setting(case)
    }

    fn check_size(&self, case: &Case) -> Result<(), &'static str> {
        P::check_size(case)
    }

    fn memory(&self, test: &Test) -> u64 {
        /// An instance takes no more than this for each byte of its file, a run on it aside.
        const BYTES_PER_FILE_BYTE: u64 = 3;
        let Some(path) = &test.file else {
            return P::memory(&test.case);
        };
        let to_read = BYTES_PER_FILE_BYTE * path.metadata().map_or(0, |file| file.len());
        to_read.max(P::memory(&Case::new(test.case.n.max(1))))
    }

    fn load(&self, test: &Test) -> Result<Loaded<'_>> {
        Ok(Arc::new(self.instance(test)?))
    }

    fn contest_case(&self, case: Case) -> Case {
        P::contest_case(case)
    }

    fn describe(&self, sizes: &[usize], _: &[&Counts], _: &mut Vec<String>) -> ProblemInfo {
        let reference_lines = P::REFERENCE_LINES.iter().map(|reference_line| {
            let values = sizes.iter().map(|&n| (n, (reference_line.at)(n)));
            ReferenceLineInfo {
                name: reference_line.name.into(),
                values: values.filter(|(_, value)| value.is_finite()).collect(),
                leading_constant: reference_line.leading_constant,
            }
        });
        ProblemInfo {
            reference_lines: reference_lines.collect(),
            ..self.info.clone()
        }
    }
}

impl<P: Problem> CompiledProblem for Compiled<P> {
    fn enumeration(
        &self,
        test: &Test,
        case: &Case,
        strategy: &Solution,
    ) -> Result<Box<dyn Enumeration + '_>> {
        self.instance(test)?.enumeration(case, strategy)
    }

    fn solve(
        &self,
        strategy: &Solution,
        seed: u64,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<Outcome> {
        let strategy = self.strategy_of(strategy)?;
        wire::solve::solve(&strategy, &mut Rng::new(seed), input, output)
    }

    fn replay(&self, transcript: &mut dyn BufRead, name: &str) -> Replay {
        wire::replay::replay::<P>(transcript, name)
    }

    fn mark_built_in(&mut self) {
        for strategy in &mut self.info.strategies {
            strategy.is_built_in = true;
        }
    }
}
