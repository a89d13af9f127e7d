//! The inputs. All but `runs` and the adversaries follow the nine of CPython's `listsort.txt`.

use super::parameters::Parameters;
use crate::algo::{adversary, ranks};
use crate::model::{Case, Family, Rng, Secrets, Subtask};

pub const ALL: &[Family] = &[
    Family::new("random", "distinct keys in a uniformly random order"),
    Family::new("sorted", "distinct keys, the smallest first"),
    Family::new("reversed", "distinct keys, the largest first"),
    Family::new("equal", "all keys the same"),
    Family::new("swaps", "sorted, then a few random exchanges"),
    Family::new("random-tail", "sorted, but the last few keys are random"),
    Family::new("replaced", "sorted, but a share of the keys are random"),
    Family::new("few-distinct", "each key drawn from a few values"),
    Family::new("valley", "n/2 − 1 down to 0, then 0 up to n/2 − 1"),
    Family::new("runs", "distinct keys, in sorted runs of random lengths"),
    adversary::FREEZER,
    adversary::LIKELIER,
];

/// One change in this many makes a tie: often enough to find a sort that goes wrong on ties, and
/// seldom enough to leave most keys distinct.
const CHANGES_PER_TIE: usize = 8;

pub fn generate(case: &Case, parameters: &Parameters, rng: &mut Rng) -> Vec<u32> {
    let n = case.n;
    let rising = 1..=n as u32;
    match case.family.as_str() {
        "sorted" => rising.collect(),
        "reversed" => rising.rev().collect(),
        "equal" => vec![1; n],
        "swaps" => {
            let mut keys: Vec<u32> = rising.collect();
            for _ in 0..parameters.swaps {
                keys.swap(rng.below(n), rng.below(n));
            }
            keys
        }
        "random-tail" => {
            let mut keys = random(n, rng);
            keys[..n.saturating_sub(parameters.tail)].sort_unstable();
            keys
        }
        "replaced" => replaced(n, (parameters.share * n as f64).round() as usize, rng),
        "few-distinct" => rising
            .map(|_| 1 + rng.below(parameters.distinct) as u32)
            .collect(),
        "valley" => {
            let half = n as u32 / 2;
            (0..half).rev().chain(0..n as u32 - half).collect()
        }
        "runs" => runs(n, parameters.runs.min(n), rng),
        _ => random(n, rng),
    }
}

fn random(n: usize, rng: &mut Rng) -> Vec<u32> {
    let mut keys: Vec<u32> = (1..=n as u32).collect();
    rng.shuffle(&mut keys);
    keys
}

/// Random keys, of which all but those at `count` random places are then sorted.
fn replaced(n: usize, count: usize, rng: &mut Rng) -> Vec<u32> {
    let mut keys = random(n, rng);
    keys[count..].sort_unstable();
    let mut places = rng.permutation(n);
    places[count..].sort_unstable();
    let mut placed = vec![0; n];
    for (place, key) in places.into_iter().zip(keys) {
        placed[place as usize] = key;
    }
    placed
}

/// Random keys, cut at random places into `count` parts, each of which is then sorted.
fn runs(n: usize, count: usize, rng: &mut Rng) -> Vec<u32> {
    let mut keys = random(n, rng);
    let mut ends = random(n - 1, rng);
    ends.truncate(count - 1);
    ends.push(n as u32);
    ends.sort_unstable();
    let mut start = 0;
    for end in ends {
        keys[start..end as usize].sort_unstable();
        start = end as usize;
    }
    keys
}

/// The instances of a family, where they can be listed so that each is as likely as the next.
pub fn every_instance(
    n: usize,
    family: &str,
    parameters: &Parameters,
) -> Option<Secrets<Vec<u32>>> {
    let drawn_from = |values: usize| {
        Secrets::new(vec![values as u32; n], |digits| {
            digits.iter().map(|digit| digit + 1).collect()
        })
    };
    match family {
        "random" => Some(Secrets::permutations(n)),
        "few-distinct" => Some(drawn_from(parameters.distinct)),
        "equal" => Some(drawn_from(1)),
        _ => None,
    }
}

/// The keys after one small change.
pub fn vary(keys: &[u32], rng: &mut Rng) -> Vec<u32> {
    if rng.below(CHANGES_PER_TIE) > 0 {
        return ranks::vary(keys, rng);
    }
    let mut keys = keys.to_vec();
    let [item, other] = [(); 2].map(|()| rng.below(keys.len()));
    keys[item] = keys[other];
    ranks::ranks_of(&keys)
}

/// What `judge` runs: the smallest sizes, with and without ties, and each fixed family. There is
/// no statement, so there are no points.
pub fn tests() -> Subtask {
    let small = [1, 2, 3, 10].into_iter().flat_map(|n| {
        ["random", "equal", "few-distinct"].map(|family| Case::new(n).family(family))
    });
    let adversaries = [adversary::FREEZER.name, adversary::LIKELIER.name];
    let fixed = ALL
        .iter()
        .filter(|family| !adversaries.contains(&family.name));
    Subtask::new("all tests", Case::new(10_000))
        .points(0)
        .tests(small)
        .tests(fixed.map(|family| Case::new(1000).family(&family.name)))
}
