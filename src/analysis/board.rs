//! Solutions ranked on one case: a subtask's limit, or the largest size of a curve.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::curve::Curve;
use super::summary::Summary;
use crate::model::scoring::Grade;
use crate::model::{FULL_MARKS, Score, SubtaskInfo};
use crate::records::Identity;

pub struct Board<'a> {
    /// Never empty. Subtasks that differ only in their budgets have the same runs, and one board.
    pub limits: Vec<Limit<'a>>,
}

/// The runs of a board, under one budget.
pub struct Limit<'a> {
    pub subtask: Option<&'a SubtaskInfo>,
    /// The best first. Never empty.
    pub entries: Vec<&'a Summary<'a>>,
    scoring: Option<SubtaskInfo>,
}

impl<'a> Board<'a> {
    /// A board for each subtask's limit that was run, then one for the end of each curve that is new.
    pub fn all(curves: &[Curve<'a>], subtasks: &[&'a SubtaskInfo]) -> Vec<Self> {
        let mut boards: Vec<Vec<Limit<'a>>> = Vec::new();
        let at_subtasks = subtasks.iter().filter_map(|&subtask| {
            let curve = curves.iter().find(|own| own.leads_to(subtask))?;
            Limit::new(curve, Some(subtask), subtasks)
        });
        for limit in at_subtasks {
            match boards.iter_mut().find(|own| own[0].has_runs_of(&limit)) {
                Some(limits) => limits.push(limit),
                None => boards.push(vec![limit]),
            }
        }
        let at_subtasks = boards.len();
        let end_of = |curve| Limit::new(curve, None, subtasks);
        for end in curves.iter().filter_map(end_of) {
            let mut shown = boards[..at_subtasks].iter().flatten();
            if !shown.any(|own| own.budget() == end.budget() && own.has_runs_of(&end)) {
                boards.push(vec![end]);
            }
        }
        boards.into_iter().map(|limits| Self { limits }).collect()
    }

    /// The best first.
    pub fn entries(&self) -> &[&'a Summary<'a>] {
        &self.limits[0].entries
    }

    /// Whoever passes under this one passes under all.
    pub fn tightest(&self) -> &Limit<'a> {
        let budget = |limit: &Limit<'_>| limit.budget().unwrap_or(f64::INFINITY);
        let limits = self.limits.iter();
        let tightest = limits.min_by(|a, b| budget(a).total_cmp(&budget(b)));
        tightest.expect("a board has a limit")
    }

    /// That of any of its runs.
    pub fn id(&self) -> &'a Identity {
        self.entries()[0].id()
    }

    pub fn subtasks(&self) -> impl Iterator<Item = &'a SubtaskInfo> {
        self.limits.iter().filter_map(|limit| limit.subtask)
    }

    pub fn lower_bound(&self) -> Option<f64> {
        self.entries().iter().find_map(|entry| entry.lower_bound)
    }

    /// The points of the entry at this rank, over all the board's subtasks.
    pub fn score(&self, rank: usize) -> Option<Score> {
        self.limits.iter().map(|limit| limit.score(rank)).sum()
    }
}

impl<'a> Limit<'a> {
    fn new(
        curve: &Curve<'a>,
        subtask: Option<&'a SubtaskInfo>,
        all: &[&SubtaskInfo],
    ) -> Option<Self> {
        let entries = curve.ranked_at(subtask.map_or(curve.max_n(), |subtask| subtask.n));
        let scoring = match (subtask, all) {
            (Some(subtask), _) | (None, &[subtask]) => Some(subtask.clone()),
            (None, []) => None,
            // Away from the statement's limits, the case is one subtask of its own.
            (None, _) => Some(SubtaskInfo {
                points: Some(FULL_MARKS),
                ..SubtaskInfo::default()
            }),
        };
        (!entries.is_empty()).then_some(Self {
            subtask,
            entries,
            scoring,
        })
    }

    pub fn budget(&self) -> Option<f64> {
        self.entries.iter().find_map(|entry| entry.budget)
    }

    /// The points of the entry's runs as tests. Points for each test are averaged over the seeds.
    pub fn score(&self, rank: usize) -> Option<Score> {
        let scoring = self.scoring.as_ref()?;
        let runs = self.entries[rank].runs.iter();
        let runs = runs.filter(|run| !run.is_judge_error());
        let points: Vec<Grade> = runs.map(|run| run.grade()).collect();
        if points.is_empty() {
            return None;
        }
        let mut score = scoring.score(&points)?;
        if scoring.points.is_none() {
            (score.won, score.most) = (score.won / points.len() as f64, FULL_MARKS);
        }
        Some(score)
    }

    /// Whether the same solutions asked the same on the same instances.
    fn has_runs_of(&self, other: &Self) -> bool {
        let traces = |limit: &Self| {
            let runs = limit.entries.clone().into_iter().flat_map(|own| &own.runs);
            runs.map(|run| {
                let id = &run.id;
                let instance = (&id.family, id.n, id.seed, run.lower_bound);
                (&id.strategy, instance, run.queries, &run.counts)
            })
        };
        traces(self).eq(traces(other))
    }
}

/// Each solution's points over all subtasks, the most first. Empty unless several boards have some.
pub fn total_scores<'a>(boards: &[Board<'a>]) -> Vec<(&'a str, Score)> {
    let scored = boards.iter().filter(|own| own.subtasks().next().is_some());
    if scored.clone().count() < 2 {
        return Vec::new();
    }
    let mut scores: BTreeMap<&str, Vec<Score>> = BTreeMap::new();
    for board in scored {
        for (rank, entry) in board.entries().iter().enumerate() {
            let own = scores.entry(entry.solution()).or_default();
            own.extend(board.score(rank));
        }
    }
    scores
        .into_iter()
        .filter(|(_, scores)| !scores.is_empty())
        .map(|(name, scores)| (name, scores.into_iter().sum::<Score>()))
        .sorted_by(|a, b| b.1.won.total_cmp(&a.1.won))
        .collect()
}
