//! Orders a plan's trials, the longest first, and deals them out to shards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::{Cell, Plan};
use super::run::Trial;
use crate::records::manifest::Shard;

/// An instance whose runs are more than this share of a shard's work is split between shards.
const MAX_SHARE: f64 = 0.1;

/// A guess at the time of one run of size `n`, in no unit.
pub fn weight(n: usize) -> u64 {
    /// What even the smallest run costs.
    const OVERHEAD: u64 = 100;
    OVERHEAD + n as u64 * u64::from(n.max(1).ilog2() + 1)
}

/// Gives each piece of work to the shard that has the least so far.
struct Dealer {
    loads: BinaryHeap<Reverse<(u64, u32)>>,
    ours: u32,
}

impl Dealer {
    fn deals_to_us(&mut self, work: u64) -> bool {
        let mut least = self.loads.peek_mut().expect("there is a shard");
        let Reverse((load, shard)) = &mut *least;
        *load += work;
        *shard == self.ours
    }
}

/// The trials of one shard, or all.
pub fn trials<'a>(
    plan: &'a Plan<'a>,
    shard: Option<Shard>,
) -> impl Iterator<Item = Trial<'a>> + Send {
    let Shard { index, of } = shard.unwrap_or(Shard { index: 1, of: 1 });
    let work_of = |cell: &Cell<'_>| weight(cell.test.case.n) * cell.solutions.len() as u64;
    let work_in = |cell: &Cell<'_>| work_of(cell) as f64 * cell.seeds.end as f64;
    let total: f64 = plan.cells.iter().map(work_in).sum();
    let mut dealer = Dealer {
        loads: (1..=of).map(|shard| Reverse((0, shard))).collect(),
        ours: index,
    };

    let mut cells: Vec<&Cell<'_>> = plan.cells.iter().collect();
    cells.sort_by_key(|cell| Reverse(cell.test.case.n));
    let seeded = cells
        .into_iter()
        .flat_map(|cell| cell.seeds.clone().map(move |seed| (cell, seed)));
    seeded.filter_map(move |(cell, seed)| {
        let mut solutions: Vec<_> = cell.solutions.iter().collect();
        if of > 1 && work_of(cell) as f64 > MAX_SHARE * total / f64::from(of) {
            // Turned by the seed, so that no shard gets a slow strategy every time.
            solutions.rotate_left(seed as usize % cell.solutions.len());
            solutions.retain(|_| dealer.deals_to_us(weight(cell.test.case.n)));
        } else if !dealer.deals_to_us(work_of(cell)) {
            solutions.clear();
        }
        (!solutions.is_empty()).then(|| Trial {
            solutions,
            ..cell.trial(seed)
        })
    })
}
