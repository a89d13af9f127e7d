//! A strategy on every instance of a small size.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::model::text::grouped;
use crate::model::{Error, Fault, Reason, Result, Rng};
use crate::pool::{self, Capacity};
use crate::registry::Enumeration;

/// Each thread takes this many instances at a time.
const BATCH: u64 = 4096;

pub struct Exact {
    /// How many instances cost each count. Never empty.
    pub histogram: BTreeMap<u64, u64>,
    /// The file of the first instance that costs the most.
    pub worst_instance: String,
    /// Whether the strategy drew random numbers, which makes the figures those of one seed.
    pub is_randomised: bool,
}

/// The first instance that did not end with the right answer.
pub struct Failure {
    pub fault: Fault,
    pub instance: String,
}

#[derive(Default)]
struct Totals {
    histogram: BTreeMap<u64, u64>,
    /// The cost and the number of the worst instance.
    worst: Option<(u64, Reverse<u64>)>,
    is_randomised: bool,
    failure: Option<(u64, Fault)>,
}

impl Totals {
    fn add(&mut self, later: Self) {
        for (queries, count) in later.histogram {
            *self.histogram.entry(queries).or_default() += count;
        }
        self.worst = self.worst.max(later.worst);
        self.is_randomised |= later.is_randomised;
        self.failure = self.failure.take().or(later.failure);
    }
}

/// The strategy draws on the stream of this `seed` for each instance.
pub fn exact(
    enumeration: &dyn Enumeration,
    seed: u64,
    max_instances: u64,
    capacity: Capacity,
) -> Result<Result<Exact, Failure>> {
    let (count, in_words) = enumeration.count();
    let Some(count) = count.filter(|&count| count <= max_instances) else {
        let most = grouped(max_instances);
        bail!(
            "that is {in_words} instances, and more than {most} would take too long; lower --n, or raise --max-instances"
        );
    };

    let rng = Rng::new(seed);
    let mut totals = Totals::default();
    let batches = (0..count)
        .step_by(BATCH as usize)
        .map(|first| first..count.min(first + BATCH));
    let work = |batch: &Range<u64>| Ok(totals_of(enumeration, batch.clone(), &rng));
    let take = |batch| {
        totals.add(batch);
        Ok(())
    };
    pool::in_order(batches, capacity, 0, work, take)?;
    let file = |number: u64| -> Result<String> {
        let mut bytes = Vec::new();
        enumeration.write(number, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    };
    Ok(match (totals.failure, totals.worst) {
        (Some((_, fault)), _) if fault.reason == Reason::NOT_APPLICABLE => {
            return Err(Error::new(fault.message));
        }
        (Some((number, fault)), _) => Err(Failure {
            fault,
            instance: file(number)?,
        }),
        (None, None) => bail!("this problem lists no instance of this size"),
        (None, Some((_, Reverse(number)))) => Ok(Exact {
            histogram: totals.histogram,
            worst_instance: file(number)?,
            is_randomised: totals.is_randomised,
        }),
    })
}

fn totals_of(enumeration: &dyn Enumeration, numbers: Range<u64>, fresh_rng: &Rng) -> Totals {
    let mut totals = Totals::default();
    for number in numbers {
        let mut rng = fresh_rng.clone();
        let outcome = enumeration.play(number, &mut rng);
        if let Some(fault) = outcome.failure() {
            totals.failure = Some((number, fault.clone()));
            break;
        }
        *totals.histogram.entry(outcome.queries).or_default() += 1;
        totals.worst = totals.worst.max(Some((outcome.queries, Reverse(number))));
        totals.is_randomised |= rng != *fresh_rng;
    }
    totals
}

impl Exact {
    pub fn instances(&self) -> u64 {
        self.histogram.values().sum()
    }

    pub fn total(&self) -> u64 {
        let counts = self.histogram.iter();
        counts.map(|(queries, count)| queries * count).sum()
    }

    pub fn best(&self) -> u64 {
        self.histogram.keys().next().copied().unwrap_or(0)
    }

    pub fn worst(&self) -> u64 {
        self.histogram.keys().last().copied().unwrap_or(0)
    }

    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.instances() as f64
    }

    /// The mean in lowest terms, like `104/15`.
    pub fn mean_fraction(&self) -> String {
        let (mut divisor, mut rest) = (self.instances(), self.total());
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        format!("{}/{}", self.total() / divisor, self.instances() / divisor)
    }
}
