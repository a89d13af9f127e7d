//! summary.md: the report for a pull request or a wiki.

use super::block::{Block, Captioned};
use super::repeats::{Repeat, Repeats};
use super::table::markdown_text;
use crate::model::text::grouped;

/// report.html lists more.
const MAX_REPEATS: usize = 10;

pub fn page(blocks: &[Block], footer: &str) -> String {
    let mut parts = vec!["# querylab report\n".into()];
    parts.extend(blocks.iter().filter_map(markdown));
    parts.push(markdown_text(footer) + "\n");
    parts.join("\n")
}

fn markdown(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading(level, text) => {
            format!("{} {}\n", "#".repeat((*level).into()), markdown_text(text))
        }
        Block::Remark(text) => format!("{}\n", markdown_text(text)),
        Block::Caveat(text) => format!("> {}\n", markdown_text(text)),
        Block::Findings(findings) => findings.iter().map(finding).collect(),
        Block::Table(Captioned { caption, table, .. }, _) => {
            format!("{}:\n\n{}", markdown_text(caption), table.to_markdown())
        }
        Block::Chart(chart) => format!(
            "![{}](charts/{}.svg)\n\n{}\n",
            markdown_text(&chart.title),
            chart.name,
            markdown_text(&chart.caption())
        ),
        Block::SpareChart(_) => return None,
        Block::Repeats(repeats) => list(repeats),
    })
}

fn finding((subject, sentence): &(String, String)) -> String {
    let [subject, sentence] = [subject, sentence].map(|text| markdown_text(text));
    format!("- **{subject}** {sentence}\n")
}

fn list(repeats: &Repeats) -> String {
    let item = |Repeat { label, command }: &Repeat| match command {
        // As a block of code it needs no escapes, so it can be pasted from the source too.
        Some(command) => format!("- {}\n\n      {command}\n\n", markdown_text(label)),
        None => format!("- {}\n", markdown_text(label)),
    };
    let mut items: String = repeats.listed.iter().take(MAX_REPEATS).map(item).collect();
    if repeats.count > MAX_REPEATS {
        let others = grouped(repeats.count - MAX_REPEATS);
        items += &format!("- {others} more are in runs.csv.\n");
    }
    format!("**{}**\n\n{items}", markdown_text(repeats.title.trim_end()))
}
