//! What a command shows of one run.

use std::io::Write;

use itertools::Itertools;

use crate::lab::run::Finished;
use crate::model::text::{grouped, printable};
use crate::model::{Result, Verdict};
use crate::records::Run;
use crate::records::manifest::Manifest;
use crate::report::format::{fixed, mean, percent};
use crate::report::table::Table;

const STDERR_LINES: usize = 10;

pub fn heading(Run { id, params, .. }: &Run) -> String {
    let mut parts = vec![match id.is_named() {
        true => format!("test {}", id.test),
        false => id.family.to_string(),
    }];
    parts.extend(id.n.map(|n| format!("n = {}", grouped(n))));
    parts.extend((!params.is_empty()).then(|| params.to_string()));
    parts.extend((!id.is_named() || id.seed != 0).then(|| format!("seed {}", id.seed)));
    let case = parts.join(", ");
    printable(format!("{} on {}: {case}", id.strategy, id.problem))
}

/// The heading, with the verdict and the counts below it.
pub fn figures(run: &Run) -> String {
    let verdict = match run.verdict {
        Verdict::Accepted => run.verdict.to_string(),
        Verdict::CompileError => format!("{} {}", run.verdict, run.reason),
        _ => run.fault(),
    };
    let ratio_to = |figure: f64| Some(run.right_count().filter(|_| figure > 0.0)? as f64 / figure);
    let mut table = Table::default().words(["", ""]);
    table.push(["verdict", &verdict]);
    let queries = match run.counts.is_empty() {
        true => run.count().to_string(),
        false => format!("{} ({})", run.count(), run.counts),
    };
    table.push(["queries", &queries]);
    if let Some(budget) = run.budget {
        let used = ratio_to(budget as f64).map(|share| format!(" ({} used)", percent(share)));
        table.push(["budget", &(grouped(budget) + &used.unwrap_or_default())]);
    }
    if let Some(bound) = run.lower_bound {
        let ratio = ratio_to(bound).map(|ratio| format!(" (ratio {})", fixed(ratio, 4)));
        table.push(["lower bound", &(mean(bound) + &ratio.unwrap_or_default())]);
    }
    format!("{}\n{}", heading(run), table.to_text())
}

/// The compiler's words, or else the end of each side's messages and perhaps the last lines exchanged.
pub fn explain(
    Finished { run, evidence, .. }: &Finished,
    with_last_lines: bool,
    out: &mut dyn Write,
) -> Result<()> {
    if run.is_accepted() {
        return Ok(());
    }
    if run.verdict == Verdict::CompileError {
        let compiler: Vec<String> = run.message.lines().map(printable).collect();
        write_part("it does not compile", &compiler, out)?;
    }
    if with_last_lines {
        write_part("the last lines", &evidence.last_lines, out)?;
    }
    write_part("the end of stderr", &end_of(&evidence.usage.stderr), out)?;
    let judges = end_of(&evidence.judges_messages);
    // A reason already quotes a short message.
    if run.is_judge_error() || judges.iter().any(|line| !run.message.contains(line.trim())) {
        write_part("the end of the judge's messages", &judges, out)?;
    }
    Ok(())
}

fn write_part(title: &str, lines: &[String], out: &mut dyn Write) -> Result<()> {
    if lines.iter().any(|line| !line.is_empty()) {
        writeln!(out, "  {title}:\n    {}", lines.join("\n    "))?;
    }
    Ok(())
}

pub fn write_repeat(manifest: &Manifest, run: &Run, out: &mut dyn Write) -> Result<()> {
    if let Some(command) = manifest.command_for(run) {
        writeln!(out, "  to run it again: {command}")?;
    }
    Ok(())
}

fn end_of(text: &[u8]) -> Vec<String> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(printable).tail(STDERR_LINES).collect()
}
