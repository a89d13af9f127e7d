//! The programs of a package, from what its description says to a command.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::build::{Builder, Built, Context, Dialect, Hints, Languages, Recipe, TESTLIB};
use super::description::{Description, ProgramSpec};
use crate::model::{FileContext, Result};
use crate::process::{Limits, Program, WorkingFolder};
use crate::registry::{Solution, SolutionKind};

/// Builds programs as this package would have them built.
#[derive(Default)]
pub struct Programs {
    pub root: PathBuf,
    pub builder: Builder,
    pub constants: BTreeMap<String, String>,
    /// Kattis's `include/`.
    pub included: Option<PathBuf>,
    pub linked: Vec<PathBuf>,
    pub dialect: Dialect,
}

impl Programs {
    pub fn new(root: PathBuf, languages: Languages, package: &Description) -> Self {
        let libraries = package.libraries.clone();
        Self {
            root,
            builder: Builder {
                languages,
                libraries,
            },
            constants: package.constants.clone(),
            included: package.included.clone(),
            linked: package.linked.clone(),
            dialect: package.dialect,
        }
    }

    /// The program before its constants are filled in, or `None` if it is in no known language.
    fn plan(
        &self,
        name: &str,
        program: &ProgramSpec,
        hints: &Hints,
        reads_secrets: bool,
    ) -> Result<Option<Recipe>> {
        let path = self.root.join(&program.first);
        let context = self.context(&path, &self.root, reads_secrets)?;
        let is_executable = which::which(std::path::absolute(&path)?).is_ok();
        let cannot_run_as_it_is = path.exists() && !is_executable;
        if program.is_source || cannot_run_as_it_is || self.builder.is_source(&path) {
            let arguments: Vec<OsString> = program.arguments.iter().map(Into::into).collect();
            let recipe = self
                .builder
                .recipe(name, &path, &arguments, hints, context.clone())?;
            if recipe.is_some() || !is_executable {
                return Ok(recipe);
            }
        }
        let words = [std::slice::from_ref(&program.first), &program.arguments].concat();
        self.builder.command(name, &words, context).map(Some)
    }

    /// For the program at this `path`, whose command's paths start from the `base`.
    fn context(&self, path: &Path, base: &Path, reads_secrets: bool) -> Result<Context> {
        let real = |path: &Path| fs::canonicalize(path).ok();
        // In Kattis's submissions/, the files of one folder are programs of their own.
        let submissions = real(&self.root.join("submissions")).filter(|_| self.included.is_some());
        let is_submission =
            submissions.is_some() && real(&path.with_file_name("..")) == submissions;
        Ok(Context {
            package: real(&self.root),
            base: fs::canonicalize(base).or_cannot("read", base)?,
            reads_secrets,
            is_alone: is_submission && path.is_file() && !reads_secrets,
        })
    }

    fn for_any_program(&self, own: &Hints) -> Hints {
        Hints {
            dialect: own.dialect.or(Some(self.dialect)),
            ..own.clone()
        }
    }

    fn for_solution(&self, own: &Hints) -> Hints {
        Hints {
            included: self.included.clone(),
            linked: self.linked.clone(),
            ..self.for_any_program(own)
        }
    }

    pub fn solution(&self, name: &str, program: &ProgramSpec) -> Result<Option<Recipe>> {
        let recipe = self.plan(name, program, &self.for_solution(&program.hints), false)?;
        Ok(recipe.map(|recipe| recipe.replacing(&self.constants)))
    }

    /// The interactor, the checker or a generator, with its constants still in place.
    pub fn helper(&self, role: &str, program: &ProgramSpec) -> Result<Recipe> {
        let name = format!("the {role} {}", program.first);
        let recipe = self.plan(&name, program, &self.for_any_program(&program.hints), true)?;
        recipe.ok_or_else(|| error!("cannot build {name}: {UNKNOWN_LANGUAGE}"))
    }

