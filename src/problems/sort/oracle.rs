//! What is known at the start, and the one question.

use std::cmp::Ordering;
use std::fmt;

use super::Sort;
use crate::algo::adversary::Late;
use crate::model::{Adversary, Referee, Stop};

/// What a strategy is told at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// The number of items.
    pub n: usize,
    /// Whether items with equal keys must keep their order.
    pub is_stable: bool,
}

/// `? i j`: how do the keys of these two items compare? Items are counted from 0, and the two may
/// be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query(pub usize, pub usize);

impl Referee<'_, Sort> {
    /// Asks how the key of item `a` compares with that of item `b`. Items are counted from 0.
    #[inline(always)]
    pub fn compare_keys(&mut self, a: usize, b: usize) -> Result<Ordering, Stop> {
        self.ask_and_read(Query(a, b), None, |reply| reply.cmp(&0))
    }
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(a, b) = *self;
        write!(out, "? {} {}", a.wrapping_add(1), b.wrapping_add(1))
    }
}

/// Its keys are all different.
impl Adversary<Sort> for Late {
    fn reply(&mut self, Query(a, b): Query) -> i8 {
        match a == b {
            true => 0,
            false if self.order.less(a, b) => -1,
            false => 1,
        }
    }

    fn settle(&mut self) -> Vec<u32> {
        self.ranks()
    }
}
