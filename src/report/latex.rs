//! summary.tex: the report's tables as floats, for `\input` in a paper. They need no package.

use itertools::Itertools;

use super::block::{Block, Captioned};
use super::names::Names;
use super::table::{Align, Cell, FLAG, Table};
use crate::model::text::printable;

/// The letters that fit across both columns of a paper, in `\footnotesize`.
const MAX_WIDTH: usize = 112;
/// A wider table spans both columns of a paper that has two.
const MAX_COLUMN_WIDTH: usize = 46;
/// A `tabular` cannot go on to the next page.
const MAX_ROWS: usize = 45;
/// LaTeX stops when too many floats wait for a page.
const MAX_WAITING_FLOATS: usize = 16;

pub fn document(blocks: &[Block], footer: &str) -> String {
    let (mut floats, mut caveats, mut labels) = (Vec::new(), String::new(), Names::default());
    for block in blocks {
        match block {
            Block::Caveat(caveat) => caveats += &format!("\n\\noindent {}\n", escaped(caveat)),
            Block::Table(table, _) => floats.extend(floats_of(table, &mut labels)),
            _ => {}
        }
    }
    let mut batches = floats.chunks(MAX_WAITING_FLOATS).map(<[_]>::concat);
    let floats = batches.join("\\clearpage\n");
    format!("% {}\n{floats}{caveats}", printable(footer))
}

/// As many as it takes for each to fit on a page.
fn floats_of(own: &Captioned, labels: &mut Names) -> Vec<String> {
    let is_wide = own.table.parts(MAX_COLUMN_WIDTH, Table::unbroken).len() > 1;
    let mut floats = Vec::new();
    for part in own.table.parts(MAX_WIDTH, Table::unbroken) {
        for rows in part.rows.chunks(MAX_ROWS) {
            let caption = continued(&format!("{}.", own.caption), floats.len());
            let label = labels.take(&own.name);
            floats.push(float(&label, &caption, is_wide, &part, rows));
        }
    }
    floats
}

/// The caption of the part at this place of a table or a figure, as LaTeX.
pub fn continued(caption: &str, place: usize) -> String {
    escaped(caption) + if place > 0 { " (Continued.)" } else { "" }
}

/// A table that is still too wide shrinks, if the paper has loaded graphicx.
fn float(label: &str, caption: &str, is_wide: bool, table: &Table, rows: &[Vec<Cell>]) -> String {
    let (environment, size) = match is_wide {
        true => (
            "table*",
            r"\ifdim\textwidth<440pt\scriptsize\else\footnotesize\fi",
        ),
        false => ("table", r"\footnotesize"),
    };
    let columns = table.columns.iter();
    let aligns = columns.clone().map(|(_, align)| match align {
        Align::Left => 'l',
        Align::Right => 'r',
    });
    let aligns: String = aligns.collect();
    let header = columns.map(|(header, _)| escaped(header)).join(" & ");
    let cell = |cell: &Cell| match cell.is_best || cell.is_flagged {
        true => format!("\\textbf{{{}}}", escaped(&cell.text)),
        false => escaped(&cell.text),
    };
    let line = |row: &Vec<Cell>| row.iter().map(cell).join(" & ") + " \\\\\n";
    let rows: String = rows.iter().map(line).collect();
    format!(
        r"
\begin{{{environment}}}[tp]
\centering
\caption{{{caption}}}
\label{{tab:{label}}}
\smallskip{size}\setlength{{\tabcolsep}}{{3pt}}
\sbox0{{\begin{{tabular}}{{{aligns}}}
\hline
{header} \\
\hline
{rows}\hline
\end{{tabular}}}}
\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{{\resizebox{{\linewidth}}{{!}}{{\usebox0}}}}\fi\fi\usebox0
\end{{{environment}}}
"
    )
}

/// Text that LaTeX sets as it is.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            // The first two would belong to the `\\` before them, and the others form ligatures.
            '[' | '*' | '`' => escaped.extend(['{', letter, '}']),
            '-' | '\'' | ',' if escaped.ends_with(letter) => escaped.extend(['{', '}', letter]),
            '"' => escaped += "\\texttt{\\char34}",
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            '±' => escaped += "$\\pm$",
            '÷' => escaped += "$\\div$",
            '−' => escaped += "$-$",
            '·' => escaped += "$\\cdot$",
            '²' => escaped += "$^2$",
            FLAG => escaped += "$\\times$",
            '–' => escaped += "--",
            ..='\u{17f}' | '“' | '”' | '…' => escaped.push(letter),
            // pdfLaTeX would stop at a letter of another script, so it gets the letter's number.
            _ => {
                let number = u32::from(letter);
                escaped += &format!("{{\\ifdefined\\Umathchar {letter}\\else[{number:04X}]\\fi}}");
            }
        }
    }
    escaped
}
