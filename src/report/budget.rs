//! Advice on a budget, in a table and in words.

use itertools::Itertools;

use super::format::percent;
use super::table::{Columns, Table};
use super::wording;
use crate::analysis::budget::{Advice, Edge, Needs, Range};
use crate::model::text::{counted, grouped, listed_briefly};

/// The families and settings, like `random, q2=0`. Many groups of tests are only counted.
pub fn case(advice: &Advice<'_>) -> String {
    let families = match advice.has_named_tests && advice.families.len() > 3 {
        true => format!("{} groups of tests", advice.families.len()),
        false => advice.families.join(", "),
    };
    let settings = advice.settings.iter().filter(|setting| !setting.is_empty());
    itertools::chain([families], settings.map(ToString::to_string)).join(", ")
}

pub fn table(advice: &Advice<'_>) -> Table {
    let capped = |cap: &u64| format!("more than {}", grouped(*cap));
    let exact = |count: &u64| grouped(*count);
    let mut columns = Columns::new("strategy", &advice.solutions, |own| {
        wording::marked(own.name, own.is_self_reported)
    });
    columns.words("should", |own| {
        if own.should_pass { "pass" } else { "fail" }.to_owned()
    });
    columns.figures("runs", |own| grouped(own.runs));
    columns.figures("fewest", |own| {
        let right = own.counts.first().map(exact);
        right.or(own.caps.first().map(capped))
    });
    columns.figures("most", |own| {
        let stopped = own.caps.last().map(capped);
        stopped.or(own.counts.last().map(exact))
    });
    columns.figures("not right", |own| grouped(own.not_right()));
    columns.table
}

/// A setter's tests lead with the contest's rule, and random instances with the stricter one.
pub fn sentences(advice: &Advice<'_>) -> Vec<String> {
    let mut sentences = match advice.hopeless() {
        Some(hopeless) => vec![format!(
            "No budget is shown to let {} pass: it has {} without a right answer.",
            hopeless.name,
            counted(hopeless.not_right(), "run")
        )],
        None if advice.has_named_tests => on_some_test(advice),
        None => on_every_run(advice),
    };
    sentences.push(basis(advice));
    if advice.judge_errors > 0 {
        let runs = counted(advice.judge_errors, "run");
        sentences.push(format!("That leaves out {runs} in which the judge failed."));
    }
    sentences
}

fn span(range: Range) -> String {
    let low = grouped(range.low);
    match range.high {
        Some(high) if high == range.low => format!("A budget of exactly {low}"),
        Some(high) => format!("Any budget from {low} to {}", grouped(high)),
        None => format!("Any budget from {low} up"),
    }
}

fn on_some_test(advice: &Advice<'_>) -> Vec<String> {
    let (pass, slip) = (advice.most_to_pass, advice.least_to_slip_through());
    let mut sentences = Vec::new();
    match (advice.contest_range().map(span), slip) {
        (Some(span), _) if advice.failers().next().is_none() => sentences.push(format!(
            "{span} lets all pass every test. None is named that should fail."
        )),
        (Some(span), _) => {
            sentences.push(format!(
                "{span} lets the first group pass every test, and fails each of the second on at least one."
            ));
            let slip = slip.filter(|_| !advice.failers().any(|needs| needs.is_cut_off));
            sentences.extend(slip.and_then(|slip| recommendation(advice, slip, "worst")));
        }
        (None, Some(slip)) => sentences.push(format!(
            "No budget tells the groups apart on these tests: {} needs {}, and {} passes every test with {}.",
            pass.name,
            grouped(pass.queries),
            slip.name,
            grouped(slip.queries)
        )),
        (None, None) => {}
    }
    let failers_that = |are: fn(&&Needs<'_>) -> bool| {
        let names = advice.failers().filter(are).map(|needs| needs.name);
        Some(listed_briefly(&names.collect_vec())).filter(|names| !names.is_empty())
    };
    if let Some(names) = failers_that(|needs| needs.is_cut_off && !needs.fails_anyway()) {
        sentences.push(format!(
            "The interactor may have stopped {names} at its own limit, so the runs show nothing about a larger budget. With `lift` in querylab.toml, a sweep sees the full counts."
        ));
    }
    if let Some(names) = failers_that(|needs| needs.fails_anyway()) {
        sentences.push(format!(
            "No budget decides about {names}, for want of a right answer on some test."
        ));
    }
    if let Some(range @ Range { high: Some(_), .. }) = advice.range() {
        sentences.push(span(range) + " fails the second group on every test.");
    }
    sentences
}

fn on_every_run(advice: &Advice<'_>) -> Vec<String> {
    let pass = advice.most_to_pass;
    let Some(fail) = advice.least_to_fail() else {
        let low = grouped(pass.queries);
        return vec![format!(
            "Any budget from {low} up will do: the second group has no right answer at all."
        )];
    };
    if let Some(range) = advice.range() {
        let mut sentences = vec![span(range) + " lets the first group pass and stops the second."];
        sentences.extend(recommendation(advice, fail, "best"));
        return sentences;
    }
    let overlap = format!(
        "No budget tells the groups apart on every run: {} and {} overlap. {0} needs up to {}, and {1} as few as {}.",
        pass.name,
        fail.name,
        grouped(pass.queries),
        grouped(fail.queries),
    );
    let contest = advice.contest_range().map(|Range { low, high }| {
        let high = high.map_or("or more".into(), |high| format!("to {}", grouped(high)));
        format!("A test set with all these instances would still fail each of the second group on some test, at {} {high}.", grouped(low))
    });
    [overlap].into_iter().chain(contest).collect()
}

/// `fail` is the `which` run of one that should fail, and ends the range.
fn recommendation(advice: &Advice<'_>, fail: Edge<'_>, which: &str) -> Option<String> {
    let (budget, pass) = (advice.suggestion()?, advice.most_to_pass);
    let room = |edge: Edge<'_>| {
        let queries = budget.abs_diff(edge.queries);
        let share = percent(queries as f64 / edge.queries.max(1) as f64);
        format!("{} ({share})", counted(queries, "query"))
    };
    Some(format!(
        "Take {}: it leaves {} above the worst run of {}, and is {} below the {which} run of {}.",
        grouped(budget),
        room(pass),
        pass.name,
        room(fail),
        fail.name,
    ))
}

fn basis(advice: &Advice<'_>) -> String {
    let runs = counted(advice.runs(), "run");
    if advice.has_named_tests {
        return format!("This rests on {runs}, and holds for these tests alone.");
    }
    let of_each = advice.solutions.iter().map(|needs| needs.runs as u64);
    let fewest = of_each.min().unwrap_or(0);
    format!(
        "This rests on {runs}, at least {} for each strategy. A new run like them is beyond a strategy's worst, or its best, with a chance of at most 1 in {}.",
        grouped(fewest),
        grouped(fewest + 1),
    )
}
