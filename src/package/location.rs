//! Finds a package, tells its format, and reads all that it says.

use std::fs;
use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::description::{Description, TestSpec};
use super::disk::is_broken_link;
use super::{archive, cms, kattis, polygon};
use crate::model::files::name_below;
use crate::model::{Error, FileContext, Result};

const DESCRIBING_FILES: [&str; 5] = [
    config::FILE_NAME,
    kattis::FILE_NAME,
    polygon::FILE_NAME,
    cms::JSON_FILE,
    cms::YAML_FILE,
];

pub struct Found {
    pub name: String,
    /// The folder with its files, which for a zip is in the cache.
    pub root: PathBuf,
    pub description: Description,
    pub config: Config,
}

/// The `given_config` takes the place of the package's own `querylab.toml`.
pub fn read(path: &Path, given_config: Option<&Path>) -> Result<Found> {
    let (root, name) = folder_and_name(path)?;
    let own_config = Some(root.join(config::FILE_NAME)).filter(|file| file.is_file());
    let config_file = given_config.map(PathBuf::from).or(own_config);
    let config = config_file.as_deref().map(Config::read);
    let config = config.transpose()?.unwrap_or_default();

    let mut description = if root.join(kattis::FILE_NAME).is_file() {
        kattis::read(&root, config.names_interactor())?
    } else if root.join(polygon::FILE_NAME).is_file() {
        polygon::read(&root)?
    } else if cms::is_task(&root) && !config.names_interactor() {
        cms::read(&root)?
    } else if config_file.is_some() {
        Description {
            format: "a package".into(),
            ..Description::default()
        }
    } else {
        return Err(no_format(path));
    };
    config.amend(&root, &mut description)?;
    leave_out_broken_links(&root, &mut description);
    if description.interactor.is_none() {
        let cause = "it has no interactor, so there are no queries to count; under [interactor], \
                     querylab.toml can name a `program`";
        return Err(Error::file("use", path, cause));
    }
    description.libraries.push(root.clone());
    if let Some(file) = config_file {
        // A header may lie beside the configuration, so that the package stays untouched.
        let beside = std::path::absolute(&file)?.parent().map(PathBuf::from);
        description.libraries.extend(beside);
        description.files.push(file);
    }
    for library in &mut description.libraries {
        *library = fs::canonicalize(&library).unwrap_or(library.clone());
    }
    if path.is_file() {
        description.files.push(path.into());
    }
    Ok(Found {
        name: config.name()?.unwrap_or(name),
        root,
        description,
        config,
    })
}

/// So that each affects only the file that it stands for.
fn leave_out_broken_links(root: &Path, package: &mut Description) {
    let Description {
        tests,
        solutions,
        linked,
        notes,
        ..
    } = package;
    tests.iter_mut().for_each(TestSpec::note_broken_link);
    let solutions = solutions.extract_if(.., |own| is_broken_link(&root.join(&own.program.first)));
    let linked = linked.extract_if(.., |file| is_broken_link(file));
    let names = solutions
        .map(|own| own.name)
        .chain(linked.map(|file| name_below(root, &file)));
    notes.extend(names.map(|name| format!("{name} is left out: the link is broken")));
}

fn folder_and_name(path: &Path) -> Result<(PathBuf, String)> {
    let real = fs::canonicalize(path).or_cannot("open the package", path)?;
    let cause = if real.is_dir() {
        let name = path.file_name().or(real.file_name());
        let name = name.map_or("package".into(), |name| name.display().to_string());
        return Ok((path.into(), name));
    } else if DESCRIBING_FILES.iter().any(|name| path.ends_with(name)) {
        "name its folder, and not this file"
    } else if real.is_file() {
        return archive::unpack(path);
    } else {
        "it is neither a folder nor a zip"
    };
    Err(Error::file("open the package", path, cause))
}

fn no_format(path: &Path) -> Error {
    let cause = format!(
        "it holds none of {}; for any other layout, write a {} that names the interactor",
        DESCRIBING_FILES.join(", "),
        config::FILE_NAME
    );
    Error::file("open the package", path, cause)
}
