//! `KEY=VALUE` lists: a setting as a user gives it, and what a run reports.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::text::quoted;
use super::{Error, Result};

/// Parameters as the user gave them. They are kept in order of key, so that one setting has one
/// spelling, and shared, since a million rows may have the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Setting(Arc<[(CompactString, CompactString)]>);

impl Setting {
    /// Reads `KEY=VALUE` words.
    pub fn parse<'a>(assignments: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut values = BTreeMap::new();
        for assignment in assignments {
            let (key, value) = assignment.split_once('=').unwrap_or_default();
            let (key, value) = (key.trim(), value.trim());
            if key.is_empty() || value.is_empty() {
                bail!("{} is not of the form KEY=VALUE", quoted(assignment));
            }
            if values.insert(key, value).is_some() {
                bail!("the parameter {} is set twice", quoted(key));
            }
        }
        Ok(values.into_iter().collect())
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        Some(self.pairs().find(|&(key, _)| key == wanted)?.1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn with(&self, key: &str, value: &str) -> Self {
        self.pairs().chain([(key, value)]).collect()
    }

    pub fn without(&self, unwanted: &str) -> Self {
        self.pairs().filter(|&(key, _)| key != unwanted).collect()
    }
}

/// Of two values for one key, the later one counts.
impl<'a> FromIterator<(&'a str, &'a str)> for Setting {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let sorted: BTreeMap<&str, &str> = pairs.into_iter().collect();
        if sorted.is_empty() {
            return Self::default();
        }
        let owned = |(key, value): (&str, &str)| (key.into(), value.into());
        Self(sorted.into_iter().map(owned).collect())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", joined(self.pairs()))
    }
}

impl From<Setting> for String {
    fn from(setting: Setting) -> Self {
        setting.to_string()
    }
}

impl TryFrom<String> for Setting {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        Self::parse(text.split_whitespace())
    }
}

/// What a run reports, like `q1=5000 q2=300` or `c=219 h=50`. A user's problem or script may have
/// put any text here, so it is kept as it came.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyValues(pub CompactString);

impl KeyValues {
    pub fn of(pairs: impl Iterator<Item = (impl fmt::Display, impl fmt::Display)>) -> Self {
        Self(joined(pairs).to_compact_string())
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.split(' ').filter_map(|word| word.split_once('='))
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        Some(self.pairs().find(|&(key, _)| key == wanted)?.1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for KeyValues {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

fn joined(
    pairs: impl Iterator<Item = (impl fmt::Display, impl fmt::Display)>,
) -> impl fmt::Display {
    pairs.format_with(" ", |(key, value), write| {
        write(&format_args!("{key}={value}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_has_one_spelling() {
        let setting = Setting::parse(["q2=60%", "q1 = 7"]).unwrap();
        assert_eq!(setting.to_string(), "q1=7 q2=60%");
        assert_eq!(setting.with("q2", "0").without("q1").to_string(), "q2=0");
        assert!(Setting::parse(["q2=1", "q2=2"]).is_err());
        assert!(Setting::parse(["q2"]).is_err());
    }
}
