//! The least that the lab needs of a problem. A package meets it, as a compiled-in problem does.

use std::any::Any;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::Solution;
use crate::model::{Case, Counts, Enforcement, Fault, KeyValues, ProblemInfo, Result, Rng, Test};
use crate::wire::conversation::Evidence;

pub trait AnyProblem: Any + Send + Sync {
    fn info(&self) -> &ProblemInfo;

    /// Builds what runs of these strategies need. It is called once, before any run.
    fn prepare(&self, _strategies: &[&str], _enforcement: Enforcement) -> Result<()> {
        Ok(())
    }

    /// One of the problem's own strategies, by a name like `best` or `tournament-hybrid:block=16`.
    /// `None` if it cannot be run on this machine, which has been said by then.
    fn strategy(&self, name: &str) -> Result<Option<Solution>>;

    /// The case as a contest would set it.
    fn contest_case(&self, case: Case) -> Case {
        case
    }

    /// For a problem whose time limit follows from its solutions: a digest of all that it follows from.
    fn time_limit_source(&self) -> Result<Option<String>> {
        Ok(None)
    }

    /// That limit. It may take runs to find.
    fn derive_time_limit(&self, _enforcement: Enforcement) -> Result<f64> {
        Ok(self.info().time_limit)
    }

    /// The tests that `judge` runs by default.
    fn tests(&self) -> Vec<Test>;

    /// Refuses unknown names, and a size or a parameter that is out of range.
    fn check(&self, case: &Case) -> Result<()>;

    /// Refuses a size that the family cannot have, with the rule.
    fn check_size(&self, _case: &Case) -> Result<(), &'static str> {
        Ok(())
    }

    /// About the most bytes that the lab itself needs for a run.
    fn memory(&self, _test: &Test) -> u64 {
        0
    }

    /// Generates the test's instance, or reads and validates its file.
    fn load(&self, test: &Test) -> Result<Loaded<'_>>;

    /// The files that the problem is made of. No output may replace one.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// A text that changes whenever the runs on this test might, the lab's own build and the
    /// content of [`Test::file`] aside. Stored rows are run again when it does.
    fn fingerprint(&self, _test: &Test) -> Result<String> {
        Ok(String::new())
    }

    /// Decides what counts as a query, before the first run of these solutions on these tests. If the
    /// lab cannot tell, its runs have no count, and this says why.
    fn decide_counting(&self, _solutions: &[Solution], _tests: &[&Test]) -> Result<Option<String>> {
        Ok(None)
    }

    /// A text that changes with what [`Self::decide_counting`] has decided, once it has.
    fn counting_fingerprint(&self) -> Option<String> {
        None
    }

    /// Its description for a manifest, beside rows of these sizes and `counts`. `notes` hears of any
    /// reason not to trust them.
    fn describe(&self, sizes: &[usize], counts: &[&Counts], notes: &mut Vec<String>)
    -> ProblemInfo;

    /// What its own grader prints for these arguments and this input.
    fn grade(&self, _arguments: &[String], _input: &str) -> Result<String> {
        Ok(String::new())
    }
}

pub type Loaded<'p> = Arc<dyn AnyInstance<'p> + 'p>;

/// One instance, ready for any number of runs.
pub trait AnyInstance<'p>: Send + Sync {
    /// Fails only for bad usage, such as a program that cannot be started. If the judge fails,
    /// the outcome is `JE`.
    fn play(&self, solution: &Solution, copies: Copies<'_>) -> Result<Played>;

    /// Its size, if that is known before a run.
    fn n(&self) -> Option<usize>;

    /// Fails with the reason why it has no file, if it has none.
    fn require_file(&self) -> Result<()>;

    /// Writes its file.
    fn write(&self, out: &mut dyn Write) -> io::Result<()>;

    /// What a solution is told at the start, if the lab knows.
    fn opening(&self) -> Option<Vec<u8>> {
        None
    }

    /// The instance with a secret that differs a little, if the problem can make one.
    fn varied(&self, _rng: &mut Rng) -> Option<Loaded<'p>> {
        None
    }

    /// For an adversary, the instance that it ends on against this solution.
    fn settled(&self, _solution: &Solution) -> Result<Option<Loaded<'p>>> {
        Ok(None)
    }
}

/// What is kept of a run. The files must remember their own errors.
#[derive(Default)]
pub struct Copies<'a> {
    pub transcript: Option<&'a mut dyn Write>,
    /// Takes the instance file at the end, when even an adversary has one.
    pub instance: Option<&'a mut dyn Write>,
}

pub struct Played {
    pub facts: Facts,
    /// `None` for an accepted run.
    pub fault: Option<Fault>,
    /// The cost, unless the lab cannot know it.
    pub queries: Option<u64>,
    pub counts: Counts,
    /// The test's own score, where it has one.
    pub score: Option<f64>,
    pub evidence: Evidence,
}

/// What a row says about its instance. A package may know some of it only after the run.
#[derive(Clone, Default)]
pub struct Facts {
    pub n: Option<usize>,
    pub params: KeyValues,
    pub budget: Option<u64>,
    pub lower_bound: Option<f64>,
    /// The position of the subtask that it counts for.
    pub subtask: usize,
}
