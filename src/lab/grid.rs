//! The tests that a command was asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::test_files;
use crate::model::text::{listed, quoted};
use crate::model::{Case, ProblemInfo, Result, Setting, Test, names, sizes};
use crate::registry::AnyProblem;

/// The largest default size of a problem that states none.
const DEFAULT_MAX_N: usize = 10_000;

/// An empty list means the default.
#[derive(Debug, Default)]
pub struct Grid {
    pub families: Vec<String>,
    pub sizes: Vec<usize>,
    pub seeds: Option<u64>,
    pub parameters: BTreeMap<String, Vec<String>>,
    /// A folder of instance files, which take the place of generated ones.
    pub tests: Option<PathBuf>,
    /// Whether the defaults are a contest's: the problem's own tests, and one seed.
    pub is_contest: bool,
}

/// A problem's tests, but for their seeds and the values that `--set` gives. These multiply, so
/// their number is known before they are made.
pub struct Outline<'a> {
    pub tests: Vec<Test>,
    pub parameters: Vec<(&'a str, &'a [String])>,
}

impl Outline<'_> {
    pub fn settings(&self) -> u64 {
        let counts = self.parameters.iter().map(|own| own.1.len() as u64);
        counts.fold(1, u64::saturating_mul)
    }

    pub fn into_tests(self) -> Vec<Test> {
        let mut tests = self.tests;
        for (key, values) in self.parameters {
            let with = |(test, value): (&Test, &String)| Test {
                case: test.case.clone().set(key, value),
                ..test.clone()
            };
            let pairs = tests.iter().cartesian_product(values.iter().unique());
            tests = pairs.map(with).collect();
        }
        tests
    }
}

impl Grid {
    /// Whether any size, seed, family or parameter was given.
    pub fn has_cases(&self) -> bool {
        !self.generator_flags().is_empty() || !self.parameters.is_empty()
    }

    /// Refuses a family or a parameter that none of the problems has.
    pub fn check(&self, problems: &[&dyn AnyProblem]) -> Result<()> {
        let infos = || problems.iter().map(|problem| problem.info());
        let families: BTreeSet<&str> = infos()
            .flat_map(|info| info.family_names().chain(group_names(info)))
            .collect();
        let parameters: BTreeSet<&str> = infos().flat_map(ProblemInfo::parameter_names).collect();
        for family in &self.families {
            names::position("family", family, families.iter().copied())?;
        }
        for key in self.parameters.keys() {
            names::position("parameter", key, parameters.iter().copied())?;
        }
        Ok(())
    }