    /// A user's command as a solution. If its first word is a source file, that is built. `None` if
    /// this machine cannot build it, which has been said by then.
    pub fn own(
        &self,
        name: &str,
        command: &[OsString],
        limits: Limits,
    ) -> Result<Option<Solution>> {
        let Some(recipe) = self.own_recipe(command)? else {
            let program = Program::new(name, command.into(), limits)?;
            return Ok(Some(Solution::new(name, SolutionKind::Program(program))));
        };
        let Some(mut solution) = recipe.solution(name, limits)? else {
            return Ok(None);
        };
        if let SolutionKind::Program(program) = &mut solution.kind {
            program.access.folder = WorkingFolder::Callers;
        }
        let names_folder = |word: &OsString| {
            let word = word.to_string_lossy();
            Path::new(word.rsplit('=').next().unwrap_or_default()).is_dir()
        };
        // A folder may hold anything, so the lab cannot tell what the program reads.
        solution
            .fingerprint
            .take_if(|_| command[1..].iter().any(names_folder));
        if let Some(fingerprint) = &mut solution.fingerprint {
            *fingerprint += &recipe.sources.digest_of_named_files();
        }
        Ok(Some(solution))
    }

    fn own_recipe(&self, command: &[OsString]) -> Result<Option<Recipe>> {
        let file = command.first().map(Path::new);
        let Some(file) = file.filter(|file| self.builder.is_source(file)) else {
            return Ok(None);
        };
        let (name, hints) = (file.to_string_lossy(), self.for_solution(&Hints::default()));
        let context = self.context(file, ".".as_ref(), false)?;
        let recipe = self
            .builder
            .recipe(&name, file, &command[1..], &hints, context)?;
        Ok(recipe.map(|recipe| recipe.replacing(&self.constants)))
    }
}

pub const UNKNOWN_LANGUAGE: &str = "it is not executable, and in no language that the lab knows; [languages] in querylab.toml can add one";

impl Recipe {
    pub fn replacing(mut self, texts: &BTreeMap<String, String>) -> Self {
        self.sources.replace(texts);
        self
    }

    pub fn uses_testlib(&self) -> bool {
        self.sources.contains_text(TESTLIB)
    }

    /// Builds a solution. It is `None` if its compiler is missing, which has been said by then.
    pub fn solution(&self, name: &str, limits: Limits) -> Result<Option<Solution>> {
        let (kind, fingerprint) = match self.build(limits)? {
            Built::Ready(mut program, fingerprint) => {
                program.name = name.into();
                (SolutionKind::Program(*program), fingerprint)
            }
            Built::NotCompiled(lines) => (SolutionKind::NotCompiled(lines), None),
            Built::Unavailable => return Ok(None),
        };
        Ok(Some(Solution {
            sources: self.sources.origins(),
            fingerprint,
            ..Solution::new(name, kind)
        }))
    }

    /// Builds a program without which nothing can be judged. The text changes with its sources,
    /// its commands, its compiler and the headers that this read.
    pub fn fingerprinted_helper(&self, limits: Limits) -> Result<(Program, String)> {
        let name = &self.name;
        let cause = match self.build(limits)? {
            Built::Ready(program, fingerprint) => {
                return Ok((*program, fingerprint.unwrap_or_else(|| self.digest())));
            }
            Built::Unavailable => "its compiler is missing".into(),
            Built::NotCompiled(_) if self.lacks_testlib() => format!(
                "it includes `{TESTLIB}`, which the package lacks. Get that from \
                 https://github.com/MikeMirzayanov/testlib, or for an IOI task from that year's \
                 tasks. Put it beside the source, at the top of the package, or beside the file \
                 that --config names"
            ),
            Built::NotCompiled(lines) => format!("the compiler says:\n{lines}"),
        };
        Err(error!("cannot build {name}: {cause}"))
    }

    fn lacks_testlib(&self) -> bool {
        let mut files = self.sources.files.keys();
        self.uses_testlib() && !files.any(|file| file.ends_with(TESTLIB))
    }
}
