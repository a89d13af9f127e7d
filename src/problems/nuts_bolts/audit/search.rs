//! Looks for sizes that fit the replies with another matching, by backtracking.
//!
//! Sizes are given out from the smallest up. An item is *ready* once all known to be below it have
//! theirs. A settled pair takes the next size as soon as it is ready, which can do no harm; any
//! ready bolt and ready nut of the open pairs may share the next, and that is the choice to search.

use std::collections::{BTreeSet, HashSet};

use super::Order;

/// The work allowed, in arcs passed and words stored: a few seconds' worth.
const MAX_WORK: usize = 50_000_000;
/// What one choice costs beside its arcs, in the same unit.
const CHOICE_WORK: usize = 10;

pub struct GaveUp;

/// A ready bolt and a ready nut.
type Choice = [u32; 2];

struct Step {
    choice: Option<Choice>,
    /// How many sizes were given out before it.
    sized: usize,
    /// Whether an earlier step has left the answer's matching.
    has_strayed: bool,
}

struct Search<'a> {
    order: &'a Order,
    larger: Vec<Vec<u32>>,
    smaller_left: Vec<u32>,
    /// The ready bolts and the ready nuts of open pairs.
    ready: [BTreeSet<u32>; 2],
    /// The bolt and the nut of each size so far.
    sized: Vec<Choice>,
    work: usize,
}

/// Each item's size under another matching that fits, if there is one.
pub fn other_sizes(order: &Order) -> Result<Option<Vec<u32>>, GaveUp> {
    let n = order.is_settled.len();
    if order.is_settled.iter().all(|&is_settled| is_settled) {
        return Ok(None);
    }
    let mut search = Search::new(order);
    // The ready items tell which have a size, and so name a state.
    let mut dead_ends: HashSet<(bool, [BTreeSet<u32>; 2])> = HashSet::new();
    let mut steps = vec![search.step(false)];
    while let Some(step) = steps.last_mut() {
        search.take_back_to(step.sized);
        if search.work > MAX_WORK + 2 * order.arcs.len() + CHOICE_WORK * n {
            return Err(GaveUp);
        }
        step.choice = search.next_choice(step);
        let Some(choice @ [bolt, nut]) = step.choice else {
            search.work += CHOICE_WORK * search.ready_count();
            dead_ends.insert((step.has_strayed, search.ready.clone()));
            steps.pop();
            continue;
        };
        let has_strayed = step.has_strayed || bolt + 1 != nut;
        search.give_sizes(vec![choice]);
        if has_strayed && search.sized.len() == n {
            return Ok(Some(search.sizes()));
        }
        let is_known = !dead_ends.is_empty() && {
            search.work += search.ready_count();
            dead_ends.contains(&(has_strayed, search.ready.clone()))
        };
        if !is_known {
            steps.push(search.step(has_strayed));
        }
    }
    Ok(None)
}

impl<'a> Search<'a> {
    fn new(order: &'a Order) -> Self {
        let items = 2 * order.is_settled.len();
        let (larger, smaller_left) = (vec![Vec::new(); items], vec![0; items]);
        let mut search = Self {
            order,
            larger,
            smaller_left,
            ready: Default::default(),
            sized: Vec::new(),
            work: 0,
        };
        for &[low, high] in &order.arcs {
            search.larger[low as usize].push(order.node(high) as u32);
            search.smaller_left[order.node(high)] += 1;
        }
        let mut settled = Vec::new();
        for node in 0..items as u32 {
            if order.node(node) == node as usize && search.smaller_left[node as usize] == 0 {
                search.make_ready(node, &mut settled);
            }
        }
        search.give_sizes(settled);
        search
    }

    /// The lowest bolt and nut are the likeliest to lead on, so they come first. While the search
    /// has not strayed they are the answer's own pair, and come last instead.
    fn next_choice(&self, step: &Step) -> Option<Choice> {
        let [bolts, nuts] = &self.ready;
        let lowest = [*bolts.first()?, *nuts.first()?];
        let after = |[bolt, nut]: Choice| match nuts.range(nut + 1..).next() {
            Some(&nut) => Some([bolt, nut]),
            None => bolts
                .range(bolt + 1..)
                .next()
                .map(|&bolt| [bolt, lowest[1]]),
        };
        match step.choice {
            choice if step.has_strayed => choice.map_or(Some(lowest), after),
            Some(choice) if choice == lowest => None,
            choice => after(choice.unwrap_or(lowest)).or(Some(lowest)),
        }
    }

    fn step(&self, has_strayed: bool) -> Step {
        Step {
            choice: None,
            sized: self.sized.len(),
            has_strayed,
        }
    }

    fn ready_count(&self) -> usize {
        self.ready[0].len() + self.ready[1].len()
    }

    fn is_settled(&self, item: u32) -> bool {
        self.order.is_settled[item as usize / 2]
    }

    fn make_ready(&mut self, node: u32, settled: &mut Vec<Choice>) {
        if self.is_settled(node) {
            settled.push([node, node + 1]);
        } else {
            self.ready[node as usize % 2].insert(node);
        }
    }

    /// Gives the next sizes to these, and to the settled pairs that become ready.
    fn give_sizes(&mut self, mut due: Vec<Choice>) {
        while let Some(pair) = due.pop() {
            self.sized.push(pair);
            for item in pair {
                self.ready[item as usize % 2].remove(&item);
                self.work += self.larger[item as usize].len() + CHOICE_WORK / 2;
                for index in 0..self.larger[item as usize].len() {
                    let node = self.larger[item as usize][index];
                    self.smaller_left[node as usize] -= 1;
                    if self.smaller_left[node as usize] == 0 {
                        self.make_ready(node, &mut due);
                    }
                }
            }
        }
    }

    fn take_back_to(&mut self, sized: usize) {
        for item in self.sized.split_off(sized).into_iter().rev().flatten() {
            for &node in &self.larger[item as usize] {
                if self.smaller_left[node as usize] == 0 {
                    self.ready[node as usize % 2].remove(&node);
                }
                self.smaller_left[node as usize] += 1;
            }
            if !self.is_settled(item) {
                self.ready[item as usize % 2].insert(item);
            }
        }
    }

    fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.larger.len()];
        for (size, pair) in self.sized.iter().enumerate() {
            pair.iter()
                .for_each(|&item| sizes[item as usize] = size as u32);
        }
        sizes
    }
}
