//! The pieces of a report, before it becomes HTML, Markdown or LaTeX.

use super::chart::Chart;
use super::repeats::Repeats;
use super::table::Table;
use crate::analysis::section::Section;

pub enum Block {
    /// Its level is 2 or 3.
    Heading(u8, String),
    Remark(String),
    /// What the rows lack, which a paper must say too.
    Caveat(String),
    /// Each is a subject, which names the problem and the cases, and a sentence.
    Findings(Vec<(String, String)>),
    Table(Captioned, TableStyle),
    Chart(Chart),
    /// A chart that is written to its files, and would only repeat something in the page.
    SpareChart(Chart),
    Repeats(Repeats),
}

pub struct Captioned {
    /// What LaTeX's label is made from.
    pub name: String,
    pub caption: String,
    pub table: Table,
}

/// How a page shows a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableStyle {
    Open,
    /// Only on a click, since it repeats a chart or is long.
    Folded,
    /// On a phone each row takes several lines, so that no column is out of view.
    Stacked,
}

impl Block {
    pub fn chart(&self) -> Option<&Chart> {
        match self {
            Self::Chart(chart) | Self::SpareChart(chart) => Some(chart),
            _ => None,
        }
    }
}

impl Captioned {
    /// A table of one problem, whose name comes before the table's name and its caption.
    pub fn new(section: &Section<'_>, name: &str, caption: &str, table: Table) -> Self {
        Self {
            name: format!("{} {name}", section.problem),
            caption: format!("{}, {caption}", section.problem),
            table,
        }
    }
}
