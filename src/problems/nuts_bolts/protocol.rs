//! The queries and the sizes, as text.

use std::collections::HashMap;
use std::fmt;

use super::{Query, Sizes};
use crate::algo::ranks::ranks_of;
use crate::model::{Result, Scanner};

impl fmt::Display for Query {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [bolt, nut] = [self.bolt, self.nut].map(|index| index.wrapping_add(1));
        write!(out, "{bolt} {nut}")
    }
}

/// A file may hold any distinct integers. Only their order matters, so they become ranks.
pub fn read_sizes(n: usize, text: &mut Scanner<'_>) -> Result<Sizes> {
    const ANY: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;
    let mut bolt_of_size = HashMap::new();
    let mut sizes = Vec::new();
    for bolt in 0..n {
        let size = text.number(format_args!("the size of bolt {} of {n}", bolt + 1), ANY)?;
        if bolt_of_size.insert(size, bolt).is_some() {
            return Err(text.error(format!(
                "two bolts have the size {size}; sizes must be distinct"
            )));
        }
        sizes.push(size);
    }
    let bolts: Vec<u32> = ranks_of(&sizes).iter().map(|rank| rank - 1).collect();
    let mut nuts = Vec::new();
    for nut in 1..=n {
        let size = text.number(format_args!("the size of nut {nut} of {n}"), ANY)?;
        let Some(bolt) = bolt_of_size.remove(&size) else {
            return Err(text.error(format!(
                "nut {nut} has the size {size}, but no bolt of that size is free; each nut must fit its own bolt"
            )));
        };
        nuts.push(bolts[bolt]);
    }
    Ok(Sizes { bolts, nuts })
}
