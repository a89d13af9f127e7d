//! One row of runs.csv.

use std::collections::HashMap;
use std::sync::Arc;

use compact_str::CompactString;

use super::Identity;
use crate::model::scoring::Grade;
use crate::model::text::grouped;
use crate::model::{Counts, KeyValues, ProblemInfo, REPORTED, Reason, RunSettings, Verdict};

/// The record of one solution on one instance.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub id: Identity,
    pub settings: Arc<RunSettings>,
    pub params: KeyValues,
    pub verdict: Verdict,
    /// Why the run was not accepted, as a word like `over-budget`. Empty if it was.
    pub reason: CompactString,
    /// The cost, unless the lab cannot know it.
    pub queries: Option<u64>,
    pub budget: Option<u64>,
    pub lower_bound: Option<f64>,
    /// The test's own score, where it has one.
    pub score: Option<f64>,
    pub counts: Counts,
    /// The time on the clock, without that of generating the instance.
    pub seconds: f64,
    /// The reason as a sentence. It is not stored: running the case again gives it back.
    pub message: Box<str>,
}

impl Run {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// `WA wrong-answer: number 2 of the answer is 3, but should be 2`.
    pub fn fault(&self) -> String {
        format!("{} {}: {}", self.verdict, self.reason, self.message)
    }

    /// Whether the run ended with the right answer, within the budget or not.
    pub fn is_right(&self) -> bool {
        self.is_accepted() || self.reason == Reason::OVER_BUDGET.code
    }

    /// The count of a run with the right answer. Only these enter a mean.
    pub fn right_count(&self) -> Option<u64> {
        self.queries.filter(|_| self.is_right())
    }

    /// Whether it has the right answer, and no count.
    pub fn lacks_count(&self) -> bool {
        self.is_right() && self.queries.is_none()
    }

    /// Whether its cause may lie outside all that a fingerprint sees, like a module that is missing.
    pub fn is_always_run_again(&self) -> bool {
        self.is_judge_error()
            || matches!(self.verdict, Verdict::CompileError | Verdict::RuntimeError)
    }

    /// Whether the judge failed, so that the run says nothing about its solution.
    pub fn is_judge_error(&self) -> bool {
        self.verdict == Verdict::JudgeError
    }

    pub fn is_capped(&self) -> bool {
        self.reason == Reason::CAPPED.code
    }

    /// `42,209`, `more than 10,000,000` or `no count`.
    pub fn count(&self) -> String {
        match self.queries {
            Some(cap) if self.is_capped() => format!("more than {}", grouped(cap)),
            Some(queries) => grouped(queries),
            None => "no count".into(),
        }
    }

    /// The count, with the verdict unless it is `AC`.
    pub fn result(&self) -> String {
        match self.verdict {
            Verdict::Accepted => self.count(),
            verdict => format!("{} {verdict} {}", self.count(), self.reason),
        }
    }

    /// Whether the program counted for itself.
    pub fn is_self_reported(&self) -> bool {
        self.counts.has(REPORTED)
    }

    pub fn grade(&self) -> Grade {
        Grade::new(self.verdict, self.score)
    }

    /// By name, for the runs on the problem's own named tests.
    pub fn grades<'a>(
        info: &ProblemInfo,
        runs: impl Iterator<Item = &'a Self>,
    ) -> HashMap<&'a str, Grade> {
        let own = runs
            .filter(|run| run.id.is_named() && !info.test_files.contains_key(run.id.test.as_str()));
        own.map(|run| (run.id.test.as_str(), run.grade())).collect()
    }

    /// Whether two rows of one identity tell the same story. A file may have lost its `counts`.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let counts_agree =
            self.counts == other.counts || self.counts.is_empty() || other.counts.is_empty();
        counts_agree
            && self.id.n == other.id.n
            && (self.verdict, &self.reason, self.queries, self.budget)
                == (other.verdict, &other.reason, other.queries, other.budget)
    }

    /// Whether nothing but a time would be lost with `other`, a row of the same identity.
    pub fn repeats(&self, other: &Self) -> bool {
        self.agrees_with(other)
            && (other.counts.is_empty() || self.counts == other.counts)
            && (other.params.is_empty() || self.params == other.params)
    }

    /// Puts runs in the order of runs.csv, which the next two need.
    pub fn sort(runs: &mut [Self]) {
        runs.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    }

    pub fn place(runs: &[Self], id: &Identity) -> Option<usize> {
        runs.binary_search_by(|run| run.id.cmp(id)).ok()
    }

    pub fn find<'a>(runs: &'a [Self], id: &Identity) -> Option<&'a Self> {
        Self::place(runs, id).map(|place| &runs[place])
    }
}
