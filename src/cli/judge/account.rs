//! What `judge` prints about one solution, once all its tests have run.

use std::io::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::analysis::filing;
use crate::cli::one_run::{explain, write_repeat};
use crate::lab::run::Finished;
use crate::model::scoring::{Group, GroupResult, Member};
use crate::model::text::{counted, printable};
use crate::model::{ProblemInfo, Result, Verdict};
use crate::records::Run;
use crate::records::manifest::Manifest;
use crate::report::format;
use crate::report::table::Table;

/// One bug often fails every test, so only this many are told in full.
const DETAILED_FAILURES: usize = 3;

pub struct Account<'a> {
    info: &'a ProblemInfo,
    /// Each run with the label of its test, in the order of the tests.
    judged: Vec<(&'a str, &'a Finished)>,
    /// The statement's subtasks, each with the positions of its runs as its tests.
    subtasks: Group,
}

impl<'a> Account<'a> {
    pub fn new(info: &'a ProblemInfo, judged: Vec<(&'a str, &'a Finished)>) -> Self {
        let subtasks = info.subtasks.iter().enumerate().map(|(position, subtask)| {
            subtask.group_of(judged.iter().positions(|(_, own)| own.subtask == position))
        });
        let subtasks: Vec<Group> = subtasks.filter(|group| !group.members.is_empty()).collect();
        let subtasks = Group {
            max_score: subtasks.iter().map(|own| own.max_score).sum(),
            members: subtasks.into_iter().map(Member::Group).collect(),
            ..Group::default()
        };
        Self {
            info,
            judged,
            subtasks,
        }
    }

    pub fn runs(&self) -> Vec<&'a Run> {
        self.judged.iter().map(|(_, own)| &own.run).collect()
    }

    /// The groups that have scores, and last the total. There are none for a problem without scores.
    fn scores(&self) -> Vec<GroupResult<'_>> {
        let runs = self.runs();
        if self.subtasks.members.is_empty() {
            let mut results = filing::group_results(self.info, &runs);
            results.retain(|result| self.info.shows_score_of(result.group));
            return results;
        }
        let grade_of = |place: &str| Some(runs[place.parse::<usize>().ok()?].grade());
        self.subtasks.fold(&grade_of, &mut |_, _| None)
    }

    pub fn explain_failures(&self, manifest: &Manifest, out: &mut dyn Write) -> Result<()> {
        let failed = self.judged.iter().filter(|(_, own)| !own.run.is_accepted());
        for (number, &(label, finished @ Finished { run, .. })) in failed.enumerate() {
            if run.verdict == Verdict::CompileError {
                let lines = run.message.lines().map(printable).join("\n    ");
                let name = printable(&run.id.strategy);
                return Ok(writeln!(out, "\n{name} does not compile:\n    {lines}")?);
            }
            writeln!(out, "\n{}", printable(format!("{label}: {}", run.fault())))?;
            if number < DETAILED_FAILURES {
                explain(finished, true, out)?;
            }
            write_repeat(manifest, run, out)?;
        }
        Ok(())
    }

    pub fn summary(&self) -> String {
        let (mut text, mut scores, runs) = (String::new(), self.scores(), self.runs());
        let total = scores.pop().filter(|own| own.group.max_score != Some(0.0));
        if scores.len() > 1 && total.is_some() {
            let mut table = Table::default().words([""]).figures([""]);
            for own in &scores {
                table.push([&own.group.name, &format::group_score(own)]);
            }
            text += &table.to_text();
        }
        if let Some(total) = total.filter(|total| total.score().is_some()) {
            text += &format!("score {}: ", format::group_score(&total));
        }
        let accepted = runs.iter().filter(|run| run.is_accepted()).count();
        text += &format!("{accepted} of {} accepted", counted(runs.len(), "test"));
        if let Some(total) = self.total_queries() {
            text += &format!(", {} in all", counted(total, "query"));
        }
        // A contest's limit holds for each test, so the largest count is the one that matters.
        let most = self.judged.iter().rev().max_by_key(|own| own.1.run.queries);
        if let Some((label, most)) = most
            && runs.len() > 1
            && self.total_queries() > Some(0)
        {
            let (count, label) = (most.run.count(), printable(label));
            text += &format!("\nthe most queries are {count}, on {label}");
        }
        text + "\n"
    }

    pub fn to_json(&self) -> Value {
        let mut scores = self.scores();
        let total = scores.pop();
        let subtasks = scores.iter().map(|own| json!({ "name": own.group.name, "score": own.score(), "max_score": own.group.max_score }));
        let tests = self.judged.iter().map(|(label, finished)| {
            let (mut json, evidence) = (finished.run.to_json(), &finished.evidence);
            json["test"] = json!(label);
            json["subtask"] = json!(finished.subtask + 1);
            json["cpu_seconds"] = json!(evidence.usage.cpu_seconds);
            json["memory_mib"] = json!(evidence.usage.memory_mib);
            json["last_lines"] = json!(evidence.last_lines);
            json["stderr"] = json!(String::from_utf8_lossy(&evidence.usage.stderr));
            json
        });
        json!({
            "score": total.as_ref().and_then(GroupResult::score),
            "max_score": total.and_then(|total| total.group.max_score),
            "queries": self.total_queries(),
            "subtasks": subtasks.collect::<Value>(),
            "tests": tests.collect::<Value>(),
        })
    }

    fn total_queries(&self) -> Option<u64> {
        let mut counts = self.judged.iter().map(|(_, own)| own.run.queries);
        counts.fold_options(0, u64::saturating_add)
    }
}
