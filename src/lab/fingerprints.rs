//! Fingerprints of what makes rows. A stored row is current only while they stay the same.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use compact_str::{CompactString, format_compact};

use super::plan::Plan;
use crate::model::{FileContext, Result, Test, digest};
use crate::process::sandbox;
use crate::records::Identity;
use crate::registry::{AnyProblem, Solution, SolutionKind};

/// It starts the fingerprint of a command that is run as it is. The lab cannot see all that one reads.
const COMMAND_MARK: char = '?';

/// A row's fingerprint is `LAB+SOLUTION+TEST+RULE`, without the parts at its end that are empty.
#[derive(Default)]
pub struct Fingerprints {
    lab: String,
    /// What counts as a query, by problem.
    rules: BTreeMap<CompactString, String>,
    /// By problem and name.
    solutions: BTreeMap<[CompactString; 2], String>,
    /// By problem, family and name.
    tests: BTreeMap<[CompactString; 3], String>,
}

impl Fingerprints {
    pub fn of_plan(plan: &Plan<'_>) -> Result<Self> {
        let lab = std::env::current_exe()?;
        let mut fingerprints = Self {
            lab: digest::of_file(&lab).or_cannot("read", &lab)?,
            ..Self::default()
        };
        for (problem, solutions) in &plan.problems {
            let name = &problem.info().name;
            let rule = problem.counting_fingerprint().map(digest::of_bytes);
            fingerprints
                .rules
                .extend(rule.map(|rule| (name.into(), rule)));
            for solution in solutions.iter() {
                let key = [name, &solution.name].map(CompactString::from);
                fingerprints.solutions.insert(key, of_solution(solution)?);
            }
        }
        for cell in &plan.cells {
            let key = test_key(&Identity::new(&cell.problem.info().name, "", &cell.test));
            if let Entry::Vacant(entry) = fingerprints.tests.entry(key) {
                entry.insert(of_test(cell.problem, &cell.test)?);
            }
        }
        Ok(fingerprints)
    }

    pub fn of_row(&self, id: &Identity) -> CompactString {
        let [lab, solution, test, rule] = self.parts(id).map(Option::unwrap_or_default);
        format_compact!("{lab}+{solution}+{test}+{rule}")
            .trim_end_matches('+')
            .into()
    }

    /// A solution or a test that is not in this sweep cannot be checked, and its rows wait for a
    /// sweep that has it.
    pub fn vouch_for(&self, id: &Identity, fingerprint: &str) -> bool {
        let stored = fingerprint.split('+').chain(std::iter::repeat(""));
        self.parts(id)
            .into_iter()
            .zip(stored)
            .all(|(current, stored)| current.is_none_or(|current| current == stored))
    }

    fn parts(&self, id: &Identity) -> [Option<&str>; 4] {
        let solution = self.solutions.get(&id.solution());
        let (test, rule) = (self.tests.get(&test_key(id)), self.rules.get(&id.problem));
        [Some(&self.lab), solution, test, rule].map(|part| part.map(String::as_str))
    }
}

pub fn is_of_command(fingerprint: &str) -> bool {
    fingerprint.contains(COMMAND_MARK)
}

/// Tells the shards of one grid from those of another.
pub fn of_grid(plan: &Plan<'_>) -> String {
    let mut text = String::new();
    for cell in &plan.cells {
        let names: Vec<&str> = cell.solutions.iter().map(|own| &*own.name).collect();
        let (problem, Test { case, name, .. }) = (&cell.problem.info().name, &cell.test);
        text += &format!("{problem} {case:?} {:?} {names:?} {name}", cell.seeds);
    }
    digest::of_bytes(text)
}

fn test_key(id: &Identity) -> [CompactString; 3] {
    [id.problem.clone(), id.family.clone(), id.test.clone()]
}

/// Covers a program's limits, and its build or else its command with the files that this shows.
fn of_solution(solution: &Solution) -> Result<String> {
    let Some(program) = solution.program() else {
        let is_broken = matches!(solution.kind, SolutionKind::NotCompiled(_));
        return Ok(if is_broken { "broken" } else { "" }.into());
    };
    let is_sorter = matches!(solution.kind, SolutionKind::Sorter(_));
    let sandbox = sandbox::support().name();
    let mut text = format!("{is_sorter} {:?} {sandbox}", program.limits);
    if let Some(build) = &solution.fingerprint {
        return Ok(digest::of_bytes(text + build));
    }
    text += &format!("{:?}", program.command);
    text += &digest::of_inputs(solution.files())?;
    Ok(format!("{COMMAND_MARK}{}", digest::of_bytes(text)))
}

fn of_test(problem: &dyn AnyProblem, test: &Test) -> Result<String> {
    let text = problem.fingerprint(test)? + &digest::of_inputs(&test.file)?;
    Ok(match text.is_empty() {
        true => text,
        false => digest::of_bytes(text),
    })
}
