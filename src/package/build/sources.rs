//! The files of one program, read once. What is hashed is thus exactly what is compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use regex::bytes::{Captures, Regex};
use xxhash_rust::xxh3::Xxh3;

use crate::model::{Error, FileContext, Result, digest};
use crate::package::disk::{self, entries_of, make_executable};
use crate::package::test_folder::files_below;
use crate::process::sandbox;

/// The most that the files of one program may hold together.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct SourceFile {
    pub origin: PathBuf,
    pub content: Vec<u8>,
    pub is_executable: bool,
}

/// Whose program it is, which decides what it may be built with. The paths have no links.
#[derive(Clone)]
pub struct Context {
    pub package: Option<PathBuf>,
    /// The folder from which the paths in its command start.
    pub base: PathBuf,
    /// An interactor, a checker and a generator do.
    pub reads_secrets: bool,
    /// Whether the files around it are other programs, and none of its own.
    pub is_alone: bool,
}

#[derive(Clone)]
pub struct Sources {
    pub context: Context,
    /// The folder in which the compiler runs.
    pub home: PathBuf,
    /// Each file, by the absolute path at which the program looks for it.
    pub files: BTreeMap<PathBuf, SourceFile>,
    /// The digests of the files that it names by an absolute path.
    pub outside: BTreeMap<PathBuf, Option<String>>,
    /// Node looks for this folder above the program, so the copy gets a link to it.
    pub node_modules: Option<PathBuf>,
    /// Whether they differ from the user's files, so that only a copy can be run.
    pub is_edited: bool,
}

impl Sources {
    pub fn empty(home: &Path, context: Context) -> Result<Self> {
        Ok(Self {
            home: fs::canonicalize(home).or_cannot("read", home)?,
            files: BTreeMap::new(),
            context,
            outside: BTreeMap::new(),
            node_modules: None,
            is_edited: false,
        })
    }

    /// One file, or all that a folder holds.
    pub fn at(path: &Path, context: Context) -> Result<Self> {
        if path.is_dir() {
            let mut sources = Self::empty(path, context)?;
            sources.add_folder(&sources.home.clone())?;
            return Ok(sources);
        }
        let path = std::path::absolute(path)?;
        let mut sources = Self::empty(path.parent().unwrap_or(&path), context)?;
        let file = sources.home.join(path.file_name().unwrap_or_default());
        sources.add(file.clone(), &file)?;
        Ok(sources)
    }

    /// Adds the files of a folder as if they lay in the program's own, in place of any namesakes.
    pub fn add_folder(&mut self, folder: &Path) -> Result<()> {
        for file in files_below(folder, true)?.0 {
            let below = file.strip_prefix(folder).expect("it lies below");
            self.add(self.home.join(below), &file)?;
        }
        Ok(())
    }

    pub fn add(&mut self, place: PathBuf, origin: &Path) -> Result<()> {
        let failed = |cause| Error::file("read", origin, cause);
        let held: usize = self.files.values().map(|file| file.content.len()).sum();
        if held as u64 + fs::metadata(origin).map_err(failed)?.len() > MAX_BYTES {
            let cause = format!("a program's files may hold {} MiB", MAX_BYTES >> 20);
            return Err(Error::file("build with", origin, cause));
        }
        let mut content = fs::read(origin).map_err(failed)?;
        if is_script_from_windows(&place, &content) {
            content = any_of(["\r\n"]).replace_all(&content, b"\n").into_owned();
            self.is_edited = true;
        }
        let file = SourceFile {
            origin: origin.into(),
            content,
            is_executable: which::which(origin).is_ok(),
        };
        self.files.insert(place, file);
        Ok(())
    }

    pub fn contains_text(&self, text: &str) -> bool {
        let pattern = any_of([text]);
        let mut files = self.files.values();
        files.any(|file| pattern.is_match(&file.content))
    }

    /// Each run of the letters that a path or a variable's name can have.
    fn words(&self) -> BTreeSet<&str> {
        let is_in_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || b"_./-".contains(byte) || !byte.is_ascii();
        let contents = self.files.values().map(|file| &file.content);
        let words = contents.flat_map(|content| content.split(move |byte| !is_in_word(byte)));
        words.filter_map(|word| str::from_utf8(word).ok()).collect()
    }

    /// A digest of the files that these name by a path from the lab's working folder.
    pub fn digest_of_named_files(&self) -> String {
        let named = self.words().into_iter().map(Path::new);
        let files =
            named.filter(|file| file.is_relative() && file.is_file() && !sandbox::hides(file));
        files
            .filter_map(|file| digest::of_file(file).ok())
            .collect()
    }

