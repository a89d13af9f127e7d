//! What names an instance: its size, family, setting and seed.

use std::fmt;

use super::text::{grouped, quoted};
use super::{RANDOM, Setting};

/// The largest size that the lab takes. It covers 2^24, and keeps every index within 32 bits.
pub const MAX_N: usize = 20_000_000;

/// Names one generated instance of a problem.
///
/// ```
/// let case = querylab::Case::new(1000).family("sorted").seed(3).set("q2", "10%");
/// assert_eq!((case.n, case.get("q2"), case.get("q1")), (1000, Some("10%"), None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Case {
    /// The generator, such as `random` or `sorted`.
    pub family: String,
    /// The size.
    pub n: usize,
    pub(crate) setting: Setting,
    pub(crate) seed: u64,
}

impl Case {
    /// The `random` family at size `n`, with seed 0 and every parameter at its default.
    pub fn new(n: usize) -> Self {
        Self {
            family: RANDOM.into(),
            n,
            setting: Setting::default(),
            seed: 0,
        }
    }

    /// The same case in another family.
    #[must_use]
    pub fn family(mut self, family: &str) -> Self {
        self.family = family.into();
        self
    }

    /// The same case with another seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The same case with a parameter set, as by `--set KEY=VALUE`.
    #[must_use]
    pub fn set(mut self, key: &str, value: impl fmt::Display) -> Self {
        self.setting = self.setting.with(key, &value.to_string());
        self
    }

    /// The value given for a parameter, if any.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.setting.get(key)
    }
}

/// Reads a whole number written as `25000`, `25_000` or `2.5e4`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    // Past 2^53 a float no longer says which whole number was meant.
    const EXACT: f64 = 9_007_199_254_740_992.0;
    let digits = text.trim().replace('_', "");
    if let Ok(count) = digits.parse() {
        return Ok(count);
    }
    match digits.parse::<f64>() {
        Ok(count) if count > EXACT && count.is_finite() => {
            Err(format!("{} is too large", quoted(text)))
        }
        Ok(count) if count >= 0.0 && count.fract() == 0.0 && digits.contains(['e', 'E']) => {
            Ok(count as u64)
        }
        _ => Err(format!(
            "{} is not a whole number like 500 or 1e4",
            quoted(text)
        )),
    }
}

/// Refuses a size that the lab does not take.
pub fn check_n(n: u64) -> Result<usize, String> {
    match usize::try_from(n) {
        Ok(n @ 1..=MAX_N) => Ok(n),
        _ => Err(format!(
            "n must be from 1 to {}, not {}",
            grouped(MAX_N),
            grouped(n)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_exponents_but_no_fractions() {
        assert_eq!(parse_count("2.5e4"), Ok(25_000));
        assert_eq!(parse_count("1_000"), Ok(1000));
        for bad in [
            "", "1.5", "1.000", "-1", "1e-1", "nan", "inf", "1e400", "1e30", "ten",
        ] {
            assert!(parse_count(bad).is_err(), "{bad}");
        }
    }
}
