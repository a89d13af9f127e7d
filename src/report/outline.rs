//! What the report says, and in which order: the answer, the findings, each problem, and the notes.

use std::cmp::Reverse;

use itertools::Itertools;

use super::block::{Block, Captioned, TableStyle};
use super::chart::{self, Chart, MAX_MARKERS};
use super::names::Names;
use super::{findings, growth, leaderboard, matrix, maxima, notes, overview, repeats, wording};
use crate::analysis::curve::{Curve, spread_evenly};
use crate::analysis::measure::Measure;
use crate::analysis::section::Section;
use crate::analysis::test_set::TestSet;
use crate::analysis::variation::Variation;
use crate::model::text::{grouped, listed_briefly};
use crate::records::manifest::Manifest;

/// A report with more charts for one problem would be too heavy to open.
const MAX_DRAWN_CURVES: usize = 50;
const MAX_DRAWN_VARIATIONS: usize = 50;
/// A page folds a table against n that has more sizes or solutions.
const MAX_OPEN_LINES: usize = 30;

pub fn outline(sections: &[Section<'_>], manifest: &Manifest) -> Vec<Block> {
    let is_one_test_set = overview::is_one_test_set(sections);
    let mut blocks = vec![match is_one_test_set {
        true => open(maxima::overall(&sections[0], &sections[0].test_sets[0])),
        false => Block::Table(overview::of_problems(sections), TableStyle::Stacked),
    }];
    blocks.extend(notes::missing_runs(manifest));
    blocks.extend(overview::across_problems(sections).map(open));

    let (mut names, mut findings, mut parts) = (Names::default(), Vec::new(), Vec::new());
    for section in sections {
        let variations = Variation::all(section);
        findings.extend(findings::of_section(section, &variations));
        parts.push(Block::Heading(2, section.problem.into()));
        let mut part = Part {
            section,
            manifest,
            names: &mut names,
            blocks: &mut parts,
        };
        part.variations(&variations);
        for set in &section.test_sets {
            part.heading(format!("The worst of {}", wording::tests_name(set)));
            if !is_one_test_set {
                part.blocks.push(open(maxima::overall(section, set)));
            }
            part.tests(set);
        }
        part.leaderboards();
        part.curves();
        part.failures();
    }
    if !findings.is_empty() {
        blocks.push(Block::Heading(2, "Findings".into()));
        blocks.push(Block::Findings(findings));
    }
    blocks.extend(parts);
    blocks.extend(notes::and_methods(sections, manifest));
    blocks
}

fn open(table: Captioned) -> Block {
    Block::Table(table, TableStyle::Open)
}

/// Writes one problem's blocks.
struct Part<'a> {
    section: &'a Section<'a>,
    manifest: &'a Manifest,
    /// Those of the charts' files.
    names: &'a mut Names,
    blocks: &'a mut Vec<Block>,
}

