//! Arithmetic on a number for each item of a window. The loops have a fixed length and no branches,
//! so that the compiler can use vector instructions. Those give the same bits as plain ones.

use std::array;
use std::hint::select_unpredictable;

/// How many items of each kind a window holds. The others hardly bear on its centre.
pub const LANES: usize = 16;
pub type Lanes = [f32; LANES];

/// Combines the lanes by halves.
#[inline]
pub fn reduce(lanes: Lanes, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let eight: [f32; 8] = array::from_fn(|lane| combine(lanes[lane], lanes[lane + 8]));
    let four: [f32; 4] = array::from_fn(|lane| combine(eight[lane], eight[lane + 4]));
    combine(combine(four[0], four[2]), combine(four[1], four[3]))
}

/// For each pair of bounds, the lanes whose position lies between them, as a set of bits.
#[inline]
pub fn between(positions: &Lanes, lows: &Lanes, highs: &Lanes) -> [u32; LANES] {
    let mut sets = [0; LANES];
    for &position in positions.iter().rev() {
        for lane in 0..LANES {
            let is_between = (lows[lane] < position) & (position < highs[lane]);
            sets[lane] = sets[lane] << 1 | u32::from(is_between);
        }
    }
    sets
}

/// The lanes of a set.
#[inline]
pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lane
    })
}

/// How many lanes a set holds, and one of them as a random byte picks it. The lane of an empty set
/// means nothing.
#[inline]
pub fn choose(set: u32, random: u8) -> (u32, usize) {
    let (low, high) = (&BYTES[set as usize % 256], &BYTES[set as usize / 256 % 256]);
    let count = low.count + high.count;
    let rank = u32::from(random) * count / 256;
    let in_low = low.bits[rank as usize % 8];
    let in_high = 8 + high.bits[rank.wrapping_sub(low.count) as usize % 8];
    let lane = select_unpredictable(rank < low.count, in_low, in_high);
    (count, usize::from(lane) % LANES)
}

/// The bits that are set in a byte. Not every machine has instructions to count and find them.
#[derive(Clone, Copy)]
struct Byte {
    count: u32,
    bits: [u8; 8],
}

static BYTES: [Byte; 256] = {
    let mut bytes = [Byte {
        count: 0,
        bits: [0; 8],
    }; 256];
    let mut value: usize = 1;
    while value < 256 {
        let highest = value.ilog2();
        let mut byte = bytes[value - (1 << highest)];
        byte.bits[byte.count as usize] = highest as u8;
        byte.count += 1;
        bytes[value] = byte;
        value += 1;
    }
    bytes
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lane_of_a_set_is_chosen_about_equally_often() {
        for set in (1..1 << LANES).step_by(97).chain([0xffff]) {
            let mut chosen = [0_u32; LANES];
            for random in 0..=u8::MAX {
                let (count, lane) = choose(set, random);
                assert_eq!(count, set.count_ones());
                chosen[lane] += 1;
            }
            for (lane, times) in chosen.into_iter().enumerate() {
                let fair = f64::from(set >> lane & 1) * 256.0 / f64::from(set.count_ones());
                assert!((f64::from(times) - fair).abs() < 1.0, "{set:b}");
            }
        }
    }
}
