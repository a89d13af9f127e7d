//! What may be asked, and what the replies are.

use super::AndOr;
use crate::model::{Referee, Stop};

/// A bitwise operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `&`
    And,
    /// `|`
    Or,
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
        }
    }
}

/// `? a & b` or `? a | b`. Vertices are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// What to do with the two numbers.
    pub operator: Operator,
    /// One end of a permitted pair.
    pub a: usize,
    /// Its other end.
    pub b: usize,
}

impl Referee<'_, AndOr> {
    /// Asks for the AND or the OR of a permitted pair. Vertices are counted from 0.
    #[inline]
    pub fn combine(&mut self, operator: Operator, a: usize, b: usize) -> Result<u32, Stop> {
        self.ask(Query { operator, a, b })
    }
}
