//! A problem's tests as a tree of groups, and the one function that folds results into scores.
//! Each format's rule for a group is some choice of these fields; docs/scores.md has the table.

use std::fmt::Write;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Verdict;

/// Scores are sums of fractions, so two that differ by less are the same.
pub const TOLERANCE: f64 = 1e-6;
/// The worst first.
const ERRORS: [Verdict; 4] = [
    Verdict::RuntimeError,
    Verdict::MemoryLimitExceeded,
    Verdict::TimeLimitExceeded,
    Verdict::WrongAnswer,
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    /// Empty for the root.
    pub name: String,
    /// In the order in which they are judged. A test may be in several groups.
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// It multiplies the aggregate.
    pub factor: Option<f64>,
    pub verdict: VerdictRule,
    /// Whether one accepted member makes it accepted.
    pub accepts_if_any: bool,
    /// Whether it scores 0 unless it is accepted.
    pub needs_acceptance: bool,
    /// Whether it has no score if an accepted test earns other points than its own.
    pub needs_whole_scores: bool,
    /// Whether a score above its maximum is a judge error.
    pub is_bounded: bool,
    /// Whether the members after the first that is not accepted go unseen.
    pub stops_at_rejection: bool,
    /// Whether its parent passes over its result.
    pub is_ignored: bool,
    /// The earlier groups that must have full marks. Else it is skipped, and scores 0.
    pub requires: Vec<String>,
    /// With these arguments, the package's own grader gives the verdict and the score.
    pub grader: Option<Vec<String>>,
    pub max_score: Option<f64>,
    /// Whether its points are shown beside the total.
    pub is_subtask: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Member {
    Test {
        test: String,
        /// What it scores if it is accepted with no score of its own. `None` if it needs one.
        accept_score: Option<f64>,
        reject_score: f64,
    },
    Group(Group),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    #[default]
    Sum,
    Mean,
    Min,
    Max,
    Product,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictRule {
    #[default]
    FirstError,
    WorstError,
    AlwaysAccept,
}

/// The result of a test or a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: Option<f64>,
}

pub struct GroupResult<'a> {
    pub group: &'a Group,
    /// `None` if a test that it depends on was not run, or its grader's word is not known.
    pub grade: Option<Grade>,
}

/// Gives what a grader prints for these arguments and this input.
pub type Grader<'a> = &'a mut dyn FnMut(&[String], &str) -> Option<String>;

impl Member {
    /// A test that scores 0 unless it is accepted.
    pub fn test(name: &str, accept_score: Option<f64>) -> Self {
        Self::Test {
            test: name.into(),
            accept_score,
            reject_score: 0.0,
        }
    }
}

impl Group {
    /// The names of the tests in it and below it.
    pub fn tests(&self) -> Vec<&str> {
        let of_member = self.members.iter().map(|member| match member {
            Member::Test { test, .. } => vec![test.as_str()],
            Member::Group(group) => group.tests(),
        });
        of_member.concat()
    }

    /// The groups below it and then itself, each after its own members.
    pub fn all(&self) -> Vec<&Self> {
        let results = self.fold(&|_| None, &mut |_, _| None);
        results.into_iter().map(|result| result.group).collect()
    }

    /// A name in a `requires` that is not that of an earlier group.
    pub fn unknown_requirement(&self) -> Option<&str> {
        let groups = self.all();
        groups.iter().enumerate().find_map(|(position, own)| {
            let is_earlier =
                |name: &&String| groups[..position].iter().any(|other| other.name == **name);
            Some(own.requires.iter().find(|name| !is_earlier(name))?.as_str())
        })
    }

