//! How one program is made from its sources, and the making of it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use super::compilation::Compilation;
use super::imports::normalized;
use super::languages::Language;
use super::sources::Sources;
use super::stamps::{HEADER_PATHS, Stamps};
use super::{compiler, tool};
use crate::model::terminal::tell;
use crate::model::{Result, digest};
use crate::package::cache::CacheEntry;
use crate::package::disk::make_executable;
use crate::process::{Limits, Program, WorkingFolder, sandbox};

/// These variables too change what a compiler or a runtime finds.
const LIBRARY_PATHS: [&str; 4] = ["LIBRARY_PATH", "CLASSPATH", "PYTHONPATH", "NODE_PATH"];

/// What came of a build.
pub enum Built {
    /// With a fingerprint that changes whenever what the program does might, if the lab can tell.
    Ready(Box<Program>, Option<String>),
    /// With the compiler's first lines.
    NotCompiled(String),
    /// Its compiler is missing, which the user has been told.
    Unavailable,
}

#[derive(Clone)]
pub struct Recipe {
    /// Its name in messages.
    pub name: String,
    pub sources: Sources,
    pub(super) method: Method,
    /// What follows the words of the method in the program's command.
    pub(super) words: Vec<Argument>,
}

#[derive(Clone)]
pub enum Method {
    Language(Box<Compilation>),
    /// Kattis's scripts `build` and `run`, of which one may be missing.
    Scripts,
    /// A command that needs no build. It runs in place, unless the lab has edited its files.
    Command,
}

/// A word of a command: a text, and then perhaps the path of one of the sources.
#[derive(Clone)]
pub struct Argument(pub OsString, pub Option<PathBuf>);

impl Recipe {
    /// A hash of the sources and of how they are built and run, on whatever machine.
    pub fn digest(&self) -> String {
        let words = self.words_with(|file| self.sources.in_copy(file).into());
        format!("{:x} {words:?}", self.build_digest())
    }

    /// The same without the arguments, which do not change the build.
    fn build_digest(&self) -> u128 {
        let mut hash = Xxh3::new();
        self.sources.hash(&mut hash);
        if let Method::Language(how) = &self.method {
            let Language { compile, run, .. } = &how.language;
            let method = (compile, run, &how.files, &how.main, &how.class);
            hash.update(format!("{method:?}").as_bytes());
        }
        hash.digest128()
    }

    /// Builds it, unless the cache holds the result.
    pub fn build(&self, limits: Limits) -> Result<Built> {
        let mut identity = String::new();
        let here = Path::new(".");
        let compile = match &self.method {
            Method::Command if !self.sources.is_edited => {
                let program = self.program(self.words_with(Path::to_owned), limits)?;
                return Ok(Built::Ready(program, None));
            }
            Method::Language(how) => {
                for names in how.language.tools() {
                    let Some(tool) = tool::find(names) else {
                        tool::name_missing(names, &how.language.code);
                        return Ok(Built::Unavailable);
                    };
                    identity += &tool.identity;
                }
                how.fill(how.language.compile.as_ref(), here, limits.memory_mib)
            }
            Method::Scripts => self.script_command(here, "build"),
            Method::Command => Vec::new(),
        };
        self.cached(&compile, &identity, limits)
    }

    fn cached(&self, compile: &[OsString], tools: &str, limits: Limits) -> Result<Built> {
        let context = &self.sources.context;
        let variables = HEADER_PATHS.iter().chain(&LIBRARY_PATHS);
        let variables = variables.map(std::env::var_os).collect_vec();
        let what = (self.build_digest(), compile, tools, variables);
        let what = format!("{what:?} {}", std::env::consts::ARCH);
        // These decide what the compiler could read, and where the copy's links lead.
        let access = (sandbox::support().is_on(), context.reads_secrets);
        let links = (&context.package, &self.sources.node_modules);
        let entry = CacheEntry::new("builds", format!("{what} {access:?} {links:?}"))?;
        // A complaint is never used again, since its cause may lie outside the sources.
        let is_usable = |made: &Result<Stamps, String>| {
            made.as_ref().is_ok_and(|stamps| {
                stamps.are_current() && (context.reads_secrets || !stamps.include_a_secret())
            })
        };
        let make = |copy: &Path| {
            let started = SystemTime::now();
            Ok(match self.make(copy, compile)? {
                Some(complaint) => {
                    // A copy that stays is only litter.
                    let _ = fs::remove_dir_all(copy);
                    Err(complaint)
                }
                None => Ok(Stamps::take(copy, &self.home_in(copy), compile, started)),
            })
        };
        let inputs = match entry.get_or_make(is_usable, make)? {
            Ok(stamps) => stamps.inputs,
            Err(complaint) => return Ok(Built::NotCompiled(complaint)),
        };
        let (digest, variables) = (self.digest(), self.sources.named_variables());
        let fingerprint = digest::of_bytes(format!("{what} {inputs:?} {digest} {variables:?}"));
        self.in_cache(&entry.folder(), fingerprint, limits)
    }

