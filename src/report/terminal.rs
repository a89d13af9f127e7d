//! What a sweep prints: the report's main tables, in the report's order.

use itertools::Itertools;

use super::block::Captioned;
use super::table::Table;
use super::{findings, leaderboard, matrix, maxima, overview};
use crate::analysis::section::Section;
use crate::analysis::variation::Variation;
use crate::model::ProblemInfo;
use crate::model::text::printable;

/// A table with a column for each solution or group is printed in parts of about this many letters.
const MAX_WIDTH: usize = 120;

pub fn paragraphs(sections: &[Section<'_>]) -> Vec<String> {
    let is_one_test_set = overview::is_one_test_set(sections);
    let mut paragraphs = Vec::new();
    paragraphs.extend((!is_one_test_set).then(|| whole(overview::of_problems(sections))));
    paragraphs.extend(overview::across_problems(sections).map(in_parts));
    for section in sections {
        let solutions =
            |set| whole(maxima::overall(section, set)) + &lines(findings::as_filed(section, set));
        paragraphs.extend(is_one_test_set.then(|| solutions(&section.test_sets[0])));
        for variation in Variation::all(section) {
            let table = in_parts(matrix::of_variation(section, &variation));
            paragraphs.push(table + &lines(findings::of_variation(&variation)));
        }
        for set in &section.test_sets {
            paragraphs.extend((!is_one_test_set).then(|| solutions(set)));
            let scores = maxima::scores_by_group(section, set);
            let groups = scores.or_else(|| maxima::by_group(section, set));
            paragraphs.extend(groups.map(in_parts));
        }
        for board in &section.boards {
            paragraphs.push(whole(leaderboard::table(section, board)));
        }
        paragraphs.extend(leaderboard::totals(section).map(|totals| lines([totals])));
        paragraphs.extend(
            section
                .info
                .and_then(ProblemInfo::counting_method)
                .map(|own| lines([own.into()])),
        );
    }
    paragraphs
}

fn lines(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|own| printable(own) + "\n").collect()
}

fn whole(Captioned { caption, table, .. }: Captioned) -> String {
    lines([caption]) + &table.to_text()
}

fn in_parts(Captioned { caption, table, .. }: Captioned) -> String {
    let parts = table.parts(MAX_WIDTH, Table::unbroken);
    lines([caption]) + &parts.iter().map(Table::to_text).join("\n")
}
