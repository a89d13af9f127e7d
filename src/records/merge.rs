//! Reads the runs of several files and folders as one set.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::manifest::{Manifest, ShardSet};
use super::{Run, journal, runs_csv};
use crate::model::text::{counted, grouped, printable};
use crate::model::{Error, FileContext, Result};

/// Rows, with all that is known about them.
pub struct Results {
    /// In the order of runs.csv, each once.
    pub runs: Vec<Run>,
    pub manifest: Manifest,
}

/// The files of rows that some inputs stand for.
pub struct Inputs {
    pub files: Vec<PathBuf>,
    /// A sentence for each sweep among them that has not finished.
    unfinished: Vec<String>,
}

/// A run, with the number of its file and its line.
type Placed = (Run, u32, u64);

impl Inputs {
    /// An input is a runs.csv, a folder with one, or a folder of such folders.
    pub fn find(inputs: &[PathBuf]) -> Result<Self> {
        let (mut files, mut unfinished) = (Vec::new(), Vec::new());
        for input in inputs {
            files.extend(files_of(input, &mut unfinished)?);
        }
        Ok(Self { files, unfinished })
    }

    pub fn merge(&self) -> Result<Results> {
        let mut manifest = Manifest::default();
        manifest.notes.clone_from(&self.unfinished);
        let mut rows: Vec<Placed> = Vec::new();
        for (number, file) in (0..).zip(&self.files) {
            let before = rows.len();
            runs_csv::read(file, |run, line| rows.push((run, number, line)))?;
            add_manifest(&mut manifest, file, (rows.len() - before) as u64);
        }
        check_one_grid(&manifest.merged_shards)?;
        let sets = manifest.merged_shards.iter();
        manifest.missing_shards = sets.flat_map(ShardSet::missing).collect();

        // A run in which the judge failed gives way to one in which it did not.
        let priority = |(run, file, line): &Placed| (run.is_judge_error(), *file, *line);
        rows.sort_unstable_by(|a, b| a.0.id.cmp(&b.0.id).then(priority(a).cmp(&priority(b))));
        let conflicts = |(a, b): &(&Placed, &Placed)| {
            a.0.id == b.0.id && !b.0.is_judge_error() && !a.0.agrees_with(&b.0)
        };
        if let Some((first, second)) = rows.iter().tuple_windows().find(conflicts) {
            return Err(self.conflict(first, second));
        }
        rows.dedup_by(|later, first| later.0.id == first.0.id);
        Ok(Results {
            runs: rows.into_iter().map(|(run, ..)| run).collect(),
            manifest,
        })
    }

    fn conflict(&self, first: &Placed, second: &Placed) -> Error {
        let [one, other] = [first, second].map(|(run, file, line)| {
            let file = self.files[*file as usize].display();
            format!("{file}, line {line} has {} ({})", run.result(), run.counts)
        });
        let advice = "to set two versions side by side, use `querylab compare OLD NEW`";
        let text = format!(
            "two rows for {} differ: {one}, but {other}; {advice}",
            first.0.id
        );
        Error::new(printable(text))
    }
}

/// Adds what the manifest beside a runs.csv says, if there is one. The file has `found` rows.
fn add_manifest(merged: &mut Manifest, file: &Path, found: u64) {
    let folder = file
        .parent()
        .filter(|_| file.ends_with(runs_csv::FILE_NAME));
    let own = match folder.map(Manifest::read) {
        Some(Ok(Some(own))) => own,
        Some(Err(cause)) => {
            return merged.note(format!(
                "the rows are taken without their manifest: {cause}"
            ));
        }
        _ => return,
    };
    if found < own.runs {
        let (found, written) = (counted(found, "run"), grouped(own.runs));
        merged.note(format!(
            "{} has {found}, but had {written} when it was written",
            file.display()
        ));
    }
    own.notes.into_iter().for_each(|note| merged.note(note));
    own.problems
        .into_iter()
        .for_each(|problem| merged.describe(problem));
    for (name, words) in own.programs {
        let known = merged.programs.entry(name).or_insert(words.clone());
        if *known != words {
            known.clear();
        }
    }
    // The weakest speaks for all.
    let is_weaker = merged.sandbox.as_ref().is_none_or(|known| known == "on");
    merged.sandbox = own.sandbox.filter(|_| is_weaker).or(merged.sandbox.take());
    let grid = own.grid.unwrap_or_default();
    let itself = own.shard.map(|shard| ShardSet {
        grid,
        of: shard.of,
        present: [shard.index].into(),
    });
    for set in own.merged_shards.into_iter().chain(itself) {
        let mut sets = merged.merged_shards.iter_mut();
        match sets.find(|known| (&known.grid, known.of) == (&set.grid, set.of)) {
            Some(known) => known.present.extend(set.present),
            None => merged.merged_shards.push(set),
        }
    }
}

/// Refuses a shard of one sweep in the place of one that another sweep lacks.
fn check_one_grid(sets: &[ShardSet]) -> Result<()> {
    for [a, b] in sets.iter().array_combinations() {
        if a.of == b.of && a.present.is_disjoint(&b.present) {
            let [first, second] =
                [a, b].map(|set| format!("{}/{}", set.present.first().unwrap_or(&0), set.of));
            bail!(
                "shards {first} and {second} were run with different grids, so they are not parts of one sweep; run the older one again, or leave it out"
            );
        }
    }
    Ok(())
}

fn files_of(input: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    if !input.is_dir() {
        return Ok(vec![input.into()]);
    }
    let mut folders = vec![input.to_path_buf()];
    if !input.join(runs_csv::FILE_NAME).exists() {
        let entries = fs::read_dir(input).or_cannot("read the folder", input)?;
        folders.extend(entries.flatten().map(|entry| entry.path()));
        folders.sort();
    }
    let mut files = Vec::new();
    for folder in folders {
        let [runs, journal] = [runs_csv::FILE_NAME, journal::FILE_NAME].map(|own| folder.join(own));
        if runs.is_file() {
            files.push(runs);
        } else if journal.is_file() {
            let (folder, journal) = (folder.display(), journal.display());
            warnings.push(format!(
                "the sweep in {folder} has not finished; its runs so far are in {journal}"
            ));
        }
    }
    if files.is_empty() {
        let (name, input) = (runs_csv::FILE_NAME, input.display());
        match warnings.pop() {
            Some(unfinished) => bail!("there is no {name} in {input}: {unfinished}"),
            None => bail!("there is no {name} in {input}"),
        }
    }
    Ok(files)
}
