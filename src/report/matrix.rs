//! The tables that hold the figures of a line chart: a column for each solution, and a row for each
//! size or value.

use itertools::Itertools;

use super::block::Captioned;
use super::format::{self, NONE, fixed};
use super::table::Columns;
use super::wording;
use crate::analysis::curve::Curve;
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::summary::Summary;
use crate::analysis::variation::{Variation, Varied};
use crate::model::text::grouped;

struct MatrixRow<'a> {
    name: String,
    cells: Vec<Option<&'a Summary<'a>>>,
    best: Vec<&'a Summary<'a>>,
}

impl<'a> MatrixRow<'a> {
    fn new(name: String, cells: Vec<Option<&'a Summary<'a>>>, measure: Measure) -> Self {
        let best = measure.best_among(cells.iter().flatten().copied());
        Self { name, cells, best }
    }

    /// That of any of its solutions.
    fn case(&self) -> Option<&'a Summary<'a>> {
        self.cells.iter().find_map(|&cell| cell)
    }
}

pub fn against_n(section: &Section<'_>, curve: &Curve<'_>, measure: Measure) -> Captioned {
    let row = |n| MatrixRow::new(grouped(n), curve.cells_at(n).collect(), measure);
    let rows = curve.shown_sizes().into_iter().map(row).collect_vec();
    let mut columns = Columns::new("n", &rows, |row| &row.name);
    for (column, summaries) in curve.solutions.iter().enumerate() {
        let name = wording::solution_name(section, summaries[0].solution());
        columns.figures(&name, |row| Some(cell(row.cells[column]?, measure)));
        columns.mark_best(|row| row.cells[column].is_some_and(|own| own.is_among(&row.best)));
    }
    add_references(&mut columns, section, measure);
    let (name, figures) = match measure {
        Measure::Mean => ("queries", "mean queries"),
        Measure::Most => ("most", "the most queries at each size"),
        Measure::Ratio => ("ratio", "mean queries ÷ lower bound, with 95% intervals"),
        Measure::Excess => (
            "excess",
            "(mean queries − lower bound) ÷ n, with 95% intervals",
        ),
    };
    let caption = format!("{figures} ({})", wording::curve_name(curve));
    Captioned::new(section, name, &caption, columns.table)
}

/// The best is marked in each row, but for a parameter in each solution's column.
pub fn of_variation(section: &Section<'_>, variation: &Variation<'_>) -> Captioned {
    let Variation { key, held, .. } = variation;
    let is_parameter = variation.varied == Varied::Parameter;
    let show = |summary: &Summary<'_>| match summary.estimate() {
        Some(mean) if is_parameter && held.n.is_some() => {
            with_failures(format::mean_with_margin(mean), summary)
        }
        _ => cell(summary, Measure::Mean),
    };
    let row =
        |(index, value)| MatrixRow::new(value, variation.cells_at(index).collect(), Measure::Mean);
    let values = variation.values.iter().cloned();
    let rows = values.enumerate().map(row).collect_vec();
    let mut columns = Columns::new(key, &rows, |row| &row.name);
    for (column, line) in variation.lines.iter().enumerate() {
        let name = wording::marked(&line.name, line.summaries().any(|own| own.is_self_reported));
        columns.figures(&name, |row| row.cells[column].map(show));
        let of_column = is_parameter.then(|| Measure::Mean.best_among(line.summaries()));
        columns.mark_best(|row| {
            let best = of_column.as_ref().unwrap_or(&row.best);
            row.cells[column].is_some_and(|own| own.is_among(best))
        });
    }
    if held.n.is_some() {
        add_references(&mut columns, section, Measure::Mean);
    }
    let caption = format!("mean queries by {}", wording::variation_name(variation));
    Captioned::new(section, &format!("by {key}"), &caption, columns.table)
}

fn cell(summary: &Summary<'_>, measure: Measure) -> String {
    match (measure, measure.of(summary)) {
        (Measure::Most, _) => wording::most_with_verdicts(summary),
        (Measure::Mean, Some(mean)) => with_failures(format::mean(mean.value), summary),
        (_, Some(figure)) => with_failures(format::estimate(figure, 4), summary),
        (_, None) if summary.mean().is_some() => NONE.into(),
        (Measure::Ratio | Measure::Excess, None) if summary.cap().is_some() => "capped".into(),
        (_, None) => wording::no_count(summary),
    }
}

fn with_failures(figure: String, summary: &Summary<'_>) -> String {
    match summary.failed {
        0 => figure,
        failed => format!("{figure} ({} failed)", grouped(failed)),
    }
}

/// The columns of the lines that the chart holds the solutions against.
fn add_references(
    columns: &mut Columns<'_, MatrixRow<'_>>,
    section: &Section<'_>,
    measure: Measure,
) {
    let cases = columns
        .rows
        .iter()
        .filter_map(MatrixRow::case)
        .collect_vec();
    let show = |figure: f64| match measure {
        Measure::Ratio | Measure::Excess => fixed(figure, 4),
        _ if figure.fract() == 0.0 => fixed(figure, 0),
        _ => format::mean(figure),
    };
    let mut add = |name: &str, queries: &dyn Fn(&Summary<'_>) -> Option<f64>| {
        columns.figures(name, |row| {
            let case = row.case()?;
            measure.of_count(case, queries(case)?).map(show)
        });
    };
    if matches!(measure, Measure::Mean | Measure::Most) {
        let families = cases.iter().map(|own| &own.id().family);
        let names = families.map(|family| wording::bound_name(section, family));
        let longest = names.max_by_key(|name| name.len()).unwrap_or("");
        add(longest, &|own| own.lower_bound);
    }
    for line in section.reference_lines_beside(&cases) {
        add(&line.name, &|own| line.values.get(&own.n()).copied());
    }
    add("budget", &|own| own.budget);
}
