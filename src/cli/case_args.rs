//! CASE: the flags that name one instance.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::lab::test_files;
use crate::model::sizes::parse_size;
use crate::model::text::quoted;
use crate::model::{Case, RANDOM, Result, Setting, Test, names, parse_count};
use crate::registry::AnyProblem;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "The case")]
pub struct CaseArgs {
    /// The size, like 500 or 1e4
    #[arg(long, value_parser = parse_size, allow_negative_numbers = true)]
    pub n: Option<usize>,
    /// The generator [default: random]
    #[arg(long)]
    pub family: Option<String>,
    /// Seeds the instance, and apart from it a strategy's own choices
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = parse_count, allow_negative_numbers = true)]
    pub seed: u64,
    /// Set a parameter, like q2=0; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Read the instance from a file instead; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["n", "family"])]
    pub input: Option<PathBuf>,
    /// Take the package's test of this name instead
    #[arg(long, value_name = "NAME", conflicts_with_all = ["n", "family", "input"])]
    pub test: Option<String>,
}

impl CaseArgs {
    pub fn test(&self, any: &dyn AnyProblem) -> Result<Test> {
        let (problem, setting) = (any.info(), setting_of(&self.set)?);
        if let Some(name) = &self.test {
            if !setting.is_empty() {
                bail!("--set cannot be given beside --test, since the test decides");
            }
            let mut tests = any.tests();
            let labels: Vec<String> = tests.iter().map(Test::label).collect();
            let position = names::position("test", name, labels.iter().map(String::as_str))?;
            return Ok(tests.swap_remove(position));
        }
        if let Some(path) = &self.input {
            if let Some((key, _)) = setting.pairs().find(|(key, _)| !problem.is_for_files(key)) {
                problem.check_parameter(key)?;
                bail!(
                    "{} cannot be set beside --input, since the file decides it",
                    quoted(key)
                );
            }
            let mut test = file_test(path);
            (test.case.setting, test.case.seed) = (setting, self.seed);
            // A pipe can be read only once.
            if path.is_file() {
                test_files::validate(any, &mut test)?;
            }
            return Ok(test);
        }
        let Some(n) = self.n.or(problem.sizes.iter().map(|own| own.last).max()) else {
            bail!("name a case with --n N, a file with --input FILE, or a test with --test NAME");
        };
        // A package's generators have any names.
        let default = problem.family_names().find_or_first(|&own| own == RANDOM);
        let family = self.family.as_deref().or(default).unwrap_or(RANDOM).into();
        let seed = self.seed;
        Ok(Test::generated(Case {
            family,
            n,
            setting,
            seed,
        }))
    }

    /// The flags that were given, like `--family` or `--set q2`.
    pub fn given(&self) -> Vec<String> {
        let flags = [
            ("--n", self.n.is_some()),
            ("--family", self.family.is_some()),
            ("--seed", self.seed != 0),
            ("--input", self.input.is_some()),
            ("--test", self.test.is_some()),
        ];
        let given = flags.into_iter().filter(|&(_, is_given)| is_given);
        let keys = self.set.iter().filter_map(|own| own.split('=').next());
        let keys = keys.map(|key| format!("--set {}", key.trim()));
        given.map(|(flag, _)| flag.into()).chain(keys).collect()
    }
}

/// The test in one file, which is named after the file.
pub fn file_test(path: &Path) -> Test {
    Test::of_file(path, path.file_name().map_or(path, Path::new))
}

pub fn setting_of(assignments: &[String]) -> Result<Setting> {
    Setting::parse(assignments.iter().map(String::as_str))
}
