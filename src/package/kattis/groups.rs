//! The tree of 2025-09 and its draft: the samples, and `secret` with either tests or groups.

use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::data::Data;
use super::yaml::WordList;
use crate::model::scoring::{Aggregation, Group, Member};
use crate::model::text::quoted;
use crate::package::description::TestSpec;
use crate::package::test_score::TestScoring;

const DEFAULT_SECRET_SCORE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreAggregation {
    PassFail,
    Sum,
    Min,
}

/// A number, or `None` for `unbounded`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct MaxScore(Option<f64>);

impl TryFrom<Value> for MaxScore {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.as_f64() {
            Some(score) if score >= 0.0 => Ok(Self(Some(score))),
            _ if value == "unbounded" => Ok(Self(None)),
            _ => Err("a maximum score is a number from 0 up, or `unbounded`"),
        }
    }
}

/// A group's keys for scoring. The draft had them in a map, under these names.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Scoring {
    pub score: Option<MaxScore>,
    pub aggregation: Option<ScoreAggregation>,
    pub require_pass: Option<WordList>,
}

/// The samples and the secret tests, which tell only whether all are accepted.
pub fn unscored_tree(tests: &mut [TestSpec]) -> Group {
    Group {
        members: members(tests, TestScoring::Ignored, Some(0.0)),
        ..Group::default()
    }
}

/// It gives each test its rule. The error says why the format gives no total.
pub fn tree(data: &Data<'_>, tests: &mut [TestSpec], is_draft: bool) -> Result<Group, String> {
    if data.any(|own| own.static_validation_score.is_some()) {
        return Err("static validators are not run".into());
    }
    let start = tests.partition_point(|test| test.name.starts_with("sample/"));
    let (samples, secrets) = tests.split_at_mut(start);
    let sample = Group {
        name: "sample".into(),
        ..unscored_tree(samples)
    };
    let secret = secret(data, secrets, is_draft)?;
    let root = Group {
        max_score: secret.max_score,
        members: vec![Member::Group(sample), Member::Group(secret)],
        ..Group::default()
    };
    match root.unknown_requirement() {
        Some(name) => Err(format!(
            "`require_pass` names {}, which is no earlier group",
            quoted(name)
        )),
        None => Ok(root),
    }
}

fn secret(data: &Data<'_>, tests: &mut [TestSpec], is_draft: bool) -> Result<Group, String> {
    let scoring_of = |name: &str| {
        let own = data.own(&data.top.join(name));
        own.map(|own| own.scoring()).unwrap_or_default()
    };
    let group_of = |test: &TestSpec| {
        let name = test.group.split('/').take(2).join("/");
        (name != "secret" && (is_draft || data.own(&data.top.join(&name)).is_some()))
            .then_some(name)
    };
    let is_nested = |folder: &Path| folder.iter().count() > data.top.iter().count() + 2;
    let mut groups = data.groups.iter();
    if groups.any(|(folder, own)| is_nested(folder) && own.scoring().is_given()) {
        return Err("a group within a group has a rule for scoring".into());
    }
    let mut own = scoring_of("secret");
    own.score
        .get_or_insert(MaxScore(Some(DEFAULT_SECRET_SCORE)));
    let aggregation = *own.aggregation.get_or_insert(ScoreAggregation::Sum);
    let mut are_in_groups = tests.iter().map(|test| group_of(test).is_some());
    match are_in_groups.all_equal_value() {
        Err(_) if !tests.is_empty() => return Err("data/secret holds both tests and groups".into()),
        Ok(true) if aggregation != ScoreAggregation::PassFail => {}
        _ => return Ok(of_tests("secret", &own, tests)),
    }
    let mut secret = of_tests("secret", &own, &mut []);
    for tests in tests.chunk_by_mut(|a, b| group_of(a) == group_of(b)) {
        let name = group_of(&tests[0]).unwrap_or_default();
        let mut group = of_tests(&name, &scoring_of(&name), tests);
        group.is_subtask = true;
        group.requires.extend(secret.requires.clone());
        secret.members.push(Member::Group(group));
    }
    Ok(secret)
}

fn of_tests(name: &str, scoring: &Scoring, tests: &mut [TestSpec]) -> Group {
    let max_score = scoring.score.and_then(|most| most.0);
    let aggregation = scoring.aggregation.unwrap_or(ScoreAggregation::PassFail);
    let (folding, worth) = match aggregation {
        ScoreAggregation::Sum => (
            Aggregation::Sum,
            max_score.map(|most| most / tests.len() as f64),
        ),
        _ => (Aggregation::Min, max_score),
    };
    let rule = match worth {
        _ if aggregation == ScoreAggregation::PassFail => TestScoring::Forbidden,
        Some(worth) => TestScoring::Bounded(worth),
        None => TestScoring::Unbounded,
    };
    Group {
        name: name.into(),
        members: members(tests, rule, worth),
        aggregation: folding,
        requires: scoring.require_pass.clone().unwrap_or_default().0,
        max_score,
        is_bounded: true,
        ..Group::default()
    }
}

fn members(tests: &mut [TestSpec], rule: TestScoring, worth: Option<f64>) -> Vec<Member> {
    tests.iter_mut().for_each(|test| test.scoring = rule);
    Vec::from_iter(tests.iter().map(|test| Member::test(&test.name, worth)))
}

impl Scoring {
    fn is_given(&self) -> bool {
        self.score.is_some() || self.aggregation.is_some() || self.require_pass.is_some()
    }
}
