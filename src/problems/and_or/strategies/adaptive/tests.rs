//! The budget and the deductions, on every small graph.

use itertools::{Itertools, iproduct};

use super::budget::{Budget, Tie};
use super::knowledge::{ALL_BITS, Knowledge};
use super::matching::{Beliefs, Edge};
use super::play;
use crate::model::{Case, Rng};
use crate::problems::and_or::Operator::{And, Or};
use crate::problems::and_or::forest::Forest;
use crate::problems::and_or::{Graph, MAX_VALUE, Query, VALUE_BITS, families};

/// Every valid graph on `n` labelled vertices, self-loops included.
fn valid_graphs(n: usize) -> impl Iterator<Item = Graph> {
    let pairs = (0..n as u32).flat_map(|b| (0..=b).map(move |a| [a, b]));
    pairs
        .powerset()
        .map(move |pairs| Graph::new(n, pairs))
        .filter(|graph| Forest::of(graph).is_ok())
}

/// One valid graph of each shape, and a few more: those whose vertices are in order of degree.
fn valid_shapes(n: usize) -> impl Iterator<Item = Graph> {
    valid_graphs(n).filter(move |graph| {
        (0..n)
            .map(|v| (graph.neighbours(v).len(), graph.permits(v, v)))
            .is_sorted()
    })
}

fn lists(n: usize, choices: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    std::iter::repeat_n(choices.iter().copied(), n).multi_cartesian_product()
}

fn reply(values: &[u32], query: Query) -> u32 {
    query.operator.apply(values[query.a], values[query.b])
}

fn queries_of_tree(graph: &Graph) -> usize {
    let mut queries = 0;
    let count = |_, _, _| {
        queries += 1;
        Ok(0)
    };
    Forest::of(graph).unwrap().deduce(count).unwrap();
    queries
}

fn transcript(graph: &Graph, values: &[u32]) -> Vec<Query> {
    let mut asked = Vec::new();
    let mut ask = |query: Query| {
        assert!(graph.permits(query.a, query.b));
        asked.push(query);
        Ok(reply(values, query))
    };
    let answer = play(graph, &mut ask).unwrap();
    assert_eq!(answer, values, "{:?}", graph.pairs());
    asked
}

/// Asks allowed queries at random, whatever they are worth, until there is none.
fn ask_in_any_order(graph: &Graph, values: &[u32], rng: &mut Rng) -> usize {
    let (mut knowledge, mut budget, mut queries) =
        (Knowledge::new(graph.n()), Budget::new(graph), 0);
    let mut unasked: Vec<Query> = iproduct!(graph.pairs(), [And, Or])
        .map(|(&[a, b], operator)| Query {
            operator,
            a: a as usize,
            b: b as usize,
        })
        .collect();
    rng.shuffle(&mut unasked);
    while let Some(place) = unasked
        .iter()
        .position(|&query| budget.allows(&knowledge, query))
    {
        let query = unasked.swap_remove(place);
        let are_twins = budget.tie(&knowledge, query.a, query.b) == Tie::Twins;
        let changed = knowledge.record(query, reply(values, query), are_twins);
        budget.record(&knowledge, query, &changed);
        queries += 1;
    }
    assert!(
        (0..graph.n()).all(|vertex| knowledge.bits(vertex).is_solved()),
        "{:?} {values:?}",
        graph.pairs()
    );
    assert_eq!(knowledge.into_values(), values);
    queries
}

#[test]
fn any_order_of_allowed_queries_solves_every_small_instance_within_the_count_of_tree() {
    let mut rng = Rng::new(0);
    let two_bits = (1..=4)
        .flat_map(valid_graphs)
        .map(|graph| (graph, &[0, 1, 2, 3][..]));
    let three_bits = valid_graphs(3).map(|graph| (graph, &[0, 1, 2, 3, 4, 5, 6, 7][..]));
    let one_bit = valid_shapes(5).map(|graph| (graph, &[0, 1][..]));
    for (graph, choices) in two_bits.chain(three_bits).chain(one_bit) {
        let most = queries_of_tree(&graph);
        for values in lists(graph.n(), choices) {
            assert!(
                ask_in_any_order(&graph, &values, &mut rng) <= most,
                "{:?} {values:?}",
                graph.pairs()
            );
        }
    }
}

