//! Quicksort that tries three bolts on the same √m nuts of a bucket of m, and takes the one that
//! splits them most evenly. It skips each query whose reply follows from the counts.
//!
//! **Queries:** O(n log n) in the mean, on any instance fixed in advance; quadratic at worst.
//!
//! **Source:** quicksort's median of three (Singleton, 1969), adapted since bolts cannot be
//! compared with each other.

use crate::model::Strategy;
use crate::problems::nuts_bolts::partition::{Foregone, match_all};
use crate::problems::nuts_bolts::{NutsBolts, pivot_choice};

pub fn strategy() -> Strategy<NutsBolts> {
    Strategy::new(
        "median-of-3",
        "quicksort around the most central of three bolts",
        |&n, referee, rng| {
            match_all(n, referee, Foregone::Skip, |bucket, referee| {
                let nuts = bucket.nuts.len().isqrt();
                pivot_choice::choose(bucket, (3, nuts), referee, rng)
            })
        },
    )
}
