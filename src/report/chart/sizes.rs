//! Charts against n: the count, and its ratio to the lower bound and excess over it.

use itertools::{Either, Itertools};

use super::axis::{Scale, range_of};
use super::series::{
    Dimension, LineChart, Mark, Reference, Series, figures_of, keep_the_best, remarks_on,
};
use super::{Chart, Content, case_words};
use crate::analysis::curve::Curve;
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::summary::Summary;
use crate::model::text::{grouped, printable, shortened};
use crate::report::format::{compact, fixed};
use crate::report::names::Names;
use crate::report::wording;

/// A solution that ends at more than this many times the median one does not stretch the axis.
const MAX_TIMES_MEDIAN: f64 = 2.0;
/// When the excesses over the bound differ by more than this factor, their logarithm is drawn.
const MAX_LINEAR_SPREAD: f64 = 4.0;
/// A reference that is further than this factor from all counts would squeeze them into one line.
const MAX_REFERENCE_DISTANCE: f64 = 1000.0;
/// Leaders that take less than this share of the height would look like one line.
const MIN_LEADERS_SHARE: f64 = 0.25;

/// `None` if no run has that figure.
pub fn against_n(
    section: &Section<'_>,
    curve: &Curve<'_>,
    measure: Measure,
    names: &mut Names,
) -> Option<Chart> {
    let sizes = curve.shown_sizes();
    let mut solutions: Vec<Vec<&Summary<'_>>> = curve.solutions.clone();
    for summaries in &mut solutions {
        summaries.retain(|own| own.tried > 0 && sizes.binary_search(&own.n()).is_ok());
    }
    solutions.retain(|summaries| !summaries.is_empty());
    let left_out = keep_the_best(&mut solutions, |summaries| summaries[0].solution());
    let series_of = |summaries: &Vec<&Summary<'_>>| {
        let mark = |own: &&Summary<'_>| mark_of(section, own, measure);
        let marks = summaries.iter().filter_map(mark).collect();
        Series::new(summaries[0].solution(), section, summaries, marks)
    };
    let series: Vec<Series> = solutions.iter().map(series_of).collect();
    if series.iter().all(|series| series.marks.is_empty()) {
        return None;
    }

    let place = |&n: &usize| Some((n as f64, curve.cells_at(n).flatten().next()?));
    let places = sizes.iter().filter_map(place).collect_vec();
    let references = Reference::along(section, &places, measure);
    let bound = wording::bound_name(section, curve.family);
    let (kind, subject) = match measure {
        Measure::Mean => ("queries", "queries against n".into()),
        Measure::Most => ("queries", "the most queries against n".into()),
        Measure::Ratio => ("ratio", format!("ratio to the {bound}")),
        Measure::Excess => ("excess", format!("excess over the {bound}")),
    };
    let beside_bound = |label, bound| {
        let (kept, behind) = without_far_behind(&series, &solutions);
        let y = near_leaders(label, bound, &kept);
        (explain_axis(y.scale, &behind), y)
    };
    let (explanation, y) = match measure {
        Measure::Mean => (
            "Means over seeds, on logarithmic axes.".into(),
            counts("mean queries", &series, &references),
        ),
        Measure::Most => (
            "Each point is the worst test of its size. Both axes are logarithmic.".into(),
            counts("most queries", &series, &references),
        ),
        Measure::Ratio => beside_bound("mean queries ÷ lower bound", 1.0),
        Measure::Excess => beside_bound("(mean queries − lower bound) ÷ n", 0.0),
    };
    let x = across(&sizes);
    let (problem, case) = (section.problem, case_words(curve.family, curve.setting));
    Some(Chart {
        name: names.take(&format!("{problem} {kind} {case}")),
        title: format!("{problem}: {subject} ({})", wording::curve_name(curve)),
        explanation: explanation + &remarks_on(&series, x.scale) + &left_out,
        content: Content::Lines(Box::new(LineChart {
            x,
            y,
            series,
            references,
        })),
    })
}

fn across(sizes: &[usize]) -> Dimension {
    let span: Vec<f64> = sizes.iter().map(|&n| n as f64).collect();
    let mut x = Dimension::new("n", Scale::logarithmic_for(&span), span);
    // Round figures between so few sizes would suggest that they were run.
    if sizes.len() <= 3 {
        let tick = |&n: &usize| (n as f64, grouped(n));
        x.ticks = sizes.iter().map(tick).collect();
    }
    x
}

