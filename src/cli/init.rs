//! `querylab init`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Status;
use crate::lab::problems::is_package;
use crate::model::text::{printable, shell_command};
use crate::model::{Error, FileContext, Result};

/// Start a package from a statement: a short judge to edit, with a right and a wrong solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  querylab init guess")]
pub struct Args {
    /// The package's folder. No file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of the judge and the two solutions
    #[arg(long, value_enum, default_value_t = Language::Python)]
    language: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Cpp,
}

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("templates/", $name)))),*]
    };
}

impl Args {
    pub fn execute(self, out: &mut dyn Write) -> Result<Status> {
        let (extension, [judge, right, wrong]) = match self.language {
            Language::Python => ("py", templates!("judge.py", "right.py", "wrong.py")),
            Language::Cpp => ("cpp", templates!("judge.cpp", "right.cpp", "wrong.cpp")),
        };
        let config = include_str!("templates/querylab.toml").replace("EXTENSION", extension);
        let files = [judge, right, wrong, ("querylab.toml", &config)];
        write_all_or_none(&self.folder, &files)?;

        let folder = self.folder.to_string_lossy();
        let package = match is_package(&folder) && !folder.starts_with('-') {
            true => self.folder.clone(),
            false => Path::new(".").join(&self.folder),
        };
        let [judge, wrong] =
            [judge, wrong].map(|(name, _)| package.join(name).display().to_string());
        let package = package.display().to_string();
        let stress = shell_command(["querylab", "stress", &package, "--", &wrong]);
        let (package, judge) = (printable(package), printable(judge));
        writeln!(
            out,
            "{package} now holds a problem in which a number is guessed. To see a bug found:\n  {stress}\n\
             Then fit {judge} and the querylab.toml beside it to your statement."
        )?;
        Ok(Status::WELL)
    }
}

fn write_all_or_none(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let new_folders: Vec<&Path> = folder.ancestors().take_while(|own| !own.exists()).collect();
    let mut written = Vec::new();
    let mut write = |&(name, text): &(&str, &str)| {
        let path = folder.join(name);
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AlreadyExists => {
                Error::file("write", &path, "it exists, and `init` replaces no file")
            }
            _ => Error::file("write", &path, cause),
        };
        let mut file = File::create_new(&path).map_err(failed)?;
        written.push(path.clone());
        file.write_all(text.as_bytes()).map_err(failed)
    };
    let done = fs::create_dir_all(folder)
        .or_cannot("make the folder", folder)
        .and_then(|()| files.iter().try_for_each(&mut write));
    if done.is_err() {
        // The first failure is the one to tell.
        written.iter().for_each(|file| drop(fs::remove_file(file)));
        new_folders.iter().for_each(|own| drop(fs::remove_dir(own)));
    }
    done
}
