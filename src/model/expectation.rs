//! What a package expects of a solution, and the one rule for whether it ends as it is filed.

use serde::{Deserialize, Serialize};

use super::Verdict;
use super::scoring::{GroupResult, TOLERANCE};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Expectation {
    /// The package's own word for it, like `wrong_answer`. In `groups`, the name of the group.
    pub label: String,
    /// Every test must end with one of these.
    pub permitted: Vec<Verdict>,
    /// At least one test must end with one of these, unless there are none.
    pub required: Vec<Verdict>,
    /// If there are any, the verdict over all tests must be one of these, and single tests do not matter.
    pub overall: Vec<Verdict>,
    /// The ends of the range in which the score must lie.
    pub score: Option<[f64; 2]>,
    /// A score that it must not have, since it is filed as partial.
    pub full_score: Option<f64>,
    /// Whether the package also asks for something that a row does not show.
    pub has_unchecked_part: bool,
    /// What is expected on some of the tests, which are given by name.
    pub groups: Vec<(Vec<String>, Expectation)>,
}

/// How one solution did.
pub struct Performance<'a> {
    /// With the name of each test.
    pub verdicts: Vec<(&'a str, Verdict)>,
    /// The root's is the last. Empty if the tree of groups is not known.
    pub groups: &'a [GroupResult<'a>],
    pub has_all_tests: bool,
    /// Whether the interactor's limit was lifted.
    pub is_lifted: bool,
}

impl Expectation {
    /// `None` if the runs cannot tell.
    pub fn is_met(&self, performance: &Performance<'_>) -> Option<bool> {
        let is_met = self.is_met_in(performance.groups.last(), performance)?;
        // Past the limit, a solution that should fail may do so in any way, or not at all.
        (is_met || !performance.is_lifted || self.should_pass()).then_some(is_met)
    }

    fn is_met_in(
        &self,
        result: Option<&GroupResult<'_>>,
        performance: &Performance<'_>,
    ) -> Option<bool> {
        let mut verdicts = performance.verdicts.iter().map(|&(_, verdict)| verdict);
        let are_permitted = verdicts
            .clone()
            .all(|verdict| self.permitted.contains(&verdict));
        let grade = result
            .and_then(|result| result.grade)
            .filter(|grade| grade.verdict != Verdict::JudgeError);
        let score = grade.and_then(|grade| grade.score);
        let mut checks =
            vec![(performance.has_all_tests && !self.has_unchecked_part).then_some(true)];
        match grade {
            Some(grade) if !self.overall.is_empty() => {
                checks.push(Some(self.overall.contains(&grade.verdict)))
            }
            None if !self.overall.is_empty() => {
                let is_sure =
                    self.should_pass() || verdicts.any(|own| own == Verdict::CompileError);
                checks.push((is_sure && !are_permitted).then_some(false));
            }
            _ => {
                let has_required =
                    self.required.is_empty() || verdicts.any(|own| self.required.contains(&own));
                checks.extend([
                    Some(are_permitted),
                    Some(has_required).filter(|_| performance.has_all_tests),
                ]);
            }
        }
        if let Some([low, high]) = self.score {
            checks.push(score.map(|score| (low - TOLERANCE..=high + TOLERANCE).contains(&score)));
        }
        if let Some(full) = self.full_score {
            checks.push(score.map(|score| (score - full).abs() > TOLERANCE));
        }
        for (tests, expected) in &self.groups {
            let mut verdicts = performance.verdicts.clone();
            verdicts.retain(|(name, _)| tests.iter().any(|test| test == name));
            let mut results = performance.groups.iter();
            let result = results.find(|own| own.group.name == expected.label);
            let on_group = Performance {
                verdicts,
                ..*performance
            };
            checks.push(expected.is_met_in(result, &on_group));
        }
        match checks.contains(&Some(false)) {
            true => Some(false),
            false => checks.iter().all(Option::is_some).then_some(true),
        }
    }

    /// What is expected on one group, if the package says, and else on all tests.
    pub fn on_group(&self, name: Option<&str>) -> &Self {
        let mut parts = self.groups.iter().map(|(_, own)| own);
        parts
            .find(|own| Some(own.label.as_str()) == name)
            .unwrap_or(self)
    }

    /// Whether the solution has to pass every test.
    pub fn should_pass(&self) -> bool {
        self.permitted == [Verdict::Accepted]
    }

    /// Whether the solution is meant to fall short of full marks. One that only may is not.
    pub fn should_fail(&self) -> bool {
        let may_pass = self.required.is_empty()
            && self.permitted.contains(&Verdict::Accepted)
            && self.groups.iter().all(|(_, own)| !own.should_fail());
        !self.should_pass() && !may_pass
    }
}
