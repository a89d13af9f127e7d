//! What tells one run from every other.

use std::cmp::Ordering;
use std::fmt;

use compact_str::CompactString;
use itertools::Itertools;

use crate::model::text::grouped;
use crate::model::{Case, Setting, Test};

/// Its order is that of the rows. A test from a file is known by its name and not by its size,
/// since an edit may change that, and a package tells it only during the run.
#[derive(Clone, Debug)]
pub struct Identity {
    pub problem: CompactString,
    pub strategy: CompactString,
    pub family: CompactString,
    /// A named test may have no known size.
    pub n: Option<usize>,
    pub setting: Setting,
    pub seed: u64,
    /// Empty for a generated instance.
    pub test: CompactString,
}

/// The family, the size unless the test has a name, the setting, the seed and the test's name.
pub type InstanceKey<'a> = (&'a str, Option<usize>, &'a Setting, u64, &'a str);

impl Identity {
    pub fn new(problem: &str, solution: &str, test: &Test) -> Self {
        Self {
            problem: problem.into(),
            strategy: solution.into(),
            family: test.case.family.as_str().into(),
            n: Some(test.case.n).filter(|&n| n > 0),
            setting: test.case.setting.clone(),
            seed: test.case.seed,
            test: test.name.as_str().into(),
        }
    }

    pub fn is_named(&self) -> bool {
        !self.test.is_empty()
    }

    /// The problem and the strategy.
    pub fn solution(&self) -> [CompactString; 2] {
        [self.problem.clone(), self.strategy.clone()]
    }

    /// What two solutions' runs on one instance have in common.
    pub fn instance(&self) -> InstanceKey<'_> {
        let n = self.n.filter(|_| !self.is_named());
        (&self.family, n, &self.setting, self.seed, &self.test)
    }

    pub fn case(&self) -> Case {
        Case {
            family: self.family.to_string(),
            n: self.n.unwrap_or(0),
            setting: self.setting.clone(),
            seed: self.seed,
        }
    }

    /// The solution and the case, which leave the seed and the test open.
    pub fn solution_and_case(&self) -> (&str, &str, &str, Option<usize>, &Setting) {
        let (problem, strategy) = (&self.problem, &self.strategy);
        (problem, strategy, &self.family, self.n, &self.setting)
    }

    /// `random, n = 500, q2=0`.
    pub fn case_name(&self) -> String {
        let size = self.n.map(|n| format!("n = {}", grouped(n)));
        let setting = (!self.setting.is_empty()).then(|| self.setting.to_string());
        let parts = [Some(self.family.to_string()), size, setting];
        parts.into_iter().flatten().join(", ")
    }
}

impl Ord for Identity {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_solution = (&self.problem, &self.strategy).cmp(&(&other.problem, &other.strategy));
        by_solution.then_with(|| self.instance().cmp(&other.instance()))
    }
}

impl PartialOrd for Identity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Identity {}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}: ", self.problem, self.strategy)?;
        match (self.is_named(), self.setting.is_empty()) {
            (true, true) => write!(out, "test {}", self.test),
            (true, false) => write!(out, "test {}, {}", self.test, self.setting),
            (false, _) => write!(out, "{}, seed {}", self.case_name(), self.seed),
        }
    }
}
