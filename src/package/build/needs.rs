//! Finds the other files that a program needs: its imports, its data, and its arguments' files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use itertools::{Itertools, iproduct};

use super::imports::{candidates, literals, normalized};
use super::languages::Language;
use super::recipe::Argument;
use super::sources::Sources;
use crate::model::{Result, digest};
use crate::process::sandbox;

/// It is no secret, although the interactor includes it.
pub const TESTLIB: &str = "testlib.h";

/// A larger file without its language's extension is data, and is not searched for imports.
const MAX_HEADER_BYTES: usize = 4 << 20;

/// A folder as the program sees it, and the folder that holds its files.
type Folder = (PathBuf, PathBuf);

impl Sources {
    /// Adds the files that these import or name in a string, and so on. An import that is not
    /// where the language expects it is looked for in the `libraries`.
    pub fn add_imports(&mut self, language: &Language, libraries: &[PathBuf]) -> Result<()> {
        let mut unread: Vec<PathBuf> = self.files.keys().cloned().collect();
        // Links may give a file endless names.
        let mut read = BTreeSet::new();
        while let Some(importer) = unread.pop() {
            let file = &self.files[&importer];
            let is_data =
                file.content.len() > MAX_HEADER_BYTES && !language.has_extension_of(&importer);
            if is_data || !read.insert(fs::canonicalize(&file.origin)?) {
                continue;
            }
            for (place, origin) in self.needed_by(&importer, language, libraries)? {
                if !self.files.contains_key(&place) {
                    self.add(place.clone(), &origin)?;
                    unread.push(place);
                }
            }
        }
        Ok(())
    }

    /// Where the importer expects each file, and where it is.
    fn needed_by(
        &mut self,
        importer: &Path,
        language: &Language,
        libraries: &[PathBuf],
    ) -> Result<Vec<(PathBuf, PathBuf)>> {
        let content = &self.files[importer].content;
        let modules = candidates(language, content);
        let texts = match language.has_extension_of(importer) {
            true => literals(content),
            false => Vec::new(),
        };
        let (mut for_modules, mut for_texts) = (Vec::new(), Vec::new());
        if !self.context.is_alone {
            for_modules = self.folders_around(importer)?;
            for_texts = for_modules.clone();
            for_texts.push((self.home.clone(), self.context.base.clone()));
        }
        for_modules.extend(libraries.iter().map(|at| (self.home.clone(), at.clone())));

        // A path may come in parts, as in `from lib import helper` or `join("data", "a.txt")`.
        let is_folder = |name: &&Path| for_modules.iter().any(|(_, at)| at.join(name).is_dir());
        let starts = modules.iter().filter_map(|module| module.parent());
        let starts = starts.chain(texts.iter().map(PathBuf::as_path));
        let starts = [Path::new("")]
            .into_iter()
            .chain(starts.unique().filter(is_folder));
        let starts = starts.unique().collect_vec();

        let mut needed = Vec::new();
        for (names, folders) in [(&modules, &for_modules), (&texts, &for_texts)] {
            for name in iproduct!(&starts, names).map(|(start, name)| start.join(name)) {
                if name.is_absolute() {
                    self.add_outside(&name);
                    continue;
                }
                let mut found = folders
                    .iter()
                    .map(|(place, at)| (place.join(&name), at.join(&name)));
                // A binary named `queue` would take the place of the header <queue>.
                let is_binary = |file: &Path| {
                    name.file_stem() == Some(name.as_os_str()) && which::which(file).is_ok()
                };
                let found = found.find(|(_, origin)| self.may_copy(origin) && !is_binary(origin));
                needed.extend(found.map(|(place, origin)| (normalized(&place), origin)));
            }
        }
        Ok(needed)
    }

    fn folders_around(&self, importer: &Path) -> Result<Vec<Folder>> {
        let origin = &self.files[importer].origin;
        let parent = |file: &Path| file.parent().unwrap_or(file).to_owned();
        let mut folders = vec![
            (parent(importer), parent(origin)),
            // Python looks beside the target of a link.
            (parent(importer), parent(&fs::canonicalize(origin)?)),
            // Rust looks for the modules of a.rs in a/.
            (importer.with_extension(""), origin.with_extension("")),
        ];
        let above = importer.ancestors().skip(1);
        let above = above.take_while(|folder| folder.starts_with(&self.home));
        folders.extend(above.chain([&*self.home]).map(|at| (at.into(), at.into())));
        Ok(folders.into_iter().unique().collect())
    }

    /// The program will read such a file in place, so all that the lab can do is to notice a change.
    pub fn add_outside(&mut self, file: &Path) {
        let is_live = ["/dev", "/proc", "/sys"]
            .iter()
            .any(|top| file.starts_with(top));
        if file.is_absolute() && !is_live && self.may_copy(file) {
            self.outside.insert(file.into(), digest::of_file(file).ok());
        }
    }

    pub fn may_copy(&self, file: &Path) -> bool {
        file.is_file()
            && (self.context.reads_secrets || file.ends_with(TESTLIB) || !sandbox::hides(file))
    }

    /// Adds the file that an argument names, as `cfg.json` or as `--config=cfg.json`.
    pub fn add_argument(&mut self, word: &OsStr) -> Result<Argument> {
        let whole = ("", Path::new(word));
        let value = word.to_str().and_then(|text| {
            let (flag, value) = text.split_at(text.find('=')? + 1);
            Some((flag, Path::new(value)))
        });
        let is_named = |(_, name): &(&str, &Path)| {
            let file = self.context.base.join(name);
            !file.starts_with("/dev") && self.may_copy(&file)
        };
        let Some((flag, name)) = [whole].into_iter().chain(value).find(is_named) else {
            return Ok(Argument(word.into(), None));
        };
        let origin = self.context.base.join(name);
        let beside = normalized(&self.home.join(name));
        let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_free = !beside.exists() || beside == normalized(&origin);
        // A solution finds it in its working folder, so the word can stay: it may be meant as a number.
        let stays = name.components().all(is_below) && is_free && !self.context.reads_secrets;
        let place = if stays { beside } else { normalized(&origin) };
        if !self.files.contains_key(&place) {
            self.add(place.clone(), &origin)?;
        }
        Ok(match stays {
            true => Argument(word.into(), None),
            false => Argument(flag.into(), Some(place)),
        })
    }
}
