//! The keys that name a package's programs and tests, in place of what its format says.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Config, Text, in_written_order};
use crate::model::Result;
use crate::model::text::quoted;
use crate::package::description::{
    Description, FAILURES, ProgramSpec, SolutionSpec, TestSpec, expecting,
};
use crate::package::test_folder;
use crate::package::values::{Seconds, Words};
use crate::wire::hosts::Style;
use crate::wire::hosts::cms::MAX_PROCESSES;

const DEFAULT_TEST_FOLDER: &str = "tests";
/// The group of the tests that are only arguments.
const ARGUMENTS_GROUP: &str = "arguments";

impl Config {
    /// The texts to replace, each of which the interactor's or the checker's sources must hold.
    pub fn lift(&self, is_in_sources: impl Fn(&str) -> bool) -> Result<BTreeMap<String, String>> {
        let mut lift = BTreeMap::new();
        for (text, replacement) in &self.interactor.lift {
            if text.get_ref().is_empty() || !is_in_sources(text.get_ref()) {
                let cause = format!(
                    "the text to lift, {}, is in no source of the interactor or the checker",
                    quoted(text.get_ref())
                );
                return Err(self.error(text.span(), cause));
            }
            lift.insert(text.get_ref().clone(), replacement.clone());
        }
        Ok(lift)
    }

    pub fn generators(
        &self,
        root: &Path,
        tests: &[TestSpec],
    ) -> Result<Vec<(String, ProgramSpec)>> {
        let mut generators = Vec::new();
        for (name, command) in in_written_order(&self.tests.generators) {
            let family = self.checked_name(name, ",")?;
            if tests.iter().any(|test| test.group == family) {
                let cause = quoted(family) + " is a group of tests; choose another name";
                return Err(self.error(name.span(), cause));
            }
            generators.push((family, self.program(root, command)?));
        }
        Ok(generators)
    }

    /// Puts what it says in place of what the format said.
    pub fn amend(&self, root: &Path, package: &mut Description) -> Result<()> {
        if let Some(program) = &self.interactor.program {
            package.interactor = Some(self.program(root, program)?);
        }
        package.style = self.interactor.style.or(package.style);
        if let Some(checker) = &self.interactor.checker {
            if *package.style.get_or_insert(Style::Testlib) != Style::Testlib {
                return Err(self.error(checker.span(), "only the style `testlib` has a checker"));
            }
            package.checker = Some(self.program(root, checker)?);
        }
        if let Some(processes) = &self.interactor.processes {
            if package.style != Some(Style::Cms)
                || !(1..=MAX_PROCESSES).contains(processes.get_ref())
            {
                let cause =
                    format!("only the style `cms` has `processes`, from 1 to {MAX_PROCESSES}");
                return Err(self.error(processes.span(), cause));
            }
            package.setup.processes = *processes.get_ref();
        }
        package.setup.io = self.solutions.io.unwrap_or(package.setup.io);
        if let Some(files) = &self.solutions.link {
            package.linked = files.iter().map(|own| self.file(root, own)).try_collect()?;
        }
        let limits = &mut package.limits;
        limits.seconds = self.limits.time.map(|time| time.0).or(limits.seconds);
        limits.memory_mib = self.limits.memory.map(|mib| mib.0).or(limits.memory_mib);
        if let Some(Seconds(seconds)) = self.limits.interactor_time {
            package.interactor_limits.seconds = Some(seconds);
        }
        if self.tests.folder.is_some() || !self.tests.arguments.is_empty() {
            // The format's groups are of other tests.
            (package.groups, package.is_scored) = (None, false);
        }
        self.amend_tests(root, package)?;
        self.amend_solutions(root, package)
    }

    fn amend_tests(&self, root: &Path, package: &mut Description) -> Result<()> {
        match (&self.tests.folder, &self.tests.arguments[..]) {
            (Some(folder), [_, ..]) => {
                let cause = "the tests are either in a `folder` or given as `arguments`";
                return Err(self.error(folder.span(), cause));
            }
            (Some(folder), []) => {
                package.tests = test_folder::read(&root.join(folder.get_ref()), &mut package.notes)
                    .map_err(|cause| self.error(folder.span(), cause))?;
                if package.tests.is_empty() {
                    let cause = format!("{} holds no test", quoted(folder.get_ref()));
                    return Err(self.error(folder.span(), cause));
                }
            }
            (None, []) => {
                let folder = root.join(DEFAULT_TEST_FOLDER);
                if package.tests.is_empty() && folder.is_dir() {
                    package.tests = test_folder::read(&folder, &mut package.notes)?;
                }
            }
            (None, arguments) => {
                self.refuse_repeats(arguments.iter())?;
                let tests = arguments.iter().map(|text| {
                    Ok(TestSpec {
                        name: text.get_ref().trim().into(),
                        group: ARGUMENTS_GROUP.into(),
                        interactor_arguments: self.words(text)?,
                        ..TestSpec::default()
                    })
                });
                package.tests = tests.collect::<Result<_>>()?;
            }
        }
        Ok(())
    }

    fn amend_solutions(&self, root: &Path, package: &mut Description) -> Result<()> {
        let (accepted, rejected) = (&self.solutions.accepted, &self.solutions.rejected);
        self.refuse_repeats(accepted.iter().chain(rejected))?;
        for (texts, expected) in [
            (accepted, expecting("accepted", &[], &[])),
            (rejected, expecting("rejected", &FAILURES, &FAILURES)),
        ] {
            for text in texts {
                let (name, expected) = (text.get_ref().trim(), Some(expected.clone()));
                let is_it = |own: &&mut SolutionSpec| own.name == name || own.program.first == name;
                match package.solutions.iter_mut().find(is_it) {
                    Some(known) => known.expected = expected,
                    None => package.solutions.push(SolutionSpec {
                        name: name.into(),
                        program: self.program(root, text)?,
                        expected,
                        sets_time_limit: false,
                    }),
                }
            }
        }
        Ok(())
    }

    fn refuse_repeats<'a>(&self, texts: impl Iterator<Item = &'a Text>) -> Result<()> {
        match texts.duplicates_by(|text| text.get_ref().trim()).next() {
            Some(text) => Err(self.error(text.span(), quoted(text.get_ref()) + " is there twice")),
            None => Ok(()),
        }
    }

    fn file(&self, root: &Path, name: &Text) -> Result<PathBuf> {
        let file = root.join(name.get_ref());
        if !file.is_file() {
            let cause = quoted(name.get_ref()) + &format!(" is no file in {}", root.display());
            return Err(self.error(name.span(), cause));
        }
        Ok(file)
    }

    fn words(&self, text: &Text) -> Result<Vec<String>> {
        let words = Words::try_from(text.get_ref().clone());
        Ok(words.map_err(|cause| self.error(text.span(), cause))?.0)
    }

    /// A source file or a command, with any arguments. A path with spaces needs no quotes if it
    /// stands alone.
    fn program(&self, root: &Path, text: &Text) -> Result<ProgramSpec> {
        let is_in_package = |path: &str| !path.is_empty() && root.join(path).exists();
        let mut arguments = match text.get_ref() {
            whole if is_in_package(whole) => vec![whole.clone()],
            _ => self.words(text)?,
        };
        let first = arguments.remove(0);
        if !is_in_package(&first) && (first.contains('/') || which::which(&first).is_err()) {
            let (first, root) = (quoted(first), root.display());
            let cause = format!("{first} is neither a file in {root} nor a program on the PATH");
            return Err(self.error(text.span(), cause));
        }
        Ok(ProgramSpec {
            first,
            arguments,
            ..ProgramSpec::default()
        })
    }
}
