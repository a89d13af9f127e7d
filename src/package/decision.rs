//! What counts as a query in a package, by the traffic of some accepted runs. Where that fits no
//! rule, the lab does not guess. docs/counting.md has the rules.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::bytes::Regex;
use serde::{Deserialize, Serialize};

use crate::wire::count_rule::{CountRule, Lines};
use crate::wire::interactor::Interaction;
use crate::wire::traffic::Traffic;

/// What the deciding runs have shown.
#[derive(Debug, Serialize, Deserialize)]
pub struct Decision {
    pub lines: Lines,
    is_answer_charged: bool,
    /// Whether its first token is no n: the interactor only ever replies, or opens with the number of cases.
    pub has_no_opening: bool,
    /// Why there is no count, with what would give one.
    pub advice: Option<String>,
}

impl Decision {
    /// From runs under the `given` rule, which is that of querylab.toml.
    pub fn of(given: &CountRule, runs: &[Interaction], has_driver: bool) -> Self {
        // A run without a line shows nothing.
        let is_telling = |run: &&Interaction| run.is_accepted() && run.traffic.lines > 0;
        let accepted: Vec<&Interaction> = runs.iter().filter(is_telling).collect();
        let traffic: Vec<&Traffic> = accepted.iter().map(|run| &run.traffic).collect();
        let has_marked = |run: &Interaction| run.traffic.marked > 0;
        let lines = if given.lines == Lines::Listed {
            Lines::Listed
        } else if accepted.is_empty() {
            match given.answer.is_some() && !runs.iter().any(has_marked) {
                true => Lines::Unmarked,
                false => Lines::Unconfirmed,
            }
        } else if given.answer.is_some() && !accepted.iter().copied().any(has_marked) {
            Lines::Unmarked
        } else if uses_marks(&traffic) {
            Lines::Marked
        } else if !has_driver && are_bare_guesses(&traffic) {
            Lines::Unmarked
        } else {
            Lines::Unknown
        };
        let only_replies =
            |own: &&Traffic| !own.has_opening && own.replies <= own.lines - own.answers;
        let opens_with_cases = accepted
            .iter()
            .all(|run| run.n == Some(run.traffic.answers))
            && traffic.iter().any(|own| own.answers > 1);
        Self {
            lines,
            is_answer_charged: is_answer_charged(&accepted, lines),
            has_no_opening: opens_with_cases
                || (!traffic.is_empty() && traffic.iter().all(only_replies)),
            advice: None,
        }
    }

    pub fn rule(&self, given: &CountRule) -> CountRule {
        CountRule {
            lines: self.lines,
            answer_counts: given.answer_counts.or(Some(self.is_answer_charged)),
            ..given.clone()
        }
    }
}

fn uses_marks(traffic: &[&Traffic]) -> bool {
    traffic.iter().any(|own| own.marked + own.answers > 0)
        && traffic.iter().all(|own| !own.has_reply_to_unmarked)
}

fn are_bare_guesses(traffic: &[&Traffic]) -> bool {
    let shapes = traffic.iter().flat_map(|own| own.shapes.iter().flatten());
    shapes.map(|(shape, _)| shape).all_equal_value().is_ok()
        && traffic
            .iter()
            .all(|own| own.replies == own.lines && !own.has_extra_replies)
}

/// Whether the interactor's messages give our count plus the answers. One count alone could be its limit.
fn is_answer_charged(runs: &[&Interaction], lines: Lines) -> bool {
    let ours = |run: &Interaction| match lines {
        Lines::Listed => run.cost,
        Lines::Marked => Some(run.traffic.marked),
        Lines::Unmarked => Some(run.traffic.lines - run.traffic.answers),
        Lines::Unconfirmed | Lines::Unknown => None,
    };
    let says_so = |run: &&Interaction| {
        let with_answers = ours(run).map(|ours| ours + run.traffic.answers);
        run.traffic.answers > 0 && with_answers.is_some_and(|sum| stated_counts(run).contains(&sum))
    };
    runs.iter().all(says_so) && !runs.iter().map(|run| ours(run)).all_equal()
}

/// Each number that stands before `quer…` in the interactor's messages.
fn stated_counts(run: &Interaction) -> impl Iterator<Item = u64> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)(\d+)\s*quer").expect("the pattern is valid"));
    let found = run
        .messages
        .iter()
        .flat_map(|text| PATTERN.captures_iter(text));
    found.filter_map(|groups| str::from_utf8(&groups[1]).ok()?.parse().ok())
}
