//! How the hidden numbers are drawn, listed and varied.

use super::{Graph, MAX_VALUE, VALUE_BITS};
use crate::model::text::quoted;
use crate::model::{Case, Parameter, Result, Rng, Secrets, names};

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new(
        "values",
        "uniform (0 to 10^9, the default), small (0 to 7), equal, zero, sparse (one bit set) or extreme (0 or 10^9)",
    ).within_one_task(),
    Parameter::new(
        "bits",
        "instead of values: uniform with this many bits, 1 to 29; `exact` takes 2 by default",
    ),
];

/// All values could never be listed, so `exact` takes those of this many bits.
const LISTED_BITS: u32 = 2;

#[derive(Clone, Copy)]
pub enum Values {
    Uniform,
    Bits(u32),
    Equal,
    Zero,
    Sparse,
    Extreme,
}

const NAMED: [(&str, Values); 6] = [
    ("uniform", Values::Uniform),
    ("small", Values::Bits(3)),
    ("equal", Values::Equal),
    ("zero", Values::Zero),
    ("sparse", Values::Sparse),
    ("extreme", Values::Extreme),
];

impl Values {
    pub fn of(case: &Case) -> Result<Self> {
        match (case.get("values"), case.get("bits")) {
            (Some(_), Some(_)) => bail!("set either values or bits, not both"),
            (None, Some(bits)) => match bits.parse() {
                Ok(bits @ 1..VALUE_BITS) => Ok(Self::Bits(bits)),
                _ => bail!("bits must be from 1 to 29, not {}", quoted(bits)),
            },
            (name, None) => {
                let position = names::position(
                    "kind of values",
                    name.unwrap_or("uniform"),
                    NAMED.map(|(name, _)| name),
                )?;
                Ok(NAMED[position].1)
            }
        }
    }

    pub fn generate(self, n: usize, rng: &mut Rng) -> Vec<u32> {
        let digits: Vec<u32> = self
            .choices(n)
            .into_iter()
            .map(|choices| rng.below(choices as usize) as u32)
            .collect();
        self.build(n, &digits)
    }

    /// Every list that [`Self::generate`] can make, but for `uniform`, which is cut to a few bits.
    pub fn every_list(self, n: usize) -> Secrets<Vec<u32>> {
        let listed = if matches!(self, Self::Uniform) {
            Self::Bits(LISTED_BITS)
        } else {
            self
        };
        Secrets::new(listed.choices(n), move |digits| listed.build(n, digits))
    }

    /// How many ways each independent draw can go.
    fn choices(self, n: usize) -> Vec<u32> {
        match self {
            Self::Uniform => vec![MAX_VALUE + 1; n],
            Self::Bits(bits) => vec![1 << bits; n],
            Self::Equal => vec![MAX_VALUE + 1],
            Self::Zero => Vec::new(),
            Self::Sparse => vec![VALUE_BITS; n],
            Self::Extreme => vec![2; n],
        }
    }

    fn build(self, n: usize, digits: &[u32]) -> Vec<u32> {
        match self {
            Self::Uniform | Self::Bits(_) => digits.to_vec(),
            Self::Equal => vec![digits[0]; n],
            Self::Zero => vec![0; n],
            Self::Sparse => digits.iter().map(|bit| 1 << bit).collect(),
            Self::Extreme => digits.iter().map(|is_high| MAX_VALUE * is_high).collect(),
        }
    }
}

/// The same numbers but for one. It has no more bits than the widest of them, so that a search which
/// starts with `bits=K` stays there.
pub fn vary(graph: &Graph, values: &[u32], rng: &mut Rng) -> Vec<u32> {
    let width = values.iter().fold(1, |all, value| all | value).ilog2() + 1;
    let all_bits = (1 << width) - 1;
    loop {
        let vertex = rng.below(values.len());
        let neighbours = graph.neighbours(vertex);
        let neighbour = values[neighbours[rng.below(neighbours.len())] as usize];
        // Both operators solve a pair whose ends are equal, and show no bit of one whose ends are
        // complements. One bit at a time would take long to get to either.
        let value = match rng.below(3) {
            0 => neighbour,
            1 => neighbour ^ all_bits,
            _ => values[vertex] ^ (1 << rng.below(width as usize)),
        };
        if value != values[vertex] && value <= MAX_VALUE {
            let mut varied = values.to_vec();
            varied[vertex] = value;
            return varied;
        }
    }
}
