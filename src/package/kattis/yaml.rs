//! Reads the format's YAML files.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::model::Result;
use crate::model::text::{listed_briefly, quoted};
use crate::package::description::{Description, read_text, syntax_error};

/// An empty file says nothing.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    read_with_constants(path, &BTreeMap::new())
}

pub fn read_with_constants<T: DeserializeOwned + Default>(
    path: &Path,
    constants: &BTreeMap<String, String>,
) -> Result<T> {
    let mut text = read_text(path)?;
    for (constant, value) in constants {
        text = text.replace(constant, value);
    }
    // Arguments are text, so `1e9` has to stay as it is written.
    static NUMBER_AS_ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?mR)^(\w*(?:flags|args):[ \t]+)([-+.\d][-+.\w]*)([ \t]*(?:#.*)?)$")
            .expect("the pattern is valid")
    });
    let text = NUMBER_AS_ARGUMENT.replace_all(&text, "$1'$2'$3");
    // An argument `no` or `y` is a word.
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let value = serde_saphyr::from_str_with_options::<Option<T>>(&text, options);
    value.map(Option::unwrap_or_default).map_err(|error| {
        let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        let line = error.location().map_or(1, |place| place.line());
        syntax_error(path, line, &message)
    })
}

/// The keys of a map that the lab does not read.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct OtherKeys(BTreeMap<String, IgnoredAny>);

impl OtherKeys {
    /// One that is not among the format's `known` words may be a typo for a key that matters.
    pub fn note_unknown(&self, known: &str, file: &Path, package: &mut Description) {
        let is_new = |key: &&String| {
            !known.split(' ').any(|own| own == *key) && package.unknown_keys.insert(key.to_string())
        };
        let keys: Vec<String> = self.0.keys().filter(is_new).map(quoted).collect();
        let (noun, verb) = match keys.len() {
            0 => return,
            1 => ("key", "is"),
            _ => ("keys", "are"),
        };
        let (file, keys) = (file.display(), listed_briefly(&keys));
        let note = format!("{file} has the unknown {noun} {keys}, which {verb} ignored");
        package.notes.push(note);
    }
}

/// Words, in any form that a version of the format has for them: a list, a text with spaces, or a
/// map with such a text as its `flags`.
#[derive(Clone, Debug, Default)]
pub struct WordList(pub Vec<String>);

impl WordList {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

impl<'de> Deserialize<'de> for WordList {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for WordList {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a text or a list of texts")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.split_whitespace().map(String::from).collect()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(vec![format!("{number:?}")]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(word) = list.next_element()? {
            self.0.push(word);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "flags" => self = map.next_value()?,
                "name" => drop(map.next_value::<IgnoredAny>()?),
                _ => return Err(serde::de::Error::unknown_field(&key, &["name", "flags"])),
            }
        }
        Ok(self)
    }
}