#[test]
fn it_solves_every_small_shape_within_the_count_of_tree() {
    // Complements keep a cluster's bits unknown for longest, and look like fair coins.
    let choices = [0, 1, 0x1555_5555, ALL_BITS ^ 0x1555_5555];
    for graph in (1..=4).flat_map(valid_shapes) {
        let most = queries_of_tree(&graph);
        for values in lists(graph.n(), &choices) {
            assert!(
                transcript(&graph, &values).len() <= most,
                "{:?} {values:?}",
                graph.pairs()
            );
        }
    }
}

/// Whether another list within the cap gives the same replies, by trying every column of bits.
fn has_rival(values: &[u32], asked: &[Query]) -> bool {
    let mut rivals = vec![vec![0; values.len()]];
    for bit in (0..VALUE_BITS).rev() {
        let fits = |column: &Vec<u32>| {
            asked
                .iter()
                .all(|&query| reply(column, query) == reply(values, query) & 1 << bit)
        };
        let columns = lists(values.len(), &[0, 1 << bit])
            .filter(fits)
            .collect_vec();
        rivals = iproduct!(&rivals, &columns)
            .map(|(high, column)| {
                high.iter()
                    .zip(column)
                    .map(|(high, bit)| high | bit)
                    .collect_vec()
            })
            .filter(|list| list.iter().all(|&value| value <= MAX_VALUE))
            .collect();
    }
    rivals != [values]
}

#[test]
fn the_replies_force_the_answer() {
    let mut rng = Rng::new(1);
    for graph in valid_shapes(4) {
        // Near the cap, some bits follow from it alone.
        for spread in [1 << 10, 1 << 24, MAX_VALUE as usize + 1] {
            let values = (0..4)
                .map(|_| MAX_VALUE - rng.below(spread) as u32)
                .collect_vec();
            assert!(
                !has_rival(&values, &transcript(&graph, &values)),
                "{:?} {values:?}",
                graph.pairs()
            );
        }
    }
}

#[test]
fn replies_at_random_still_end_the_run_within_the_budget() {
    for (family, seed) in iproduct!(families::ALL, 0..10) {
        let mut rng = Rng::new(seed);
        let (graph, mut queries) = (
            families::generate(&Case::new(40).family(&family.name), &mut rng),
            0,
        );
        let mut ask = |_| {
            queries += 1;
            Ok(rng.below(1 << VALUE_BITS) as u32)
        };
        play(&graph, &mut ask).unwrap();
        assert!(queries < 80, "{} {seed}", family.name);
    }
}

#[test]
fn on_a_tree_the_beliefs_are_the_exact_chances_in_a_random_matching() {
    let (n, rng) = (9, &mut Rng::new(2));
    for _ in 0..20 {
        let alone = (0..n).map(|_| 1.0 + rng.below(4) as f32).collect_vec();
        let mut edges = (1..n)
            .map(|node| {
                Edge::new(
                    [node, rng.below(node as usize) as u32],
                    1.0 + rng.below(50) as f32,
                )
            })
            .collect_vec();
        let mut beliefs = Beliefs::new(n as usize);
        (0..n).for_each(|node| beliefs.reset(node, alone[node as usize]));
        for _ in 0..n {
            edges.iter_mut().for_each(|edge| beliefs.update(edge));
        }

        let is_matching = |set: &Vec<&Edge>| set.iter().flat_map(|edge| edge.nodes).all_unique();
        let matchings = edges.iter().powerset().filter(is_matching).collect_vec();
        // Against the empty matching, an edge takes the place of its two unmatched ends.
        let odds = |edge: &&Edge| {
            edge.weight
                / edge
                    .nodes
                    .map(|node| alone[node as usize])
                    .iter()
                    .product::<f32>()
        };
        let weight = |matching: &Vec<&Edge>| matching.iter().map(odds).product::<f32>();
        let total: f32 = matchings.iter().map(weight).sum();
        for edge in &edges {
            let has_edge =
                |matching: &&Vec<&Edge>| matching.iter().any(|own| own.nodes == edge.nodes);
            let exact = matchings.iter().filter(has_edge).map(weight).sum::<f32>() / total;
            assert!((beliefs.chance(edge) - exact).abs() < 1e-4, "{exact}");
        }
    }
}
