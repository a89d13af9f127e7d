//! Lists the files of a package, without those that are no part of it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::model::{FileContext, Result};

/// Whether a tool's habit says that a file is no part of a package.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || ["__pycache__", "__MACOSX"].contains(&&*name)
}

/// What a folder holds, in the order of the names. It is nothing if there is no such folder.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).or_cannot("read", folder)? {
        let entry = entry.or_cannot("read", folder)?;
        // The Kattis format ignores such a name too.
        let has_dash = entry.file_name().as_encoded_bytes().starts_with(b"-");
        paths.extend(Some(entry.path()).filter(|path| !has_dash && !is_hidden(path)));
    }
    paths.sort();
    Ok(paths)
}

pub fn make_executable(_file: &Path) -> Result<()> {
    #[cfg(unix)]
    fs::set_permissions(_file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .or_cannot("change the mode of", _file)?;
    Ok(())
}

pub fn link(_target: &Path, _link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(_target, _link);
    #[cfg(not(unix))]
    Err(io::Error::other("a symbolic link needs a Unix"))
}

pub fn is_broken_link(file: &Path) -> bool {
    file.is_symlink() && !file.exists()
}

/// A broken link must not pass for a file that was left out on purpose.
pub fn is_file_or_broken_link(file: &Path) -> bool {
    file.is_file() || is_broken_link(file)
}
