//! A zipped package, unpacked once into the cache.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::cache::CacheEntry;
use super::disk::{entries_of, link, make_executable};
use crate::model::text::{grouped, quoted};
use crate::model::{Error, FileContext, Result, digest};
use crate::process::sandbox;

const MAX_BYTES: u64 = 2 << 30;
const MAX_ENTRIES: usize = 100_000;
const MAX_LINK_BYTES: u64 = 4096;

/// The package's folder, and the name that the zip gives it.
pub fn unpack(zip: &Path) -> Result<(PathBuf, String)> {
    let archive = ZipArchive::new(BufReader::new(File::open(zip).or_cannot("read", zip)?));
    let mut archive = archive.map_err(|cause| {
        let cause = format!("a package is a folder or a zip, and this is neither ({cause})");
        Error::file("read", zip, cause)
    })?;
    let entry = CacheEntry::new("zips", digest::of_inputs([zip])?)?;
    let unpacked = entry.get_or_make(|()| true, |folder| extract(&mut archive, folder));
    unpacked.or_cannot("unpack", zip)?;

    let (folder, name) = match &entries_of(&entry.folder())?[..] {
        [only] if only.is_dir() => (only.clone(), only.file_name().map(ToOwned::to_owned)),
        _ => (entry.folder(), zip.file_stem().map(ToOwned::to_owned)),
    };
    sandbox::reveal(&folder);
    Ok((folder, name.unwrap_or_default().to_string_lossy().into()))
}

/// The links are made last, so that nothing is written through one.
fn extract(archive: &mut ZipArchive<BufReader<File>>, folder: &Path) -> Result<()> {
    if archive.len() > MAX_ENTRIES {
        bail!("it has over {} entries", grouped(MAX_ENTRIES));
    } else if archive.decompressed_size() > Some(MAX_BYTES.into()) {
        return Err(too_large());
    }
    let (mut room, mut links) = (MAX_BYTES, Vec::new());
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(Error::new)?;
        let name = quoted(file.name_raw());
        let failed = |cause: io::Error| error!("{name}: {cause}");
        let path = folder.join(file.enclosed_name().ok_or_else(|| outside(&name))?);
        if file.is_dir() {
            fs::create_dir_all(&path).map_err(failed)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(failed)?;
        if file.is_symlink() {
            let target = io::read_to_string(file.take(MAX_LINK_BYTES)).map_err(failed)?;
            links.push((name, path, target));
            continue;
        }
        let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        // The sizes that a zip states need not be true.
        let written = File::create_new(&path)
            .and_then(|mut copy| io::copy(&mut file.by_ref().take(room + 1), &mut copy))
            .map_err(failed)?;
        room = room.checked_sub(written).ok_or_else(too_large)?;
        if is_executable {
            make_executable(&path)?;
        }
    }
    for (name, path, target) in &links {
        link(target.as_ref(), path).map_err(|cause| error!("{name}: {cause}"))?;
    }
    let inside = fs::canonicalize(folder)?;
    for (name, path, _) in &links {
        match fs::canonicalize(path) {
            Ok(target) if target.starts_with(&inside) => {}
            Ok(_) => return Err(outside(name)),
            // As a loop it stays broken, whatever appears at its target later.
            Err(_) => fs::remove_file(path).and_then(|()| link(path, path))?,
        }
    }
    Ok(())
}

fn outside(name: &str) -> Error {
    error!("{name} leads out of the package")
}

fn too_large() -> Error {
    error!(
        "it holds over {} GiB; unpack it yourself, and name the folder",
        MAX_BYTES >> 30
    )
}
