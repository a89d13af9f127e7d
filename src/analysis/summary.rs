//! Some runs of one solution, summed up: mostly those of one case, over all seeds.

use std::cmp::Ordering;

use itertools::Itertools;

use super::stats::{Estimate, Sample, ratio};
use crate::model::Verdict;
use crate::records::{Identity, Run};

#[derive(Clone)]
pub struct Summary<'a> {
    /// Never empty, and in the order of their identities.
    pub runs: Vec<&'a Run>,
    /// The counts of the runs that ended with the right answer, if each of them has one.
    pub queries: Option<Sample>,
    /// The mean over the runs that have one, as is the bound.
    pub budget: Option<f64>,
    pub lower_bound: Option<f64>,
    /// Whether a program counted for itself.
    pub is_self_reported: bool,
    pub accepted: usize,
    pub skipped: usize,
    /// The runs that say something about the solution.
    pub tried: usize,
    /// The runs that were tried and gave no right answer.
    pub failed: usize,
}

impl<'a> Summary<'a> {
    /// One for each solution and case. `runs` must be in the order of their identities.
    pub fn of_each_case(runs: &'a [Run]) -> Vec<Self> {
        Self::of_each(runs, |run| (run.id.solution_and_case(), run.id.is_named()))
    }

    /// One for each value of `key`, in its order.
    pub fn of_each<K: Ord>(
        runs: impl IntoIterator<Item = &'a Run>,
        key: impl Fn(&'a Run) -> K,
    ) -> Vec<Self> {
        let mut runs: Vec<&Run> = runs.into_iter().collect();
        runs.sort_by_key(|&run| key(run));
        runs.chunk_by(|&a, &b| key(a) == key(b))
            .map(|own| Self::new(own.to_vec()))
            .collect()
    }

    pub fn new(runs: Vec<&'a Run>) -> Self {
        let count = |has: fn(&Run) -> bool| runs.iter().filter(|run| has(run)).count();
        let right = runs.iter().filter(|run| run.is_right());
        let counts: Option<Vec<f64>> = right.map(|run| Some(run.queries? as f64)).collect();
        let budgets = runs.iter().filter_map(|run| run.budget);
        Self {
            queries: counts.and_then(Sample::of),
            budget: mean_of(budgets.map(|budget| budget as f64)),
            lower_bound: mean_of(runs.iter().filter_map(|run| run.lower_bound)),
            is_self_reported: runs.iter().any(|run| run.is_self_reported()),
            accepted: count(|run| run.is_accepted()),
            skipped: count(|run| run.verdict == Verdict::Skipped),
            tried: count(Run::is_tried),
            failed: count(Run::lacks_answer),
            runs,
        }
    }

    /// The identity of the first run.
    pub fn id(&self) -> &'a Identity {
        &self.runs[0].id
    }

    pub fn solution(&self) -> &'a str {
        &self.id().strategy
    }

    /// Only for a summary on a curve.
    pub fn n(&self) -> usize {
        self.id().n.expect("a curve has only runs of a known size")
    }

    pub fn mean(&self) -> Option<f64> {
        self.queries.map(|queries| queries.mean)
    }

    /// The mean, with its interval.
    pub fn estimate(&self) -> Option<Estimate> {
        self.queries.map(Sample::estimate)
    }

    /// The mean, unless it leaves failed runs out, and so flatters its solution.
    pub fn whole_mean(&self) -> Option<f64> {
        self.mean().filter(|_| self.failed == 0)
    }

    /// The most queries, unless a failed run may have needed more.
    pub fn whole_max(&self) -> Option<f64> {
        self.whole_mean().and(self.queries).map(|own| own.max)
    }

    pub fn bound_ratio(&self) -> Option<Estimate> {
        self.estimate()?.rescaled(0.0, self.lower_bound?)
    }

    /// The queries above the lower bound, for each element.
    pub fn excess_per_n(&self) -> Option<Estimate> {
        self.estimate()?
            .rescaled(self.lower_bound?, self.id().n? as f64)
    }

    pub fn budget_share(&self) -> Option<f64> {
        ratio(self.mean()?, self.budget?)
    }

    /// The largest share of its own budget that a run took, unless one failed.
    pub fn max_budget_share(&self) -> Option<f64> {
        self.whole_max()?;
        let right = self.runs.iter().filter(|run| run.is_right());
        let shares = right.filter_map(|run| ratio(run.queries? as f64, run.budget? as f64));
        shares.reduce(f64::max)
    }

    /// Whether it is one of these very summaries.
    pub fn is_among(&self, others: &[&Summary<'_>]) -> bool {
        others.iter().any(|&other| std::ptr::eq(other, self))
    }

    /// Whether some runs were tried, and all those were accepted.
    pub fn passes(&self) -> bool {
        self.tried > 0 && self.accepted == self.tried
    }

    /// Whether a run was tried, and not accepted.
    pub fn fails(&self) -> bool {
        self.accepted < self.tried
    }

    /// The count at which runs were stopped, if any was.
    pub fn cap(&self) -> Option<u64> {
        let capped = self.runs.iter().filter(|run| run.is_capped());
        capped.filter_map(|run| run.queries).min()
    }

    /// Whether a run has the right answer, and no count.
    pub fn lacks_count(&self) -> bool {
        self.runs.iter().any(|run| run.lacks_count())
    }

    /// Of the runs with a right answer and the capped ones, the first that asked the most.
    pub fn costliest(&self) -> Option<&'a Run> {
        let runs = self.runs.iter().copied().rev();
        runs.filter(|run| run.is_right() || run.is_capped())
            .max_by_key(|run| (run.queries, run.is_capped()))
            .filter(|_| !self.lacks_count())
    }

    pub fn worst(&self) -> Option<&'a Run> {
        Run::worst_of(self.runs.iter().copied())
    }

    /// The better one is less: first those that never failed, and then by `figure`.
    pub fn rank_by(&self, other: &Self, figure: impl Fn(Sample) -> f64) -> Ordering {
        let class = |summary: &Self| (summary.tried == 0, summary.failed > 0);
        let figure = |summary: &Self| summary.queries.map_or(f64::INFINITY, &figure);
        let by_class = class(self).cmp(&class(other));
        by_class.then(figure(self).total_cmp(&figure(other)))
    }

    pub fn rank(&self, other: &Self) -> Ordering {
        self.rank_by(other, |queries| queries.mean)
    }
}

/// The budget, if all runs that have one have the same.
pub fn sole_budget<'a>(runs: impl IntoIterator<Item = &'a &'a Run>) -> Option<u64> {
    let budgets = runs.into_iter().filter_map(|run| run.budget);
    budgets.dedup().exactly_one().ok()
}

/// The kinds of query that these runs record, in their order.
pub fn kinds_of<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<&'a str> {
    runs.flat_map(|run| run.counts.kinds()).unique().collect()
}

/// Equal figures give exactly that mean, however large they are.
fn mean_of(mut figures: impl Iterator<Item = f64>) -> Option<f64> {
    let mut mean = figures.next()?;
    for (index, figure) in figures.enumerate() {
        mean += (figure - mean) / (index + 2) as f64;
    }
    Some(mean)
}
