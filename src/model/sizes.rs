//! Ranges of sizes, like `10..1e5`.

use std::fmt;

use itertools::Itertools;

use super::{check_n, parse_count};

/// A range of sizes has about this many to each factor of ten, unless `--points` is given.
const SIZES_PER_DECADE: f64 = 3.0;

/// One size is a range whose ends are the same.
#[derive(Clone, Copy, Debug)]
pub struct SizeRange {
    pub first: usize,
    pub last: usize,
}

pub fn parse_size(text: &str) -> Result<usize, String> {
    check_n(parse_count(text)?)
}

pub fn parse_range(text: &str) -> Result<SizeRange, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (parse_size(first)?, parse_size(last)?);
    if first > last {
        return Err("this range is empty; put the smaller size first".into());
    }
    Ok(SizeRange { first, last })
}

/// The sizes of all the ranges, rising.
pub fn of_ranges(ranges: &[SizeRange], points: Option<u32>) -> Vec<usize> {
    let sizes = ranges.iter().flat_map(|range| range.sizes(points));
    sizes.sorted().dedup().collect()
}

impl fmt::Display for SizeRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        [self.first, self.last].iter().dedup().format("..").fmt(out)
    }
}

impl SizeRange {
    pub fn holds(self, n: usize) -> bool {
        (self.first..=self.last).contains(&n)
    }

    /// Sizes that are evenly spaced in lg n, from the first to the last.
    pub fn sizes(self, points: Option<u32>) -> Vec<usize> {
        let decades = libm::log10(self.last as f64 / self.first as f64);
        let Some(points) = points else {
            let steps = (decades * SIZES_PER_DECADE).round().max(1.0);
            let size = |step: u32| {
                (self.first as f64 * libm::exp10(decades * f64::from(step) / steps)).round()
                    as usize
            };
            return (0..=steps as u32).map(size).dedup().collect();
        };
        // Where even steps would be less than 1, the sizes are consecutive, and the rest share what is left.
        let (mut sizes, mut first) = (Vec::new(), self.first);
        let mut steps = points as usize - 1;
        let factor =
            |first: usize, steps: usize| libm::log2(self.last as f64 / first as f64) / steps as f64;
        while first < self.last
            && steps > 0
            && first as f64 * libm::exp2(factor(first, steps)) < first as f64 + 1.0
        {
            sizes.push(first);
            (first, steps) = (first + 1, steps - 1);
        }
        let size = |step: usize| {
            (first as f64 * libm::exp2(factor(first, steps.max(1)) * step as f64)).round() as usize
        };
        sizes.extend((0..=steps).map(size).dedup());
        sizes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(range: &str, points: Option<u32>) -> Vec<usize> {
        parse_range(range).unwrap().sizes(points)
    }

    #[test]
    fn a_range_is_log_spaced_and_keeps_its_ends() {
        assert_eq!(sizes("10..1e3", None), [10, 22, 46, 100, 215, 464, 1000]);
        assert_eq!(sizes("7..8", None), [7, 8]);
        assert_eq!(sizes("5", None), [5]);
        assert_eq!(sizes("16..1024", Some(4)), [16, 64, 256, 1024]);
    }

    #[test]
    fn a_range_has_as_many_points_as_were_asked_for_or_every_integer() {
        for (first, last, points) in itertools::iproduct!([1, 2, 9], [9, 10, 31, 100, 5000], 2..120)
        {
            let sizes = sizes(&format!("{first}..{last}"), Some(points));
            assert_eq!(
                sizes.len(),
                (points as usize).min(last - first + 1),
                "{first}..{last}, {points}"
            );
            assert!(
                sizes[0] == first
                    && sizes[sizes.len() - 1] == last
                    && sizes.is_sorted_by(|a, b| a < b)
            );
        }
    }
}
