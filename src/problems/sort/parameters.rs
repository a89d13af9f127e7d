//! What `--set` can set.

use std::ops::RangeInclusive;

use crate::model::text::{grouped, quoted};
use crate::model::{Case, MAX_N, Parameter, Result, parse_count};

pub const ALL: &[Parameter] = &[
    Parameter::new(
        "stable",
        "yes or no: whether equal keys must keep their order; by default no",
    )
    .also_for_files(),
    Parameter::new("swaps", "the exchanges of the family `swaps`; by default 3").within_one_task(),
    Parameter::new("tail", "the random keys of `random-tail`; by default 10").within_one_task(),
    Parameter::new("share", "the random keys of `replaced`; by default 1%").within_one_task(),
    Parameter::new("distinct", "the values of `few-distinct`; by default 4").within_one_task(),
    Parameter::new("runs", "the sorted runs of `runs`; by default 16").within_one_task(),
];

pub struct Parameters {
    pub is_stable: bool,
    pub swaps: usize,
    pub tail: usize,
    /// From 0 to 1.
    pub share: f64,
    pub distinct: usize,
    pub runs: usize,
}

impl Parameters {
    pub fn of(case: &Case) -> Result<Self> {
        Ok(Self {
            is_stable: case.get("stable").map_or(Ok(false), yes_or_no)?,
            swaps: count(case, "swaps", 3, 0..=MAX_N)?,
            tail: count(case, "tail", 10, 0..=MAX_N)?,
            share: case.get("share").map_or(Ok(0.01), share)?,
            distinct: count(case, "distinct", 4, 1..=MAX_N)?,
            runs: count(case, "runs", 16, 1..=MAX_N)?,
        })
    }
}

fn yes_or_no(given: &str) -> Result<bool> {
    match given {
        "yes" => Ok(true),
        "no" => Ok(false),
        _ => bail!("stable must be yes or no, not {}", quoted(given)),
    }
}

fn count(case: &Case, key: &str, default: usize, range: RangeInclusive<usize>) -> Result<usize> {
    let Some(given) = case.get(key) else {
        return Ok(default);
    };
    match parse_count(given).map(usize::try_from) {
        Ok(Ok(count)) if range.contains(&count) => Ok(count),
        _ => bail!(
            "{key} must be a whole number from {} to {}, not {}",
            range.start(),
            grouped(*range.end()),
            quoted(given)
        ),
    }
}

fn share(given: &str) -> Result<f64> {
    match given.strip_suffix('%').map(str::parse) {
        Some(Ok(percent @ 0.0..=100.0)) => Ok(percent / 100.0),
        _ => bail!(
            "share must be from 0% to 100%, with the percent sign, not {}",
            quoted(given)
        ),
    }
}
