//! The table of languages: which files are whose, and how they are compiled and run.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::package::values::{Pattern, Words};

/// The words of the table that a dialect replaces.
pub const CPP_STANDARD: &str = "-std=gnu++20";
const CPYTHON_FIRST: &str = "python3|pypy3";
pub const PYPY_FIRST: &str = "pypy3|python3";

/// How a package's own system builds and runs a language, where that differs from the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Like 17.
    pub cpp_standard: Option<u8>,
    pub prefers_pypy: bool,
}

/// A row of the table. In `querylab.toml`, a key that is left out keeps the table's value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub code: String,
    /// Whether querylab.toml gives the row, so that no dialect changes it.
    #[serde(skip)]
    pub is_configured: bool,
    pub extensions: Vec<String>,
    /// With this, the language claims a shared extension only for a file that starts so.
    pub shebang: Option<Pattern>,
    pub compile: Option<Words>,
    pub run: Option<Words>,
    /// The names of the file at which a program of several files starts.
    pub main: Vec<String>,
    /// Finds the text that may name other source files.
    pub imports: Option<Pattern>,
}

impl Language {
    pub fn has_extension_of(&self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension == own.as_str())
    }

    /// Whether its programs are started by the name of a class, as on the JVM.
    pub fn runs_a_class(&self) -> bool {
        let mut words = self.run.iter().flat_map(|run| &run.0);
        words.any(|word| word.contains("{class}"))
    }

    pub fn commands(&self) -> impl Iterator<Item = &Vec<String>> {
        self.compile.iter().chain(&self.run).map(|words| &words.0)
    }

    /// The first words of its commands, like `g++|clang++`.
    pub fn tools(&self) -> impl Iterator<Item = &String> {
        let firsts = self.commands().map(|words| &words[0]);
        firsts.filter(|word| !word.contains('{'))
    }

    pub fn runs_with_node(&self) -> bool {
        self.tools().any(|names| names.contains("node"))
    }

    pub fn in_dialect(&self, dialect: Dialect) -> Self {
        let mut own = self.clone();
        let commands = own.compile.iter_mut().chain(&mut own.run);
        let words = commands.flat_map(|words| &mut words.0);
        for word in words.filter(|_| !self.is_configured) {
            match (word.as_str(), dialect.cpp_standard) {
                (CPP_STANDARD, Some(year)) => *word = format!("-std=gnu++{year:02}"),
                (CPYTHON_FIRST, _) if dialect.prefers_pypy => *word = PYPY_FIRST.into(),
                _ => {}
            }
        }
        own
    }

    /// Takes what it does not say itself from `base`.
    fn or(self, base: Self) -> Self {
        let either = |own: Vec<String>, base| if own.is_empty() { base } else { own };
        Self {
            code: self.code,
            is_configured: self.is_configured,
            extensions: either(self.extensions, base.extensions),
            shebang: self.shebang.or(base.shebang),
            compile: self.compile.or(base.compile),
            run: self.run.or(base.run),
            main: either(self.main, base.main),
            imports: self.imports.or(base.imports),
        }
    }
}

/// Of two languages that fit a file equally well, the earlier one has it.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

impl Default for Languages {
    fn default() -> Self {
        let table: BTreeMap<String, Language> =
            toml::from_str(include_str!("languages.toml")).expect("the table is valid");
        let rows = table.into_iter();
        Self(rows.map(|(code, row)| Language { code, ..row }).collect())
    }
}

impl Languages {
    /// Changes the language with this code, or adds it.
    pub fn set(&mut self, code: &str, mut row: Language) -> Result<(), String> {
        (row.code, row.is_configured) = (code.into(), true);
        for extension in &mut row.extensions {
            *extension = extension.trim_start_matches('.').into();
        }
        if let Some(position) = self.0.iter().position(|own| own.code == code) {
            row = row.or(self.0.remove(position));
        }
        if row.extensions.is_empty() || row.run.is_none() {
            let known: Vec<&str> = self.0.iter().map(|own| own.code.as_str()).collect();
            return Err(format!(
                "a new language needs `extensions` and `run`; those to change are {}",
                known.join(", ")
            ));
        }
        self.0.insert(0, row);
        Ok(())
    }

    pub fn with_code(&self, code: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.code == code)
    }

    pub fn knows_extension_of(&self, file: &Path) -> bool {
        self.0.iter().any(|own| own.has_extension_of(file))
    }

    pub fn of_file(&self, file: &Path, content: &[u8]) -> Option<&Language> {
        let candidates = || self.0.iter().filter(|own| own.has_extension_of(file));
        let claims = |own: &&Language| {
            let shebang = own.shebang.as_ref();
            shebang.is_some_and(|shebang| shebang.0.is_match(content))
        };
        candidates()
            .find(claims)
            .or_else(|| candidates().find(|own| own.shebang.is_none()))
            .or_else(|| candidates().next())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_of(languages: &Languages, file: &str, content: &str) -> Option<String> {
        let language = languages.of_file(Path::new(file), content.as_bytes());
        language.map(|language| language.code.clone())
    }

    #[test]
    fn a_file_has_the_language_that_the_kattis_format_gives_it() {
        let languages = Languages::default();
        for (file, content, code) in [
            ("a.c", "", Some("c")),
            ("a.C", "", Some("cpp")),
            ("jb_1.5n.cc", "", Some("cpp")),
            ("a.py", "print()", Some("python3")),
            ("a.py", "#!/usr/bin/env python2\n", Some("python2")),
            ("a.py", "#!/bin/python3\n# not python2", Some("python3")),
            ("a.py2", "", Some("python2")),
            ("a.cc.disabled", "", None),
        ] {
            assert_eq!(code_of(&languages, file, content).as_deref(), code);
        }
    }

    #[test]
    fn a_change_keeps_the_other_keys_and_a_new_language_needs_them() {
        let mut languages = Languages::default();
        let row = || toml::from_str::<Language>("run = 'pypy3 {main}'").unwrap();
        languages.set("python3", row()).unwrap();
        let python = languages.with_code("python3").unwrap();
        assert_eq!(python.run.as_ref().unwrap().0[0], "pypy3");
        assert_eq!(python.extensions, ["py", "py3"]);
        let refusal = languages.set("python", row()).unwrap_err();
        assert!(refusal.contains("python3"), "{refusal}");
    }
}
