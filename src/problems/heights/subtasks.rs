//! The statement's four subtasks, and tests for the corners of each.

use super::Class;
use crate::model::{Case, Subtask};

/// The name, the points, and N, Q1 and Q2 at their largest.
const SUBTASKS: [(&str, u32, usize, u64, u64); 4] = [
    ("subtask 1", 20, 500, 300_000, 300),
    ("subtask 2", 5, 500, 150_000, 300),
    ("subtask 3", 50, 10_000, 300_000, 6000),
    ("subtask 4", 25, 10_000, 100_000, 6000),
];
const MIN_N: usize = 3;

/// Each subtask at its largest.
pub fn limits() -> impl Iterator<Item = Class> {
    let numbered = (1..).zip(SUBTASKS);
    numbered.map(|(subtask, (_, _, n, q1, q2))| Class { n, q1, q2, subtask })
}

pub fn all() -> Vec<Subtask> {
    let subtasks = limits().zip(SUBTASKS).map(|(limit, (name, points, ..))| {
        let case = |n: usize| Case::new(n).set("subtask", limit.subtask);
        // More look-ups than students, just enough, and two students left to compare.
        let small = [MIN_N, limit.q2 as usize, limit.q2 as usize + 2].map(case);
        let ordered = ["sorted", "reversed", "nearly-sorted", "organ-pipe"]
            .map(|family| case(limit.n).family(family));
        let subtask = Subtask::new(name, case(limit.n)).points(points);
        subtask.tests(small).tests(ordered)
    });
    subtasks.collect()
}

/// A contest solution may rely on the real budgets, so within the statement's sizes they are the default.
pub fn with_real_budgets(case: Case) -> Case {
    match limits().last() {
        Some(last) if case.get("subtask").is_none() && case.n <= last.n => {
            case.set("subtask", last.subtask)
        }
        _ => case,
    }
}
