//! What the verdicts of TPS expect of a solution, as in `is_verdict_expected` of its `invoke.py`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::subtasks::Subtask;
use crate::model::Expectation;
use crate::model::Verdict::{self, *};
use crate::package::description::{FAILURES, expecting};

pub const MODEL: &str = "model_solution";
const CORRECT: &str = "correct";

/// An entry of `solutions.json`.
#[derive(Deserialize)]
pub struct Filing {
    verdict: String,
    /// The subtasks that have another verdict.
    #[serde(default)]
    except: BTreeMap<String, String>,
}

impl Filing {
    /// With no `subtasks`, the tests have not been generated, and most verdicts cannot be checked.
    pub fn expectation(&self, subtasks: &[Subtask]) -> Expectation {
        let is_right = self
            .except
            .values()
            .chain([&self.verdict])
            .all(|own| is_correct(own));
        let of_subtask = |subtask: &Subtask| {
            let verdict = self.except.get(&subtask.name).unwrap_or(&self.verdict);
            let mut expected = on_tests(verdict, subtask.points);
            // The first test to score least decides, and that is the first to fail.
            expected.overall = expected.required.clone();
            expected.label = subtask.name.clone();
            (subtask.tests.clone(), expected)
        };
        Expectation {
            groups: subtasks.iter().map(of_subtask).collect(),
            has_unchecked_part: subtasks.is_empty() && !is_right,
            ..expecting(&self.verdict, if is_right { &[] } else { &FAILURES }, &[])
        }
    }
}

/// An export keeps a solution's verdict as its folder, but drops the exceptions. So a `correct` one
/// may fail any subtask, and another has to show its verdict on some test.
pub fn by_folder(verdict: &str, points: f64) -> Expectation {
    match verdict {
        CORRECT => expecting(verdict, &FAILURES, &[]),
        _ => on_tests(verdict, points),
    }
}

fn is_correct(verdict: &str) -> bool {
    [MODEL, CORRECT].contains(&verdict)
}

/// On tests that are worth these points.
fn on_tests(verdict: &str, points: f64) -> Expectation {
    if is_correct(verdict) {
        return Expectation {
            score: Some([points; 2]),
            ..expecting(verdict, &[], &[])
        };
    }
    let required: &[Verdict] = match verdict {
        "partially_correct" => &[Accepted],
        // A partial outcome is a failure too.
        "failed" => &[&[Accepted], &FAILURES[..]].concat(),
        "incorrect" | "protocol_violation" => &[WrongAnswer],
        "time_limit" => &[TimeLimitExceeded],
        "memory_limit" | "runtime_error" => &[RuntimeError, MemoryLimitExceeded],
        "time_limit_and_runtime_error" => &[TimeLimitExceeded, RuntimeError, MemoryLimitExceeded],
        _ => &[],
    };
    Expectation {
        full_score: Some(points).filter(|&points| points > 0.0 && required.contains(&Accepted)),
        has_unchecked_part: required.is_empty(),
        ..expecting(verdict, &FAILURES, required)
    }
}
