//! The tables of a set of named tests, which lead with each solution's worst.

use itertools::Itertools;

use super::block::Captioned;
use super::format::{self, points};
use super::table::{Columns, FLAG};
use super::wording;
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::summary::kinds_of;
use crate::analysis::test_set::{Record, TestSet};
use crate::model::text::grouped;

fn solutions<'a>(section: &Section<'_>, set: &'a TestSet<'a>) -> Columns<'a, Record<'a>> {
    let name = |own: &Record<'_>| wording::solution_name(section, own.overall.solution());
    Columns::new("solution", &set.records, name)
}

/// A row for each solution, over all tests. One that does not end as it is filed is flagged.
pub fn overall(section: &Section<'_>, set: &TestSet<'_>) -> Captioned {
    let mut columns = solutions(section, set);
    columns.flag(|own| own.is_as_expected == Some(false));
    columns.figures("score", |own| {
        Some(format::points_of(own.total().score?, own.total().max_score))
    });
    // Beside a score stands the contest's verdict, which may accept a solution that fails some tests.
    columns.words("verdict", |own| {
        match own.total().score.and(own.total().verdict) {
            Some(verdict) => verdict.to_string(),
            None => wording::verdicts(&own.overall),
        }
    });
    columns.figures("most queries", |own| wording::most(&own.overall));
    let best = Measure::Most.best_among(set.summaries());
    columns.mark_best(|own| own.overall.is_among(&best));
    let kinds = kinds_of(set.summaries().flat_map(|own| own.runs.iter().copied()));
    for kind in kinds.iter().filter(|_| kinds.len() > 1) {
        columns.figures(&format!("most {kind}"), |own| {
            let counts = own
                .overall
                .runs
                .iter()
                .filter_map(|run| run.counts.get(kind));
            counts.max().map(grouped)
        });
    }
    columns.words("worst test", |own| {
        Some(own.overall.worst()?.id.test.to_string())
    });
    columns.words("expected", |own| match own.is_as_expected {
        Some(false) => Some(format!("{}: NOT MET", own.expected?.label)),
        _ => Some(own.expected?.label.clone()),
    });
    columns.figures("accepted", |own| wording::accepted(&own.overall));
    columns.figures("most of budget", |own| {
        own.overall.max_budget_share().map(format::percent)
    });

    let mut caption = format!("the most queries over {}", wording::tests_name(set));
    if let Some(budget) = set.sole_budget() {
        caption += &format!(" (budget {})", grouped(budget));
    }
    let unexpected = set.filed(Some(false));
    if !unexpected.is_empty() {
        caption += &format!("; {FLAG} not as filed: {}", wording::first_few(&unexpected));
    }
    Captioned::new(section, "solutions", &caption, columns.table)
}

/// Solutions against the subtasks of a scored problem, and the total.
pub fn scores_by_group(section: &Section<'_>, set: &TestSet<'_>) -> Option<Captioned> {
    let standings = set.records.iter().flat_map(|record| &record.standings);
    let scored = standings.filter(|own| own.score.or(own.max_score).is_some());
    let mut groups = scored.unique_by(|own| &own.group).collect_vec();
    groups.sort_by_key(|own| own.group.is_empty());
    let mut columns = solutions(section, set);
    for column in &groups {
        let name = match column.group.as_str() {
            "" => "total",
            group => group.trim_start_matches("secret/"),
        };
        let most = column.max_score.map(|most| format!(" /{}", points(most)));
        columns.figures(&format!("{name}{}", most.unwrap_or_default()), |record| {
            let mut standings = record.standings.iter();
            wording::standing(standings.find(|own| own.group == column.group)?)
        });
    }
    let caption = "the score, verdict and (most queries) in each subtask";
    (groups.len() > 1).then(|| Captioned::new(section, "scores", caption, columns.table))
}

/// The most queries of each solution in each group of tests, if there are several.
pub fn by_group(section: &Section<'_>, set: &TestSet<'_>) -> Option<Captioned> {
    let mut columns = solutions(section, set);
    for &group in &set.groups {
        let cells = set.records.iter().filter_map(|own| own.by_group.get(group));
        let best = Measure::Most.best_among(cells);
        columns.figures(group, |own| {
            own.by_group.get(group).map(wording::most_with_verdicts)
        });
        columns.mark_best(|own| {
            own.by_group
                .get(group)
                .is_some_and(|own| own.is_among(&best))
        });
    }
    let caption = "the most queries in each group";
    (set.groups.len() > 1).then(|| Captioned::new(section, "groups", caption, columns.table))
}
