//! All that a user can choose about a run, beside its problem, its test and its solution.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::Enforcement;
use super::text::quoted;

/// The most that a limit can be: more than eleven days.
pub const MAX_SECONDS: f64 = 1e6;

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => Ok(seconds),
        _ => Err("it must be a number of seconds above 0, up to 1e6"),
    }
}

/// It is stored with each row, and the command that repeats a row is made from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunSettings {
    /// The limits that take the place of the problem's own, in seconds and MiB.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    pub idle_limit: Option<f64>,
    /// If the time limit was derived from a package's solutions, a digest of what it came from.
    pub derived_from: Option<String>,
    /// The file in place of a package's querylab.toml.
    pub config: Option<String>,
    pub no_sandbox: bool,
    /// Whether the run stops at the budget, as in a contest. Otherwise it goes on, to be measured.
    pub is_contest: bool,
    /// Whether a lucky answer fails.
    pub is_strict: bool,
}

impl RunSettings {
    pub fn enforcement(&self) -> Enforcement {
        match self.is_contest {
            true => Enforcement::Hard,
            false => Enforcement::Soft,
        }
    }

    /// The command that makes one run under them.
    pub fn command(&self) -> &'static str {
        if self.is_contest { "judge" } else { "run" }
    }

    /// Each flag that gives them, without its dashes, and with its value if it takes one.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, Option<String>)> {
        let valued = [
            ("time-limit", self.time_limit.map(|own| own.to_string())),
            ("memory-limit", self.memory_limit.map(|own| own.to_string())),
            ("idle-limit", self.idle_limit.map(|own| own.to_string())),
            ("config", self.config.clone()),
        ];
        let valued = valued.into_iter().filter(|(_, value)| value.is_some());
        let no_sandbox = self.no_sandbox.then_some(("no-sandbox", None));
        itertools::chain!(
            valued,
            no_sandbox,
            self.is_strict.then_some(("strict", None))
        )
    }
}

/// Like `time-limit=0.2 no-sandbox`, with values quoted as for a shell.
impl fmt::Display for RunSettings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let derived = self.derived_from.clone();
        let derived = derived.map(|digest| ("derived-from", Some(digest)));
        let contest = self.is_contest.then_some(("contest", None));
        let word = |(key, value): (&str, Option<String>)| match value {
            Some(value) => format!("{key}={}", shlex::try_quote(&value).unwrap_or_default()),
            None => key.into(),
        };
        let words = self.flags().chain(derived).chain(contest).map(word);
        words.format(" ").fmt(out)
    }
}

impl FromStr for RunSettings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut settings = Self::default();
        for word in shlex::split(text).ok_or("a quote is never closed")? {
            let (key, value) = word.split_once('=').unwrap_or((&word, ""));
            let refusal = || format!("{} is not understood", quoted(&word));
            let seconds = || parse_seconds(value).map_err(|_| refusal());
            match key {
                "time-limit" => settings.time_limit = Some(seconds()?),
                "idle-limit" => settings.idle_limit = Some(seconds()?),
                "memory-limit" => {
                    settings.memory_limit = Some(value.parse().map_err(|_| refusal())?)
                }
                "derived-from" => settings.derived_from = Some(value.into()),
                "config" => settings.config = Some(value.into()),
                "no-sandbox" => settings.no_sandbox = true,
                "contest" => settings.is_contest = true,
                "strict" => settings.is_strict = true,
                _ => return Err(refusal()),
            }
        }
        Ok(settings)
    }
}
