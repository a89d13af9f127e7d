//! A solution's runs on a problem's own tests: its result in each group, and whether it is as filed.

use crate::model::scoring::GroupResult;
use crate::model::{Performance, ProblemInfo};
use crate::records::Run;

/// The root's is the last. There are none if the problem has no tree, or no run is of its tests.
pub fn group_results<'a>(info: &'a ProblemInfo, runs: &[&Run]) -> Vec<GroupResult<'a>> {
    let grades = Run::grades(info, runs.iter().copied());
    let Some(root) = info.groups.as_ref().filter(|_| !grades.is_empty()) else {
        return Vec::new();
    };
    let mut stored_grader = |arguments: &[String], input: &str| {
        let key = ProblemInfo::grading_key(arguments, input);
        info.gradings.get(&key).cloned()
    };
    root.fold(&|test| grades.get(test).copied(), &mut stored_grader)
}

/// `runs` are those of one solution. `None` if nothing is expected of it, or if they cannot tell.
/// Results that were stored without a tree go by `seems_complete`.
pub fn is_as_filed(info: &ProblemInfo, runs: &[&Run], seems_complete: bool) -> Option<bool> {
    let expected = info.expectation_of(&runs.first()?.id.strategy)?;
    let tried = runs.iter().copied().filter(|run| run.is_tried());
    let grades = Run::grades(info, tried.clone());
    let has_all_tests = info.groups.as_ref().map_or(seems_complete, |root| {
        !grades.is_empty() && root.tests().iter().all(|test| grades.contains_key(test))
    });
    expected.is_met(&Performance {
        verdicts: tried
            .map(|run| (run.id.test.as_str(), run.verdict))
            .collect(),
        groups: &group_results(info, runs),
        has_all_tests,
        is_lifted: info.is_lifted,
    })
}
