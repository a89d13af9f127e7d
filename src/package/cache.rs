//! Folders in the user's cache that are made once, by whoever needs them first.
//!
//! An entry is `KEY/files`, and is whole if `KEY/done` exists. Whoever makes it holds a lock on
//! `KEY/lock`, which the system releases if that process is killed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use crate::model::{Error, Result};
use crate::process::sandbox;

pub struct CacheEntry {
    place: PathBuf,
}

impl CacheEntry {
    /// `kind` is `builds` or `zips`, and the key is all that decides the content.
    pub fn new(kind: &str, key: impl AsRef<[u8]>) -> Result<Self> {
        let base = etcetera::choose_base_strategy()
            .map_err(|cause| error!("there is no cache folder ({cause}); set HOME"))?;
        let cache = std::path::absolute(base.cache_dir().join("querylab"))?;
        sandbox::hide([cache.clone()]);
        let name = format!("{:032x}", xxh3_128(key.as_ref()));
        let place = cache.join(kind).join(name);
        Ok(Self { place })
    }

    pub fn folder(&self) -> PathBuf {
        self.place.join("files")
    }

    /// What `make` returned when it filled the folder, now or earlier. Unless that `still_holds`, it
    /// starts again in an empty folder.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        still_holds: impl Fn(&T) -> bool,
        make: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let (done, folder) = (self.place.join("done"), self.folder());
        let stored = || {
            let said = serde_json::from_slice(&fs::read(&done).ok()?).ok();
            said.filter(|said| folder.is_dir() && still_holds(said))
        };
        if let Some(said) = stored() {
            return Ok(said);
        }
        let failed = |cause| {
            let cause = format!("{cause}; XDG_CACHE_HOME can name another cache folder");
            Error::file("write in", &self.place, cause)
        };
        fs::create_dir_all(&self.place).map_err(failed)?;
        let lock = File::create(self.place.join("lock")).map_err(failed)?;
        lock.lock().map_err(failed)?;
        if let Some(said) = stored() {
            return Ok(said);
        }
        self.clear().map_err(failed)?;
        let said = make(&folder).inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
        let draft = self.place.join("draft");
        fs::write(&draft, serde_json::to_vec(&said).map_err(Error::new)?)
            .and_then(|()| fs::rename(&draft, &done))
            .map_err(failed)?;
        Ok(said)
    }

    /// The compiler of a killed lab may still be writing, so its folder is moved away first.
    fn clear(&self) -> std::io::Result<()> {
        let bin = tempfile::tempdir_in(&self.place)?;
        for name in ["done", "files"] {
            if self.place.join(name).exists() {
                fs::rename(self.place.join(name), bin.path().join(name))?;
            }
        }
        fs::create_dir(self.folder())
    }
}
