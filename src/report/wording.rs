//! The names and short phrases that tables, charts and findings share.

use itertools::Itertools;

use super::format::{self, NONE};
use crate::analysis::board::Board;
use crate::analysis::curve::Curve;
use crate::analysis::section::Section;
use crate::analysis::standing::Standing;
use crate::analysis::summary::Summary;
use crate::analysis::test_set::TestSet;
use crate::analysis::variation::Variation;
use crate::model::text::{counted, grouped, listed};
use crate::model::{Setting, Verdict};
use crate::records::Identity;

const NO_COUNT: &str = "no count";
pub const SELF_REPORTED: &str = "self-reported";

pub fn solution_name(section: &Section<'_>, name: &str) -> String {
    marked(name, section.solution(name).is_self_reported)
}

pub fn solution_names(section: &Section<'_>, summaries: &[&Summary<'_>]) -> String {
    let name = |own: &&Summary<'_>| solution_name(section, own.solution());
    first_few(&summaries.iter().map(name).collect_vec())
}

/// `a, b and 7 more`, for a sentence or a cell that has to be short.
pub fn first_few(names: &[impl AsRef<str>]) -> String {
    match names {
        [first, second, rest @ ..] if rest.len() > 1 => {
            let rest = grouped(rest.len());
            format!("{}, {} and {rest} more", first.as_ref(), second.as_ref())
        }
        _ => listed(names),
    }
}

pub fn marked(name: &str, is_self_reported: bool) -> String {
    match is_self_reported {
        true => format!("{name} ({SELF_REPORTED})"),
        false => name.into(),
    }
}

pub fn bound_name(section: &Section<'_>, family: &str) -> &'static str {
    match section.info {
        Some(info) if !info.bound_holds_for(family) => "lower bound for random input",
        _ => "lower bound",
    }
}

/// `random, q2=0, n = 500`, with those parts that exist.
fn case(family: Option<&str>, setting: &Setting, n: Option<usize>) -> String {
    let setting = (!setting.is_empty()).then(|| setting.to_string());
    let size = n.map(|n| format!("n = {}", grouped(n)));
    itertools::chain!(family.map(String::from), setting, size).join(", ")
}

pub fn case_of(id: &Identity) -> String {
    case(Some(&id.family), &id.setting, id.n)
}

pub fn curve_name(curve: &Curve<'_>) -> String {
    case(Some(curve.family), curve.setting, None)
}

/// `q2 (random, n = 500)`.
pub fn variation_name(Variation { key, held, .. }: &Variation<'_>) -> String {
    let family = held.family.or(held.n.is_none().then_some("all tests"));
    format!("{key} ({})", case(family, &held.setting, held.n))
}

/// `29 tests`.
pub fn tests_name(set: &TestSet<'_>) -> String {
    case(Some(&counted(set.tests, "test")), set.setting, None)
}

/// `random, n = 500`, without a setting that only says which subtask it is.
pub fn board_case(board: &Board<'_>) -> String {
    let id = board.id();
    match board.subtasks().next() {
        None => case_of(id),
        Some(_) => case(Some(&id.family), &Setting::default(), id.n),
    }
}

/// `subtask 1 and subtask 2: random, n = 500`.
pub fn board_title(board: &Board<'_>) -> String {
    let subtasks: Vec<&str> = board.subtasks().map(|own| own.name.as_str()).collect();
    match subtasks.is_empty() {
        true => board_case(board),
        false => format!("{}: {}", listed(&subtasks), board_case(board)),
    }
}

/// What a sentence calls one instance.
pub fn instance(is_named: bool) -> &'static str {
    if is_named { "test" } else { "seed" }
}

/// `18/20`.
pub fn accepted(summary: &Summary<'_>) -> String {
    format!("{}/{}", summary.accepted, summary.runs.len())
}

/// `62 AC (174)`: the points, the verdict and the most queries, as far as they are known.
pub fn standing(standing: &Standing<'_>) -> Option<String> {
    let most = standing.summary.iter().map(most).find(|own| own != NONE);
    let parts = [
        standing.score.map(format::points),
        standing.verdict.as_ref().map(Verdict::to_string),
        most.map(|most| format!("({most})")),
    ];
    Some(parts.into_iter().flatten().join(" ")).filter(|cell| !cell.is_empty())
}

/// `29`, or `at least 30 WA`.
pub fn most_with_verdicts(summary: &Summary<'_>) -> String {
    match most(summary) {
        most if summary.accepted == summary.runs.len() => most,
        most if most == NONE => verdicts(summary),
        most => format!("{most} {}", verdicts(summary)),
    }
}

/// The most queries of any run. One that failed was cut short, and may have needed more.
pub fn most(summary: &Summary<'_>) -> String {
    let reached = summary.runs.iter().filter_map(|run| run.queries).max();
    match (summary.costliest(), reached) {
        _ if summary.lacks_count() => NO_COUNT.into(),
        (Some(run), _) if summary.failed == 0 || (run.is_capped() && run.queries == reached) => {
            run.count()
        }
        (Some(_), Some(reached)) | (None, Some(reached @ 1..)) => {
            format!("at least {}", grouped(reached))
        }
        _ => NONE.into(),
    }
}

/// Why no run has a count.
pub fn no_count(summary: &Summary<'_>) -> String {
    match summary.cap() {
        Some(cap) => format!("more than {}", grouped(cap)),
        None if summary.lacks_count() => NO_COUNT.into(),
        None if summary.tried > 0 => "failed".into(),
        None if summary.skipped > 0 => "skipped".into(),
        None => "judge failed".into(),
    }
}

/// `2 capped, 1 crashed`.
pub fn reasons(summary: &Summary<'_>) -> String {
    let runs = summary.runs.iter();
    let failing = runs.filter(|run| !run.is_accepted());
    let reasons = failing.map(|run| match run.reason.as_str() {
        "" => run.verdict.code(),
        reason => reason,
    });
    let counts = reasons.sorted().dedup_with_count();
    counts
        .map(|(count, reason)| format!("{} {reason}", grouped(count)))
        .join(", ")
}

/// Why runs were not accepted, and whether the mean leaves some out.
pub fn note(summary: &Summary<'_>) -> String {
    match summary.queries {
        Some(queries) if queries.count < summary.runs.len() => {
            format!("{}, mean of the {} right", reasons(summary), queries.count)
        }
        _ => reasons(summary),
    }
}

/// `WA, TLE`, or `AC` if all runs were accepted.
pub fn verdicts(summary: &Summary<'_>) -> String {
    let verdicts = summary.runs.iter().map(|run| run.verdict);
    let failing = verdicts.filter(|&verdict| verdict != Verdict::Accepted);
    let codes: Vec<&str> = failing.map(Verdict::code).sorted().dedup().collect();
    match codes.is_empty() {
        true => Verdict::Accepted.to_string(),
        false => codes.join(", "),
    }
}
