//! The ways in which a run can end, as a reader needs to tell them apart, and the one ranking of runs.

use std::cmp::Reverse;

use super::Run;
use crate::model::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    Accepted,
    /// The answer was right.
    OverBudget,
    /// It was stopped, far past the budget.
    Capped,
    /// A wrong answer, or a line that breaks the rules.
    Wrong,
    Crashed,
    OutOfTime,
    OutOfMemory,
    NotCompiled,
    Skipped,
    JudgeFailed,
}

impl Run {
    pub fn category(&self) -> Category {
        match self.verdict {
            Verdict::Accepted => Category::Accepted,
            Verdict::Skipped => Category::Skipped,
            Verdict::JudgeError => Category::JudgeFailed,
            _ if self.is_right() => Category::OverBudget,
            _ if self.is_capped() => Category::Capped,
            Verdict::WrongAnswer | Verdict::PresentationError => Category::Wrong,
            Verdict::RuntimeError => Category::Crashed,
            Verdict::TimeLimitExceeded => Category::OutOfTime,
            Verdict::MemoryLimitExceeded => Category::OutOfMemory,
            Verdict::CompileError => Category::NotCompiled,
        }
    }

    /// Whether the run says something about its solution.
    pub fn is_tried(&self) -> bool {
        !matches!(self.verdict, Verdict::Skipped | Verdict::JudgeError)
    }

    /// Whether the solution was tried, and gave no right answer.
    pub fn lacks_answer(&self) -> bool {
        self.is_tried() && !self.is_right()
    }

    /// Whether that was its own fault, and not that of the lab's cap.
    pub fn has_failed(&self) -> bool {
        self.lacks_answer() && !self.is_capped()
    }

    /// How far it is from an accepted run with a count.
    pub fn severity(&self) -> u8 {
        match self.category() {
            _ if self.lacks_count() => 2,
            Category::Accepted => 0,
            Category::OverBudget => 1,
            Category::Capped | Category::Skipped => 2,
            _ => 3,
        }
    }

    /// The higher, the worse. A failure outranks any count.
    pub fn badness(&self) -> Option<(u8, Option<u64>)> {
        self.is_tried().then(|| (self.severity(), self.queries))
    }

    /// The first of the worst.
    pub fn worst_of<'a>(runs: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let tried = runs.into_iter().filter(|run| run.is_tried());
        tried.min_by_key(|run| Reverse(run.badness()))
    }
}
