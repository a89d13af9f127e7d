//! The graph and the queries, as text.

use std::fmt;

use super::forest::Forest;
use super::graph::MAX_PAIRS;
use super::{Graph, Operator, Query};
use crate::model::{Result, Scanner};

pub fn read_graph(text: &mut Scanner<'_>) -> Result<Graph> {
    let n = text.size()?;
    let m = text.number("the number of pairs M", 0..=MAX_PAIRS as i64)?;
    let header = text.word_line();
    let mut pairs = Vec::new();
    for pair in 1..=m {
        let mut index = || {
            text.number(format_args!("an index in pair {pair} of {m}"), 1..=n as i64)
                .map(|index| index as u32 - 1)
        };
        pairs.push([index()?, index()?]);
    }
    let invalid = |vertex: usize| {
        let rule = "has no self-loop and no odd cycle, so its numbers cannot always be found";
        let cause = format!("the component of vertex {} {rule}", vertex + 1);
        text.error_at(header, cause)
    };
    // Found without the graph, so that a huge N with few pairs allocates nothing.
    if n > 2 * pairs.len() {
        return Err(invalid(first_unpaired(&pairs)));
    }
    let graph = Graph::new(n, pairs);
    Forest::of(&graph).map_err(invalid)?;
    Ok(graph)
}

fn first_unpaired(pairs: &[[u32; 2]]) -> usize {
    let mut paired = pairs.as_flattened().to_vec();
    paired.sort_unstable();
    paired.dedup();
    let numbered = (0..).zip(paired);
    numbered.take_while(|(due, vertex)| due == vertex).count()
}

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.operator {
            Operator::And => '&',
            Operator::Or => '|',
        };
        let [a, b] = [self.a, self.b].map(|index| index.wrapping_add(1));
        write!(out, "? {a} {sign} {b}")
    }
}
