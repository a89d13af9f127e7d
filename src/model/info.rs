//! What a problem says about itself, as plain data. A folder of results stores it, so that its
//! report needs neither the problem nor the program that made it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::scoring::{Aggregation, Grade, Group, Member};
use super::sizes::SizeRange;
use super::{
    Case, Expectation, FULL_MARKS, Family, KeyValues, Parameter, RANDOM, Result, Score, Setting,
    StrategyParameter, digest, names,
};

/// The name that stands for a problem's strategy with the fewest queries.
pub const BEST: &str = "best";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemInfo {
    pub name: String,
    pub summary: String,
    /// What is counted, and for which inputs the lower bound holds.
    pub about: String,
    /// For a package, the words that name it on the command line, like `./guess`.
    pub package: Option<Vec<String>>,
    /// Whether the runs were made with the interactor's limit lifted.
    pub is_lifted: bool,
    #[serde(skip)]
    pub can_be_lifted: bool,
    pub families: Vec<Family>,
    pub parameters: Vec<Parameter>,
    /// The compiled-in strategies, or a package's solutions.
    pub strategies: Vec<StrategyInfo>,
    /// The strategy that [`BEST`] stands for.
    pub best: Option<String>,
    /// The parts of a statement whose tests are generated.
    pub subtasks: Vec<SubtaskInfo>,
    /// The tree of its named tests.
    pub groups: Option<Group>,
    /// Whether the tree gives points, and not only a verdict.
    pub is_scored: bool,
    /// What its own grader has printed, by [`Self::grading_key`].
    pub gradings: BTreeMap<String, String>,
    /// The sizes that a command takes by default, if the problem says.
    #[serde(skip)]
    pub sizes: Vec<SizeRange>,
    #[serde(rename = "yardsticks")]
    pub reference_lines: Vec<ReferenceLineInfo>,
    /// The file of each test from `--tests` that has rows, by its name.
    pub test_files: BTreeMap<String, String>,
    /// A program's limits by default: seconds of CPU time, and MiB.
    pub time_limit: f64,
    pub memory_limit: Option<u64>,
    #[serde(skip)]
    pub is_swept_by_default: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StrategyInfo {
    pub name: String,
    pub summary: String,
    pub parameters: Vec<StrategyParameter>,
    /// How a package files this solution.
    pub expected: Option<Expectation>,
    #[serde(skip)]
    pub follows_toolchain: bool,
    /// Default grids leave the strategy out above this size.
    #[serde(skip)]
    pub max_default_n: Option<usize>,
    /// The bytes that a run needs beyond those of the problem.
    #[serde(skip)]
    pub extra_memory: Option<fn(&Case) -> u64>,
    /// Whether it ships with the lab, and not with a user's crate or package.
    #[serde(skip)]
    pub is_built_in: bool,
}

/// A subtask, with its largest case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SubtaskInfo {
    pub name: String,
    pub family: String,
    pub n: usize,
    pub setting: Setting,
    /// The points for passing all its tests. With none, each test has a score of its own.
    pub points: Option<f64>,
}

impl SubtaskInfo {
    /// The subtask as a group, whose tests are named by these numbers.
    pub fn group_of(&self, tests: impl Iterator<Item = usize>) -> Group {
        let members: Vec<Member> = tests
            .map(|test| Member::test(&test.to_string(), self.points))
            .collect();
        Group {
            name: self.name.clone(),
            aggregation: self.points.map_or(Aggregation::Sum, |_| Aggregation::Min),
            max_score: self.points.or(Some(FULL_MARKS * members.len() as f64)),
            members,
            ..Group::default()
        }
    }

