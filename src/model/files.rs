//! Opens users' text files, and lists their folders.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, FileContext, Result};

const BUFFER_SIZE: usize = 1 << 16;

/// A text file as UTF-8, with its name for messages.
pub struct TextFile {
    pub name: String,
    pub text: Box<dyn BufRead>,
}

/// What a folder holds, as far as it can be read.
pub fn entries_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The path below the folder, with `/` between its parts.
pub fn name_below(folder: &Path, path: &Path) -> String {
    let below = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
    below.replace(std::path::is_separator, "/")
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&&*file.extension().unwrap_or_default().to_string_lossy())
}

/// At most so many bytes of its text.
pub fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    let (mut text, mut bytes) = (open(path)?.text.take(most), Vec::new());
    text.read_to_end(&mut bytes).or_cannot("read", path)?;
    Ok(bytes)
}

/// Opens a file, or stdin for `-`. A byte-order mark is dropped, and says whether the file is UTF-16.
pub fn open(path: &Path) -> Result<TextFile> {
    let (name, bytes): (String, Box<dyn Read>) = if path == Path::new("-") {
        ("stdin".into(), Box::new(io::stdin()))
    } else if path.is_dir() {
        return Err(Error::file("read", path, "it is a folder"));
    } else {
        let file = File::open(path).or_cannot("read", path)?;
        (path.display().to_string(), Box::new(file))
    };
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok(TextFile {
        name,
        text: Box::new(BufReader::with_capacity(BUFFER_SIZE, text)),
    })
}
