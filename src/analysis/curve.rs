//! The generated runs of one family and setting, over all solutions and sizes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::summary::Summary;
use super::task::order_of_settings;
use crate::model::{RANDOM, Setting, SubtaskInfo};

/// A chart could not show more sizes, and a table would be too long to open.
const MAX_SHOWN_SIZES: usize = 1000;

pub struct Curve<'a> {
    pub family: &'a str,
    pub setting: &'a Setting,
    /// Each solution's summaries, by rising size. The best solution at the largest size is first.
    pub solutions: Vec<Vec<&'a Summary<'a>>>,
    /// Rising.
    pub sizes: Vec<usize>,
}

impl<'a> Curve<'a> {
    /// The curves of one problem's summaries, the `random` family first.
    pub fn all(summaries: &'a [Summary<'a>]) -> Vec<Self> {
        let mut groups: BTreeMap<(&str, &Setting), Vec<&Summary<'_>>> = BTreeMap::new();
        for summary in summaries.iter().filter(|summary| !summary.id().is_named()) {
            let id = summary.id();
            let group = groups.entry((&id.family, &id.setting)).or_default();
            group.push(summary);
        }
        let mut curves: Vec<Self> = groups.values().map(|group| Self::new(group)).collect();
        curves.sort_by(|a, b| {
            let family = |curve: &Self| (curve.family != RANDOM, curve.family);
            let by_family = family(a).cmp(&family(b));
            by_family.then_with(|| order_of_settings(a.setting, b.setting))
        });
        curves
    }

    /// `summaries` are by solution and then by size, and there is at least one.
    pub fn new(summaries: &[&'a Summary<'a>]) -> Self {
        let by_solution = summaries.chunk_by(|a, b| a.solution() == b.solution());
        let mut solutions: Vec<Vec<&Summary<'_>>> = by_solution.map(<[_]>::to_vec).collect();
        solutions.sort_by(|a, b| {
            let (a, b) = (last_whole(a), last_whole(b));
            let reach = |end: &Summary<'_>| Reverse(end.whole_mean().map(|_| end.n()));
            reach(a).cmp(&reach(b)).then(a.rank(b))
        });
        let sizes = summaries.iter().map(|summary| summary.n());
        Self {
            family: &summaries[0].id().family,
            setting: &summaries[0].id().setting,
            solutions,
            sizes: sizes.sorted().dedup().collect(),
        }
    }

    pub fn summaries(&self) -> impl Iterator<Item = &'a Summary<'a>> {
        self.solutions.iter().flatten().copied()
    }

    pub fn shown_sizes(&self) -> Vec<usize> {
        spread_evenly(&self.sizes, MAX_SHOWN_SIZES)
    }

    pub fn max_n(&self) -> usize {
        self.sizes[self.sizes.len() - 1]
    }

    /// Each solution's summary at this size, if it has one.
    pub fn cells_at(&self, n: usize) -> impl Iterator<Item = Option<&'a Summary<'a>>> {
        self.solutions.iter().map(move |sizes| {
            let place = sizes.binary_search_by_key(&n, |summary| summary.n());
            place.ok().map(|place| sizes[place])
        })
    }

    /// The summaries at this size, the best first.
    pub fn ranked_at(&self, n: usize) -> Vec<&'a Summary<'a>> {
        self.cells_at(n)
            .flatten()
            .sorted_by(|a, b| a.rank(b).then(a.solution().cmp(b.solution())))
            .collect()
    }

    /// Whether the subtask's limit belongs on this curve.
    pub fn leads_to(&self, subtask: &SubtaskInfo) -> bool {
        subtask.family == self.family && subtask.setting == *self.setting
    }
}

/// The largest size without a failed run, or else the largest.
fn last_whole<'a>(sizes: &[&'a Summary<'a>]) -> &'a Summary<'a> {
    let whole = sizes.iter().rfind(|summary| summary.whole_mean().is_some());
    whole.unwrap_or(&sizes[sizes.len() - 1])
}

/// At most `most` of the items, at even steps from the first to the last.
pub fn spread_evenly<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    if items.len() <= most {
        return items.to_vec();
    }
    let place = |step: usize| step * (items.len() - 1) / (most - 1).max(1);
    (0..most).map(|step| items[place(step)]).collect()
}
