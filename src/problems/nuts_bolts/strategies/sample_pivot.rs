//! Quicksort that starts √m/2 bolts of a bucket of m on a few nuts, then keeps the best third and
//! doubles the sample until one is left. It skips each query whose reply follows from the counts.
//!
//! **Queries:** O(n log n) in the mean, on any instance fixed in advance; quadratic at worst.
//!
//! **Source:** a sample that grows as √m is best for quicksort (Martínez and Roura, 2001); the
//! rounds are successive halving (Karnin, Koren and Somekh, 2013).

use crate::model::{Strategy, StrategyParameter};
use crate::problems::nuts_bolts::partition::{Foregone, match_all};
use crate::problems::nuts_bolts::{NutsBolts, pivot_choice};

/// Fewer nuts knock out good pivots by chance, and more are wasted on bad ones.
const FIRST_SAMPLE: u32 = 6;

pub fn strategy() -> Strategy<NutsBolts> {
    let parameters = [
        StrategyParameter::integer(
            "sample",
            "how many nuts each bolt is tried on in the first round",
            FIRST_SAMPLE,
            1..=1000,
        ),
        StrategyParameter::real(
            "bolts",
            "how many bolts enter the knock-out, as a multiple of √m",
            0.5,
            0.0..=10.0,
        ),
    ];
    Strategy::with_parameters(parameters, |[sample, bolts_per_root]| {
        Strategy::new(
            "sample-pivot",
            "quicksort around the winner of a knock-out among √m/2 bolts",
            move |&n, referee, rng| {
                match_all(n, referee, Foregone::Skip, |bucket, referee| {
                    let bolts = bucket.bolts.len().isqrt() as f64 * bolts_per_root;
                    pivot_choice::choose(bucket, (bolts as usize, sample as usize), referee, rng)
                })
            },
        )
    })
}