    /// Fills the `copy`. The result is the compiler's complaint.
    fn make(&self, copy: &Path, compile: &[OsString]) -> Result<Option<String>> {
        tell(format_args!("building {}", self.name));
        self.sources.copy_to(copy)?;
        let is_node =
            matches!(&self.method, Method::Language(how) if how.language.runs_with_node());
        if is_node && !copy.join("package.json").exists() {
            // Node would obey one that lies above the cache.
            fs::write(copy.join("package.json"), "{}")?;
        }
        let home = self.home_in(copy);
        let is_scripted = matches!(self.method, Method::Scripts);
        if is_scripted && !compile.is_empty() {
            make_executable(&home.join("build"))?;
        }
        let reads_secrets = self.sources.context.reads_secrets;
        if !compile.is_empty()
            && let Some(lines) = compiler::compile(compile, copy, &home, reads_secrets)?
        {
            return Ok(Some(lines));
        }
        if is_scripted {
            if !home.join("run").is_file() {
                return Ok(Some("the script `build` made no file `run`".into()));
            }
            make_executable(&home.join("run"))?;
        }
        Ok(None)
    }

    fn in_cache(&self, copy: &Path, fingerprint: String, limits: Limits) -> Result<Built> {
        self.sources.link_into(copy)?;
        let home = self.home_in(copy);
        let (mut command, code) = match &self.method {
            Method::Language(how) => {
                let run = how.fill(how.language.run.as_ref(), &home, limits.memory_mib);
                (run, how.files.clone())
            }
            Method::Scripts => {
                let run = home.join("run");
                let run = with_shell(&fs::read(&run)?, run);
                (run, vec!["build".into(), "run".into()])
            }
            Method::Command => Default::default(),
        };
        command.extend(self.words_with(|file| copy.join(self.sources.in_copy(file))));
        let mut program = self.program(command, limits)?;
        let data = self.sources.entries_but(&code);
        let data = data.iter().map(|name| home.join(name));
        program.access.folder = WorkingFolder::Scratch(data.collect());
        program.access.readable.push(copy.into());
        let is_module = |file: &&PathBuf| file.extension() == Some("py".as_ref());
        let modules = self.sources.files.keys().filter(is_module).count();
        if modules == 1
            && matches!(self.method, Method::Language(_))
            && !self.sources.context.reads_secrets
        {
            // Python would take a solution named `token.py` for its own module of that name.
            let safe_path = ("PYTHONSAFEPATH".into(), "1".into());
            program.environment.push(safe_path);
        }
        let is_all_known = !matches!(self.method, Method::Command);
        Ok(Built::Ready(program, is_all_known.then_some(fingerprint)))
    }

    fn program(&self, command: Vec<OsString>, limits: Limits) -> Result<Box<Program>> {
        let mut program = Program::new(&self.name, command, limits)?;
        program.access.reads_secrets = self.sources.context.reads_secrets;
        program.access.folder = WorkingFolder::Scratch(Vec::new());
        // Without the sandbox, Python would write bytecode beside the modules that it imports.
        let no_bytecode = ("PYTHONDONTWRITEBYTECODE".into(), "1".into());
        program.environment.push(no_bytecode);
        Ok(Box::new(program))
    }

    /// Nothing, if the sources have no such script.
    fn script_command(&self, folder: &Path, name: &str) -> Vec<OsString> {
        let script = self.sources.files.get(&self.sources.home.join(name));
        script.map_or(Vec::new(), |script| {
            with_shell(&script.content, folder.join(name))
        })
    }

    fn words_with(&self, path_of: impl Fn(&Path) -> PathBuf) -> Vec<OsString> {
        let spelled = |Argument(text, file): &Argument| {
            let mut word = text.clone();
            word.push(file.as_deref().map(&path_of).unwrap_or_default());
            word
        };
        self.words.iter().map(spelled).collect()
    }

    fn home_in(&self, copy: &Path) -> PathBuf {
        normalized(&copy.join(self.sources.in_copy(&self.sources.home)))
    }
}

/// The format calls for a POSIX script, which need not name its shell.
fn with_shell(content: &[u8], script: PathBuf) -> Vec<OsString> {
    let starts_itself = content.starts_with(b"#!") || content.contains(&0);
    let shell = (!starts_itself).then(|| "sh".into());
    shell.into_iter().chain([script.into()]).collect()
}
