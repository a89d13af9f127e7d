//! Keys in decimal notation, compared exactly. As floats, two different keys could become equal.

use std::cmp::Reverse;

use compact_str::CompactString;

use crate::algo::ranks::ranks_of;
use crate::model::text::quoted;
use crate::model::{Result, Scanner};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decimal {
    Negative(Reverse<Magnitude>),
    Zero,
    Positive(Magnitude),
}

/// The number 0.`digits` · 10^`exponent`. The digits have no zero at either end, so a number has
/// one form, and numbers compare as their fields do.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Magnitude {
    exponent: i64,
    digits: CompactString,
}

impl Decimal {
    /// Reads a number like `12`, `-0.5`, `+.5` or `1E-7`.
    pub fn parse(word: &str) -> Option<Self> {
        let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().ok()?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = CompactString::from(whole) + fraction;
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }

        let significant = digits.trim_start_matches('0');
        let magnitude = Magnitude {
            exponent: i64::from(exponent) + significant.len() as i64 - fraction.len() as i64,
            digits: significant.trim_end_matches('0').into(),
        };
        Some(if significant.is_empty() {
            Self::Zero
        } else if word.starts_with('-') {
            Self::Negative(Reverse(magnitude))
        } else {
            Self::Positive(magnitude)
        })
    }
}

/// A file may hold any numbers. Only their order matters, so they become ranks.
pub fn read_keys(n: usize, text: &mut Scanner<'_>) -> Result<Vec<u32>> {
    // This grows with what is really there, whatever size the first line claims.
    let mut keys = Vec::new();
    for place in 1..=n {
        let Some(word) = text.word()? else {
            return Err(text.error(format!(
                "the input ends where key {place} of {n} should be; the first number counts the keys"
            )));
        };
        let Some(key) = str::from_utf8(word).ok().and_then(Decimal::parse) else {
            let word = quoted(word);
            return Err(text.error(format!(
                "key {place} of {n} must be a number like 12, -0.5 or 1e-7, not {word}"
            )));
        };
        keys.push(key);
    }
    Ok(ranks_of(&keys))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn numbers_compare_by_their_exact_values() {
        let rising: [&[&str]; 13] = [
            &["-1e400"],
            &["-10", "-1e1", "-010.0"],
            &["-9.99"],
            &["-0.001", "-1E-3"],
            &["0", "-0", "+0.000", "0e99", ".0", "0."],
            &["1e-400"],
            &["0.1", ".1", "1e-01", "0.010e+1"],
            &["0.10000000000000000000000000000001"],
            &["2", "+2", "2.", "200e-2"],
            &["10"],
            &["9007199254740992"],
            &["9007199254740993", "9.007199254740993e+15"],
            &["123456789012345678901234567890"],
        ];
        let numbered = || {
            (0..)
                .zip(rising)
                .flat_map(|(rank, words)| iproduct!([rank], words))
        };
        for ((a_rank, a), (b_rank, b)) in iproduct!(numbered(), numbered().collect::<Vec<_>>()) {
            let [x, y] = [a, b].map(|word| Decimal::parse(word).unwrap());
            assert_eq!(x.cmp(&y), i32::cmp(&a_rank, &b_rank), "{a} and {b}");
        }
    }

    #[test]
    fn other_words_are_refused() {
        let words = "- . e5 1e 1e+ --1 +-1 1.2.3 1,5 1_000 0x10 nan inf 1e1.5 1e99999999999 ٣";
        for word in words.split(' ') {
            assert_eq!(Decimal::parse(word), None, "{word}");
        }
    }
}
