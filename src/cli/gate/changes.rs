//! The gate's changes as a table.

use crate::lab::gate::{Change, Effect};
use crate::model::text::counted;
use crate::records::Run;
use crate::report::format::{self, NONE};
use crate::report::table::Table;

/// A table shows at most this many rows for one strategy, so that every strategy gets its turn.
const ROWS_PER_STRATEGY: usize = 10;

pub fn table(changes: &[(Effect, Change<'_>)]) -> Table {
    let mut table = Table::default()
        .words(["case"])
        .figures(["before", "after", "change"]);
    for own in changes.chunk_by(|a, b| owner(&a.1) == owner(&b.1)) {
        for (_, change) in own.iter().take(ROWS_PER_STRATEGY) {
            table.push(cells(change));
        }
        if own.len() > ROWS_PER_STRATEGY {
            let (problem, strategy) = owner(&own[0].1);
            let more = own.len() - ROWS_PER_STRATEGY;
            table.push([&format!("{problem} {strategy}: {more} more"), "", "", ""]);
        }
    }
    table
}

/// The problem and the strategy.
fn owner<'a>(change: &Change<'a>) -> (&'a str, &'a str) {
    let (Change::Vanished(Run { id, .. })
    | Change::Run {
        before: Run { id, .. },
        ..
    }
    | Change::Mean { id, .. }) = *change;
    (&id.problem, &id.strategy)
}

fn cells(change: &Change<'_>) -> [String; 4] {
    match *change {
        Change::Vanished(run) => [
            run.id.to_string(),
            run.result(),
            NONE.into(),
            "vanished".into(),
        ],
        Change::Run { before, after } => {
            let what = what_changed(before, after);
            [before.id.to_string(), before.result(), after.result(), what]
        }
        Change::Mean { id, seeds, means } => {
            let (case, seeds) = (id.case_name(), counted(seeds, "seed"));
            let case = format!("{} {}: {case}, mean of {seeds}", id.problem, id.strategy);
            let [before, after] = means.map(|mean| format::fixed(mean, 2));
            [case, before, after, difference(means, 2)]
        }
    }
}

fn what_changed(before: &Run, after: &Run) -> String {
    match [before, after].map(|run| (run.right_count(), run.score)) {
        [(Some(old), _), (Some(new), _)] if old != new => difference([old as f64, new as f64], 0),
        _ if before.verdict != after.verdict || before.reason != after.reason => "verdict".into(),
        [(_, Some(old)), (_, Some(new))] if old != new => format!("score {old} to {new}"),
        _ => "count".into(),
    }
}

fn difference([before, after]: [f64; 2], decimals: usize) -> String {
    let sign = if after > before { "+" } else { "" };
    let mut text = format!("{sign}{}", format::fixed(after - before, decimals));
    if before > 0.0 {
        text += &format!(" ({sign}{})", format::percent(after / before - 1.0));
    }
    text
}
