//! Finds a package's rule for counting, and says in words what it is.

mod advice;
mod deciding_runs;

pub use deciding_runs::decide;

use super::opened::Package;
use crate::model::text::counted;
use crate::model::{Counts, DIFFERENCE, OWN_COUNT, UNCOUNTED};
use crate::wire::count_rule::Lines;

/// Says how some runs were counted. `counts` holds that column of each.
pub fn method(package: &Package, counts: &[&Counts]) -> String {
    let rule = package.rule();
    let mut method = match (&rule.reported, rule.describe_lines()) {
        (Some(pattern), None) => {
            format!("Counted as queries: the interactor's own figure, by `{pattern}`.")
        }
        (Some(pattern), Some(lines)) => format!(
            "Counted as queries: the interactor's own figure, by `{pattern}`, and in a run without one, {lines}."
        ),
        (None, Some(lines)) => format!("Counted as queries: {lines}."),
        (None, None) => "No queries are counted.".into(),
    };
    match (runs_with(DIFFERENCE, counts), runs_with(OWN_COUNT, counts)) {
        (Some(runs), _) => method += &format!(" The two differ in {runs}."),
        (None, Some(runs)) if rule.lines != Lines::Unknown => {
            method += &format!(" The two agree in {runs}.")
        }
        _ => {}
    }
    if package.jury.has_lifted() {
        method += &match &package.budget {
            Some(budget) => format!(" The interactor's limit is lifted, and the budget of {budget} decides."),
            None => " The interactor's limit is lifted and there is no budget, so a run past that limit is accepted.".into(),
        };
    }
    method
}

/// A reason not to trust these counts.
pub fn doubt(package: &Package, counts: &[&Counts]) -> Option<String> {
    if package.decision().is_some_and(|own| own.advice.is_some()) {
        return None;
    } else if package.rule().reported.is_some() && runs_with(OWN_COUNT, counts).is_none() {
        return Some("The pattern `reported` found the interactor's own count in no run.".into());
    }
    let runs = runs_with(UNCOUNTED, counts)?;
    Some(format!(
        "There is no count for {runs}, with lines that the rule does not cover; `queries` under \
         [count] in querylab.toml can say which lines cost."
    ))
}

/// Like `3 runs`, if any has this key among its counts.
fn runs_with(key: &str, counts: &[&Counts]) -> Option<String> {
    let runs = counts.iter().filter(|own| own.has(key)).count();
    (runs > 0).then(|| counted(runs, "run"))
}
