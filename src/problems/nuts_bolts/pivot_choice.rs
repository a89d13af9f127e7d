//! Choosing a pivot: try a few bolts on a sample of nuts, and keep those that split it most evenly.

use std::cmp::Ordering;

use super::NutsBolts;
use super::partition::{Bucket, Pivot};
use crate::model::{Referee, Rng, Stop};

/// In a smaller bucket, a better pivot saves less than choosing it costs.
const MIN_BUCKET: usize = 40;

/// Starts with `bolts` random bolts on `nuts` random nuts, or as many as there are. Each round
/// keeps the best third of the bolts and doubles the sample, until one is left.
pub fn choose(
    bucket: &mut Bucket<'_>,
    (bolts, nuts): (usize, usize),
    referee: &mut Referee<'_, NutsBolts>,
    rng: &mut Rng,
) -> Result<Pivot, Stop> {
    let size = bucket.bolts.len();
    if size < MIN_BUCKET {
        // What the counts give away depends on the order of asking, so that is random too.
        rng.shuffle(bucket.bolts);
        rng.shuffle(bucket.nuts);
        return Ok(Pivot::at(0));
    }
    let (bolts, nuts) = (bolts.clamp(1, size), nuts.min(size));
    draw(bucket.bolts, 0..bolts, rng);
    let mut candidates: Vec<Pivot> = (0..bolts).map(Pivot::at).collect();
    let mut sample = 0..nuts;
    while candidates.len() > 1 {
        draw(bucket.nuts, sample.clone(), rng);
        for candidate in &mut candidates {
            let bolt = bucket.bolts[candidate.position];
            for &nut in &bucket.nuts[sample.clone()] {
                candidate
                    .replies
                    .push(referee.compare(bolt as usize, nut as usize)?);
            }
        }
        candidates.sort_by_cached_key(|candidate| imbalance(&candidate.replies));
        candidates.truncate((candidates.len() / 3).max(1));
        sample = sample.end..size.min(2 * sample.end);
    }
    Ok(candidates.swap_remove(0))
}

/// Fills `places` with a random choice of the items from its start on.
fn draw(items: &mut [u32], places: std::ops::Range<usize>, rng: &mut Rng) {
    for place in places {
        items.swap(place, place + rng.below(items.len() - place));
    }
}

fn imbalance(replies: &[Ordering]) -> u64 {
    replies
        .iter()
        .map(|&reply| reply as i64)
        .sum::<i64>()
        .unsigned_abs()
}
