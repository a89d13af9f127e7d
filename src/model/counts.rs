//! How many queries of each kind a run sent, like `c=219 h=50`.

use std::fmt;

use super::KeyValues;

/// The key of a count that a program reports itself.
pub const REPORTED: &str = "reported";
/// In a run that has no cost, the key of the lines that were sent.
pub const UNCOUNTED: &str = "uncounted";
/// The key of the interactor's own count, and of how much that of the lines differs.
pub const OWN_COUNT: &str = "interactor";
pub const DIFFERENCE: &str = "difference";
/// The keys that are no kinds of query.
pub const NO_KINDS: [&str; 4] = [REPORTED, UNCOUNTED, OWN_COUNT, DIFFERENCE];

/// It keeps the form of its cell, which takes least memory, and loses nothing that a script wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counts(pub KeyValues);

impl Counts {
    pub fn of(counts: impl IntoIterator<Item = (impl fmt::Display, u64)>) -> Self {
        Self(KeyValues::of(counts.into_iter()))
    }

    pub fn get(&self, key: &str) -> Option<u64> {
        self.0.get(key)?.parse().ok()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let keys = self.0.pairs().map(|(key, _)| key);
        keys.filter(|key| !NO_KINDS.contains(key))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