fn mark_of(section: &Section<'_>, summary: &Summary<'_>, measure: Measure) -> Option<Mark> {
    let (x, y) = (summary.n() as f64, measure.of(summary)?);
    Some(match measure {
        Measure::Mean => Mark::new((x, y.value), figures_of(section, summary)),
        Measure::Ratio => Mark::with_interval(x, y, figures_of(section, summary)),
        Measure::Excess => {
            let (figures, excess) = (figures_of(section, summary), fixed(y.value, 4));
            let figures = format!("{figures}\nan excess of {excess} for each element");
            Mark::with_interval(x, y, figures)
        }
        Measure::Most => {
            let (n, most) = (grouped(summary.n()), fixed(y.value, 0));
            let test = printable(&summary.costliest()?.id.test);
            Mark::new((x, y.value), format!("n = {n}\n{most} queries on {test}"))
        }
    })
}

fn counts(label: &str, series: &[Series], references: &[Reference]) -> Dimension {
    let mut span: Vec<f64> = series.iter().flat_map(Series::heights).collect();
    let (low, high) = range_of(span.iter().copied()).unwrap_or_default();
    let near = low / MAX_REFERENCE_DISTANCE..=high.max(1.0) * MAX_REFERENCE_DISTANCE;
    let points = references.iter().flat_map(|own| &own.points);
    span.extend(points.map(|at| at.1).filter(|height| near.contains(height)));
    Dimension::new(label, Scale::logarithmic_for(&span), span)
}

/// The series that an axis should hold, and those that end so far above that they would squeeze them.
fn without_far_behind<'a>(
    series: &'a [Series],
    solutions: &[Vec<&Summary<'_>>],
) -> (Vec<&'a Series>, Vec<&'a Series>) {
    let end_of = |own: &Vec<&Summary<'_>>| {
        own.iter()
            .rev()
            .find_map(|own| Some(own.bound_ratio()?.value))
    };
    let mut rising: Vec<f64> = solutions.iter().filter_map(end_of).collect();
    rising.sort_by(f64::total_cmp);
    let median = rising.get(rising.len().saturating_sub(1) / 2);
    let limit = MAX_TIMES_MEDIAN * median.map_or(1.0, |end| end.max(1.0));
    let ends = series.iter().zip(solutions.iter().map(end_of));
    ends.partition_map(|(own, end)| match end > Some(limit) {
        false => Either::Left(own),
        true => Either::Right(own),
    })
}

/// An axis that tells the good solutions apart. `bound` is the height of the lower bound.
fn near_leaders(label: &str, bound: f64, series: &[&Series]) -> Dimension {
    let origin = below_squeezed_leaders(bound, series).unwrap_or(bound);
    let mut span: Vec<f64> = series.iter().flat_map(|own| own.heights()).collect();
    let ends = series.iter().filter_map(|own| own.heights().last());
    let excesses = ends.map(|end| end - origin).filter(|&excess| excess > 0.0);
    let scale = match range_of(excesses) {
        Some((least, most)) if most > MAX_LINEAR_SPREAD * least => {
            span.push(origin);
            Scale::Stretched {
                origin,
                unit: least.max(1e-5),
            }
        }
        _ => Scale::Linear,
    };
    Dimension::new(label, scale, span)
}

/// A round figure just below the better half of the series, if the others would squeeze them.
fn below_squeezed_leaders(bound: f64, series: &[&Series]) -> Option<f64> {
    let range = |series: &[&Series]| range_of(series.iter().flat_map(|own| own.heights()));
    let (low, high) = range(series.get(..series.len().div_ceil(2).max(2))?)?;
    let (lowest, highest) = range(series)?;
    if high == low || high - low >= MIN_LEADERS_SHARE * (highest - lowest) {
        return None;
    }
    let step = 10_f64.powf((high - low).log10().floor());
    let origin = (low / step - 0.5).floor() * step;
    let least = if low >= bound { bound } else { origin };
    Some(origin.max(least))
}

fn explain_axis(scale: Scale, far_behind: &[&Series]) -> String {
    let mut text = String::from("Lower is better.");
    if let Scale::Stretched { origin, .. } = scale {
        text += &format!(" The vertical axis is stretched near {}.", compact(origin));
    }
    let ends = far_behind.iter().filter_map(|series| {
        let (n, end) = series.marks.last()?.at;
        let name = shortened(&series.name);
        let end = fixed(end, usize::from(end < 100.0));
        Some(format!("{name} ({end} at n = {})", fixed(n, 0)))
    });
    let ends: Vec<String> = ends.collect();
    if !ends.is_empty() {
        text += &format!(" Off the scale: {}.", wording::first_few(&ends));
    }
    text
}
