//! Figures as people read them.

use itertools::Itertools;

use crate::analysis::stats::Estimate;
use crate::model::Score;
use crate::model::scoring::GroupResult;
use crate::model::text::grouped;

/// What a table shows where a figure does not exist.
pub const NONE: &str = "–";

/// No count comes near this, and a float has fewer digits.
pub const MAX_PLAIN: f64 = 2e19;

/// `42,209.4`, or `1.00e308`.
pub fn fixed(figure: f64, decimals: usize) -> String {
    if figure.abs() > MAX_PLAIN {
        return format!("{figure:.2e}").replace('-', "−");
    }
    let text = format!("{:.decimals$}", figure.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let is_negative = figure < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit));
    let sign = if is_negative { "−" } else { "" };
    let whole = whole.parse().map_or_else(|_| whole.into(), grouped::<u64>);
    format!("{sign}{whole}{fraction}")
}

/// A mean of counts, with fewer decimals as it grows.
pub fn mean(figure: f64) -> String {
    fixed(figure, decimals_for(figure))
}

/// `1.0008 ± 0.0002`.
pub fn estimate(Estimate { value, margin }: Estimate, decimals: usize) -> String {
    match margin {
        Some(margin) => format!("{} ± {}", fixed(value, decimals), fixed(margin, decimals)),
        None => fixed(value, decimals),
    }
}

/// `42,209.4 ± 3.1`.
pub fn mean_with_margin(mean: Estimate) -> String {
    estimate(mean, decimals_for(mean.value))
}

pub fn decimals_for(mean: f64) -> usize {
    match mean.abs() {
        0.0 => 0,
        ..100.0 => 2,
        ..100_000.0 => 1,
        _ => 0,
    }
}

/// `42.2%`. A share that is not 0 or 1 is never rounded to look like it.
pub fn percent(share: f64) -> String {
    let is_faithful = |decimals: usize| {
        let shown = fixed(100.0 * share.abs(), decimals);
        [0.0, 1.0]
            .iter()
            .all(|&mark| share.abs() == mark || shown != fixed(100.0 * mark, decimals))
    };
    let decimals = (1..6).find(|&decimals| is_faithful(decimals));
    fixed(100.0 * share, decimals.unwrap_or(6)) + "%"
}

/// A tick's label: `500`, `10k`, `2.5M`, `1.002`.
pub fn compact(figure: f64) -> String {
    if figure.abs() >= 1e15 {
        return format!("{:e}", format!("{figure:.5e}").parse().unwrap_or(figure))
            .replace('-', "−");
    }
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, unit) = units
        .into_iter()
        .find(|&(scale, _)| figure.abs() >= scale)
        .unwrap_or((1.0, ""));
    trimmed(&fixed(figure / scale, 7)) + unit
}

/// A figure that has a decimal point, without the zeros at its end.
pub fn trimmed(figure: &str) -> String {
    figure.trim_end_matches('0').trim_end_matches('.').into()
}

/// `25/25`, or `46.4/100`.
pub fn score(Score { won, most }: Score) -> String {
    fixed(won, usize::from(won.fract() != 0.0)) + "/" + &fixed(most, 0)
}

/// `62`, or `82.5`.
pub fn points(score: f64) -> String {
    trimmed(&fixed(score, 4))
}

/// `62/78`, or just `62` where there is no maximum.
pub fn points_of(score: f64, most: Option<f64>) -> String {
    [score].into_iter().chain(most).map(points).join("/")
}

pub fn group_score(result: &GroupResult<'_>) -> String {
    optional(result.score(), |won| points_of(won, result.group.max_score))
}

/// A figure that may not exist.
pub fn optional<T>(figure: Option<T>, show: impl Fn(T) -> String) -> String {
    figure.map_or(NONE.into(), show)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_read_like_10k() {
        assert_eq!(
            [0.0, 500.0, 1e4, 2.5e6, 1.002, 42_150.0].map(compact),
            ["0", "500", "10k", "2.5M", "1.002", "42.15k"]
        );
    }

    #[test]
    fn a_near_miss_does_not_look_like_the_budget() {
        assert_eq!(
            [0.422, 1.0, 1.0002, 0.00004].map(percent),
            ["42.2%", "100.0%", "100.02%", "0.004%"]
        );
        assert_eq!([fixed(-1234.56, 1), fixed(-0.01, 1)], ["−1,234.6", "0.0"]);
    }
}
