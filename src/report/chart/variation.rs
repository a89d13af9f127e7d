//! Queries against what a sweep varied: a setting of the problem, or a parameter of a solution.

use itertools::Itertools;

use super::axis::Scale;
use super::series::{
    Dimension, LineChart, Mark, Reference, Series, figures_of, keep_the_best, remarks_on,
};
use super::{Chart, Content, case_words};
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::variation::{Line, Variation, Varied};
use crate::model::text::printable;
use crate::report::names::Names;
use crate::report::{format, wording};

/// With more values, the axis has round figures instead.
const MAX_OWN_TICKS: usize = 16;
/// Values get a logarithmic axis if half of them would lie in this share of a linear one.
const MIN_MEDIAN_SHARE: f64 = 0.16;

/// `None` if no run has a right answer.
pub fn of_variation(
    section: &Section<'_>,
    variation: &Variation<'_>,
    names: &mut Names,
) -> Option<Chart> {
    let Variation { key, held, .. } = variation;
    let kind = match variation.varied {
        Varied::Setting => "trade",
        Varied::Parameter => "vary",
        // Families have no order to draw them in.
        Varied::Family => return None,
    };
    let x = across(variation);
    let mut lines: Vec<&Line<'_>> = variation.lines.iter().collect();
    lines.retain(|line| line.summaries().any(|summary| summary.tried > 0));
    let left_out = keep_the_best(&mut lines, |line| &line.name);
    let series_of = |line| series_of(section, variation, line, &x.span);
    let series: Vec<Series> = lines.into_iter().map(series_of).collect();
    let mut span: Vec<f64> = series.iter().flat_map(Series::heights).collect();
    if span.is_empty() {
        return None;
    }

    let place = |(index, &x)| Some((x, variation.cells_at(index).flatten().next()?));
    let places = x.span.iter().enumerate().filter_map(place).collect_vec();
    let references = match held.n {
        Some(_) if x.scale != Scale::Words => Reference::along(section, &places, Measure::Mean),
        _ => Vec::new(),
    };
    let means = match (variation.varied, held.n) {
        (_, None) => "Means over the tests.",
        (Varied::Parameter, _) => {
            let marks = series.iter().flat_map(|series| &series.marks);
            span.extend(marks.filter_map(|mark| mark.interval).flatten());
            "Means over seeds. Two values whose intervals overlap may still differ, since they \
             meet the same instances."
        }
        _ => {
            span.push(0.0);
            "Means over seeds. Where lines coincide, the table tells them apart."
        }
    };
    let y = Dimension::new("mean queries", Scale::Linear, span);
    let (problem, subject) = (section.problem, wording::variation_name(variation));
    let mut name = format!("{problem} {kind} {key} ");
    // The first is often the only one, and its name is what users' scripts look for.
    if variation.varied != Varied::Parameter || names.is_taken(&name) {
        name += &case_words(held.family.unwrap_or(""), &held.setting);
    }
    Some(Chart {
        name: names.take(&name),
        title: format!("{problem}: queries against {subject}"),
        explanation: format!("{means}{}{left_out}", remarks_on(&series, x.scale)),
        content: Content::Lines(Box::new(LineChart {
            x,
            y,
            series,
            references,
        })),
    })
}

fn series_of(
    section: &Section<'_>,
    variation: &Variation<'_>,
    line: &Line<'_>,
    places: &[f64],
) -> Series {
    let cells = itertools::izip!(places, &variation.values, &line.cells);
    let marks = cells.filter_map(|(&x, value, summary)| {
        let (summary, mean) = (summary.as_ref()?, summary.as_ref()?.estimate()?);
        let value = printable(format!("{}={value}", variation.key));
        let figures = figures_of(section, summary);
        Some(match (variation.varied, variation.held.n) {
            (_, None) => Mark::new(
                (x, mean.value),
                format!("{value}\n{} queries in the mean", format::mean(mean.value)),
            ),
            (Varied::Parameter, _) => Mark::with_interval(x, mean, format!("{value}\n{figures}")),
            _ => Mark::new((x, mean.value), figures),
        })
    });
    let summaries = line.summaries().collect_vec();
    Series::new(&line.name, section, &summaries, marks.collect())
}

/// Its span is the place of each value.
fn across(variation: &Variation<'_>) -> Dimension {
    let values = &variation.values;
    let numbers = variation.numbers.clone();
    let scale = numbers.as_deref().map_or(Scale::Words, scale_for);
    let places = numbers.unwrap_or_else(|| (0..values.len()).map(|own| own as f64).collect());
    let mut x = Dimension::new(&variation.key, scale, places);
    if variation.is_in_percent {
        x.label += ", in percent";
    }
    if scale == Scale::Words || values.len() <= MAX_OWN_TICKS {
        x.ticks = x.span.iter().copied().zip(values.iter().cloned()).collect();
    }
    x
}

/// `numbers` rise. Those like 16, 128 and 1024 would crowd at the start of a linear axis.
fn scale_for(numbers: &[f64]) -> Scale {
    let (median, most) = (numbers[(numbers.len() - 1) / 2], numbers[numbers.len() - 1]);
    if numbers.len() > 2 && numbers[0] > 0.0 && median < MIN_MEDIAN_SHARE * most {
        Scale::Log
    } else {
        Scale::Linear
    }
}
