//! report.html: one file that needs no network, and no JavaScript to be read.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::block::{Block, Captioned, TableStyle};
use super::chart::{Chart, Form, dark_style};
use super::repeats::Repeats;
use super::table::{Align, Table};
use crate::model::text::{grouped, printable};

/// Whatever a name may hold, the page can load nothing.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const SCRIPT: &str = concat!(
    include_str!("tables.js"),
    include_str!("charts.js"),
    include_str!("page.js")
);
/// The digits that fit across a sheet of A4, in the size that page.css gives a printed table.
const MAX_PRINTED_WIDTH: usize = 96;
/// On paper, a longer word is broken.
const MAX_PRINTED_WORD: usize = 14;

pub fn page(blocks: &[Block], footer: &str) -> String {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "querylab report" }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(dark_style())) }
            }
            body {
                header {
                    h1 { "querylab report" }
                    nav { @for (place, block) in blocks.iter().enumerate() {
                        @if let Block::Heading(2, text) = block { a href={ "#part-" (place) } { (printable(text)) } " " }
                    } }
                }
                main { @for (place, block) in blocks.iter().enumerate() { (markup(place, block)) } }
                footer { (printable(footer)) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    }
    .into_string()
}

fn markup(place: usize, block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(2, text) => h2 id={ "part-" (place) } { (printable(text)) },
            Block::Heading(_, text) => h3 { (printable(text)) },
            Block::Remark(text) => p.remark { (printable(text)) },
            Block::Caveat(text) => p.caveat { (printable(text)) },
            Block::Findings(findings) => ul {
                @for (subject, sentence) in findings {
                    li { strong { (printable(subject)) } " " (printable(sentence)) }
                }
            },
            Block::Table(Captioned { caption, table, .. }, TableStyle::Folded) => details {
                summary.caption { (printable(caption)) }
                (on_screen_and_paper(table, false))
            },
            Block::Table(Captioned { caption, table, .. }, style) => {
                p.caption { (printable(caption)) }
                (on_screen_and_paper(table, *style == TableStyle::Stacked))
            },
            Block::Chart(chart) => (figure(chart)),
            Block::SpareChart(_) => {},
            Block::Repeats(repeats) => (commands(repeats)),
        }
    }
}

fn figure(chart: &Chart) -> Markup {
    html! {
        figure aria-label=(printable(&chart.title)) {
            div.wide { (PreEscaped(chart.lay_out(Form::Wide).to_svg())) }
            div.narrow { (PreEscaped(chart.lay_out(Form::Narrow).to_svg())) }
            figcaption { (printable(chart.caption())) }
        }
    }
}

/// Paper cannot scroll, so a table that is too wide for it is printed in parts.
fn on_screen_and_paper(whole: &Table, is_stacked: bool) -> Markup {
    let parts = whole.parts(MAX_PRINTED_WIDTH, |text| {
        longest_word(text).min(MAX_PRINTED_WORD)
    });
    html! {
        div.scroll.stacked[is_stacked].screen[parts.len() > 1] { (table(whole, is_stacked)) }
        @if parts.len() > 1 { div.paper { @for part in &parts { (table(part, false)) } } }
    }
}

fn longest_word(text: &str) -> usize {
    let words = text.split_inclusive([' ', '-', '/', '_']);
    words.map(Table::unbroken).max().unwrap_or(0)
}

fn table(table: &Table, is_stacked: bool) -> Markup {
    let is_long = |text: &str| longest_word(text) > MAX_PRINTED_WORD;
    let wrapping = |text: &str| {
        let mut pieces = text.split_inclusive(['/', '_']);
        html! { (pieces.next().unwrap_or("")) @for piece in pieces { wbr; (piece) } }
    };
    // Only a block within a cell can be given a width, at which a row's name wraps.
    let content = |column: usize, text: &str| html! { @if column == 0 { div { (wrapping(text)) } } @else { (wrapping(text)) } };
    html! {
        table {
            thead { tr {
                @for (column, (header, align)) in table.columns.iter().enumerate() {
                    th.figure[*align == Align::Right].long[is_long(header)] scope="col" { (content(column, header)) }
                }
            } }
            tbody { @for row in &table.rows { tr {
                @for (column, (cell, (header, align))) in row.iter().zip(&table.columns).enumerate() {
                    td.figure[*align == Align::Right].long[is_long(&cell.text)].best[cell.is_best].flagged[cell.is_flagged]
                        data-header=[is_stacked.then_some(header)] { (content(column, &cell.text)) }
                }
            } } }
        }
    }
}

fn commands(repeats: &Repeats) -> Markup {
    let unlisted = repeats.count - repeats.listed.len();
    html! {
        details {
            summary { (printable(&repeats.title)) }
            ul.commands {
                @for repeat in &repeats.listed {
                    li {
                        small { (printable(&repeat.label)) }
                        @if let Some(command) = &repeat.command { div.command { code { (command) } } }
                    }
                }
                @if unlisted > 0 { li { (grouped(unlisted)) " more are in runs.csv." } }
            }
        }
    }
}