    /// The points for these runs as its tests, unless one lacks a score that it needs.
    pub fn score(&self, tests: &[Grade]) -> Option<Score> {
        let group = self.group_of(0..tests.len());
        let grade_of = |place: &str| {
            let own = tests[place.parse::<usize>().ok()?];
            Some(Grade {
                score: own.score.filter(|_| self.points.is_none()),
                ..own
            })
        };
        let won = group.fold(&grade_of, &mut |_, _| None).pop()?.score()?;
        Some(Score {
            won,
            most: group.max_score?,
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReferenceLineInfo {
    pub name: String,
    /// Its value at each size that has rows.
    pub values: BTreeMap<usize, f64>,
    /// If the lower bound tends to it: the a of the a·n·lg n that both grow like.
    pub leading_constant: Option<f64>,
}

impl ProblemInfo {
    /// The position of the strategy with this name, which may be `best`.
    pub fn strategy(&self, name: &str) -> Result<usize> {
        let kind = format!("{} strategy", self.name);
        let position = names::position(&kind, name, self.strategy_names())?;
        match &self.best {
            Some(best) if position == self.strategies.len() => self.strategy(best),
            _ => Ok(position),
        }
    }

    /// Every name that [`Self::strategy`] takes.
    pub fn strategy_names(&self) -> impl Iterator<Item = &str> {
        let own = self.strategies.iter().map(|own| own.name.as_str());
        own.chain(self.best.as_ref().map(|_| BEST))
    }

    /// The name itself, unless it is [`BEST`].
    pub fn real_name<'a>(info: Option<&'a Self>, name: &'a str) -> &'a str {
        let best = info.and_then(|info| info.best.as_deref());
        best.filter(|_| name == BEST).unwrap_or(name)
    }

    pub fn expectation_of(&self, solution: &str) -> Option<&Expectation> {
        let found = self.strategies.iter().find(|own| own.name == solution);
        found?.expected.as_ref()
    }

    /// Whether a table of scores has this group: the root, and each subtask below it.
    pub fn shows_score_of(&self, group: &Group) -> bool {
        self.is_scored && (group.name.is_empty() || group.is_subtask)
    }

    pub fn grading_key(arguments: &[String], input: &str) -> String {
        digest::of_bytes(format!("{arguments:?}{input}"))
    }

    pub fn check_family(&self, name: &str) -> Result<()> {
        names::position(&format!("{} family", self.name), name, self.family_names()).map(drop)
    }

    /// The names of the generators.
    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        let generators = self.families.iter().filter(|family| !family.is_group);
        generators.map(|family| &*family.name)
    }

    /// Whether a grid without `--family` has this generator.
    pub fn is_default_family(&self, name: &str) -> bool {
        name == RANDOM || self.package.is_some()
    }

    /// A compiled-in problem proves its lower bound for uniformly random secrets alone.
    pub fn bound_holds_for(&self, family: &str) -> bool {
        family == RANDOM || self.package.is_some()
    }

    /// Whether its judge may stop a run at a limit that the lab does not know.
    pub fn has_unknown_limit(&self) -> bool {
        self.package.is_some() && !self.is_lifted
    }

    /// How its runs were counted, if that is not for the lab's own referee to do.
    pub fn counting_method(&self) -> Option<&str> {
        self.package.as_ref().map(|_| &*self.about)
    }

    /// Refuses a key that is none of its parameters.
    pub fn check_parameter(&self, key: &str) -> Result<()> {
        names::position(
            &format!("{} parameter", self.name),
            key,
            self.parameter_names(),
        )
        .map(drop)
    }

    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|parameter| &*parameter.name)
    }

    pub fn is_for_files(&self, key: &str) -> bool {
        let mut parameters = self.parameters.iter();
        parameters.any(|own| own.name == key && own.is_for_files)
    }

    /// The part of a setting that applies to an instance file.
    pub fn for_files(&self, setting: &Setting) -> Setting {
        setting
            .pairs()
            .filter(|(key, _)| self.is_for_files(key))
            .collect()
    }

    /// The words that name it on the command line.
    pub fn words(&self) -> Vec<String> {
        self.package
            .clone()
            .unwrap_or_else(|| vec![self.name.clone()])
    }

    /// The statement's largest size, if there is a statement.
    pub fn max_n(&self) -> Option<usize> {
        self.subtasks.iter().map(|subtask| subtask.n).max()
    }

    /// The key of a run's task: the parameters that define one, at the values that they came to.
    /// Runs of one task have to share a budget.
    pub fn task_of(&self, setting: &Setting, params: &KeyValues) -> Setting {
        let defining = self.parameters.iter().filter(|own| own.defines_task);
        let keys = defining.map(|own| &*own.name);
        keys.filter_map(|key| Some((key, params.get(key).or(setting.get(key))?)))
            .collect()
    }

    /// Adds what another description of the same problem knows about other rows.
    pub fn absorb(&mut self, other: Self) {
        for strategy in other.strategies {
            if self.strategies.iter().all(|own| own.name != strategy.name) {
                self.strategies.push(strategy);
            }
        }
        for line in other.reference_lines {
            let mut known = self.reference_lines.iter_mut();
            if let Some(own) = known.find(|own| own.name == line.name) {
                own.values.extend(line.values);
            }
        }
        self.test_files.extend(other.test_files);
        self.gradings.extend(other.gradings);
        self.is_lifted |= other.is_lifted;
    }
}
