//! One short sentence each: what the sweep varied, who wins, and who fails in what way.

use itertools::Itertools;

use super::format::mean;
use super::wording::first_few;
use super::{compare, wording};
use crate::analysis::board::Board;
use crate::analysis::lead::{Lead, LeadKind};
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::test_set::TestSet;
use crate::analysis::variation::{Line, Variation, Varied};
use crate::model::text::{counted, grouped};
use crate::records::Category;

/// Each sentence, after its subject.
pub fn of_section(section: &Section<'_>, variations: &[Variation<'_>]) -> Vec<(String, String)> {
    let mut findings = Vec::new();
    let mut add = |cases: &str, sentences: Vec<String>| {
        let subject = format!("{}, {cases}.", section.problem);
        findings.extend(sentences.into_iter().map(|own| (subject.clone(), own)));
    };
    for variation in variations {
        let cases = format!("by {}", wording::variation_name(variation));
        add(&cases, of_variation(variation));
    }
    for set in &section.test_sets {
        let sentences = [as_filed(section, set), lowest_maximum(section, set)];
        let sentences = sentences.into_iter().flatten().collect();
        add(&wording::tests_name(set), sentences);
    }
    for (lead, boards) in Lead::of_boards(&section.boards) {
        let cases = match boards[..] {
            [board] => wording::board_case(board),
            _ => counted(boards.len(), "case"),
        };
        add(&cases, vec![of_lead(section, &lead, &boards)]);
    }
    let troubles = section.troubles().into_iter();
    let sentences = troubles.map(|(category, troubles)| of_troubles(category, &troubles));
    add("all cases", sentences.collect());
    findings
}

pub fn of_variation(variation: &Variation<'_>) -> Vec<String> {
    let lines = variation.lines.iter();
    match variation.varied {
        Varied::Parameter => lines.filter_map(|own| best_value(variation, own)).collect(),
        _ => range_of_means(variation).into_iter().collect(),
    }
}

/// `None` if there are no means to hold against each other.
fn range_of_means(variation: &Variation<'_>) -> Option<String> {
    let means = variation.lowest_means();
    let by_mean = |a: &&(&str, f64), b: &&(&str, f64)| a.1.total_cmp(&b.1);
    let lowest = means.iter().min_by(by_mean).filter(|_| means.len() > 1)?;
    let highest = means.iter().rev().max_by(by_mean)?;
    let at = |&(value, queries): &(&str, f64)| match variation.varied {
        Varied::Family => format!("{} on {value}", mean(queries)),
        _ => format!("{} at {}={value}", mean(queries), variation.key),
    };
    let which = match variation.lines.len() {
        1 => "mean",
        _ => "lowest mean",
    };
    Some(match lowest.1 == highest.1 {
        true => format!("The {which} is always {} queries.", mean(lowest.1)),
        false => format!("The {which} goes from {} to {}.", at(lowest), at(highest)),
    })
}

fn best_value(variation: &Variation<'_>, line: &Line<'_>) -> Option<String> {
    let lead = Lead::among(line.summaries())?;
    let cells = variation.values.iter().zip(&line.cells);
    let best = cells.filter(|(_, cell)| cell.is_some_and(|own| own.is_among(&lead.leaders)));
    let best = best.map(|(value, _)| format!("{}={value}", variation.key));
    let best = first_few(&best.collect_vec());
    let sample = wording::instance(variation.held.n.is_none());
    let text = match lead.kind {
        LeadKind::Clear => format!("the best value is {best}"),
        LeadKind::Equal => format!("{best} ask the same on every instance"),
        LeadKind::TooClose => format!("the {sample}s cannot tell {best} apart"),
        LeadKind::OneInstance => format!("one {sample} cannot tell the values apart"),
        LeadKind::Unopposed => format!("only {best} is right on every run"),
    };
    let name = wording::marked(&line.name, lead.best().is_self_reported);
    Some(format!("For {name}, {text}."))
}

fn lowest_maximum(section: &Section<'_>, set: &TestSet<'_>) -> Option<String> {
    let best = Measure::Most.best_among(set.summaries().filter(|own| own.tried == set.tests));
    let queries = counted(best.first()?.costliest()?.queries?, "query");
    let names = wording::solution_names(section, &best);
    Some(match best.len() {
        1 if set.records.len() == 1 => format!("{names} needs at most {queries}."),
        1 => format!("{names} has the lowest maximum, {queries}."),
        _ => format!("{names} share the lowest maximum, {queries}."),
    })
}

/// Whether a package's solutions got the verdicts that it expects.
pub fn as_filed(section: &Section<'_>, set: &TestSet<'_>) -> Option<String> {
    let [met, unmet, open] = [Some(true), Some(false), None].map(|own| set.filed(own));
    Some(if !unmet.is_empty() {
        format!("Not as the package expects: {}.", first_few(&unmet))
    } else if !open.is_empty() && section.info.is_some_and(|info| info.is_lifted) {
        format!(
            "With the limit lifted, only `judge` can tell whether these end as they are filed: {}.",
            first_few(&open)
        )
    } else if !open.is_empty() {
        "No verdict goes against what the package expects, but not all its tests were judged."
            .into()
    } else if !met.is_empty() {
        "Each solution has the verdict that the package expects.".into()
    } else {
        return None;
    })
}

fn of_lead(section: &Section<'_>, lead: &Lead<'_>, boards: &[&Board<'_>]) -> String {
    let leaders = wording::solution_names(section, &lead.leaders);
    match (lead.kind, &lead.next) {
        (LeadKind::Equal, _) => format!("{leaders} lead, and ask the same on every instance."),
        (LeadKind::TooClose, _) => format!("The seeds cannot tell {leaders} apart."),
        (LeadKind::OneInstance, _) => "One seed cannot tell the solutions apart.".into(),
        (_, Some(_)) if boards.len() > 1 => format!("In each, {leaders} has the lowest mean."),
        (_, Some((next, comparison))) => {
            let next = wording::solution_names(section, &[next]);
            let claim = compare::claim(comparison, [&leaders, &next]);
            format!("{claim}, the next best.")
        }
        (_, None) if boards.iter().any(|board| board.entries().len() > 1) => {
            format!("Only {leaders} is right on every run.")
        }
        (_, None) => format!("{leaders} is right on every run."),
    }
}

fn of_troubles(category: Category, troubles: &[(&str, usize, usize)]) -> String {
    let what = match category {
        Category::Accepted => "Accepted",
        Category::OverBudget => "Right, but over the budget",
        Category::Capped => "Stopped at the cap on queries",
        Category::Wrong => "Gave a wrong answer or broke a rule",
        Category::Crashed => "Crashed",
        Category::OutOfTime => "Ran out of time",
        Category::OutOfMemory => "Ran out of memory",
        Category::NotCompiled => "Did not compile",
        Category::Skipped => "Skipped, as it does not apply",
        Category::JudgeFailed => "Not judged, since the judge failed",
    };
    let solutions = troubles.iter().map(|&(name, count, all)| {
        let [count, all] = [count, all].map(grouped);
        match count == all {
            true => format!("{name} (every run)"),
            false => format!("{name} ({count} of {all} runs)"),
        }
    });
    format!("{what}: {}.", first_few(&solutions.collect_vec()))
}
