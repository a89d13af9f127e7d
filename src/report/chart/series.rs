//! What a line chart shows: a series for each solution, and reference lines.

use itertools::Itertools;
use plotters::style::RGBColor;

use super::axis::{Axis, Scale};
use super::look::{FAINT_INK, INK, Look, Point};
use super::scene::Dash;
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::stats::Estimate;
use crate::analysis::summary::Summary;
use crate::model::text::{counted, grouped, printable, shortened};
use crate::report::format::{self, fixed, percent};
use crate::report::wording;

/// A chart with more would be a blur.
pub const MAX_SERIES: usize = 40;
/// A series with more points is a plain line.
pub const MAX_MARKERS: usize = 30;

pub struct LineChart {
    pub x: Dimension,
    pub y: Dimension,
    /// The best first.
    pub series: Vec<Series>,
    pub references: Vec<Reference>,
}

pub struct Dimension {
    pub label: String,
    pub scale: Scale,
    /// The figures that the axis must hold. Whatever lies beyond is cut off.
    pub span: Vec<f64>,
    /// Figures with their labels, to stand in place of round ones.
    pub ticks: Vec<(f64, String)>,
}

impl Dimension {
    pub fn new(label: impl Into<String>, scale: Scale, span: Vec<f64>) -> Self {
        Self {
            label: label.into(),
            scale,
            span,
            ticks: Vec::new(),
        }
    }

    /// The pixels of its own ticks, as far as their labels have room right of `free_from`.
    /// `set` gives a label as it is shown, and half its width.
    pub fn own_ticks<T>(
        &self,
        axis: &Axis,
        mut free_from: f64,
        set: impl Fn(&str) -> Option<(T, f64)>,
    ) -> Vec<(f64, T)> {
        let ticks = self.ticks.iter().filter_map(|(figure, label)| {
            let (label, reach) = set(label)?;
            let pixel = axis.pixel(*figure).filter(|own| own - reach >= free_from)?;
            free_from = pixel + reach;
            Some((pixel, label))
        });
        ticks.collect()
    }
}

pub struct Series {
    pub name: String,
    /// The runs that its marks leave out.
    pub failed: usize,
    pub look: Look,
    pub marks: Vec<Mark>,
}

impl Series {
    /// `summaries` are those that the marks come from, and there is at least one.
    pub fn new(
        name: &str,
        section: &Section<'_>,
        summaries: &[&Summary<'_>],
        marks: Vec<Mark>,
    ) -> Self {
        let solution = section.solution(summaries[0].solution());
        Self {
            name: wording::marked(name, solution.is_self_reported),
            failed: summaries.iter().map(|summary| summary.failed).sum(),
            look: Look(solution.place),
            marks,
        }
    }

    pub fn heights(&self) -> impl Iterator<Item = f64> {
        self.marks.iter().map(|mark| mark.at.1)
    }

    /// Whether it has too many points for a marker and an error bar at each.
    pub fn is_dense(&self, across: Scale) -> bool {
        let points = self.marks.iter().filter(|mark| mark.figures.is_some());
        points.count() > MAX_MARKERS && across != Scale::Words
    }

    pub fn path(&self, x: &Axis, y: &Axis) -> Vec<Point> {
        let pixel = |mark: &Mark| x.pixel(mark.at.0).zip(y.pixel(mark.at.1));
        self.marks.iter().filter_map(pixel).collect()
    }

    /// The pixels of the low and the high end of each interval, cut to the plot.
    pub fn intervals(&self, x: &Axis, y: &Axis) -> Vec<[Point; 2]> {
        let ends = |mark: &Mark| {
            let (across, [low, high]) = (x.pixel(mark.at.0)?, mark.interval?);
            Some([y.pixel(low)?, y.pixel(high)?].map(|end| (across, y.clamp(end))))
        };
        self.marks.iter().filter_map(ends).collect()
    }

    /// The outline of the band through these intervals.
    pub fn band(intervals: &[[Point; 2]]) -> Vec<Point> {
        let lows = intervals.iter().rev().map(|ends| ends[0]);
        intervals.iter().map(|ends| ends[1]).chain(lows).collect()
    }
}

/// The sentences of a caption on the intervals, and on the runs that the marks leave out.
pub fn remarks_on(series: &[Series], across: Scale) -> String {
    let has_intervals = |own: &&Series| own.marks.iter().any(|mark| mark.interval.is_some());
    let mut remarks = String::from(match series.iter().find(has_intervals) {
        Some(own) if own.is_dense(across) => " A band is the 95% interval of the mean.",
        Some(_) => " An error bar is the 95% interval of the mean.",
        None => "",
    });
    let failing = series.iter().filter(|own| own.failed > 0);
    let count = |own: &Series| format!("{} of {}", grouped(own.failed), shortened(&own.name));
    let failing = wording::first_few(&failing.map(count).collect_vec());
    if !failing.is_empty() {
        remarks += &format!(" Failed runs are left out: {failing}.");
    }
    remarks
}

/// Keeps the first of some solutions, which are the best, and returns a sentence on the others.
pub fn keep_the_best<T>(solutions: &mut Vec<T>, name_of: impl Fn(&T) -> &str) -> String {
    let others = solutions.split_off(solutions.len().min(MAX_SERIES));
    if others.is_empty() {
        return String::new();
    }
    let names = others.iter().map(|other| shortened(name_of(other)));
    let names = wording::first_few(&names.collect_vec());
    format!(" Only the best {MAX_SERIES} are drawn; the table also has {names}.")
}

pub struct Mark {
    pub at: Point,
    /// The 95% interval of its height.
    pub interval: Option<[f64; 2]>,
    /// What pointing at it shows. A mere corner of a line has none, and no marker.
    pub figures: Option<String>,
}

impl Mark {
    pub fn corner(at: Point) -> Self {
        Self {
            at,
            interval: None,
            figures: None,
        }
    }

