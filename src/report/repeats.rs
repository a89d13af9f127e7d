//! Lists of runs, each with the command that makes it again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::section::Section;
use crate::analysis::test_set::TestSet;
use crate::model::Verdict;
use crate::model::text::counted;
use crate::records::Run;
use crate::records::manifest::Manifest;

/// A page with more in one list would be too long to print. runs.csv has them all.
const MAX_LISTED: usize = 100;

pub struct Repeats {
    pub title: String,
    pub listed: Vec<Repeat>,
    /// Those that are listed, and the others.
    pub count: usize,
}

pub struct Repeat {
    /// Which run it is, and its count.
    pub label: String,
    /// `None` if the results do not say how the run was made.
    pub command: Option<String>,
}

/// A list for each solution and reason, the largest case first.
pub fn failures(section: &Section<'_>, manifest: &Manifest) -> Vec<Repeats> {
    let mut groups: BTreeMap<(&str, &str, &str), Vec<&Run>> = BTreeMap::new();
    for run in section.summaries.iter().flat_map(|summary| &summary.runs) {
        if !matches!(run.verdict, Verdict::Accepted | Verdict::Skipped) {
            let group = (&*run.id.strategy, run.verdict.code(), &*run.reason);
            groups.entry(group).or_default().push(run);
        }
    }
    let mut lists = Vec::new();
    for ((solution, verdict, reason), mut runs) in groups {
        runs.sort_by_key(|run| Reverse(run.id.n));
        let count = counted(runs.len(), "run");
        let title = format!("{solution}: {count} with {verdict} {reason}");
        lists.push(list(title, &runs, manifest));
    }
    lists
}

pub fn worst_tests(set: &TestSet<'_>, manifest: &Manifest) -> Repeats {
    let runs: Vec<&Run> = set.summaries().filter_map(|own| own.worst()).collect();
    let title = "Each solution's worst test, with the command that runs it again";
    list(title.into(), &runs, manifest)
}

fn list(title: String, runs: &[&Run], manifest: &Manifest) -> Repeats {
    let repeat = |run: &&Run| {
        let verdict = format!("{} {}", run.verdict, run.reason);
        let unit = match run.queries {
            None => "",
            Some(1) => " query",
            Some(_) => " queries",
        };
        Repeat {
            label: format!("{}: {}{unit}, {}", run.id, run.count(), verdict.trim_end()),
            command: manifest.command_for(run),
        }
    };
    Repeats {
        title,
        listed: runs.iter().take(MAX_LISTED).map(repeat).collect(),
        count: runs.len(),
    }
}
