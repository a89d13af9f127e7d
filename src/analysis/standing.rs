//! How each solution stands on a problem: its verdict, score and runs in each group, and in all.

use std::collections::HashMap;

use super::filing::group_results;
use super::section::Section;
use super::summary::Summary;
use crate::model::scoring::GroupResult;
use crate::model::{ProblemInfo, Score, Verdict};
use crate::records::Run;

#[derive(Clone)]
pub struct Standing<'a> {
    /// Empty for the total.
    pub group: String,
    /// This and the score are `None` if a test that they depend on was not run.
    pub verdict: Option<Verdict>,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// `None` if no test of the group was run.
    pub summary: Option<Summary<'a>>,
}

impl<'a> Standing<'a> {
    /// Each solution's name with its groups, and last its total. Named tests come before generated ones.
    pub fn of_each(section: &Section<'a>) -> Vec<(&'a str, Vec<Self>)> {
        if let Some(set) = section.test_sets.first() {
            let records = set.records.iter();
            let records = records.map(|own| (own.overall.solution(), own.standings.clone()));
            return records.collect();
        }
        Summary::of_each(section.runs, |run| &run.id.strategy)
            .into_iter()
            .map(|own| (own.solution(), Self::on_subtasks(section, own)))
            .collect()
    }

    /// In each subtask of the problem's tree, and last in its root. Empty if it has no tree for these runs.
    pub fn in_tree(info: &ProblemInfo, runs: &[&'a Run]) -> Vec<Self> {
        let by_test = runs.iter().map(|&run| (run.id.test.as_str(), run));
        let by_test: HashMap<&str, &Run> = by_test.collect();
        let of_result = |result: &GroupResult<'_>| {
            let tests = result.group.tests().into_iter();
            let own: Vec<&Run> = tests.filter_map(|own| by_test.get(own).copied()).collect();
            let is_scored = info.shows_score_of(result.group);
            Self {
                group: result.group.name.clone(),
                verdict: result.grade.map(|grade| grade.verdict),
                score: result.score().filter(|_| is_scored),
                max_score: result.group.max_score.filter(|_| is_scored),
                summary: (!own.is_empty()).then(|| Summary::new(own)),
            }
        };
        let results = group_results(info, runs);
        let subtasks = results.iter().filter(|own| own.group.is_subtask);
        subtasks.chain(results.last()).map(of_result).collect()
    }

    fn on_subtasks(section: &Section<'a>, overall: Summary<'a>) -> Vec<Self> {
        let (mut standings, mut scores) = (Vec::new(), Vec::new());
        for limit in section.boards.iter().flat_map(|board| &board.limits) {
            let mut entries = limit.entries.iter();
            let rank = entries.position(|own| own.solution() == overall.solution());
            if let Some((subtask, rank)) = limit.subtask.zip(rank) {
                let score = limit.score(rank);
                standings.push(Self::new(&subtask.name, limit.entries[rank].clone(), score));
                scores.push(score);
            }
        }
        let is_whole = !scores.is_empty() && scores.len() == section.subtasks.len();
        let total: Option<Score> = scores.into_iter().sum();
        standings.push(Self::new("", overall, total.filter(|_| is_whole)));
        standings
    }

    /// Its verdict is that of the worst run.
    pub fn new(group: &str, summary: Summary<'a>, score: Option<Score>) -> Self {
        let skipped = (summary.skipped == summary.runs.len()).then_some(Verdict::Skipped);
        Self {
            group: group.into(),
            verdict: summary.worst().map(|run| run.verdict).or(skipped),
            score: score.map(|score| score.won),
            max_score: score.map(|score| score.most),
            summary: Some(summary),
        }
    }

    /// Of any run, whatever its verdict. `None` if a run has no count, or the lab stopped it.
    pub fn most_queries(&self) -> Option<u64> {
        let runs = self.summary.as_ref()?.runs.iter();
        let tried = runs.filter(|run| run.is_tried());
        let counts = tried.map(|run| run.queries.filter(|_| !run.is_capped()));
        counts.collect::<Option<Vec<u64>>>()?.into_iter().max()
    }
}
