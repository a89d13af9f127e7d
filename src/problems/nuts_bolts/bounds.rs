//! The lower bound, which docs/problems.md proves, and two reference lines.

use crate::model::ReferenceLine;
use crate::model::math::{binary_entropy, bisect, lg_factorial};

/// The bound is loose, so counts are also held against sorting one side, and both.
pub const REFERENCE_LINES: &[ReferenceLine] = &[
    ReferenceLine::new("lg n!", lg_factorial),
    ReferenceLine::new("2 lg n!", |n| 2.0 * lg_factorial(n)).as_limit_of_bound(2.0),
];

/// The most that replies which force the matching can leave unknown of the sizes, in bits a pair:
/// Σ lg(k(k + 1)) / (k(k + 1)) over all k ≥ 1, rounded up.
const MAX_UNKNOWN_BITS: f64 = 2.953;

/// The replies tell the matching, which has lg n! bits. They also tell both orders, which have
/// twice as many, but for a few bits a pair.
pub fn lower_bound(n: usize) -> f64 {
    let matching = lg_factorial(n);
    let orders = 2.0 * matching - MAX_UNKNOWN_BITS * n as f64;
    queries_to_carry(matching.max(orders), n)
}

/// The least Q whose replies can carry so many bits, when at most n − 1 of them are "fits".
fn queries_to_carry(bits: f64, n: usize) -> f64 {
    let bits_in = |queries: f64| {
        let fits = ((n - 1) as f64 / queries).min(1.0 / 3.0);
        queries * (binary_entropy(fits) + 1.0 - fits)
    };
    // Each reply can carry at least one bit.
    bisect(0.0, bits, |queries| bits_in(queries) >= bits)
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;
    use std::collections::HashMap;

    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn it_is_below_the_optimal_means_found_by_game_search() {
        for (n, optimum) in (1..).zip([0.0, 1.0, 8.0 / 3.0, 229.0 / 48.0, 8711.0 / 1200.0, 10.125])
        {
            assert!(lower_bound(n) <= optimum);
        }
    }

    #[test]
    fn it_is_log_3_of_n_factorial_while_fits_are_plentiful() {
        assert!((lower_bound(4) - 24_f64.log(3.0)).abs() < 1e-9);
    }

    #[test]
    fn the_orders_give_the_higher_bound_from_19_pairs_on() {
        for n in 1..100 {
            let by_matching = queries_to_carry(lg_factorial(n), n);
            assert_eq!(lower_bound(n) > by_matching, n >= 19);
        }
        for (n, ratio) in [
            (100, 0.945),
            (1000, 1.215),
            (10_000, 1.377),
            (100_000, 1.482),
        ] {
            assert!((lower_bound(n) / lg_factorial(n) - ratio).abs() < 5e-4);
        }
    }

    #[test]
    fn the_constant_is_its_series_rounded_up() {
        const TERMS: u32 = 1_000_000;
        let term = |k: f64| (k * (k + 1.0)).log2() / (k * (k + 1.0));
        let head: f64 = (1..=TERMS).map(|k| term(k.into())).sum();
        // A term is below 2·lg k / k², so the rest are below the integral of that.
        let last = f64::from(TERMS);
        let tail = 2.0 * (last.ln() + 1.0) / last / std::f64::consts::LN_2;
        assert!(MAX_UNKNOWN_BITS - 0.001 < head && head + tail < MAX_UNKNOWN_BITS);
    }

    /// The sizes of the bolts and of the nuts.
    type Instance = (Vec<usize>, Vec<usize>);

    /// The most instances on which one strategy tries the largest bolt on the largest nut before it
    /// asks anything else of either. It searches all strategies.
    fn most_wins(open: Vec<&Instance>, known: &mut HashMap<Vec<Instance>, usize>) -> usize {
        let Some(k) = open.first().map(|(bolts, _)| bolts.len()) else {
            return 0;
        };
        let key: Vec<Instance> = open.iter().copied().cloned().collect();
        if let Some(&wins) = known.get(&key) {
            return wins;
        }
        let mut best = 0;
        for (bolt, nut) in iproduct!(0..k, 0..k) {
            let mut wins = 0;
            let mut by_reply: HashMap<Ordering, Vec<&Instance>> = HashMap::new();
            for instance @ (bolts, nuts) in open.iter().copied() {
                match (bolts[bolt] == k - 1, nuts[nut] == k - 1) {
                    (true, true) => wins += 1,
                    (false, false) => {
                        let reply = bolts[bolt].cmp(&nuts[nut]);
                        by_reply.entry(reply).or_default().push(instance);
                    }
                    _ => {}
                }
            }
            // A query that changes nothing would lead back here.
            for rest in by_reply
                .into_values()
                .filter(|rest| rest.len() < open.len())
            {
                wins += most_wins(rest, known);
            }
            best = best.max(wins);
        }
        known.insert(key, best);
        best
    }

    /// The lemma of the proof, for one block of k ranks. That some strategy attains it shows that
    /// the search can find wins.
    #[test]
    fn the_top_pair_of_k_avoids_the_others_with_a_chance_of_at_most_1_in_k() {
        for k in 1..=4 {
            let orders = (0..k).permutations(k);
            let all: Vec<Instance> = orders.clone().cartesian_product(orders).collect();
            let wins = most_wins(all.iter().collect(), &mut HashMap::new());
            assert_eq!(wins * k, all.len(), "k = {k}");
        }
    }
}
