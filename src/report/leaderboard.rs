//! The table of a board, and the scores over all subtasks.

use itertools::Itertools;

use super::block::Captioned;
use super::format::{self, fixed, optional};
use super::table::Columns;
use super::wording::{self, SELF_REPORTED};
use crate::analysis::board::{Board, Limit, total_scores};
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::stats::ratio;
use crate::analysis::summary::Summary;
use crate::model::text::{listed, listed_briefly};

/// `subtask 1: random, n = 500 (budget 300,000, lower bound 1,245.4)`.
fn caption(section: &Section<'_>, board: &Board<'_>) -> String {
    let budgets = board.limits.iter().filter_map(Limit::budget);
    let budgets: Vec<String> = budgets.map(|budget| fixed(budget, 0)).collect();
    let mut limits = match budgets.len() {
        0 => Vec::new(),
        1 => vec![format!("budget {}", budgets[0])],
        _ => vec![format!("budgets {}", listed(&budgets))],
    };
    if let Some(bound) = board.lower_bound() {
        let name = wording::bound_name(section, &board.id().family);
        limits.push(format!("{name} {}", format::mean(bound)));
    }
    match limits.is_empty() {
        true => wording::board_title(board),
        false => format!("{} ({})", wording::board_title(board), limits.join(", ")),
    }
}

/// Where a cell has several figures, each is for one of the board's subtasks.
pub fn table(section: &Section<'_>, board: &Board<'_>) -> Captioned {
    let entries = board.entries();
    let decimals = format::decimals_for(entries[0].mean().unwrap_or(0.0));
    let leaders = Measure::Mean.best_among(entries.iter().copied());
    let under_each_limit = |rank: usize, cell: fn(&Summary<'_>) -> String| {
        let limits = board.limits.iter();
        limits.map(|limit| cell(limit.entries[rank])).join(", ")
    };

    let rows = entries.iter().enumerate().collect_vec();
    let mut columns = Columns::new("solution", &rows, |(_, own)| own.solution());
    columns.figures("mean queries", |(_, own)| match own.mean() {
        Some(mean) => fixed(mean, decimals),
        None => wording::no_count(own),
    });
    columns.mark_best(|(_, own)| own.is_among(&leaders));
    columns.figures("± 95%", |(_, own)| {
        Some(fixed(own.queries?.margin?, decimals))
    });
    columns.figures("most", |(_, own)| wording::most(own));
    columns.figures("÷ bound", |(_, own)| {
        Some(fixed(own.bound_ratio()?.value, 4))
    });
    if let Some(line) = section.reference_lines_beside(entries).first() {
        columns.figures(&format!("÷ {}", line.name), |(_, own)| {
            Some(fixed(ratio(own.mean()?, *line.values.get(&own.n())?)?, 3))
        });
    }
    columns.figures("of budget", |&(rank, _)| {
        under_each_limit(rank, |own| optional(own.budget_share(), format::percent))
    });
    columns.figures("accepted", |&(rank, _)| {
        under_each_limit(rank, wording::accepted)
    });
    columns.figures("score", |&(rank, _)| board.score(rank).map(format::score));
    columns.words("note", |&(rank, _)| note(board.tightest().entries[rank]));
    let caption = caption(section, board);
    Captioned::new(section, "leaderboard", &caption, columns.table)
}

fn note(entry: &Summary<'_>) -> String {
    let origin = entry.is_self_reported.then(|| SELF_REPORTED.into());
    let notes = origin.into_iter().chain([wording::note(entry)]);
    notes.filter(|note| !note.is_empty()).join("; ")
}

/// Each solution's points over all subtasks, if there are several boards for them.
pub fn totals(section: &Section<'_>) -> Option<String> {
    let totals = total_scores(&section.boards);
    let mut groups = totals.chunk_by(|a, b| a.1 == b.1).map(|group| {
        let names = match group.len() == totals.len() && group.len() > 1 {
            true => "all".into(),
            false => listed_briefly(&group.iter().map(|&(name, _)| name).collect_vec()),
        };
        format!("{} for {names}", format::score(group[0].1))
    });
    let (problem, scores) = (section.problem, groups.join("; "));
    (!totals.is_empty()).then(|| format!("Scores over the subtasks of {problem}: {scores}."))
}