    /// The environment variables that these name, with their values. A shell sets some anew for each command.
    pub fn named_variables(&self) -> BTreeMap<OsString, OsString> {
        const OF_THE_SHELL: [&str; 4] = ["_", "PWD", "OLDPWD", "SHLVL"];
        let words = self.words();
        let names = words.iter().flat_map(|word| word.split(['.', '/', '-']));
        let names: BTreeSet<&str> = names.collect();
        let is_named = |name: &str| names.contains(name) && !OF_THE_SHELL.contains(&name);
        std::env::vars_os()
            .filter(|(name, _)| name.to_str().is_some_and(is_named))
            .collect()
    }

    /// Replaces each text by its partner, in one pass.
    pub fn replace(&mut self, texts: &BTreeMap<String, String>) {
        if texts.is_empty() {
            return;
        }
        // Backwards, a text comes before its own beginning.
        let pattern = any_of(texts.keys().rev().map(String::as_str));
        let partner = |found: &Captures<'_>| &texts[&*String::from_utf8_lossy(&found[0])];
        for file in self.files.values_mut() {
            if pattern.is_match(&file.content) {
                file.content = pattern.replace_all(&file.content, partner).into_owned();
                self.is_edited = true;
            }
        }
    }

    pub fn origins(&self) -> Vec<PathBuf> {
        let files = self.files.values();
        files.map(|file| file.origin.clone()).collect()
    }

    /// The path of a file, or of the home, within a copy.
    pub fn in_copy<'a>(&self, place: &'a Path) -> &'a Path {
        let holds_all = |folder: &&Path| self.files.keys().all(|file| file.starts_with(folder));
        let lowest = self.linked_package().unwrap_or(&self.home);
        let mut above = lowest
            .ancestors()
            .filter(|folder| self.home.starts_with(folder));
        let top = above.find(holds_all);
        top.and_then(|top| place.strip_prefix(top).ok())
            .unwrap_or(place)
    }

    /// A helper may compute the name of any file of its package, so its copy has links to them.
    fn linked_package(&self) -> Option<&Path> {
        let package = self.context.package.as_deref();
        package.filter(|package| self.context.reads_secrets && self.home.starts_with(package))
    }

    /// The names of the files and folders in the home that hold more than this `code`.
    pub fn entries_but(&self, code: &[PathBuf]) -> Vec<&OsStr> {
        let below = self
            .files
            .keys()
            .flat_map(|own| own.strip_prefix(&self.home));
        let others = below.filter(|file| !code.iter().any(|code| code == file));
        let entries = others.filter_map(|file| file.iter().next());
        entries.dedup().collect()
    }

    /// Adds the files to a hash, wherever on the disk they lie.
    pub fn hash(&self, hash: &mut Xxh3) {
        hash.update(self.in_copy(&self.home).as_os_str().as_encoded_bytes());
        hash.update(format!("{:?}", self.outside).as_bytes());
        for (place, file) in &self.files {
            let (name, length) = (self.in_copy(place), file.content.len());
            hash.update(format!("{name:?} {length} {}", file.is_executable).as_bytes());
            hash.update(&file.content);
        }
    }

    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder.join(self.in_copy(&self.home)))?;
        for (place, file) in &self.files {
            let copy = folder.join(self.in_copy(place));
            fs::create_dir_all(copy.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&copy, &file.content))
                .or_cannot("write", &copy)?;
            if file.is_executable {
                make_executable(&copy)?;
            }
        }
        Ok(())
    }

    /// Adds the links that a copy lacks. A package may have gained files since the build.
    pub fn link_into(&self, copy: &Path) -> Result<()> {
        if let Some(modules) = &self.node_modules {
            link(modules, &copy.join("node_modules"))?;
        }
        let Some(package) = self.linked_package() else {
            return Ok(());
        };
        let folders = self.files.keys().flat_map(|file| file.ancestors().skip(1));
        for folder in folders.filter(|own| own.starts_with(package)).unique() {
            for original in entries_of(folder)? {
                link(&original, &copy.join(self.in_copy(&original)))?;
            }
        }
        Ok(())
    }
}

/// Makes the link, unless something has its name.
fn link(target: &Path, link: &Path) -> Result<()> {
    match disk::link(target, link) {
        Err(cause) if !link.is_symlink() && !link.exists() => {
            Err(Error::file("write", link, cause))
        }
        _ => Ok(()),
    }
}

/// A shell, and the kernel in a `#!` line, would take each CR for a part of a word.
fn is_script_from_windows(file: &Path, content: &[u8]) -> bool {
    let is_for_shell =
        file.extension() == Some("sh".as_ref()) || file.ends_with("build") || file.ends_with("run");
    let mut lines = content.split(|&byte| byte == b'\n');
    (is_for_shell || content.starts_with(b"#!"))
        && !content.contains(&0)
        && lines.any(|line| line.ends_with(b"\r"))
}

fn any_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Regex {
    let escaped: Vec<String> = texts.into_iter().map(regex::escape).collect();
    let mut builder = regex::bytes::RegexBuilder::new(&escaped.join("|"));
    let built = builder.size_limit(usize::MAX).build();
    built.expect("escaped text is a pattern")
}