    pub fn new(at: Point, figures: String) -> Self {
        Self {
            figures: Some(figures),
            ..Self::corner(at)
        }
    }

    pub fn with_interval(x: f64, y: Estimate, figures: String) -> Self {
        Self {
            interval: y.interval(),
            ..Self::new((x, y.value), figures)
        }
    }
}

/// A summary in a few lines.
pub fn figures_of(section: &Section<'_>, summary: &Summary<'_>) -> String {
    let id = summary.id();
    let runs = counted(summary.runs.len(), "run");
    let mean = summary.estimate().map(format::mean_with_margin);
    let mean = mean.unwrap_or_else(|| wording::no_count(summary));
    let mut lines = vec![wording::case_of(id), format!("{mean} queries, {runs}")];
    if let Some(ratio) = summary.bound_ratio() {
        let bound = wording::bound_name(section, &id.family);
        lines.push(format!("{} × the {bound}", fixed(ratio.value, 4)));
    }
    if let Some(share) = summary.budget_share() {
        lines.push(format!("{} of the budget", percent(share)));
    }
    lines.extend(Some(wording::note(summary)).filter(|note| !note.is_empty()));
    lines.iter().map(printable).join("\n")
}

/// A line to hold the solutions against.
pub struct Reference {
    pub name: String,
    pub colour: RGBColor,
    pub dash: Dash,
    pub points: Vec<Point>,
}

impl Reference {
    pub fn budget(name: String, points: Vec<Point>) -> Self {
        Self {
            name,
            colour: INK,
            dash: Dash(9.0, 5.0),
            points,
        }
    }

    /// Its pixels. At a single place it is a level line.
    pub fn path(&self, x: &Axis, y: &Axis) -> Vec<Point> {
        let pixel = |at: &Point| x.pixel(at.0).zip(y.pixel(at.1));
        let path: Vec<Point> = self.points.iter().filter_map(pixel).collect();
        match path[..] {
            [(across, up)] => vec![(x.clamp(across - 40.0), up), (x.clamp(across + 40.0), up)],
            _ => path,
        }
    }

    /// The budget, the lower bound and the reference lines at these places, as far as they exist.
    pub fn along(
        section: &Section<'_>,
        places: &[(f64, &Summary<'_>)],
        measure: Measure,
    ) -> Vec<Self> {
        let points = |queries: &dyn Fn(&Summary<'_>) -> Option<f64>| {
            let point = |&(x, own): &(f64, _)| Some((x, measure.of_count(own, queries(own)?)?));
            places.iter().filter_map(point).collect()
        };
        let summaries: Vec<&Summary<'_>> = places.iter().map(|&(_, summary)| summary).collect();
        let family = summaries.first().map_or("", |summary| &summary.id().family);
        let mut references = vec![
            Self::budget("budget".into(), points(&|summary| summary.budget)),
            Self {
                name: wording::bound_name(section, family).into(),
                colour: INK,
                dash: Dash(2.0, 3.0),
                points: points(&|summary| summary.lower_bound),
            },
        ];
        let dashes = [Dash(4.0, 5.0), Dash(14.0, 3.0)].into_iter().cycle();
        let lines = section.reference_lines_beside(&summaries);
        for (line, dash) in lines.into_iter().zip(dashes) {
            references.push(Self {
                name: line.name.clone(),
                colour: FAINT_INK,
                dash,
                points: points(&|summary| line.values.get(&summary.n()).copied()),
            });
        }
        references.retain(|reference| !reference.points.is_empty());
        references
    }
}
