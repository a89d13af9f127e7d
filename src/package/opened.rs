//! A package that has been read, with all that its runs need.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use itertools::Itertools;

use super::budget::Budget;
use super::decision::Decision;
use super::description::{Derivation, Description, TestSpec};
use super::generators::Generators;

use super::info::{DEFAULT_SECONDS, info_of, listed};
use super::jury::Jury;
use super::location::{self, Found};
use super::programs::Programs;
use super::solutions::OwnSolutions;
use super::values::SizeRule;
use super::{config, contents, test_folder};
use crate::model::formula::Formula;
use crate::model::terminal::note;
use crate::model::{Enforcement, Error, ProblemInfo, Result, RunSettings, Test};
use crate::registry::{AnyProblem, limits_of};
use crate::wire::count_rule::CountRule;
use crate::wire::hosts::Style;

pub struct Package {
    pub(super) info: ProblemInfo,
    pub(super) files: Vec<PathBuf>,
    pub(super) tests: BTreeMap<String, TestSpec>,
    /// In the package's order, with one file for all the names of a linked test.
    pub(super) listed_tests: Vec<Test>,
    /// Of all that decides a run, but for the test and the solution.
    pub(super) digest: String,
    /// Of the files that are neither tests nor solutions.
    pub(super) digest_of_the_rest: OnceLock<String>,
    pub(super) decision: OnceLock<(Decision, CountRule)>,
    /// Where to put a line of querylab.toml, in words.
    pub(super) config_place: String,
    pub(super) has_driver: bool,
    pub(super) derivation: Option<Derivation>,
    pub(super) programs: Programs,
    pub(super) jury: Jury,
    pub(super) solutions: OwnSolutions,
    pub(super) generators: Generators,
    size_rule: Option<SizeRule>,
    pub(super) budget: Option<Budget>,
    pub(super) lower_bound: Option<Formula>,
}

impl Package {
    /// Reads a folder or a zip, and says what in it is not supported. It builds nothing.
    pub fn open(path: &Path, given: &RunSettings) -> Result<Self> {
        let config_file = given.config.as_ref().map(Path::new);
        let Found {
            name,
            root,
            mut description,
            config,
        } = location::read(path, config_file)?;
        let families = config.generators(&root, &description.tests)?;
        let generators = Generators::new(families, description.interactor.as_ref());
        let mut info = info_of(name, &description, &generators);
        info.sizes = config.sizes()?;
        info.package = Some(vec![path.to_string_lossy().into()]);
        let limits = limits_of(given, &info);
        let programs = Programs::new(root, config.languages()?, &description);
        let jury = Jury::new(&description, &config, &programs, limits)?;
        refuse_unseen_tests(&description, &generators, &jury, path)?;

        let checker_takes_flags = jury.checker_takes_flags();
        for test in &mut description.tests {
            test.checker_arguments.retain(|_| checker_takes_flags);
        }
        test_folder::check(&description.tests)?;
        contents::hide_secrets(&description, &jury, &generators, &programs);
        description.notes.iter().for_each(note);
        if description.tests.is_empty() && generators.described().is_empty() {
            note(
                "the package has no tests; under [tests], querylab.toml can name a `folder`, `arguments` or `generators`",
            );
        }
        info.can_be_lifted = jury.lifts(Enforcement::Soft);
        let can_derive = description.limits.seconds.is_none()
            && !description.tests.is_empty()
            && description.solutions.iter().any(|own| own.sets_time_limit);
        let derivation = description.derivation.filter(|_| can_derive);
        if description.limits.seconds.or(given.time_limit).is_none() && derivation.is_none() {
            note(format_args!(
                "the package states no time limit, so it is {DEFAULT_SECONDS} s; --time-limit sets one"
            ));
        }
        let config_place = match config.path() {
            _ if path.is_file() && config_file.is_none() => "a file for --config".into(),
            Some(file) => file.display().to_string(),
            None => format!(
                "{}, or in a file for --config",
                path.join(config::FILE_NAME).display()
            ),
        };
        let (budget, lower_bound) = (config.budget()?, config.lower_bound()?);
        let rules = (jury.digest(), config.tests.n, &budget, &lower_bound);
        let named = |test: TestSpec| (test.name.clone(), test);
        Ok(Self {
            digest_of_the_rest: OnceLock::new(),
            decision: OnceLock::new(),
            config_place,
            has_driver: description.has_driver || !description.linked.is_empty(),
            derivation,
            info,
            files: description.files,
            listed_tests: listed(&description.tests, jury.may_give_scores())?,
            tests: description.tests.into_iter().map(named).collect(),
            digest: format!("{rules:?}"),
            programs,
            jury,
            solutions: OwnSolutions::new(description.solutions, limits),
            generators,
            size_rule: config.tests.n,
            budget,
            lower_bound,
        })
    }

