//! How a setting comes to the two budgets.

use super::Class;
use super::subtasks::limits;
use crate::model::text::quoted;
use crate::model::{Case, Parameter, Result, parse_count};

pub const ALL: &[Parameter] = &[
    Parameter::new(
        "subtask",
        "1 to 4: take Q1 and Q2 from that subtask of the statement",
    )
    .within_one_task(),
    Parameter::new(
        "q1",
        "the budget of comparisons; by default 25 for each student not looked up",
    )
    .within_one_task(),
    Parameter::new(
        "q2",
        "the limit on look-ups, as a count or a share of N; by default 60%; 0 is plain sorting",
    ),
];

/// Far beyond any run, and exact in every JSON reader even when a cap multiplies it.
pub const MAX_BUDGET: u64 = 100_000_000_000_000;

/// These two make the defaults equal to subtask 4 at its limit.
const DEFAULT_Q2: &str = "60%";
const DEFAULT_Q1_PER_STUDENT: u64 = 25;

pub fn class_of(case: &Case) -> Result<Class> {
    let subtask = case.get("subtask").map(subtask_named).transpose()?;
    let q2 = match (case.get("q2"), subtask) {
        (None, Some(subtask)) => subtask.q2,
        (given, _) => look_ups(given.unwrap_or(DEFAULT_Q2), case.n)?,
    };
    let q1 = match (case.get("q1"), subtask) {
        (Some(given), _) => count("q1", given)?,
        (None, Some(subtask)) => subtask.q1,
        (None, None) => DEFAULT_Q1_PER_STUDENT * (case.n as u64).saturating_sub(q2),
    };
    Ok(Class {
        n: case.n,
        q1,
        q2,
        subtask: subtask.map_or(4, |subtask| subtask.subtask),
    })
}

fn subtask_named(number: &str) -> Result<Class> {
    let found = limits().find(|class| number.parse() == Ok(class.subtask));
    found.ok_or_else(|| error!("subtask must be 1, 2, 3 or 4, not {}", quoted(number)))
}

fn count(key: &str, given: &str) -> Result<u64> {
    match parse_count(given) {
        Ok(count @ ..=MAX_BUDGET) => Ok(count),
        _ => bail!(
            "{key} must be a whole number from 0 to 1e14, not {}",
            quoted(given)
        ),
    }
}

fn look_ups(given: &str, n: usize) -> Result<u64> {
    let Some(percent) = given.strip_suffix('%') else {
        return count("q2", given);
    };
    match percent.parse::<f64>() {
        // In whole parts, since 29% of 100 is 28.999… in floating point.
        Ok(percent @ 0.0..=100.0) => Ok((percent * 1e6).round() as u64 * n as u64 / 100_000_000),
        _ => bail!(
            "a share for q2 must be from 0% to 100%, not {}",
            quoted(given)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_subtask_4_at_its_limit() {
        assert_eq!(class_of(&Case::new(10_000)).ok(), limits().nth(3));
    }

    #[test]
    fn a_share_rounds_down_exactly() {
        let q2 = |n, share| class_of(&Case::new(n).set("q2", share)).unwrap().q2;
        assert_eq!(
            [
                q2(100, "29%"),
                q2(9, "60%"),
                q2(1000, "12.5%"),
                q2(7, "100%")
            ],
            [29, 5, 125, 7]
        );
    }

    #[test]
    fn a_budget_given_overrides_the_subtask() {
        let class = class_of(&Case::new(50).set("subtask", 2).set("q2", 7)).unwrap();
        assert_eq!(
            class,
            Class {
                n: 50,
                q1: 150_000,
                q2: 7,
                subtask: 2
            }
        );
    }
}
