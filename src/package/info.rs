//! What a package says about itself and its tests, in the terms that all problems share.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use super::description::{Description, TestSpec};
use super::generators::Generators;
use crate::model::scoring::{Group, Member};
use crate::model::text::counted;
use crate::model::{Case, Family, FileContext, ProblemInfo, Result, StrategyInfo, Test, digest};

/// For a package that states no time limit.
pub const DEFAULT_SECONDS: f64 = 10.0;

pub fn info_of(name: String, package: &Description, generators: &Generators) -> ProblemInfo {
    let sizes = package.tests.iter().counts_by(|test| &test.group);
    let groups = package.tests.iter().map(|test| &test.group).unique();
    let groups = groups.map(|group| Family::owned(group, counted(sizes[group], "test"), true));
    let solutions = package.solutions.iter().map(|solution| StrategyInfo {
        name: solution.name.clone(),
        summary: match &solution.expected {
            Some(expected) => format!("filed as {}", expected.label),
            None => "filed with no verdict".into(),
        },
        expected: solution.expected.clone(),
        ..StrategyInfo::default()
    });
    let member = |test: &TestSpec| Member::test(&test.name, Some(0.0));
    let as_a_list = || Group {
        members: package.tests.iter().map(member).collect(),
        ..Group::default()
    };
    ProblemInfo {
        name,
        groups: (!package.tests.is_empty())
            .then(|| package.groups.clone().unwrap_or_else(as_a_list)),
        is_scored: package.is_scored,
        summary: package.format.clone(),
        families: groups.chain(generators.described()).collect(),
        strategies: solutions.collect(),
        time_limit: package.limits.seconds.unwrap_or(DEFAULT_SECONDS),
        memory_limit: package.limits.memory_mib,
        ..ProblemInfo::default()
    }
}

/// The names of one linked test get one file, so that it is run once. They have to agree in all
/// else that the interactor and the solution get.
pub fn listed(tests: &[TestSpec], do_scores_differ: bool) -> Result<Vec<Test>> {
    let mut first_files: BTreeMap<String, &PathBuf> = BTreeMap::new();
    let mut listed = Vec::new();
    for test in tests {
        let mut own = Test::generated(Case::new(0).family(&test.group));
        own.name = test.name.clone();
        if let Some(input) = &test.input {
            let real = fs::canonicalize(input).or_cannot("read", input)?;
            let answer = digest::of_inputs(&test.answer)?;
            let score = do_scores_differ.then_some(test.scoring);
            let key = (real, answer, test.arguments(), &test.solution_files, score);
            let first = first_files.entry(format!("{key:?}")).or_insert(input);
            own.file = Some(first.to_path_buf());
        }
        listed.push(own);
    }
    let names = listed.iter().filter_map(|test| test.file.clone()).counts();
    for test in &mut listed {
        test.is_linked = test.file.as_ref().is_some_and(|file| names[file] > 1);
    }
    Ok(listed)
}