    /// The result of each group, after those below it. The root's is the last.
    pub fn fold(
        &self,
        of_test: &dyn Fn(&str) -> Option<Grade>,
        grader: Grader<'_>,
    ) -> Vec<GroupResult<'_>> {
        let mut results = Vec::new();
        self.fold_into(&mut results, of_test, grader);
        results
    }

    fn fold_into<'a>(
        &'a self,
        results: &mut Vec<GroupResult<'a>>,
        of_test: &dyn Fn(&str) -> Option<Grade>,
        grader: Grader<'_>,
    ) -> Option<Grade> {
        let mut grades = Vec::new();
        for member in &self.members {
            match member {
                Member::Test {
                    test,
                    accept_score,
                    reject_score,
                } => grades.push(of_test(test).map(|own| {
                    let is_allowed =
                        |score: &f64| !self.needs_whole_scores || Some(*score) == *accept_score;
                    let score = match own.is_accepted() {
                        true => own.score.or(*accept_score).filter(is_allowed),
                        false => Some(*reject_score),
                    };
                    Grade { score, ..own }
                })),
                Member::Group(group) => {
                    let grade = group.fold_into(results, of_test, grader);
                    grades.extend((!group.is_ignored).then_some(grade));
                }
            }
        }
        let required = results
            .iter()
            .filter(|own| self.requires.contains(&own.group.name));
        let required: Option<Vec<bool>> = required.map(GroupResult::has_full_marks).collect();
        let grade = match (grades.into_iter().collect::<Option<Vec<Grade>>>(), required) {
            (Some(_), Some(required)) if required.contains(&false) => {
                Some(Grade::new(Verdict::Skipped, Some(0.0)))
            }
            (Some(grades), Some(_)) => self.grade(&grades, grader),
            _ => None,
        };
        results.push(GroupResult { group: self, grade });
        grade
    }

    fn grade(&self, mut members: &[Grade], grader: Grader<'_>) -> Option<Grade> {
        let rejected = members.iter().position(|own| !own.is_accepted());
        if let Some(first) = rejected.filter(|_| self.stops_at_rejection) {
            members = &members[..=first];
        }
        for (verdict, score) in [
            (Verdict::JudgeError, None),
            (Verdict::CompileError, Some(0.0)),
        ] {
            if members.iter().any(|own| own.verdict == verdict) {
                return Some(Grade { verdict, score });
            }
        }
        let mut grade = match &self.grader {
            Some(arguments) => Grade::parse(&grader(arguments, &grader_input(members)?)?),
            None => Grade::new(self.verdict_of(members), self.score_of(members)),
        };
        if self.needs_acceptance && !grade.is_accepted() {
            grade.score = grade.score.and(Some(0.0));
        }
        let is_too_high = |(score, most): (f64, f64)| score > most + TOLERANCE;
        if self.is_bounded && grade.score.zip(self.max_score).is_some_and(is_too_high) {
            (grade.verdict, grade.score) = (Verdict::JudgeError, None);
        }
        Some(grade)
    }

    fn verdict_of(&self, members: &[Grade]) -> Verdict {
        let rejected = members.iter().filter(|own| !own.is_accepted());
        let mut errors = rejected.map(|own| own.verdict);
        let error = match self.verdict {
            _ if self.accepts_if_any && members.iter().any(Grade::is_accepted) => None,
            VerdictRule::FirstError => errors.next(),
            VerdictRule::WorstError => {
                errors.min_by_key(|own| ERRORS.iter().take_while(|&worse| worse != own).count())
            }
            VerdictRule::AlwaysAccept => None,
        };
        error.unwrap_or(Verdict::Accepted)
    }

    fn score_of(&self, members: &[Grade]) -> Option<f64> {
        let scores: Vec<f64> = members.iter().map(|own| own.score).collect::<Option<_>>()?;
        let (count, scores) = (scores.len() as f64, scores.into_iter());
        let aggregate = match self.aggregation {
            Aggregation::Sum => scores.sum1(),
            Aggregation::Mean => scores.sum1().map(|sum: f64| sum / count),
            Aggregation::Min => scores.reduce(f64::min),
            Aggregation::Max => scores.reduce(f64::max),
            Aggregation::Product => scores.product1(),
        };
        let score = aggregate.unwrap_or(0.0) * self.factor.unwrap_or(1.0);
        // Thirty thirtieths of 100 are 100.
        Some(format!("{score:.10}").parse().unwrap_or(score) + 0.0)
    }
}

impl Grade {
    pub fn new(verdict: Verdict, score: Option<f64>) -> Self {
        Self { verdict, score }
    }
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// A grader prints one line like `AC 62`. Anything else is a judge error.
    fn parse(output: &str) -> Self {
        if let Some((code, score)) = output.split_whitespace().collect_tuple()
            && let Some(verdict) = Verdict::of_code(if code == "OLE" { "WA" } else { code })
            && let Ok(score) = score.parse::<f64>()
            && score.is_finite()
            && verdict != Verdict::JudgeError
        {
            return Self::new(verdict, Some(score));
        }
        Self::new(Verdict::JudgeError, None)
    }
}

impl GroupResult<'_> {
    pub fn score(&self) -> Option<f64> {
        self.grade?.score
    }

    pub fn has_full_marks(&self) -> Option<bool> {
        let (grade, most) = (self.grade?, self.group.max_score);
        let is_full = |(score, most): (f64, f64)| score >= most - TOLERANCE;
        (grade.verdict != Verdict::JudgeError)
            .then(|| grade.is_accepted() && grade.score.zip(most).is_none_or(is_full))
    }
}

/// A line for each member, with the verdicts that the Kattis format knows.
fn grader_input(members: &[Grade]) -> Option<String> {
    let mut text = String::new();
    for Grade { verdict, score } in members {
        let verdict = match verdict {
            Verdict::PresentationError | Verdict::Skipped => &Verdict::WrongAnswer,
            Verdict::MemoryLimitExceeded => &Verdict::RuntimeError,
            other => other,
        };
        writeln!(text, "{verdict} {:?}", (*score)?).ok()?;
    }
    Some(text)
}
