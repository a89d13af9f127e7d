//! What may be asked, and how an adversary replies.

use std::fmt;

use super::Heights;
use crate::algo::adversary::Late;
use crate::model::{Adversary, Referee, Stop};

/// What a strategy is told at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// The number of students.
    pub n: usize,
    /// The budget of comparisons.
    pub q1: u64,
    /// The limit on look-ups.
    pub q2: u64,
    /// The subtask, from 1 to 4.
    pub subtask: u8,
}

impl Class {
    /// How many students can be looked up.
    pub(super) fn look_ups(&self) -> usize {
        self.q2.min(self.n as u64) as usize
    }
}

/// A question about students, who are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// `c i j`: which of the two is taller?
    Compare(usize, usize),
    /// `h k`: how tall is this one?
    Height(usize),
}

impl Referee<'_, Heights> {
    /// Asks whether student `a` is shorter than student `b`. Students are counted from 0.
    #[inline(always)]
    pub fn is_shorter(&mut self, a: usize, b: usize) -> Result<bool, Stop> {
        self.ask_and_read(Query::Compare(a, b), None, move |taller| {
            taller == b as u32 + 1
        })
    }

    /// Looks up a student's height, which is from 1 to N.
    pub fn height(&mut self, student: usize) -> Result<u32, Stop> {
        self.ask(Query::Height(student))
    }
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Compare(a, b) => write!(out, "c {} {}", a.wrapping_add(1), b.wrapping_add(1)),
            Self::Height(student) => write!(out, "h {}", student.wrapping_add(1)),
        }
    }
}

impl Adversary<Heights> for Late {
    fn reply(&mut self, query: Query) -> u32 {
        match query {
            Query::Compare(a, b) => 1 + if self.order.less(a, b) { b } else { a } as u32,
            Query::Height(student) => self.order.rank(student),
        }
    }

    fn settle(&mut self) -> Vec<u32> {
        self.ranks()
    }
}
