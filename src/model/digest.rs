//! Short marks that change when some content does.

use std::fs::File;
use std::io;
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{FileContext, Result};

pub fn of_bytes(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", xxh3_64(bytes.as_ref()))
}

pub fn of_file(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:016x}", hash.digest()))
}

/// [`of_file`] for each that is a regular file, with an error that names it.
pub fn of_inputs(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<String> {
    let files = paths.into_iter().filter(|path| path.as_ref().is_file());
    let digests = files.map(|file| of_file(file.as_ref()).or_cannot("read", file.as_ref()));
    digests.collect()
}
