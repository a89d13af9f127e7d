//! What budget should I set? The range that lets one group of solutions pass and stops another.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::task::{Task, order_of_settings};
use crate::model::{Result, Setting};
use crate::records::{Category, Run};

/// A solution's runs, and which way they should go.
pub struct Expected<'a> {
    pub should_pass: bool,
    /// Whether the interactor has a limit of its own, which the lab does not know.
    pub has_unknown_limit: bool,
    /// Never empty.
    pub runs: Vec<&'a Run>,
}

/// What one solution needs, in all families.
pub struct Needs<'a> {
    pub name: &'a str,
    pub should_pass: bool,
    pub is_self_reported: bool,
    /// The counts of the runs that were right, rising.
    pub counts: Vec<u64>,
    /// The counts that runs needed more than, rising, since the lab or the interactor stopped them.
    pub caps: Vec<u64>,
    /// Whether the interactor may have stopped one at its own limit.
    pub is_cut_off: bool,
    /// Those two, and the runs that no budget would have saved.
    pub runs: usize,
}

impl<'a> Needs<'a> {
    /// The interactor is known to allow `allowed` queries.
    fn new(expected: &Expected<'a>, allowed: u64) -> Self {
        let counts_as_run = |run: &&Run| match run.category() {
            Category::JudgeFailed => false,
            Category::Skipped => expected.should_pass,
            _ => true,
        };
        // Settings that differ only in their budgets repeat the very same runs.
        let mut seen = BTreeSet::new();
        let is_new = |run: &&'a Run| {
            let instance = (&run.id.family, run.id.n, run.id.seed, &run.id.test);
            seen.insert((instance, run.queries, &run.counts, run.is_right()))
        };
        let runs = expected.runs.iter().copied();
        let runs: Vec<&Run> = runs.filter(counts_as_run).filter(is_new).collect();
        let counts = runs.iter().filter_map(|run| run.right_count());
        let capped = runs.iter().filter(|run| run.is_capped());
        let caps = capped.filter_map(|run| run.queries);
        // Such a run may have been rejected for its last query alone.
        let rejected = runs.iter().filter(|run| {
            expected.has_unknown_limit && !expected.should_pass && run.category() == Category::Wrong
        });
        let cut_off = rejected.filter_map(|run| run.queries.filter(|&count| count > allowed));
        let cut_off: Vec<u64> = cut_off.map(|count| count - 1).collect();
        Self {
            name: &expected.runs[0].id.strategy,
            should_pass: expected.should_pass,
            is_self_reported: runs.iter().any(|run| run.is_self_reported()),
            counts: counts.sorted().collect(),
            is_cut_off: !cut_off.is_empty(),
            caps: caps.chain(cut_off).sorted().collect(),
            runs: runs.len(),
        }
    }

    /// The least budget that each run could pass with: a capped one would have asked one more.
    fn edges(&self) -> impl Iterator<Item = Edge<'a>> {
        let capped = self.caps.iter().map(|cap| cap.saturating_add(1));
        let (needs, name) = (self.counts.iter().copied().chain(capped), self.name);
        needs.map(move |queries| Edge { queries, name })
    }

    pub fn not_right(&self) -> usize {
        self.runs - self.counts.len()
    }

    /// Whether a run went wrong for another cause than its count.
    pub fn fails_anyway(&self) -> bool {
        self.not_right() > self.caps.len()
    }
}

/// A count that decides an end of a range, and whose it is.
#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub queries: u64,
    pub name: &'a str,
}

/// The budgets that do the job, with both ends.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Range {
    pub low: u64,
    /// `None` if the second group fails at any budget.
    pub high: Option<u64>,
}

impl Range {
    /// The roundest budget in the middle half of the range, by ratio.
    pub fn suggestion(self) -> Option<u64> {
        let (low, high) = (self.low, self.high?);
        let at = |share: f64| {
            (low as f64 + 1.0).powf(1.0 - share) * (high as f64 + 1.0).powf(share) - 1.0
        };
        let middle_rounded_to = |step: f64| (at(0.5) / step).round() * step;
        let powers = (0..19).rev().map(|power| 10_f64.powi(power));
        let roundest = powers
            .flat_map(|power| [5.0 * power, power])
            .map(middle_rounded_to)
            .find(|budget| (at(0.25)..=at(0.75)).contains(budget));
        Some((roundest.unwrap_or(middle_rounded_to(1.0)) as u64).clamp(low, high))
    }
}

pub struct Advice<'a> {
    pub solutions: Vec<Needs<'a>>,
    pub families: Vec<&'a str>,
    pub settings: Vec<&'a Setting>,
    /// Whether some runs are on named tests, which are no random sample.
    pub has_named_tests: bool,
    pub judge_errors: usize,
    /// The most that any run needs which should pass.
    pub most_to_pass: Edge<'a>,
}

