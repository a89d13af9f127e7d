//! What only a compiled-in problem can do, since it takes knowing the secret or the protocol.

use std::io::{self, BufRead, Write};

use super::{AnyProblem, Facts, Solution};
use crate::model::{Case, Outcome, Result, Rng, Test};
use crate::wire::replay::Replay;

pub trait CompiledProblem: AnyProblem {
    /// A strategy on every instance that shares the public part of this test.
    fn enumeration(
        &self,
        test: &Test,
        case: &Case,
        strategy: &Solution,
    ) -> Result<Box<dyn Enumeration + '_>>;

    /// Plays a strategy against another judge.
    fn solve(
        &self,
        strategy: &Solution,
        seed: u64,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> Result<Outcome>;

    fn replay(&self, transcript: &mut dyn BufRead, name: &str) -> Replay;

    /// Marks the strategies that it has so far as the lab's own.
    fn mark_built_in(&mut self);
}

/// One strategy on every instance of one public part, by number.
pub trait Enumeration: Sync {
    fn facts(&self) -> &Facts;
    /// How many instances there are, if that fits, and the same in words.
    fn count(&self) -> (Option<u64>, String);

    fn play(&self, number: u64, rng: &mut Rng) -> Outcome;

    fn write(&self, number: u64, out: &mut dyn Write) -> io::Result<()>;
}
