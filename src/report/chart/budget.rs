//! Queries against the budget: who passes, and with what room.

use itertools::Itertools;

use super::bars::{Bar, Panel};
use super::look::Look;
use super::series::{MAX_SERIES, figures_of, keep_the_best};
use super::{Chart, Content};
use crate::analysis::board::{Board, Limit};
use crate::analysis::section::Section;
use crate::analysis::summary::{Summary, sole_budget};
use crate::analysis::test_set::TestSet;
use crate::model::text::printable;
use crate::records::Run;
use crate::report::format::{self, NONE, fixed, percent};
use crate::report::names::Names;
use crate::report::wording;

/// More would make a picture too tall to read.
const MAX_PANELS: usize = 12;

/// A panel for each board that has a budget and a count. `None` if there is no such board.
pub fn of_boards(section: &Section<'_>, names: &mut Names) -> Option<Chart> {
    let mut boards = section.boards.iter().collect_vec();
    boards.retain(|board| board.entries().iter().any(|own| own.costliest().is_some()));
    boards.retain(|board| board.tightest().budget().is_some());
    let mut explanation = String::from(
        "A bar is the mean, and its whisker reaches the worst run, which decides who passes.",
    );
    if boards.len() > MAX_PANELS {
        boards.sort_by(|a, b| strain(b).total_cmp(&strain(a)));
        let others = boards.drain(MAX_PANELS..).map(wording::board_title);
        let others = others.map(|title| format!("“{title}”")).collect_vec();
        explanation += &format!(
            " These {MAX_PANELS} cases are those in which the best solution has the least room. The leaderboards also have {}.",
            wording::first_few(&others)
        );
    }
    if boards.iter().any(|own| own.entries().len() > MAX_SERIES) {
        explanation +=
            &format!(" Only the best {MAX_SERIES} are drawn; the leaderboards have all.");
    }
    let panels: Vec<Panel> = boards.iter().map(|board| panel(section, board)).collect();
    (!panels.is_empty()).then(|| Chart {
        name: names.take(&format!("{} budget", section.problem)),
        title: format!("{}: queries against the budget", section.problem),
        explanation,
        content: Content::Bars(panels),
    })
}

/// The share of its budget that the best solution of a board needs.
fn strain(board: &Board<'_>) -> f64 {
    let best = board.tightest().entries[0];
    best.budget_share().unwrap_or(f64::INFINITY)
}

fn panel(section: &Section<'_>, board: &Board<'_>) -> Panel {
    let bar = |(rank, entry): (usize, &&Summary<'_>)| {
        let worst = entry.costliest().and_then(|run| Some(run.queries? as f64));
        let mean = entry
            .mean()
            .map_or_else(|| wording::no_count(entry), format::mean);
        Bar {
            extent: worst.map(|worst| (entry.mean().unwrap_or(worst), worst)),
            figure: worst.map_or(NONE.into(), |_| mean),
            standing: standing(board, rank),
            figures: figures_of(section, entry),
            ..bar_of_most(section, entry)
        }
    };
    let budgets = board.limits.iter().filter_map(Limit::budget);
    let entries = board.tightest().entries.iter();
    Panel {
        title: wording::board_title(board),
        budgets: budgets.sorted_by(f64::total_cmp).dedup().collect(),
        bars: entries.take(MAX_SERIES).enumerate().map(bar).collect(),
    }
}

/// The room under the tightest budget, or else the tightest one that is met.
fn standing(board: &Board<'_>, rank: usize) -> String {
    let limits = board.limits.iter();
    let budgets_met = limits.filter(|limit| limit.entries[rank].passes());
    let least_met = budgets_met.filter_map(Limit::budget).reduce(f64::min);
    match (board.tightest().entries[rank], least_met) {
        (entry, Some(budget)) if !entry.passes() => format!("passes only at {}", fixed(budget, 0)),
        (entry, _) => standing_of(entry),
    }
}

fn standing_of(entry: &Summary<'_>) -> String {
    let budget = sole_budget(&entry.runs).filter(|&budget| budget > 0);
    let share = entry.whole_max().zip(budget);
    match share.map(|(most, budget)| most / budget as f64) {
        _ if entry.skipped == entry.runs.len() => "does not apply".into(),
        _ if entry.tried == 0 => "the judge failed".into(),
        Some(share @ ..1.0) if entry.passes() => {
            format!("passes, {} to spare", percent(1.0 - share))
        }
        Some(1.0) if entry.passes() => "passes, none to spare".into(),
        Some(share) if entry.passes() => format!("accepted, though {} over", percent(share - 1.0)),
        _ if entry.passes() => "passes".into(),
        Some(share) if share > 1.0 => format!("fails, {} over", percent(share - 1.0)),
        _ => format!("fails: {}", wording::reasons(entry)),
    }
}

fn bar_of_most(section: &Section<'_>, entry: &Summary<'_>) -> Bar {
    let most = entry.costliest().and_then(|run| Some(run.queries? as f64));
    let test = |run: &Run| printable(format!("{} queries on {}", run.count(), run.id.test));
    Bar {
        name: wording::solution_name(section, entry.solution()),
        look: Look(section.solution(entry.solution()).place),
        extent: most.zip(most),
        figure: wording::most(entry),
        standing: standing_of(entry),
        is_failing: entry.fails(),
        figures: entry.costliest().map(test).unwrap_or_default(),
    }
}

/// Each solution's most queries on a set of tests. `None` if none has a count.
pub fn of_tests(section: &Section<'_>, set: &TestSet<'_>, names: &mut Names) -> Option<Chart> {
    let mut entries = set.summaries().collect_vec();
    let left_out = keep_the_best(&mut entries, |entry| entry.solution());
    let bar = |entry| bar_of_most(section, entry);
    let panel = Panel {
        title: wording::tests_name(set),
        budgets: Vec::from_iter(set.sole_budget().map(|budget| budget as f64)),
        bars: entries.into_iter().map(bar).collect(),
    };
    panel.bars.iter().find(|bar| bar.extent.is_some())?;
    Some(Chart {
        name: names.take(&format!("{} worst {}", section.problem, set.setting)),
        title: format!("{}: the most queries on any test", section.problem),
        explanation: format!(
            "A bar shows the runs with a right answer, so a solution that fails may need more.{left_out}"
        ),
        content: Content::Bars(vec![panel]),
    })
}
