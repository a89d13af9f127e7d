//! Which is better? Two sets of runs, paired on the same instances.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::stats::{Estimate, Sample, ratio};
use super::task::order_of_settings;
use crate::model::Setting;
use crate::records::{Category, Identity, Run};

/// The normal quantiles of 97.5% and 80%, which give a test at 5% a power of 80%.
const Z_FOR_POWER: f64 = 1.959_964 + 0.841_621;

/// What became of one side's runs that are in no pair.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct LeftOut {
    pub capped: usize,
    pub failed: usize,
    pub skipped: usize,
    pub uncounted: usize,
    pub unpartnered: usize,
    pub judge_errors: usize,
}

/// The two sides on some instances. Differences are the first less the second.
pub struct Comparison<'a> {
    /// That of any of its runs.
    pub id: &'a Identity,
    /// The counts on the instances where both were right.
    pairs: Vec<[f64; 2]>,
    pub left_out: [LeftOut; 2],
    /// For each side, the instances that it solved within the count at which the other was stopped.
    outlasted: [usize; 2],
}

/// What a comparison shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Conclusion {
    NoPairs,
    /// There is no pair, but this side finished where the other was stopped at the cap.
    Outlasts(usize),
    OnePair,
    SameOnEveryPair,
    Differs,
    EqualMeans,
    /// The interval holds zero. With this many pairs it probably would not.
    NeedsPairs(u64),
}

/// Each instance's two runs. Both sides must be in the order of their identities.
fn side_by_side<'a>(
    [first, second]: [impl IntoIterator<Item = &'a Run>; 2],
) -> impl Iterator<Item = [Option<&'a Run>; 2]> {
    first
        .into_iter()
        .merge_join_by(second, |a, b| a.id.instance().cmp(&b.id.instance()))
        .map(|runs| runs.left_and_right().into())
}

/// A run that never started does not know its test's size, so a known one comes first.
fn identity_of(runs: [Option<&Run>; 2]) -> &Identity {
    let ids = runs.into_iter().flatten().map(|run| &run.id);
    ids.max_by_key(|id| id.n).expect("an instance has a run")
}

impl<'a> Comparison<'a> {
    /// One for each case that either side has, by family, setting and size.
    pub fn of_each_case(sides: [&'a [Run]; 2]) -> Vec<Self> {
        let mut cases: BTreeMap<(&str, &Setting, Option<usize>, bool), Self> = BTreeMap::new();
        for runs in side_by_side(sides) {
            let id = identity_of(runs);
            let case = cases.entry((&id.family, &id.setting, id.n, id.is_named()));
            case.or_insert_with(|| Self::empty(id)).add(runs);
        }
        let in_order = cases.into_values().sorted_by(|a, b| {
            let by_family = a.id.family.cmp(&b.id.family);
            by_family.then_with(|| order_of_settings(&a.id.setting, &b.id.setting))
        });
        in_order.collect()
    }

    /// One over all instances, unless there are none.
    pub fn pooled(sides: [impl IntoIterator<Item = &'a Run>; 2]) -> Option<Self> {
        let mut instances = side_by_side(sides).peekable();
        let mut comparison = Self::empty(identity_of(*instances.peek()?));
        instances.for_each(|runs| comparison.add(runs));
        Some(comparison)
    }

    fn empty(id: &'a Identity) -> Self {
        Self {
            id,
            pairs: Vec::new(),
            left_out: Default::default(),
            outlasted: [0; 2],
        }
    }

    fn add(&mut self, runs: [Option<&Run>; 2]) {
        if let [Some(a), Some(b)] = runs.map(|run| run?.right_count()) {
            return self.pairs.push([a as f64, b as f64]);
        }
        for side in 0..2 {
            let Some(run) = runs[side] else { continue };
            let left_out = &mut self.left_out[side];
            match (run.category(), runs[1 - side]) {
                (Category::JudgeFailed, _) => left_out.judge_errors += 1,
                (_, None) => left_out.unpartnered += 1,
                _ if run.lacks_count() => left_out.uncounted += 1,
                (Category::Capped, _) => left_out.capped += 1,
                (Category::Skipped, _) => left_out.skipped += 1,
                _ if run.lacks_answer() => left_out.failed += 1,
                (_, Some(other)) => {
                    let outlasts = other.is_capped() && run.queries <= other.queries;
                    self.outlasted[side] += usize::from(outlasts);
                }
            }
        }
    }

    pub fn pairs(&self) -> usize {
        self.pairs.len()
    }

    pub fn mean(&self, side: usize) -> Option<f64> {
        Sample::of(self.pairs.iter().map(|pair| pair[side])).map(|sample| sample.mean)
    }

    /// The pairs in which the first side asked fewer, as many, and more.
    pub fn wins_ties_losses(&self) -> [usize; 3] {
        [f64::lt, f64::eq, f64::gt]
            .map(|relation| self.pairs.iter().filter(|[a, b]| relation(a, b)).count())
    }

    fn differences(&self) -> Option<Sample> {
        Sample::of(self.pairs.iter().map(|[a, b]| a - b))
    }

    /// With the interval of the paired t-test.
    pub fn difference(&self) -> Option<Estimate> {
        self.differences().map(Sample::estimate)
    }

    /// The ratio of the means, with its interval by the delta method.
    pub fn ratio(&self) -> Option<Estimate> {
        let second = self.mean(1)?;
        let value = ratio(self.mean(0)?, second)?;
        Some(Estimate {
            value,
            margin: Sample::of(self.pairs.iter().map(|[a, b]| (a - value * b) / second))?.margin,
        })
    }

    pub fn conclusion(&self) -> Conclusion {
        let Some(differences) = self.differences() else {
            return match self.outlasted {
                [(1..), 0] => Conclusion::Outlasts(0),
                [0, (1..)] => Conclusion::Outlasts(1),
                _ => Conclusion::NoPairs,
            };
        };
        match differences.std_dev {
            None => Conclusion::OnePair,
            Some(0.0) => Conclusion::SameOnEveryPair,
            Some(_) if differences.estimate().differs_from_zero() => Conclusion::Differs,
            Some(_) if differences.mean == 0.0 => Conclusion::EqualMeans,
            Some(spread) => Conclusion::NeedsPairs(self.pairs_needed(spread / differences.mean)),
        }
    }

    /// Rounded up to two digits.
    fn pairs_needed(&self, relative_spread: f64) -> u64 {
        // Two more make up for Student's t being wider than the normal.
        let pairs = (Z_FOR_POWER * relative_spread).powi(2) + 2.0;
        let pairs = pairs.max(self.pairs() as f64 + 1.0);
        let step = 10_f64.powf(pairs.log10().floor() - 1.0).max(1.0);
        ((pairs / step).ceil() * step) as u64
    }
}
