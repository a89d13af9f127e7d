//! GRID: the flags that name many instances.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::lab::grid::Grid;
use crate::model::sizes::{self, SizeRange, parse_range};
use crate::model::text::quoted;
use crate::model::{Result, parse_count};

const MAX_POINTS: i64 = 100_000;

#[derive(clap::Args)]
#[command(next_help_heading = "The grid")]
pub struct GridArgs {
    /// Sizes, like 10,100,1e4, or a log-spaced range, like 10..1e5 [default: 10 to each statement's limit]
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_range, allow_negative_numbers = true)]
    pub n: Vec<SizeRange>,
    /// How many sizes each range of --n has [default: about three to each factor of ten]
    #[arg(long, value_name = "K", requires = "n", value_parser = clap::value_parser!(u32).range(2..=MAX_POINTS))]
    pub points: Option<u32>,
    /// Run the seeds 0 to K-1 [default: 100 up to n = 500, 10 up to n = 10,000, then 5]
    #[arg(long, value_name = "K", value_parser = parse_seeds, allow_negative_numbers = true)]
    seeds: Option<u64>,
    /// Generators, or a package's groups of tests [default: random, and without --n those of the subtasks]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    family: Vec<String>,
    /// Values of a parameter of the problem, like q2=0,60%; may be repeated
    #[arg(long, value_name = "KEY=V1,V2")]
    pub set: Vec<String>,
    /// Use the instance files in this folder, in place of generated ones
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
}

impl GridArgs {
    pub fn grid(&self) -> Result<Grid> {
        if self.points.is_some() && self.n.iter().all(|range| range.first == range.last) {
            bail!("--points needs a range of sizes, like --n 100..1e4");
        }
        Ok(Grid {
            sizes: sizes::of_ranges(&self.n, self.points),
            parameters: lists_of_values("--set", &self.set)?,
            families: self.family.clone(),
            seeds: self.seeds,
            tests: self.tests.clone(),
            is_contest: false,
        })
    }
}

/// Reads `KEY=V1,V2` words that were given to `flag`.
pub fn lists_of_values(
    flag: &str,
    assignments: &[String],
) -> Result<BTreeMap<String, Vec<String>>> {
    let mut lists: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for assignment in assignments {
        let (key, values) = assignment.split_once('=').unwrap_or_default();
        let (key, values) = (key.trim(), values.split(',').map(str::trim));
        let is_no_word = |word: &str| word.is_empty() || word.contains(char::is_whitespace);
        if is_no_word(key) || values.clone().any(is_no_word) {
            bail!("{flag} {} is not of the form KEY=V1,V2", quoted(assignment));
        }
        let list = lists.entry(key.into()).or_default();
        list.extend(values.map(String::from));
    }
    Ok(lists)
}

fn parse_seeds(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?)
        .filter(|&seeds| seeds > 0)
        .ok_or("with no seeds the grid is empty".into())
}
