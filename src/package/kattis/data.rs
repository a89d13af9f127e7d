//! The tests in `data/`, with what their groups say about them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::groups::{MaxScore, ScoreAggregation, Scoring};
use super::legacy_groups::{Grading, OnReject, Range};
use super::yaml::{self, OtherKeys, WordList};
use crate::model::files::name_below;
use crate::model::text::{listed_briefly, quoted};
use crate::model::{Result, Test};
use crate::package::description::{Description, TestSpec};
use crate::package::disk::{entries_of, is_broken_link, is_file_or_broken_link};
use crate::package::test_folder::{files_below, refuse_pointer, test_at};

const JUDGED_FOLDERS: [&str; 2] = ["sample", "secret"];
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// The format's other keys for a group or a test, which have no bearing on a result.
const UNUSED_KEYS: &str = "full_feedback hint description input_validator_flags \
    input_validator_args static_validator_args input_visualizer_args output_visualizer_args";

/// What a group's file says, or a test's own.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<WordList>,
    args: Option<WordList>,

    pub on_reject: Option<OnReject>,
    pub grading: Option<Grading>,
    pub grader_flags: Option<WordList>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range: Option<Range>,

    max_score: Option<MaxScore>,
    score_aggregation: Option<ScoreAggregation>,
    require_pass: Option<WordList>,
    scoring: Option<Scoring>,
    pub static_validation_score: Option<IgnoredAny>,
    #[serde(flatten)]
    others: OtherKeys,
}

impl Settings {
    pub fn scoring(&self) -> Scoring {
        let draft = self.scoring.clone().unwrap_or_default();
        Scoring {
            score: self.max_score.or(draft.score),
            aggregation: self.score_aggregation.or(draft.aggregation),
            require_pass: self.require_pass.clone().or(draft.require_pass),
        }
    }
}

/// The folder `data`, and the settings of each folder in it that has some.
pub struct Data<'a> {
    pub top: &'a Path,
    pub groups: BTreeMap<PathBuf, Settings>,
}

impl Data<'_> {
    pub fn own(&self, folder: &Path) -> Option<&Settings> {
        self.groups.get(folder)
    }

    /// A key comes from the nearest folder that sets it, from this one up.
    pub fn inherited<T>(&self, folder: &Path, key: impl Fn(&Settings) -> Option<&T>) -> Option<&T> {
        folder.ancestors().find_map(|folder| key(self.own(folder)?))
    }

    pub fn any(&self, holds: impl Fn(&Settings) -> bool) -> bool {
        self.groups.values().any(holds)
    }
}

/// The interactor gets the `flags` of problem.yaml on every test, before those of its group.
pub fn read<'a>(
    top: &'a Path,
    flags: &[String],
    is_legacy: bool,
    package: &mut Description,
) -> Result<Data<'a>> {
    let mut data = Data {
        top,
        groups: BTreeMap::new(),
    };
    for input in &inputs(top, is_legacy, &mut package.notes)? {
        let above = input.ancestors().skip(1);
        for folder in above.take_while(|folder| folder.starts_with(top)) {
            let mut files = GROUP_FILES.iter().map(|name| folder.join(name));
            if data.own(folder).is_none()
                && let Some(file) = files.find(|file| is_file_or_broken_link(file))
            {
                data.groups
                    .insert(folder.into(), read_settings(file, package)?);
            }
        }
        let own = read_settings(input.with_extension("yaml"), package)?;
        let words = |of: fn(&Settings) -> Option<&WordList>| -> Vec<String> {
            let given = of(&own).or(data.inherited(input, of));
            given.cloned().unwrap_or_default().0
        };
        package.tests.push(TestSpec {
            solution_files: entries_of(&std::path::absolute(input.with_extension("files"))?)?,
            interactor_arguments: [flags, &words(|own| own.output_validator_args.as_ref())]
                .concat(),
            solution_arguments: words(|own| own.args.as_ref()),
            answer: Some(input.with_extension("ans")).filter(|own| is_file_or_broken_link(own)),
            ..test_at(top, input)
        });
    }
    note_what_is_unused(top, package)?;
    Ok(data)
}

/// In the order of their paths.
fn inputs(top: &Path, is_legacy: bool, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for folder in JUDGED_FOLDERS.map(|name| top.join(name)) {
        if folder.is_dir() {
            inputs.extend(files_below(&folder, true)?.0);
        }
    }
    // A file without an extension may stand for a link to a whole group.
    let may_be_group = |file: &Path| file.extension().is_none();
    for file in inputs.iter().filter(|file| may_be_group(file)) {
        refuse_pointer(file)?;
    }
    inputs.retain(|file| Test::has_extension(file) || (may_be_group(file) && is_broken_link(file)));
    inputs.retain(|file| !name_below(top, file).contains(".files/"));

    let is_allowed =
        |letter: char| is_legacy || letter.is_ascii_alphanumeric() || "_.-/".contains(letter);
    let is_ignored = |file: &mut PathBuf| {
        let name = name_below(top, file);
        name.contains("/-") || !name.chars().all(is_allowed)
    };
    let ignored = inputs.extract_if(.., is_ignored);
    let ignored: Vec<String> = ignored.map(|file| name_below(top, &file)).collect();
    if !ignored.is_empty() {
        let others = match is_legacy {
            true => "",
            false => " or has other characters than A-Z, a-z, 0-9 and _.-",
        };
        notes.push(format!(
            "the format ignores a name that starts with `-`{others}, so these are no tests: {}",
            listed_briefly(&ignored)
        ));
    }
    Ok(inputs)
}

fn read_settings(file: PathBuf, package: &mut Description) -> Result<Settings> {
    if !is_file_or_broken_link(&file) {
        return Ok(Settings::default());
    }
    let settings: Settings = yaml::read_with_constants(&file, &package.constants)?;
    settings.others.note_unknown(UNUSED_KEYS, &file, package);
    package.files.push(file);
    Ok(settings)
}

fn note_what_is_unused(data: &Path, package: &mut Description) -> Result<()> {
    for entry in entries_of(data)? {
        let name = name_below(data, &entry);
        // These test the validators, and no solution.
        let is_for_validators = name.starts_with("invalid") || name.starts_with("valid_");
        let is_judged = JUDGED_FOLDERS.contains(&name.as_str());
        if (entry.is_dir() || Test::has_extension(&entry)) && !is_judged && !is_for_validators {
            let note = format!(
                "{} is left out: the tests are in data/sample and data/secret",
                quoted(format!("data/{name}"))
            );
            package.notes.push(note);
        }
    }
    Ok(())
}
