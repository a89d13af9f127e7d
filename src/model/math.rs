//! Arithmetic that gives the same bits on every platform.

use std::f64::consts::LN_2;

/// The logarithm to base 2.
pub fn lg(x: f64) -> f64 {
    libm::log2(x)
}

/// lg n!
pub fn lg_factorial(n: usize) -> f64 {
    libm::lgamma(n as f64 + 1.0) / LN_2
}

/// The entropy, in bits, of a coin that shows heads with chance `p`.
pub fn binary_entropy(p: f64) -> f64 {
    if p <= 0.0 || p >= 1.0 {
        0.0
    } else {
        -p * lg(p) - (1.0 - p) * lg(1.0 - p)
    }
}

/// Where `is_past` turns true between `low` and `high`.
pub fn bisect(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    while high - low > 1e-12 * high {
        let middle = f64::midpoint(low, high);
        match is_past(middle) {
            true => high = middle,
            false => low = middle,
        }
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lg_factorial_is_the_sum_of_logarithms() {
        assert_eq!([0, 1].map(lg_factorial), [0.0, 0.0]);
        for n in [2, 5, 200, 4000] {
            let sum: f64 = (1..=n).map(|k| (k as f64).log2()).sum();
            assert!((lg_factorial(n) - sum).abs() < 1e-7);
        }
    }
}
