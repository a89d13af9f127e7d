//! A comparison in plain words.

use itertools::Itertools;

use super::format::{self, percent};
use super::wording;
use crate::analysis::compare::{Comparison, Conclusion, LeftOut};
use crate::model::text::counted;

/// From this ratio up, "times as many" reads better than a percentage.
const MIN_TIMES: f64 = 3.0;

/// The answer, with all that the figures leave out.
pub fn sentence(comparison: &Comparison<'_>, names: [&str; 2]) -> String {
    let sides = names.into_iter().zip(comparison.left_out);
    let omissions = sides.filter_map(|(name, runs)| left_out(name, runs));
    itertools::chain([conclusion(comparison, names)], omissions).join("; ")
}

fn left_out(name: &str, runs: LeftOut) -> Option<String> {
    let causes = [
        (runs.capped, "capped"),
        (runs.failed, "failed"),
        (runs.skipped, "skipped"),
        (runs.uncounted, "with no count"),
        (runs.unpartnered, "without a partner"),
        (runs.judge_errors, "in which the judge failed"),
    ];
    let causes = causes.into_iter().filter(|&(count, _)| count > 0);
    let causes = causes
        .map(|(count, cause)| format!("{} {cause}", counted(count, "run")))
        .join(", ");
    (!causes.is_empty()).then(|| format!("left out of {name}: {causes}"))
}

fn conclusion(comparison: &Comparison<'_>, names @ [first, second]: [&str; 2]) -> String {
    let unit = wording::instance(comparison.id.is_named());
    let claim = claim(comparison, names);
    match comparison.conclusion() {
        Conclusion::NoPairs => "no instance has a right answer from both".into(),
        Conclusion::Outlasts(0) => {
            format!("{first} asks fewer queries than {second}, which was stopped at the cap")
        }
        Conclusion::Outlasts(_) => {
            format!("{first} asks more queries than {second}, and was stopped at the cap")
        }
        Conclusion::OnePair => format!("on the one {unit}, {claim}; one {unit} gives no interval"),
        Conclusion::SameOnEveryPair => {
            let pairs = counted(comparison.pairs(), unit);
            format!("{claim}, and the difference is the same on all {pairs}")
        }
        Conclusion::Differs => claim,
        Conclusion::EqualMeans => "no difference shown; the means are equal".into(),
        Conclusion::NeedsPairs(pairs) => {
            let pairs = counted(pairs, unit);
            format!("no difference shown; about {pairs} would tell")
        }
    }
}

pub fn claim(comparison: &Comparison<'_>, [first, second]: [&str; 2]) -> String {
    let difference = comparison.difference().map_or(0.0, |own| own.value);
    let direction = if difference < 0.0 { "fewer" } else { "more" };
    let amount = match comparison.ratio().map(|ratio| ratio.value) {
        _ if difference == 0.0 => return format!("{first} asks as many queries as {second}"),
        Some(times @ MIN_TIMES..) => {
            let times = format::fixed(times, 1);
            return format!("{first} asks {times} times as many queries as {second}");
        }
        Some(ratio) => percent((ratio - 1.0).abs()),
        None => format::mean(difference.abs()),
    };
    format!("{first} asks {amount} {direction} queries than {second}")
}
