//! An adversary in the manner of McIlroy's "A Killer Adversary for Quicksort" (1999).
//!
//! Items start as *gas*, with no size. When two of them meet, one is *frozen* just above all sizes
//! given out so far. Gas is larger than whatever frozen item it meets, for as long as enough other
//! gas is left for the smaller sizes; so a fit comes only when there is no way around it.

use super::side::Side;
use crate::model::{Adversary, Case, Parameter, Result, names};
use crate::problems::nuts_bolts::{NutsBolts, Query, Sizes};

pub const PARAMETER: Parameter = Parameter::new(
    "freeze",
    "which item the adversary fixes when two open ones meet: the one asked `more` often (the default) or `less`",
).within_one_task();

/// Which of two items of gas to freeze. No known strategy stands both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Freeze {
    /// The likely pivot of a quicksort.
    MoreAsked,
    /// The newcomer of an insertion.
    LessAsked,
}

impl Freeze {
    pub fn of(case: &Case) -> Result<Self> {
        let given = case.get(&PARAMETER.name).unwrap_or("more");
        let position = names::position("value of freeze", given, ["more", "less"])?;
        Ok([Self::MoreAsked, Self::LessAsked][position])
    }
}

pub struct Freezer {
    bolts: Side,
    nuts: Side,
    /// No item of either kind has this size or a larger one.
    frontier: usize,
    freeze: Freeze,
}

impl Freezer {
    pub fn new(n: usize, freeze: Freeze) -> Self {
        Self {
            bolts: Side::new(n),
            nuts: Side::new(n),
            frontier: 0,
            freeze,
        }
    }
}

impl Adversary<NutsBolts> for Freezer {
    fn reply(&mut self, Query { bolt, nut }: Query) -> i8 {
        let more_asked = self.bolts.note_asked(bolt).cmp(&self.nuts.note_asked(nut));
        if self.bolts.size(bolt).is_none() && self.nuts.size(nut).is_none() {
            // A tie goes to the bolt, since quicksorts take their pivots among the bolts.
            let freezes_bolt =
                more_asked.is_eq() || more_asked.is_gt() == (self.freeze == Freeze::MoreAsked);
            let (side, item) = if freezes_bolt {
                (&mut self.bolts, bolt)
            } else {
                (&mut self.nuts, nut)
            };
            self.frontier = self.frontier.max(side.freeze(item, self.frontier) + 1);
        }
        let ordering = match (self.bolts.size(bolt), self.nuts.size(nut)) {
            (Some(size), _) => self.nuts.compare(nut, size).reverse(),
            (None, size) => self
                .bolts
                .compare(bolt, size.expect("one of the two is frozen")),
        };
        ordering as i8
    }

    fn settle(&mut self) -> Sizes {
        Sizes {
            bolts: self.bolts.settle(),
            nuts: self.nuts.settle(),
        }
    }
}
