//! All runs of one problem, sorted into curves and sets of tests.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::board::Board;
use super::curve::Curve;
use super::summary::Summary;
use super::test_set::TestSet;
use crate::model::{ProblemInfo, RANDOM, ReferenceLineInfo, SubtaskInfo};
use crate::records::manifest::Manifest;
use crate::records::{Category, Run};

/// runs.csv holds a bound to four decimals.
const BOUND_PRECISION: f64 = 1e-3;

pub struct Section<'a> {
    pub problem: &'a str,
    /// Rows from a user's script may have none.
    pub info: Option<&'a ProblemInfo>,
    /// Those that are worth points. Any other is only a list of tests for `judge`.
    pub subtasks: Vec<&'a SubtaskInfo>,
    pub runs: &'a [Run],
    pub summaries: &'a [Summary<'a>],
    pub curves: Vec<Curve<'a>>,
    pub boards: Vec<Board<'a>>,
    pub test_sets: Vec<TestSet<'a>>,
    solutions: HashMap<&'a str, Appearance>,
}

#[derive(Clone, Copy, Default)]
pub struct Appearance {
    /// Its rank where it first occurs, from 0, which gives it one look in all charts.
    pub place: usize,
    pub is_self_reported: bool,
}

impl<'a> Section<'a> {
    /// One for each problem: first those that the manifest describes, in its order.
    pub fn all(runs: &'a [Run], summaries: &'a [Summary<'a>], manifest: &'a Manifest) -> Vec<Self> {
        let runs = runs.chunk_by(|a, b| a.id.problem == b.id.problem);
        let summaries = summaries.chunk_by(|a, b| a.id().problem == b.id().problem);
        let place = |name: &str| {
            let described = manifest.problems.iter();
            described.take_while(|info| info.name != name).count()
        };
        runs.zip(summaries)
            .map(|(runs, summaries)| Self::new(runs, summaries, manifest))
            .sorted_by_key(|section| place(section.problem))
            .collect()
    }

    fn new(runs: &'a [Run], summaries: &'a [Summary<'a>], manifest: &'a Manifest) -> Self {
        let problem = runs[0].id.problem.as_str();
        let info = manifest.problem(problem);
        let is_complete =
            manifest.missing_shards.is_empty() && manifest.shard.is_none_or(|shard| shard.of == 1);
        let curves = Curve::all(summaries);
        let test_sets = TestSet::all(runs, info, is_complete);

        let subtasks = info.into_iter().flat_map(|info| &info.subtasks);
        let subtasks = subtasks.filter(|own| own.points != Some(0.0)).collect_vec();

        let on_tests = test_sets.iter().flat_map(TestSet::summaries);
        let on_curves = curves.iter().flat_map(Curve::summaries);
        let mut solutions: HashMap<&str, Appearance> = HashMap::new();
        for summary in on_tests.chain(on_curves.map(|own| own as &Summary<'a>)) {
            let new = Appearance {
                place: solutions.len(),
                is_self_reported: false,
            };
            let solution = solutions.entry(summary.solution()).or_insert(new);
            solution.is_self_reported |= summary.is_self_reported;
        }
        Self {
            problem,
            info,
            boards: Board::all(&curves, &subtasks),
            subtasks,
            runs,
            summaries,
            curves,
            test_sets,
            solutions,
        }
    }

    pub fn solution(&self, name: &str) -> Appearance {
        self.solutions.get(name).copied().unwrap_or_default()
    }

    /// Whether some run has a value for this parameter of the problem.
    pub fn has_parameter(&self, key: &str) -> bool {
        let mut runs = self.summaries.iter().map(|summary| summary.runs[0]);
        runs.any(|run| run.id.setting.get(key).or(run.params.get(key)).is_some())
    }

    /// The solutions that fail some run, on whichever case.
    pub fn failing(&self) -> Vec<&'a str> {
        let failing = self.summaries.iter().filter(|own| own.fails());
        failing.map(Summary::solution).unique().collect()
    }

    /// The curves, but for those that are just one subtask's limit if there are longer ones.
    pub fn swept_curves(&self) -> Vec<&Curve<'a>> {
        let is_a_limit = |curve: &Curve<'_>| {
            let mut subtasks = self.subtasks.iter();
            subtasks.any(|subtask| curve.leads_to(subtask) && curve.sizes == [subtask.n])
        };
        let has_longer = self.curves.iter().any(|curve| curve.sizes.len() > 1);
        let is_swept = |curve: &&Curve<'_>| !(has_longer && is_a_limit(curve));
        self.curves.iter().filter(is_swept).collect()
    }

    /// For each category but `Accepted`: who had it, on how many generated runs, and of how many.
    pub fn troubles(&self) -> BTreeMap<Category, Vec<(&'a str, usize, usize)>> {
        let mut troubles: BTreeMap<Category, Vec<_>> = BTreeMap::new();
        for runs in self.runs.chunk_by(|a, b| a.id.strategy == b.id.strategy) {
            let generated = runs.iter().filter(|run| !run.id.is_named());
            let counts = generated.counts_by(Run::category);
            let (solution, all) = (runs[0].id.strategy.as_str(), counts.values().sum());
            for (category, count) in counts {
                let solutions = troubles.entry(category).or_default();
                solutions.push((solution, count, all));
            }
        }
        troubles.remove(&Category::Accepted);
        troubles
    }

    /// The least a of a·n·lg n that the problem's own theory allows on this curve.
    pub fn leading_constant(&self, curve: &Curve<'_>) -> Option<f64> {
        let info = self.info.filter(|_| curve.family == RANDOM)?;
        info.reference_lines
            .iter()
            .find_map(|own| own.leading_constant)
    }

    /// The reference lines, but for one that is the lower bound of all these summaries.
    pub fn reference_lines_beside(&self, summaries: &[&Summary<'_>]) -> Vec<&'a ReferenceLineInfo> {
        let is_the_bound = |line: &ReferenceLineInfo| {
            summaries.iter().all(|summary| {
                let both = summary.lower_bound.zip(line.values.get(&summary.n()));
                both.is_some_and(|(bound, value)| (bound - value).abs() < BOUND_PRECISION)
            })
        };
        let all = self.info.into_iter().flat_map(|info| &info.reference_lines);
        all.filter(|line| !is_the_bound(line)).collect()
    }
}
