//! The line that `judge` prints as each test ends.

use itertools::Itertools;

use crate::lab::plan::Plan;
use crate::lab::run::Finished;
use crate::model::text::{counted, grouped, printable};
use crate::report::format::{NONE, fixed, optional, points};

const HEADERS: [&str; 7] = [
    "test", "verdict", "queries", "budget", "bound", "CPU", "memory",
];

/// The lines come one by one, so their widths are fixed.
pub struct TestLines {
    pub heading: String,
    label_width: usize,
    is_program: bool,
}

impl TestLines {
    /// For a plan of one problem and one solution, whose tests have these labels.
    pub fn new(plan: &Plan<'_>, labels: &[String]) -> Self {
        let (problem, solutions) = &plan.problems[0];
        let (info, solution) = (problem.info(), &solutions[0]);
        let mut heading = format!(
            "{}: {}",
            printable(&info.name),
            counted(labels.len(), "test")
        );
        let programs = plan
            .cells
            .iter()
            .flat_map(|cell| solution.program_at(cell.test.case.n, info));
        let limits = programs.map(|program| program.limits);
        let by_time = limits.minmax_by_key(|own| own.cpu_seconds);
        if let Some((least, most)) = by_time.into_option() {
            let seconds = [least.cpu_seconds, most.cpu_seconds]
                .iter()
                .dedup()
                .join(" to ");
            let mib = most.memory_mib;
            heading += &format!(", each with {seconds} s of CPU time and {mib} MiB");
        }
        let widths = labels.iter().map(|label| printable(label).chars().count());
        let mut lines = Self {
            heading,
            label_width: widths.fold(4, usize::max),
            is_program: solution.program().is_some(),
        };
        lines.heading += &format!("\n{}\n", lines.row(HEADERS.map(String::from)));
        lines
    }

    pub fn of(&self, label: &str, Finished { run, evidence, .. }: &Finished) -> String {
        let usage = self.is_program.then_some(&evidence.usage);
        let row = self.row([
            printable(label),
            format!("{} {}", run.verdict, run.reason),
            optional(run.queries, grouped),
            optional(run.budget, grouped),
            optional(run.lower_bound, |bound| fixed(bound, 0)),
            usage.map_or(NONE.into(), |usage| format!("{:.2} s", usage.cpu_seconds)),
            usage.map_or(NONE.into(), |usage| format!("{:.0} MiB", usage.memory_mib)),
        ]);
        match run.score {
            Some(score) => format!("{row}  score {}", points(score)),
            None => row,
        }
    }

    fn row(&self, [test, verdict, queries, budget, bound, cpu, memory]: [String; 7]) -> String {
        let width = self.label_width;
        format!(
            "  {test:width$}  {verdict:20} {queries:>10} {budget:>11} {bound:>10} {cpu:>9} {memory:>9}"
        )
    }
}