impl Part<'_> {
    fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(3, text.into()));
    }

    fn remark(&mut self, text: String) {
        self.blocks.push(Block::Remark(text));
    }

    fn variations(&mut self, variations: &[Variation<'_>]) {
        for (place, variation) in variations.iter().enumerate() {
            let name = wording::variation_name(variation);
            self.heading(format!("Queries against {name}"));
            if place < MAX_DRAWN_VARIATIONS {
                let chart = chart::of_variation(self.section, variation, self.names);
                self.blocks.extend(chart.map(Block::Chart));
            } else {
                self.remark(format!(
                    "This has no chart, since only the first {MAX_DRAWN_VARIATIONS} are drawn."
                ));
            }
            let table = matrix::of_variation(self.section, variation);
            self.blocks.push(open(table));
        }
    }

    fn tests(&mut self, set: &TestSet<'_>) {
        let section = self.section;
        let mut style = TableStyle::Open;
        if let Some(table) = maxima::scores_by_group(section, set) {
            self.blocks.push(open(table));
            // The next table would mostly repeat this one.
            style = TableStyle::Folded;
        }
        if let Some(table) = maxima::by_group(section, set) {
            self.blocks.push(Block::Table(table, style));
        }
        let worst_tests = repeats::worst_tests(set, self.manifest);
        self.blocks.push(Block::Repeats(worst_tests));
        let chart = chart::of_tests(section, set, self.names);
        self.blocks.extend(chart.map(match set.records.len() {
            1 => Block::SpareChart,
            _ => Block::Chart,
        }));
        if let Some(curve) = set.curve().filter(|curve| curve.sizes.len() > 1) {
            self.chart_against_n(&curve, Measure::Most, Block::Chart);
            self.table_against_n(&curve, Measure::Most);
        }
    }

    fn leaderboards(&mut self) {
        let section = self.section;
        if !section.boards.is_empty() {
            self.heading("Leaderboards");
        }
        for board in &section.boards {
            self.blocks.push(open(leaderboard::table(section, board)));
        }
        let totals = leaderboard::totals(section);
        self.blocks.extend(totals.map(Block::Remark));
        let chart = chart::of_boards(section, self.names);
        self.blocks.extend(chart.map(Block::Chart));
    }

    fn curves(&mut self) {
        let curves = self.section.swept_curves();
        let drawn = to_draw(&curves);
        let mut undrawn = Vec::new();
        for (place, curve) in curves.iter().enumerate() {
            let is_drawn = drawn.contains(&place);
            undrawn.extend((!is_drawn).then(|| format!("({})", wording::curve_name(curve))));
            if curve.sizes.len() > 1 {
                self.curve(curve, is_drawn);
            } else if is_drawn {
                // Its leaderboard says it all.
                for measure in measures(curve) {
                    self.chart_against_n(curve, measure, Block::SpareChart);
                }
            }
        }
        if !undrawn.is_empty() {
            self.remark(format!(
                "Only {MAX_DRAWN_CURVES} families and settings have charts against n: those with the most sizes, evenly spread. The tables also have {}.",
                listed_briefly(&undrawn)
            ));
        }
    }

    fn curve(&mut self, curve: &Curve<'_>, is_drawn: bool) {
        let name = wording::curve_name(curve);
        self.heading(format!("Queries against n ({name})"));
        if is_drawn {
            let [closest, alike, mean] = measures(curve);
            if let Some(chart) = chart::against_n(self.section, curve, closest, self.names) {
                self.blocks.push(Block::Chart(chart));
                self.table_against_n(curve, closest);
            }
            self.chart_against_n(curve, alike, Block::SpareChart);
            self.chart_against_n(curve, mean, Block::Chart);
        }
        self.table_against_n(curve, Measure::Mean);
        let (shown, all) = (curve.shown_sizes().len(), curve.sizes.len());
        if shown < all {
            let (shown, all) = (grouped(shown), grouped(all));
            self.remark(format!(
                "These are {shown} of {all} sizes, evenly spread. summary.csv has them all."
            ));
        }
        let (table, sentences) = growth::of_curve(self.section, curve);
        if let Some(table) = table {
            let table = Captioned::new(self.section, "growth", &format!("growth ({name})"), table);
            self.blocks.push(open(table));
        }
        if !sentences.is_empty() {
            self.remark(sentences.join(" "));
        }
    }

    fn chart_against_n(&mut self, curve: &Curve<'_>, measure: Measure, block: fn(Chart) -> Block) {
        let chart = chart::against_n(self.section, curve, measure, self.names);
        self.blocks.extend(chart.map(block));
    }

    fn table_against_n(&mut self, curve: &Curve<'_>, measure: Measure) {
        let is_small = curve.sizes.len().max(curve.solutions.len()) <= MAX_OPEN_LINES;
        let style = match measure {
            Measure::Mean | Measure::Most if is_small => TableStyle::Open,
            _ => TableStyle::Folded,
        };
        let table = matrix::against_n(self.section, curve, measure);
        self.blocks.push(Block::Table(table, style));
    }

    fn failures(&mut self) {
        let failures = repeats::failures(self.section, self.manifest);
        if !failures.is_empty() {
            self.heading("Runs that were not accepted");
        }
        self.blocks.extend(failures.into_iter().map(Block::Repeats));
    }
}

/// First the chart that best tells close curves apart. A dense one shows its ripple in the excess.
fn measures(curve: &Curve<'_>) -> [Measure; 3] {
    match curve.sizes.len() > MAX_MARKERS {
        true => [Measure::Excess, Measure::Ratio, Measure::Mean],
        false => [Measure::Ratio, Measure::Excess, Measure::Mean],
    }
}

/// The places of the curves that get charts: those with the most sizes, and of equal ones an even spread.
fn to_draw(curves: &[&Curve<'_>]) -> Vec<usize> {
    let length = |&place: &usize| Reverse(curves[place].sizes.len());
    let places: Vec<usize> = (0..curves.len()).sorted_by_key(length).collect();
    let mut drawn = Vec::new();
    for equals in places.chunk_by(|a, b| length(a) == length(b)) {
        drawn.extend(spread_evenly(equals, MAX_DRAWN_CURVES - drawn.len()));
    }
    drawn
}
