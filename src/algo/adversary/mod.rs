//! Adversaries for sorts: they decide the order of distinct items while it is being asked about.

mod freezer;
mod likelier;

use crate::model::{Case, Family, Rng};

/// An order that is made up as late as can be, and agrees with all that it has said.
pub trait LateOrder {
    /// Whether `a` comes before `b`, which is another item.
    fn less(&mut self, a: usize, b: usize) -> bool;

    /// The item's place in the order, from 1.
    fn rank(&mut self, item: usize) -> u32;
}

pub const FREEZER: Family = Family::new(
    "adversary",
    "no fixed order: it is settled as late as can be, to spoil pivots",
);

pub const LIKELIER: Family = Family::new(
    "rank-adversary",
    "no fixed order: each comparison gets the likelier reply, which tells least",
);

/// The whole partial order takes 256 MiB at this size, and both its bytes and its time grow as n².
const MAX_N_FOR_LIKELIER: usize = 32_768;

/// A late order of `n` items. Each problem about sorting makes its adversary of this.
pub struct Late {
    n: usize,
    pub order: Box<dyn LateOrder>,
}

impl Late {
    /// The adversary of a case, if its family is one.
    pub fn of(case: &Case, rng: Rng) -> Option<Self> {
        let order: Box<dyn LateOrder> = match &case.family {
            name if *name == FREEZER.name => Box::new(freezer::Freezer::new(case.n, rng)),
            name if *name == LIKELIER.name => Box::new(likelier::Likelier::new(case.n, rng)),
            _ => return None,
        };
        Some(Self { n: case.n, order })
    }

    pub fn ranks(&mut self) -> Vec<u32> {
        (0..self.n).map(|item| self.order.rank(item)).collect()
    }
}

pub fn check_size(case: &Case) -> Result<(), &'static str> {
    if case.family == LIKELIER.name && case.n > MAX_N_FOR_LIKELIER {
        return Err("it keeps the whole partial order, and needs n ≤ 32,768");
    }
    Ok(())
}

/// The bytes that the case's adversary takes, with the auditor's log of the run.
pub fn memory(case: &Case) -> u64 {
    const BYTES_PER_QUERY: u64 = 8;
    let n = case.n as u64;
    let n_lg_n = n * u64::from(n.next_power_of_two().ilog2());
    if case.family == FREEZER.name {
        // It drives Rust's sorts to nearly three times the comparisons of a random order.
        BYTES_PER_QUERY * 3 * n_lg_n
    } else if case.family == LIKELIER.name {
        BYTES_PER_QUERY * 2 * n_lg_n + n * n / 4
    } else {
        0
    }
}
