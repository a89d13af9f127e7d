//! The legacy format's tree: every folder is a group, whose grader reduces its members' results.
//!
//! Where problemtools differs from the format's text, this follows problemtools.

use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use super::data::{Data, Settings};
use super::yaml::WordList;
use crate::model::files::name_below;
use crate::model::scoring::{Aggregation, Grade, Group, Member, VerdictRule};
use crate::model::text::quoted;
use crate::model::{Error, Result, Verdict};
use crate::package::description::TestSpec;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grading {
    Default,
    Custom,
}

/// The least and the greatest score, like `0 100` or `-inf +inf`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "WordList")]
pub struct Range(pub f64, pub f64);

impl TryFrom<WordList> for Range {
    type Error = &'static str;

    fn try_from(words: WordList) -> Result<Self, Self::Error> {
        match words.0.iter().map(|word| word.parse()).collect_tuple() {
            Some((Ok(low), Ok(high))) if low <= high => Ok(Self(low, high)),
            _ => Err("a range is two rising numbers, like `0 100`"),
        }
    }
}

/// Without `has_own_scores`, the interactor gives none, so a group's maximum follows from its rule.
pub fn tree(data: &Data<'_>, tests: &[TestSpec], has_own_scores: bool) -> Result<Group> {
    let mut root = group(data, data.top, tests, has_own_scores)?;
    root.needs_acceptance = true;
    let flags = data.inherited(data.top, |own| own.grader_flags.as_ref());
    if root.grader.is_none() && flags.is_some_and(|flags| flags.has("ignore_sample")) {
        for member in &mut root.members {
            if let Member::Group(group) = member {
                group.is_ignored = group.name == "sample";
            }
        }
    }
    root.max_score = max_score(data, data.top, &root, has_own_scores);
    Ok(root)
}

/// `tests` are those below the folder, in the order of their paths.
fn group(
    data: &Data<'_>,
    folder: &Path,
    tests: &[TestSpec],
    has_own_scores: bool,
) -> Result<Group> {
    let number = |of: fn(&Settings) -> Option<&f64>| data.inherited(folder, of).copied();
    let name = name_below(data.top, folder);
    // The entry of the folder that holds the test, unless that is the test itself.
    let subfolder = |test: &TestSpec| {
        let below = Path::new(&test.name).strip_prefix(&name).ok()?.parent()?;
        Some(folder.join(below.components().next()?))
    };
    let mut members = Vec::new();
    for neighbours in tests.chunk_by(|a, b| subfolder(a) == subfolder(b)) {
        match subfolder(&neighbours[0]) {
            Some(inner) => {
                let inner = group(data, &inner, neighbours, has_own_scores)?;
                members.push(Member::Group(inner));
            }
            None => members.extend(neighbours.iter().map(|test| Member::Test {
                test: test.name.clone(),
                accept_score: number(|own| own.accept_score.as_ref()).or(Some(1.0)),
                reject_score: number(|own| own.reject_score.as_ref()).unwrap_or(0.0),
            })),
        }
    }
    let mut group = Group {
        is_subtask: folder.parent() == Some(&data.top.join("secret")),
        name,
        members,
        verdict: VerdictRule::WorstError,
        stops_at_rejection: data.inherited(folder, |own| own.on_reject.as_ref())
            != Some(&OnReject::Continue),
        ..Group::default()
    };
    let flags = data.inherited(folder, |own| own.grader_flags.as_ref());
    let flags = flags.cloned().unwrap_or_default().0;
    match data.inherited(folder, |own| own.grading.as_ref()) {
        Some(Grading::Custom) => group.grader = Some(flags),
        _ => flags
            .iter()
            .try_for_each(|flag| set_flag(&mut group, flag, folder))?,
    }
    group.max_score = max_score(data, folder, &group, has_own_scores);
    Ok(group)
}

fn set_flag(group: &mut Group, flag: &str, folder: &Path) -> Result<()> {
    match flag {
        "sum" => group.aggregation = Aggregation::Sum,
        "avg" => group.aggregation = Aggregation::Mean,
        "min" => group.aggregation = Aggregation::Min,
        "max" => group.aggregation = Aggregation::Max,
        "worst_error" => group.verdict = VerdictRule::WorstError,
        "first_error" => group.verdict = VerdictRule::FirstError,
        "always_accept" => group.verdict = VerdictRule::AlwaysAccept,
        "accept_if_any_accepted" => group.accepts_if_any = true,
        "ignore_sample" => {}
        _ => {
            let flag = quoted(flag);
            let cause =
                format!("its `grader_flags` hold {flag}, which the default grader does not know");
            return Err(Error::file("use the group", folder, cause));
        }
    }
    Ok(())
}

/// What it scores if every test is accepted, or else the top of a range that it states itself.
fn max_score(data: &Data<'_>, folder: &Path, group: &Group, has_own_scores: bool) -> Option<f64> {
    let accepted = |_: &str| Some(Grade::new(Verdict::Accepted, None));
    let perfect = group.fold(&accepted, &mut |_, _| None).pop()?.score();
    let stated = data.own(folder).and_then(|own| Some(own.range?.1));
    let stated = stated.filter(|top| top.is_finite());
    perfect.filter(|_| !has_own_scores).or(stated)
}
