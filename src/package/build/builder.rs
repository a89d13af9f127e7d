//! Decides from a program's files how it is to be built.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::compilation::{Compilation, Hints};
use super::imports::normalized;
use super::languages::{Language, Languages};
use super::recipe::{Argument, Method, Recipe};
use super::sources::{Context, Sources};
use crate::model::Result;

/// What a program is built with, beside its own files.
#[derive(Clone, Default)]
pub struct Builder {
    pub languages: Languages,
    /// Where to look for an imported file that does not lie beside the source, like `testlib.h`.
    pub libraries: Vec<PathBuf>,
}

impl Builder {
    /// The recipe for a file or a folder, or `None` if it is in no language of the table.
    pub fn recipe(
        &self,
        name: &str,
        path: &Path,
        arguments: &[OsString],
        hints: &Hints,
        context: Context,
    ) -> Result<Option<Recipe>> {
        let mut sources = Sources::at(path, context)?;
        let has = |script| sources.files.contains_key(&sources.home.join(script));
        let method = if path.is_dir() && (has("build") || has("run")) {
            Method::Scripts
        } else {
            let Some(language) = self.language_of(&sources, hints) else {
                return Ok(None);
            };
            let compilation = Compilation::of(&mut sources, language, hints)?;
            sources.add_imports(language, &self.libraries)?;
            for word in language.commands().flatten() {
                sources.add_outside(word.as_ref());
            }
            if language.runs_with_node() {
                add_node_project(&mut sources)?;
            }
            Method::Language(Box::new(compilation))
        };
        let words = arguments.iter().map(|word| sources.add_argument(word));
        Ok(Some(Recipe {
            name: name.into(),
            words: words.try_collect()?,
            sources,
            method,
        }))
    }

    /// The recipe for a package's command that is run as it is. A word that names a file of the
    /// package becomes its absolute path.
    pub fn command(&self, name: &str, words: &[String], context: Context) -> Result<Recipe> {
        let mut sources = Sources::empty(&context.base.clone(), context)?;
        let mut command = Vec::new();
        for word in words {
            let file = normalized(&sources.home.join(word));
            if Path::new(word).is_absolute() || !file.is_file() {
                command.push(Argument(word.into(), None));
            } else if !sources.may_copy(&file) || self.leads_to_a_tool(&file) {
                sources.add_outside(&file);
                command.push(Argument(file.into(), None));
            } else {
                sources.add(file.clone(), &file)?;
                if let Some(language) = self.languages.of_file(&file, &[]) {
                    sources.add_imports(language, &[])?;
                }
                command.push(Argument(OsString::new(), Some(file)));
            }
        }
        Ok(Recipe {
            name: name.into(),
            sources,
            method: Method::Command,
            words: command,
        })
    }

    /// Like `.venv/bin/python`, whose target is no source of the package, and no secret.
    fn leads_to_a_tool(&self, file: &Path) -> bool {
        file.is_symlink() && which::which(file).is_ok() && !self.languages.knows_extension_of(file)
    }

    /// Whether the file is for the lab to build. An executable script says itself how it is run,
    /// but some file systems call every file executable.
    pub fn is_source(&self, file: &Path) -> bool {
        let is_script = || fs::read(file).is_ok_and(|content| content.starts_with(b"#!"));
        let is_executable = || which::which(Path::new(".").join(file)).is_ok();
        self.languages.knows_extension_of(file)
            && file.is_file()
            && !(is_executable() && is_script())
    }

    /// The language of most of the files. A script is more likely to help than to be the program.
    fn language_of(&self, sources: &Sources, hints: &Hints) -> Option<&Language> {
        let hinted = hints.language.as_ref();
        let hinted = hinted.and_then(|code| self.languages.with_code(code));
        let files = sources.files.iter();
        let languages =
            files.filter_map(|(path, file)| self.languages.of_file(path, &file.content));
        let counted = languages.sorted_by_key(|language| &language.code);
        let counted = counted.dedup_by_with_count(|a, b| a.code == b.code);
        let best =
            counted.min_by_key(|(count, language)| (language.code == "bash", Reverse(*count)));
        hinted.or(best.map(|(_, language)| language))
    }
}

/// Keeps what Node would find around the original: its kind of module, and installed packages.
fn add_node_project(sources: &mut Sources) -> Result<()> {
    let mut above = sources.home.ancestors().map(|at| at.join("node_modules"));
    sources.node_modules = above.find(|folder| folder.is_dir());
    let manifest = sources.home.join("package.json");
    if !sources.context.is_alone && sources.may_copy(&manifest) {
        sources.add(manifest.clone(), &manifest)?;
    }
    Ok(())
}
