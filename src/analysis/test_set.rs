//! Runs on named tests. These are no random sample, so what matters is each solution's worst.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::curve::Curve;
use super::filing;
use super::standing::Standing;
use super::summary::{Summary, sole_budget};
use super::task::order_of_settings;
use crate::model::{Expectation, ProblemInfo, Setting};
use crate::records::Run;

/// The named tests of one problem, under one setting.
pub struct TestSet<'a> {
    pub setting: &'a Setting,
    pub tests: usize,
    /// The families of its rows, in the package's order.
    pub groups: Vec<&'a str>,
    /// The best first.
    pub records: Vec<Record<'a>>,
}

/// How one solution did on a set of tests.
pub struct Record<'a> {
    pub overall: Summary<'a>,
    pub by_group: BTreeMap<&'a str, Summary<'a>>,
    /// By rising size, and without the tests whose size is not known.
    pub by_size: Vec<Summary<'a>>,
    /// In each subtask of a scored problem, or else in each folder of tests, and last in all.
    pub standings: Vec<Standing<'a>>,
    pub expected: Option<&'a Expectation>,
    /// `None` if nothing is expected, or if the runs that would decide are missing.
    pub is_as_expected: Option<bool>,
}

impl<'a> TestSet<'a> {
    /// `runs` are those of one problem. Without `is_complete`, some of a sweep's are missing.
    pub fn all(runs: &'a [Run], info: Option<&'a ProblemInfo>, is_complete: bool) -> Vec<Self> {
        let named = runs.iter().filter(|run| run.id.is_named());
        let overall = Summary::of_each(named, |run| (&run.id.setting, &run.id.strategy));
        let by_setting = overall.into_iter().chunk_by(|own| &own.id().setting);
        by_setting
            .into_iter()
            .map(|(_, summaries)| Self::new(summaries.collect(), info, is_complete))
            .sorted_by(|a, b| order_of_settings(a.setting, b.setting))
            .collect()
    }

    fn new(summaries: Vec<Summary<'a>>, info: Option<&'a ProblemInfo>, is_complete: bool) -> Self {
        let runs = summaries.iter().flat_map(|own| &own.runs);
        let ids = runs.map(|&run| &run.id);
        let tests: BTreeSet<&str> = ids.clone().map(|id| id.test.as_str()).collect();
        let mut groups: Vec<&str> = ids.map(|id| id.family.as_str()).unique().collect();
        let families = info.map_or(&[][..], |info| &info.families);
        groups.sort_by_key(|&group| families.iter().position(|family| family.name == group));

        let mut known_groups = families.iter().filter(|family| family.is_group);
        let mut known_tests = info.iter().flat_map(|info| info.test_files.keys());
        let is_complete = is_complete
            && known_groups.all(|family| groups.contains(&&*family.name))
            && known_tests.all(|test| tests.contains(test.as_str()));

        let setting = &summaries[0].id().setting;
        let records = summaries.into_iter().map(|overall| {
            let has_all_tests = is_complete && overall.tried == tests.len();
            Record::new(overall, info, &groups, has_all_tests)
        });
        let mut records: Vec<Record<'_>> = records.collect();
        // Without a maximum, a lower score may be the better one.
        let points = |record: &Record<'_>| {
            let total = record.total();
            total.max_score.and(total.score).unwrap_or(0.0)
        };
        records.sort_by(|a, b| {
            let by_queries = a.overall.rank_by(&b.overall, |queries| queries.max);
            points(b).total_cmp(&points(a)).then(by_queries)
        });
        Self {
            setting,
            tests: tests.len(),
            groups,
            records,
        }
    }

    /// The tests by their sizes, unless no size is known.
    pub fn curve(&'a self) -> Option<Curve<'a>> {
        let summaries = self.records.iter().flat_map(|record| &record.by_size);
        let summaries: Vec<&Summary<'_>> = summaries.collect();
        (!summaries.is_empty()).then(|| Curve {
            family: "tests",
            ..Curve::new(&summaries)
        })
    }

    /// Each solution's runs on all the tests, the best first.
    pub fn summaries(&self) -> impl Iterator<Item = &Summary<'a>> + Clone {
        self.records.iter().map(|record| &record.overall)
    }

    /// The budget, if all tests have the same.
    pub fn sole_budget(&self) -> Option<u64> {
        sole_budget(self.summaries().flat_map(|own| &own.runs))
    }

    /// The solutions of which something is expected, and whose `is_as_expected` is this.
    pub fn filed(&self, is_as_expected: Option<bool>) -> Vec<&'a str> {
        let filed = self.records.iter().filter(|own| own.expected.is_some());
        let filed = filed.filter(|own| own.is_as_expected == is_as_expected);
        filed.map(|own| own.overall.solution()).collect()
    }
}

impl<'a> Record<'a> {
    fn new(
        overall: Summary<'a>,
        info: Option<&'a ProblemInfo>,
        folders: &[&str],
        has_all_tests: bool,
    ) -> Self {
        let runs = || overall.runs.iter().copied();
        let by_group: BTreeMap<_, _> = Summary::of_each(runs(), |run| &run.id.family)
            .into_iter()
            .map(|summary| (summary.id().family.as_str(), summary))
            .collect();
        let mut standings = info.map_or(Vec::new(), |info| Standing::in_tree(info, &overall.runs));
        let total = standings.pop();
        if standings.is_empty() && folders.len() > 1 {
            let of_folder = |&name| Some(Standing::new(name, by_group.get(name)?.clone(), None));
            standings.extend(folders.iter().filter_map(of_folder));
        }
        standings.push(total.unwrap_or_else(|| Standing::new("", overall.clone(), None)));
        Self {
            by_group,
            by_size: Summary::of_each(runs().filter(|run| run.id.n.is_some()), |run| run.id.n),
            standings,
            expected: info.and_then(|info| info.expectation_of(overall.solution())),
            is_as_expected: info
                .and_then(|info| filing::is_as_filed(info, &overall.runs, has_all_tests)),
            overall,
        }
    }

    pub fn total(&self) -> &Standing<'a> {
        &self.standings[self.standings.len() - 1]
    }
}
