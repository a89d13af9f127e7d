//! What the lab says where it cannot count: the lines that it saw, and what to paste.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::model::text::{counted, grouped};
use crate::package::opened::Package;

use crate::wire::interactor::Interaction;
use crate::wire::traffic::{Seen, Shape};

const MAX_SHOWN_SHAPES: usize = 8;

/// One shape, over all runs.
struct Kind<'a> {
    shape: &'a Shape,
    seen: Seen,
    /// Whether each run that has it ends with it, as with an answer.
    ends_runs: bool,
}

/// `runs` are the accepted ones of `who`.
pub fn of(package: &Package, who: &str, runs: &[&Interaction]) -> String {
    let kinds = kinds_in(runs);
    let (name, accepted) = (&package.info.name, counted(runs.len(), "accepted run"));
    let mut lines = vec![
        format!("the lab cannot tell which lines of {name} are queries, so it gives no count."),
        format!("{who} sent these lines in {accepted}:"),
        format!("{:>9}  {:7}  example", "lines", "replies"),
    ];
    for Kind { seen, .. } in kinds.iter().take(MAX_SHOWN_SHAPES) {
        let (count, replies) = (
            grouped(seen.lines),
            if seen.gets_replies { "yes" } else { "no" },
        );
        lines.push(format!("{count:>9}  {replies:7}  {}", seen.example));
    }
    if let others @ 1.. = kinds.len().saturating_sub(MAX_SHOWN_SHAPES) {
        lines.push(format!("and {}", counted(others, "other shape")));
    }
    let place = &package.config_place;
    lines.push(format!(
        "If this is what the statement counts, put it in {place}:\n[count]"
    ));
    match package.has_driver {
        // A driver that sends as many lines on every test replies to the calls itself.
        true if runs.len() > 1 && runs.iter().map(|run| run.traffic.lines).all_equal() => {
            lines.push("queries = {}".into())
        }
        true => lines.extend(rule_for_driver(&kinds)),
        false => lines.extend(rule_for(&kinds)),
    }
    let reported = own_count_pattern(runs).map(|pattern| in_toml(&pattern));
    lines.extend(reported.map(|own| format!("# or the interactor's own figure: reported = {own}")));
    lines.join("\n")
}

/// The most frequent first.
fn kinds_in<'a>(runs: &[&'a Interaction]) -> Vec<Kind<'a>> {
    let mut kinds: BTreeMap<&Shape, Kind<'_>> = BTreeMap::new();
    for traffic in runs.iter().map(|run| &run.traffic) {
        for (shape, seen) in traffic.shapes.iter().flatten() {
            let kind = kinds.entry(shape).or_insert_with(|| Kind {
                shape,
                seen: Seen {
                    lines: 0,
                    ..seen.clone()
                },
                ends_runs: true,
            });
            kind.seen.lines += seen.lines;
            kind.seen.gets_replies |= seen.gets_replies;
            kind.seen.is_numeric &= seen.is_numeric;
            kind.ends_runs &= traffic.last_shape.as_ref() == Some(shape);
        }
    }
    let kinds = kinds.into_values();
    kinds.sorted_by_key(|own| Reverse(own.seen.lines)).collect()
}

/// A driver may forward each call, or reply to calls itself.
fn rule_for_driver(kinds: &[Kind<'_>]) -> Vec<String> {
    let mut lines = rule_for(kinds);
    if !lines[0].ends_with("{}") {
        lines.push("# or, if the driver's lines are no queries: queries = {}".into());
    }
    lines
}

fn rule_for(kinds: &[Kind<'_>]) -> Vec<String> {
    let is_keyword = |kind: &Kind<'_>| matches!(kind.shape, Shape::Keyword(_));
    let is_answer = |kind: &&Kind<'_>| match kind.shape {
        Shape::Keyword(word) if word == "!" => true,
        _ => kind.ends_runs && kinds.len() > 1,
    };
    let (answers, mut queries): (Vec<&Kind<'_>>, Vec<&Kind<'_>>) =
        kinds.iter().partition(is_answer);
    // A line of numbers with no reply is most often a part of another message.
    queries.retain(|kind| kind.seen.gets_replies || is_keyword(kind));
    if !queries.iter().any(|kind| kind.seen.gets_replies) {
        return vec!["queries = {}".into()];
    }
    let answer = answers.iter().filter(|kind| is_keyword(kind)).exactly_one();
    let answer = answer.map(|kind| format!("answer = {}", in_toml(&pattern_of(kind))));
    let mut patterns: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for kind in &queries {
        let of_name = patterns.entry(name_of(kind.shape)).or_default();
        of_name.push(pattern_of(kind));
    }
    let entry =
        |(name, own): (String, Vec<String>)| format!("{name} = {}", in_toml(&own.join("|")));
    let queries = match queries.len() {
        // So many are the data of one kind, like the lengths of a list.
        count if count > MAX_SHOWN_SHAPES => r"line = '\S'".into(),
        _ => patterns.into_iter().map(entry).join(", "),
    };
    itertools::chain([format!("queries = {{ {queries} }}")], answer).collect()
}

/// A bare key of TOML and a name in a formula, which the lab does not use itself.
fn name_of(shape: &Shape) -> String {
    match shape {
        Shape::Keyword(word)
            if word.chars().all(|letter| letter.is_ascii_alphanumeric())
                && word.to_lowercase() != "answer" =>
        {
            word.to_lowercase()
        }
        Shape::Keyword(_) => "ask".into(),
        Shape::Tokens(count) => format!("tokens_{count}"),
    }
}

fn pattern_of(kind: &Kind<'_>) -> String {
    let (token, more) = match kind.seen.is_numeric {
        true => (r"-?\d+", r"-?\d+"),
        false => (r"[^\sA-Za-z?!]\S*", r"\S+"),
    };
    match kind.shape {
        Shape::Keyword(word) if word.ends_with(char::is_alphanumeric) => {
            format!(r"^{}\b", regex::escape(word))
        }
        Shape::Keyword(word) => format!("^{}", regex::escape(word)),
        Shape::Tokens(1) => format!("^{token}$"),
        Shape::Tokens(count) => format!(r"^{token}(\s+{more}){{{}}}$", count - 1),
    }
}

fn in_toml(pattern: &str) -> String {
    format!("'{}'", pattern.replace('\'', r"\x27"))
}

/// A pattern for a number beside the word `queries`, if the messages of each run have one.
fn own_count_pattern(runs: &[&Interaction]) -> Option<String> {
    static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\d+(?<after> ?quer)|(?<before>quer(?:y|ies)[a-z ]{0,12}[:=] ?)\d")
            .expect("the pattern is valid")
    });
    let pattern_in = |run: &&Interaction| {
        let text = String::from_utf8_lossy(&run.messages.join(&b'\n')).into_owned();
        let found = FIGURE.captures_iter(&text).last()?;
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        Some(format!(r"{}(\d+){}", part("before"), part("after")))
    };
    runs.iter().map(pattern_in).all_equal_value().ok()?
}