impl<'a> Advice<'a> {
    /// Advice for each task that all the solutions were run on.
    pub fn for_each_task(
        expectations: &[Expected<'a>],
        task_of: impl Fn(&Run) -> Task,
    ) -> Result<Vec<Self>> {
        let mut tasks: BTreeMap<Task, Vec<Expected<'a>>> = BTreeMap::new();
        for expected in expectations {
            let runs = expected.runs.iter().copied();
            for (task, runs) in runs.into_group_map_by(|run| task_of(run)) {
                if runs.iter().any(|run| !run.is_judge_error()) {
                    let own = Expected { runs, ..*expected };
                    tasks.entry(task).or_default().push(own);
                }
            }
        }
        tasks.retain(|_, own| own.len() == expectations.len());
        let mut advice: Vec<Self> = tasks.values().map(|own| Self::new(own)).try_collect()?;
        if advice.is_empty() {
            bail!("these strategies were not run with the same setting");
        }
        advice.sort_by(|a, b| order_of_settings(a.settings[0], b.settings[0]));
        Ok(advice)
    }

    /// Advice as if all the runs had to share one budget.
    pub fn new(expectations: &[Expected<'a>]) -> Result<Self> {
        let runs = || expectations.iter().flat_map(|own| own.runs.iter().copied());
        if let Some(run) = runs().find(|run| run.lacks_count()) {
            bail!("{} has no count, so there is no advice on a budget", run.id);
        }
        let allowed = runs().filter_map(Run::right_count).max().unwrap_or(0);
        let solutions = Vec::from_iter(expectations.iter().map(|own| Needs::new(own, allowed)));
        let passers = solutions.iter().filter(|needs| needs.should_pass);
        let most_to_pass = passers
            .flat_map(Needs::edges)
            .max_by_key(|edge| edge.queries)
            .ok_or_else(|| error!("no run that should pass has a right answer"))?;
        let families: BTreeSet<&str> = runs().map(|run| run.id.family.as_str()).collect();
        let settings = runs().map(|run| &run.id.setting).dedup().unique();
        Ok(Self {
            solutions,
            families: families.into_iter().collect(),
            settings: settings.sorted_by(|a, b| order_of_settings(a, b)).collect(),
            has_named_tests: runs().any(|run| run.id.is_named()),
            judge_errors: runs().filter(|run| run.is_judge_error()).count(),
            most_to_pass,
        })
    }

    pub fn failers(&self) -> impl Iterator<Item = &Needs<'a>> {
        self.solutions.iter().filter(|needs| !needs.should_pass)
    }

    /// One that should pass, but has runs without a right answer.
    pub fn hopeless(&self) -> Option<&Needs<'a>> {
        let mut solutions = self.solutions.iter();
        solutions.find(|needs| needs.should_pass && needs.not_right() > 0)
    }

    /// The least that any run needs which should fail. `None` if they all fail anyway.
    pub fn least_to_fail(&self) -> Option<Edge<'a>> {
        let edges = self.failers().flat_map(Needs::edges);
        edges.min_by_key(|edge| edge.queries)
    }

    /// The least with which one that should fail would pass all its runs.
    pub fn least_to_slip_through(&self) -> Option<Edge<'a>> {
        self.failers()
            .filter(|needs| !needs.fails_anyway())
            .filter_map(|needs| needs.edges().max_by_key(|edge| edge.queries))
            .min_by_key(|edge| edge.queries)
    }

    /// The budgets with which the second group fails every run.
    pub fn range(&self) -> Option<Range> {
        self.range_below(self.least_to_fail())
    }

    /// The budgets with which each of the second group fails at least one run, as a contest asks.
    pub fn contest_range(&self) -> Option<Range> {
        self.range_below(self.least_to_slip_through())
    }

    fn range_below(&self, edge: Option<Edge<'_>>) -> Option<Range> {
        let low = self.most_to_pass.queries;
        let is_possible = self.hopeless().is_none() && edge.is_none_or(|edge| edge.queries > low);
        is_possible.then(|| Range {
            low,
            high: edge.map(|edge| edge.queries - 1),
        })
    }

    /// By the contest's rule for a setter's tests, and by the stricter one for random instances.
    pub fn suggestion(&self) -> Option<u64> {
        match self.has_named_tests {
            true => self.contest_range()?.suggestion(),
            false => self.range()?.suggestion(),
        }
    }

    pub fn runs(&self) -> usize {
        self.solutions.iter().map(|needs| needs.runs).sum()
    }
}
