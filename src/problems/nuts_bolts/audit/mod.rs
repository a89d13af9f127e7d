//! Whether the replies force the matching.
//!
//! The answer fits if, with its pairs merged, the replies leave no cycle. Good strategies leave
//! many pairs unconfirmed, so those are settled by [`elimination`], and the rest by a [`search`].

mod elimination;
mod search;

use itertools::Itertools;

use super::{NutsBolts, Query, Sizes};
use crate::model::{Auditor, Finding, as_permutation, first_misfit};

#[derive(Default)]
pub struct Log {
    /// Each is the smaller item and the larger one, or a bolt and `FITS` with its nut. Bolt i is
    /// item 2i, and nut i is item 2i + 1.
    replies: Vec<[u32; 2]>,
}

const FITS: u32 = 1 << 31;

/// The replies, with the answer's pairs numbered in an order that fits them. The bolt of pair p is
/// item 2p, and its nut is item 2p + 1.
struct Order {
    /// From the smaller item to the larger, sorted.
    arcs: Vec<[u32; 2]>,
    /// Whether the pair is known to be one in every secret that fits.
    is_settled: Vec<bool>,
}

impl Order {
    /// A settled pair is one node, which goes by its bolt.
    fn node(&self, item: u32) -> usize {
        item as usize & !usize::from(self.is_settled[item as usize / 2])
    }
}

impl Auditor<NutsBolts> for Log {
    fn record(&mut self, query: Query, reply: i8) {
        let (bolt, nut) = (2 * query.bolt as u32, 2 * query.nut as u32 + 1);
        self.replies.push(match reply {
            ..0 => [bolt, nut],
            0 => [bolt, FITS | nut],
            1.. => [nut, bolt],
        });
    }

    fn audit(&self, answer: &[i64]) -> Finding<Sizes> {
        let Some(nut_of) = as_permutation(answer) else {
            return Finding::Impossible;
        };
        let mut pair_of = vec![0; 2 * nut_of.len()];
        for (bolt, &nut) in nut_of.iter().enumerate() {
            (pair_of[2 * bolt], pair_of[2 * nut as usize + 1]) = (bolt as u32, bolt as u32);
        }
        let Some(places) = places_of_pairs(&self.replies, &pair_of) else {
            let fits = |replies: &[[u32; 2]]| places_of_pairs(replies, &pair_of).is_some();
            return Finding::Contradicted(first_misfit(&self.replies, fits));
        };

        let renamed = |item: u32| 2 * places[pair_of[item as usize] as usize] + item % 2;
        let mut order = Order {
            arcs: Vec::new(),
            is_settled: vec![false; nut_of.len()],
        };
        for &[from, to] in &self.replies {
            if to & FITS == 0 {
                order.arcs.push([renamed(from), renamed(to)]);
            } else {
                order.is_settled[renamed(from) as usize / 2] = true;
            }
        }
        order.arcs.sort_unstable();
        order.arcs.dedup();
        elimination::settle(&mut order);
        match search::other_sizes(&order) {
            Ok(None) => Finding::Proved,
            Ok(Some(sizes)) => {
                let size_of = |item: u32| sizes[renamed(item) as usize];
                let items = 0..2 * nut_of.len() as u32;
                let (bolts, nuts) = items.map(size_of).tuples().unzip();
                Finding::Lucky(Sizes { bolts, nuts })
            }
            Err(search::GaveUp) => Finding::Undecided,
        }
    }
}

/// Each pair's place in an order that fits the replies, if there is one (Kahn's topological sort).
fn places_of_pairs(replies: &[[u32; 2]], pair_of: &[u32]) -> Option<Vec<u32>> {
    let n = pair_of.len() / 2;
    let (mut larger, mut smaller_left) = (vec![Vec::new(); n], vec![0_u32; n]);
    for &[from, to] in replies {
        let (low, high) = (pair_of[from as usize], pair_of[(to & !FITS) as usize]);
        if to & FITS == 0 {
            larger[low as usize].push(high);
            smaller_left[high as usize] += 1;
        } else if low != high {
            return None;
        }
    }
    let mut ready: Vec<usize> = (0..n).filter(|&pair| smaller_left[pair] == 0).collect();
    let mut places = vec![0; n];
    for place in 0..n as u32 {
        let pair = ready.pop()?;
        places[pair] = place;
        for &high in &larger[pair] {
            smaller_left[high as usize] -= 1;
            if smaller_left[high as usize] == 0 {
                ready.push(high as usize);
            }
        }
    }
    Some(places)
}