    /// A family or a parameter applies if the problem has it. `notes` hears of what is passed over.
    pub fn outline(
        &self,
        problem: &dyn AnyProblem,
        notes: &mut Vec<String>,
    ) -> Result<Outline<'_>> {
        let info = problem.info();
        let mut parameters =
            Vec::from_iter(self.parameters.iter().map(|(key, own)| (&**key, &**own)));
        parameters.retain(|(key, _)| info.parameter_names().contains(key));
        let tests = if let Some(folder) = &self.tests {
            let mut ignored = self.generator_flags();
            let unused = parameters.extract_if(.., |(key, _)| !info.is_for_files(key));
            ignored.extend(unused.map(|(key, _)| format!("--set {key}")));
            notes.extend(ignored_with_files(&ignored));
            test_files::in_folder(problem, folder, notes)?
        } else if let Some(tests) = self.own_tests(problem) {
            let has_no_use = self.seeds.is_some() && !tests.iter().any(Test::is_generated);
            notes.extend(ignored_with_files(&["--seeds".into()]).filter(|_| has_no_use));
            tests
        } else {
            let cases = self.cases(info, parameters.is_empty())?;
            cases.into_iter().map(Test::generated).collect()
        };
        Ok(Outline { tests, parameters })
    }

    /// The problem's own tests in the chosen families, unless tests are to be generated. A
    /// measurement prefers a range of sizes to a contest's generated tests.
    fn own_tests(&self, problem: &dyn AnyProblem) -> Option<Vec<Test>> {
        let mut tests = problem.tests();
        let is_in = |test: &Test, group: &String| Path::new(&test.case.family).starts_with(group);
        tests.retain(|test| self.is_contest || !test.is_generated());
        tests.retain(|test| {
            self.families.is_empty() || self.families.iter().any(|group| is_in(test, group))
        });
        let can_generate = problem.info().family_names().next().is_some();
        (self.sizes.is_empty() && !(tests.is_empty() && can_generate)).then_some(tests)
    }

    /// Small runs are cheap and noisy, and large ones are dear and steady.
    pub fn seeds_of(&self, test: &Test) -> u64 {
        match (test.is_generated(), self.seeds, test.case.n) {
            (false, ..) => 1,
            (true, Some(seeds), _) => seeds,
            _ if self.is_contest => 1,
            (true, None, ..=500) => 100,
            (true, None, 501..=10_000) => 10,
            (true, None, _) => 5,
        }
    }

    fn generator_flags(&self) -> Vec<String> {
        let flags = [
            ("--n", !self.sizes.is_empty()),
            ("--seeds", self.seeds.is_some()),
            ("--family", !self.families.is_empty()),
        ];
        let given = flags.into_iter().filter(|&(_, is_given)| is_given);
        given.map(|(flag, _)| flag.into()).collect()
    }

    fn families_of<'a>(&self, info: &'a ProblemInfo) -> Result<BTreeSet<&'a str>> {
        if info.family_names().next().is_none() {
            let name = quoted(&info.name);
            bail!(
                "{name} has no generators, so --n cannot be used; name some in its querylab.toml"
            );
        }
        let is_a_limit = |name: &str| info.subtasks.iter().any(|own| own.family == name);
        let is_chosen = |name: &&str| match &self.families[..] {
            [] => info.is_default_family(name) || (self.sizes.is_empty() && is_a_limit(name)),
            asked => asked.iter().any(|asked| asked == name),
        };
        Ok(info.family_names().filter(is_chosen).collect())
    }

    /// With default sizes and no parameters, each subtask's limit comes with its own setting too.
    fn cases(&self, info: &ProblemInfo, has_no_parameters: bool) -> Result<BTreeSet<Case>> {
        let families = self.families_of(info)?;
        let case = |family: &str, n: usize, setting: &Setting| Case {
            setting: setting.clone(),
            ..Case::new(n).family(family)
        };
        let mut cases = BTreeSet::new();
        for &family in &families {
            let sizes = match &self.sizes[..] {
                [] => &default_sizes(info, family),
                given => given,
            };
            cases.extend(sizes.iter().map(|&n| case(family, n, &Setting::default())));
        }
        if self.sizes.is_empty() && has_no_parameters {
            let limits = info
                .subtasks
                .iter()
                .filter(|own| families.contains(&*own.family));
            cases.extend(limits.map(|subtask| case(&subtask.family, subtask.n, &subtask.setting)));
        }
        Ok(cases)
    }
}

/// A sentence on flags that only generated instances have a use for, if there are any.
pub fn ignored_with_files(flags: &[String]) -> Option<String> {
    let verb = if flags.len() == 1 { "is" } else { "are" };
    let sentence = format!(
        "{} {verb} ignored, since the tests come from files",
        listed(flags)
    );
    (!flags.is_empty()).then_some(sentence)
}

/// The groups of named tests, and the folders that hold them, like `secret` for `secret/large`.
fn group_names(info: &ProblemInfo) -> impl Iterator<Item = &str> {
    let groups = info.families.iter().filter(|family| family.is_group);
    let folders = groups.flat_map(|group| Path::new(&*group.name).ancestors());
    folders
        .filter_map(Path::to_str)
        .filter(|name| !name.is_empty())
}

/// Those that the problem states. Or else 10, 30, 100, …, up to the statement's largest size for the
/// family, or for the problem.
pub fn default_sizes(info: &ProblemInfo, family: &str) -> Vec<usize> {
    if !info.sizes.is_empty() {
        return sizes::of_ranges(&info.sizes, None);
    }
    let own = info.subtasks.iter().filter(|own| own.family == family);
    let largest = own.map(|subtask| subtask.n).max().or(info.max_n());
    let largest = largest.unwrap_or(DEFAULT_MAX_N);
    let steps = (1..).flat_map(|power| [1, 3].map(|step| step * 10_usize.pow(power)));
    Vec::from_iter(steps.take_while(|&n| n < largest).chain([largest]))
}
