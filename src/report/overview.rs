//! The first tables of a report, which answer for all its problems.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::block::Captioned;
use super::format::{self, fixed};
use super::table::Columns;
use super::wording;
use crate::analysis::lead::Lead;
use crate::analysis::section::Section;
use crate::analysis::standing::Standing;
use crate::analysis::summary::Summary;
use crate::analysis::test_set::TestSet;
use crate::model::{RANDOM, Verdict};

/// A report of just one set of tests starts with that set's table, and any other with [`of_problems`].
pub fn is_one_test_set(sections: &[Section<'_>]) -> bool {
    matches!(sections, [own] if own.curves.is_empty() && own.test_sets.len() == 1)
}

/// The case that stands for a problem, and who is best on it.
#[derive(Default)]
struct Headline<'a> {
    case: String,
    best: Vec<&'a Summary<'a>>,
    failing: Vec<&'a str>,
    score: Option<f64>,
    mean: Option<f64>,
    most: Option<f64>,
    budget: Option<f64>,
    lower_bound: Option<f64>,
    bound_name: &'static str,
}

impl<'a> Headline<'a> {
    /// The best has the highest score, or without scores passes every test, and then asks the least.
    fn on_tests(set: &'a TestSet<'a>) -> Self {
        let scores = set.records.iter().filter_map(|own| own.total().score);
        let highest = scores.reduce(f64::max);
        let candidates = set.records.iter().filter(|own| match highest {
            Some(_) => own.total().score == highest,
            None => own.overall.passes() && own.overall.tried == set.tests,
        });
        let mut best = candidates.map(|own| &own.overall).collect_vec();
        // The records come with the fewest queries first.
        let most = best.first().and_then(|own| own.whole_max());
        best.retain(|own| own.whole_max() == most);
        Self {
            case: wording::tests_name(set),
            best,
            score: highest,
            most,
            budget: set.sole_budget().map(|budget| budget as f64),
            ..Self::default()
        }
    }

    /// Its named tests if it has any, and else the largest size, of the random family if that was run.
    fn of(section: &'a Section<'a>) -> Self {
        let failing = section.failing();
        if let Some(set) = section.test_sets.first() {
            return Self {
                failing,
                ..Self::on_tests(set)
            };
        }
        let boards = section.boards.iter();
        let board = boards.min_by_key(|own| (own.id().family != RANDOM, Reverse(own.id().n)));
        let board = board.expect("generated runs are on a board");
        let entries = board.entries().iter().copied();
        let sound = entries
            .clone()
            .filter(|own| !failing.contains(&own.solution()));
        let lead = Lead::among(sound).or_else(|| Lead::among(entries));
        Self {
            case: wording::board_case(board),
            mean: lead.as_ref().and_then(|lead| lead.best().mean()),
            best: lead.map(|lead| lead.leaders).unwrap_or_default(),
            failing,
            budget: board.tightest().budget(),
            lower_bound: board.lower_bound(),
            bound_name: wording::bound_name(section, &board.id().family),
            ..Self::default()
        }
    }
}

/// A row for each problem.
pub fn of_problems(sections: &[Section<'_>]) -> Captioned {
    let headlines = sections.iter().map(Headline::of);
    let rows = sections.iter().zip(headlines).collect_vec();
    let bound_names = rows.iter().map(|(_, own)| own.bound_name);
    let bound_name = bound_names.max_by_key(|name| name.len()).unwrap_or("");

    let mut columns = Columns::new("problem", &rows, |(section, _)| section.problem);
    columns.words("case", |(_, own)| own.case.clone());
    columns.words("best solution", |(section, own)| {
        (!own.best.is_empty()).then(|| wording::solution_names(section, &own.best))
    });
    columns.figures("score", |(_, own)| own.score.map(format::points));
    columns.figures("mean queries", |(_, own)| own.mean.map(format::mean));
    columns.figures("most queries", |(_, own)| Some(fixed(own.most?, 0)));
    columns.figures("budget", |(_, own)| Some(fixed(own.budget?, 0)));
    columns.figures(bound_name, |(_, own)| own.lower_bound.map(format::mean));
    columns.words("failing", |(_, own)| match own.failing[..] {
        [] => "none".into(),
        ref names => wording::first_few(names),
    });
    Captioned {
        name: "overview".into(),
        caption: "The best solution of each problem".into(),
        table: columns.table,
    }
}

/// One solution's total on each problem that it was run on.
type Totals<'a> = BTreeMap<usize, Standing<'a>>;

/// Solutions against problems, the best first: by their points, and then by the problems that they pass.
pub fn across_problems(sections: &[Section<'_>]) -> Option<Captioned> {
    let mut rows: BTreeMap<&str, Totals<'_>> = BTreeMap::new();
    for (column, section) in sections.iter().enumerate() {
        for (name, mut standings) in Standing::of_each(section) {
            let totals = rows.entry(name).or_default();
            totals.insert(column, standings.pop()?);
        }
    }
    // Problems that share no solution have nothing to compare.
    rows.values().find(|row| row.len() > 1)?;
    let points = |row: &Totals<'_>| row.values().filter_map(|own| own.score).sum1::<f64>();
    let passes = |own: &&Standing<'_>| {
        own.verdict == Some(Verdict::Accepted) && own.summary.as_ref().is_some_and(Summary::passes)
    };
    let passed = |row: &Totals<'_>| row.values().filter(passes).count();
    let mut rows = Vec::from_iter(rows);
    rows.sort_by(|(_, a), (_, b)| {
        let [of_a, of_b] = [a, b].map(|row| points(row).unwrap_or(0.0));
        of_b.total_cmp(&of_a).then(passed(b).cmp(&passed(a)))
    });

    let mut columns = Columns::new("solution", &rows, |(name, _)| name);
    columns.figures("total", |(_, row)| points(row).map(format::points));
    columns.figures("passed", |(_, row)| {
        format!("{}/{}", passed(row), sections.len())
    });
    for (column, section) in sections.iter().enumerate() {
        columns.figures(section.problem, |(_, row)| {
            wording::standing(row.get(&column)?)
        });
    }
    Some(Captioned {
        name: "problems".into(),
        caption: "Each solution's score, verdict and (most queries) on each problem".into(),
        table: columns.table,
    })
}
