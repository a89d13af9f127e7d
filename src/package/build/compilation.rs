//! A program in one language of the table: which files are compiled, and where it starts.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::imports::classes;
use super::languages::{CPP_STANDARD, Dialect, Language, PYPY_FIRST};
use super::sources::Sources;
use super::tool;
use crate::model::Result;
use crate::package::values::Words;

/// The compiler's output. No source is likely to have this name.
const BINARY: &str = "querylab-program";

/// What a package may say about a program that its files do not.
#[derive(Clone, Default)]
pub struct Hints {
    /// The code of its language.
    pub language: Option<String>,
    pub dialect: Option<Dialect>,
    /// The file, or the class, at which it starts.
    pub entry: Option<String>,
    /// Kattis's `include/`, whose files join those of a solution.
    pub included: Option<PathBuf>,
    /// Files that join those of a solution, such as a stub and its header.
    pub linked: Vec<PathBuf>,
}

/// Paths are relative to the sources' home.
#[derive(Clone)]
pub struct Compilation {
    pub language: Language,
    pub files: Vec<PathBuf>,
    pub main: PathBuf,
    pub class: String,
}

impl Compilation {
    pub fn of(sources: &mut Sources, language: &Language, hints: &Hints) -> Result<Self> {
        let is_one_file = sources.files.len() == 1;
        let own: Vec<PathBuf> = sources.files.keys().cloned().collect();
        if let Some(included) = &hints.included {
            // Where names clash, the later file wins.
            let folders = [included.join("default"), included.join(&language.code)];
            for folder in folders.iter().filter(|folder| folder.is_dir()) {
                sources.add_folder(folder)?;
            }
        }
        let home = sources.home.clone();
        // A linked source of another language is never compiled, and so does no harm.
        for file in &hints.linked {
            let place = home.join(file.file_name().unwrap_or_default());
            sources.add(place, &std::path::absolute(file)?)?;
        }
        let stub = hints
            .linked
            .iter()
            .find(|own| language.has_extension_of(own));
        let stub = stub.and_then(|file| Some(home.join(file.file_name()?)));
        let is_compiled = |file: &&PathBuf| {
            language.has_extension_of(file) || (is_one_file && own.contains(file))
        };
        let mut files: Vec<PathBuf> = sources.files.keys().filter(is_compiled).cloned().collect();
        let named = hints.entry.iter().chain(&language.main);
        let mut named = named.flat_map(|name| {
            let namesakes = files.iter().filter(move |file| file.ends_with(name));
            namesakes.min_by_key(|file| file.components().count())
        });
        let first_own = own.iter().find(|file| files.contains(file));
        let main = stub.as_ref().or(named.next()).or(first_own);
        let mut main = main.unwrap_or(&own[0]).clone();
        let mut class = String::new();
        if language.runs_a_class() {
            let classes_of = |file: &PathBuf| classes(&sources.files[file].content);
            let stem = main.file_stem().unwrap_or_default().to_string_lossy();
            let found =
                itertools::chain([&main], &files).find_map(|file| classes_of(file).main(&stem));
            class = hints.entry.clone().or(found).unwrap_or(stem.into());
            if let Some(public) = classes_of(&main).public {
                let fitting = main.with_file_name(public);
                let fitting = fitting.with_extension(main.extension().unwrap_or_default());
                let file = sources.files.remove(&main).expect("it is a source");
                sources.files.insert(fitting.clone(), file);
                files.retain(|file| *file != main && *file != fitting);
                files.push(fitting.clone());
                main = fitting;
            }
        }
        let relative = |file: &PathBuf| file.strip_prefix(&home).unwrap_or(file).to_owned();
        Ok(Self {
            language: language.in_dialect(hints.dialect.unwrap_or_default()),
            files: files.iter().map(relative).collect(),
            main: relative(&main),
            class,
        })
    }

    /// A command of the table, for a copy with this `home`. Its tool has been found by now.
    pub fn fill(&self, template: Option<&Words>, home: &Path, memory_mib: u64) -> Vec<OsString> {
        let mut command: Vec<OsString> = Vec::new();
        let values: [(&str, OsString); 6] = [
            ("{main}", home.join(&self.main).into()),
            ("{binary}", home.join(BINARY).into()),
            ("{folder}", home.into()),
            ("{class}", self.class.clone().into()),
            ("{memory}", memory_mib.to_string().into()),
            ("{heap}", heap_mib(memory_mib).to_string().into()),
        ];
        for word in template.iter().flat_map(|words| &words.0) {
            if word == "{files}" {
                command.extend(self.files.iter().map(|file| home.join(file).into()));
            } else if command.is_empty() && !word.contains('{') {
                if word == PYPY_FIRST && tool::find("pypy3").is_none() {
                    tool::note_once(
                        "pypy3 is not on the PATH, so python3 runs in its place, and may be slower"
                            .into(),
                    );
                }
                command.push(tool::find(word).map_or(word.into(), |tool| tool.path.into()));
            } else if word.starts_with("-std=gnu++")
                && word != CPP_STANDARD
                && !self.language.is_configured
                && !tool::takes_flag(&command[0], word)
            {
                tool::note_once(format!(
                    "the C++ compiler lacks {word}, so {CPP_STANDARD} is used"
                ));
                command.push(CPP_STANDARD.into());
            } else {
                command.push(filled(word, &values));
            }
        }
        command
    }
}

/// A runtime fills its heap with garbage before it collects any, so a full heap has to fit in the
/// limit. Beside that, OpenJDK 17 takes about 40 MiB, and its collector's tables grow with the heap.
fn heap_mib(memory_mib: u64) -> u64 {
    let runtime_mib = 56 + memory_mib / 32;
    memory_mib.saturating_sub(runtime_mib).max(memory_mib / 2)
}

fn filled(word: &str, values: &[(&str, OsString)]) -> OsString {
    for (placeholder, value) in values {
        if let Some((before, after)) = word.split_once(placeholder) {
            return [&filled(before, values), value, &filled(after, values)]
                .map(OsString::as_os_str)
                .join(OsStr::new(""));
        }
    }
    word.into()
}