    pub(super) fn decision(&self) -> Option<&Decision> {
        self.decision.get().map(|(decision, _)| decision)
    }

    /// Until the decision, that of querylab.toml.
    pub(super) fn rule(&self) -> &CountRule {
        self.decision
            .get()
            .map_or(&self.jury.rule, |(_, rule)| rule)
    }

    pub(super) fn size_rule(&self) -> Option<SizeRule> {
        let has_no_opening = self.decision().is_some_and(|own| own.has_no_opening);
        self.size_rule
            .or((!has_no_opening).then_some(SizeRule::Opening(1)))
    }

    pub(super) fn budget_at(&self, n: Option<u64>) -> Option<u64> {
        self.budget.as_ref()?.whole_at(n)
    }

    /// One of the package's tests, a file of the user's, or else a generated case, with no name.
    pub(super) fn spec_of(&self, test: &Test) -> Result<TestSpec> {
        if let Some(own) = self.tests.get(&test.name).filter(|_| !test.is_users_file()) {
            return Ok(own.clone());
        }
        // Arguments that all of the package's tests share are meant for any test.
        let shared = |of: fn(&TestSpec) -> &Vec<String>| {
            let with_files = self.tests.values().filter(|own| own.input.is_some());
            let shared = with_files.map(of).all_equal_value();
            shared.cloned().unwrap_or_default()
        };
        let spec = match &test.file {
            Some(file) if self.generators.has_seeded_interactor => {
                let cause = "the interactor draws its own secret, from {n} and {seed}";
                return Err(Error::file("use the test", file, cause));
            }
            Some(file) => {
                let mut spec = test_folder::test_at(file.parent().unwrap_or(Path::new("")), file);
                spec.note_broken_link();
                spec
            }
            None => {
                self.check(&test.case)?;
                let generator = self.generators.of_family(&test.case.family).cloned();
                TestSpec {
                    generator,
                    ..TestSpec::default()
                }
            }
        };
        Ok(TestSpec {
            interactor_arguments: shared(|own| &own.interactor_arguments),
            solution_arguments: shared(|own| &own.solution_arguments),
            ..spec
        })
    }

    /// The position of the solution that makes the test's answer, if one has to be made.
    pub(super) fn answering_solution(&self, test: &TestSpec) -> Option<usize> {
        self.solutions
            .main()
            .filter(|_| test.answer.is_none() && self.jury.has_checker())
    }
}

/// An interactor that is never shown its test would reject every solution.
fn refuse_unseen_tests(
    package: &Description,
    generators: &Generators,
    jury: &Jury,
    path: &Path,
) -> Result<()> {
    let has_files =
        !generators.families.is_empty() || package.tests.iter().any(|test| test.input.is_some());
    let mut arguments = package.interactor.iter().flat_map(|own| &own.arguments);
    if generators.has_seeded_interactor && !package.tests.is_empty() {
        let cause = "it has tests, but its interactor's `program` has {n} or {seed}, which only a generated test gives";
        return Err(Error::file("use", path, cause));
    }
    if has_files && jury.style == Style::Plain && !arguments.any(|word| word.contains("{input}")) {
        let cause = "its interactor would not get the tests; under [interactor], put {input} in the \
                     `program`, or set the `style` to kattis or testlib";
        return Err(Error::file("use", path, cause));
    }
    Ok(())
}
