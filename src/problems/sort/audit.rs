//! Whether the replies force an order, exactly, ties included.
//!
//! An answer claims that its keys never fall. A reply of 0 then makes all keys between its two items
//! equal, and any other reply needs a rise somewhere between them. So if any keys fit both the answer
//! and the replies, those do that rise wherever they may. We call them the *levels*.
//!
//! The replies of 0 join items into classes. Two neighbours in the answer are forced into their order
//! if they are in one class, or if a reply compared their classes. A longer chain of replies cannot do
//! it, since an item of that chain would have to stand between them.

use std::collections::HashSet;

use petgraph::unionfind::UnionFind;

use super::{Query, Sort, Task};
use crate::algo::ranks::ranks_of;
use crate::model::{Auditor, Finding, as_permutation, first_misfit};

pub struct Log {
    task: Task,
    replies: Vec<Reply>,
}

/// A reply in eight bytes, since a run may have 10^9 of them.
#[derive(Clone, Copy)]
struct Reply {
    lower: u32,
    /// With the bit `TIE` if the keys are equal.
    upper: u32,
}

const TIE: u32 = 1 << 31;

impl Reply {
    fn is_tie(self) -> bool {
        self.upper & TIE != 0
    }

    fn items(self) -> [u32; 2] {
        [self.lower, self.upper & !TIE]
    }
}

impl Auditor<Sort> for Log {
    fn record(&mut self, Query(a, b): Query, reply: i8) {
        let (a, b) = (a as u32, b as u32);
        let (lower, upper) = match reply {
            ..0 => (a, b),
            0 => (a, b | TIE),
            1.. => (b, a),
        };
        self.replies.push(Reply { lower, upper });
    }

    fn audit(&self, answer: &[i64]) -> Finding<Vec<u32>> {
        let Some(order) = as_permutation(answer) else {
            return Finding::Impossible;
        };
        let Some(levels) = self.levels(&order, &self.replies) else {
            let fits = |replies: &[Reply]| self.levels(&order, replies).is_some();
            return Finding::Contradicted(first_misfit(&self.replies, fits));
        };
        let classes = self.classes();
        match self.unforced_neighbours(&order, &classes) {
            None => Finding::Proved,
            Some(neighbours) => Finding::Lucky(exchange(neighbours, &levels, &classes)),
        }
    }
}

impl Log {
    pub fn new(task: Task) -> Self {
        Self {
            task,
            replies: Vec::new(),
        }
    }

    /// Each item's level, unless no keys fit both the order and these replies.
    fn levels(&self, order: &[u32], replies: &[Reply]) -> Option<Vec<u32>> {
        let mut place_of = vec![0; order.len()];
        for (place, &item) in (0_u32..).zip(order) {
            place_of[item as usize] = place;
        }
        // For each place, the farthest place after it that a reply ties it with.
        let mut tied_up_to = vec![0; order.len()];
        for tie in replies.iter().filter(|reply| reply.is_tie()) {
            let [a, b] = tie.items().map(|item| place_of[item as usize]);
            let reach = &mut tied_up_to[a.min(b) as usize];
            *reach = a.max(b).max(*reach);
        }

        let mut levels = vec![0; order.len()];
        let (mut level, mut reach) = (0, 0);
        for place in 1..order.len() {
            reach = tied_up_to[place - 1].max(reach);
            if place > reach as usize {
                level += 1;
            } else if self.task.is_stable && order[place - 1] > order[place] {
                return None;
            }
            levels[order[place] as usize] = level;
        }

        let fits = |reply: &Reply| {
            let [lower, upper] = reply.items().map(|item| levels[item as usize]);
            reply.is_tie() || lower < upper
        };
        replies.iter().all(fits).then_some(levels)
    }

    /// For each item, one item that stands for its class.
    fn classes(&self) -> Vec<u32> {
        let mut classes = UnionFind::new(self.task.n);
        for tie in self.replies.iter().filter(|reply| reply.is_tie()) {
            let [a, b] = tie.items();
            classes.union(a, b);
        }
        classes.into_labeling()
    }

    /// The classes of the first two neighbours that the replies do not force into their order.
    fn unforced_neighbours(&self, order: &[u32], classes: &[u32]) -> Option<[u32; 2]> {
        let classes_of = |items: [u32; 2]| items.map(|item| classes[item as usize]);
        let mut neighbours = order.windows(2).map(|pair| classes_of([pair[0], pair[1]]));
        let mut unforced: HashSet<[u32; 2]> = neighbours.clone().filter(|[a, b]| a != b).collect();
        for reply in &self.replies {
            unforced.remove(&classes_of(reply.items()));
        }
        neighbours.find(|pair| unforced.contains(pair))
    }
}

/// Keys that fit every reply, but in which the `second` class is below the `first`. The two move into
/// the room between the first one's level and the next.
fn exchange([first, second]: [u32; 2], levels: &[u32], classes: &[u32]) -> Vec<u32> {
    let room = levels[first as usize];
    let key = |(&class, &level): (&u32, &u32)| match class {
        _ if class == first => (room, 2),
        _ if class == second => (room, 1),
        _ => (level, 0_u8),
    };
    let keys: Vec<(u32, u8)> = classes.iter().zip(levels).map(key).collect();
    ranks_of(&keys)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, repeat_n};

    use super::*;
    use crate::model::{Problem, Rng};

    /// Against every list of keys, on random queries and on answers that are right or wrong.
    #[test]
    fn it_agrees_with_brute_force() {
        let mut rng = Rng::new(1);
        let mut seen = [0; 3];
        for round in 0..3000 {
            let task = Task {
                n: 1 + round % 5,
                is_stable: rng.below(2) == 0,
            };
            let n = task.n;
            let values = 1 + rng.below(n);
            let keys: Vec<u32> = (0..n).map(|_| rng.below(values) as u32).collect();
            let queries = (0..rng.below(4 * n)).map(|_| Query(rng.below(n), rng.below(n)));
            let queries: Vec<Query> = queries.collect();
            let mut order = rng.permutation(n);
            if rng.below(4) > 0 {
                order.sort_by_key(|&item| keys[item as usize]);
            }
            let answer = Sort::answer_numbers(order);

            let mut log = Log::new(task);
            for &query in &queries {
                log.record(query, Sort::reply(&keys, query));
            }
            let fit = |other: &Vec<u32>| {
                let agrees =
                    |&&query: &&Query| Sort::reply(other, query) == Sort::reply(&keys, query);
                queries.iter().take_while(agrees).count()
            };
            let is_right = |other: &Vec<u32>| Sort::check_answer(&task, other, &answer).is_ok();
            let all = repeat_n(0..n as u32, n).multi_cartesian_product();
            let (right, wrong): (Vec<_>, Vec<_>) = all.partition(is_right);
            let longest_fit = right.iter().map(fit).max().unwrap();
            let has_rival = wrong.iter().any(|other| fit(other) == queries.len());

            match log.audit(&answer) {
                Finding::Contradicted(reply) => {
                    assert!(reply == longest_fit && reply < queries.len());
                    seen[0] += 1;
                }
                Finding::Lucky(rival) => {
                    assert_eq!([longest_fit, fit(&rival)], [queries.len(); 2]);
                    assert!(!is_right(&rival));
                    seen[1] += 1;
                }
                Finding::Proved => {
                    assert!(longest_fit == queries.len() && !has_rival);
                    seen[2] += 1;
                }
                other => panic!("{other:?}"),
            }
        }
        assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
    }
}
