//! Whether an order is right. With equal keys, several are.

use std::cmp::Ordering;
use std::mem;

use super::Task;
use crate::model::text::grouped;

/// Refuses a wrong answer of n numbers, with its first fault.
pub fn check(task: &Task, keys: &[u32], answer: &[i64]) -> Result<(), String> {
    let mut is_listed = vec![false; task.n];
    for (place, &number) in (1_u64..).zip(answer) {
        if !(1..=task.n as i64).contains(&number) {
            return Err(format!(
                "number {} of the answer is no item: items are numbered from 1 to {}",
                grouped(place),
                task.n
            ));
        }
        if mem::replace(&mut is_listed[number as usize - 1], true) {
            return Err(format!("the answer lists item {number} twice"));
        }
    }

    let key_of = |number: i64| keys[number as usize - 1];
    for pair in answer.windows(2) {
        let (first, second) = (pair[0], pair[1]);
        let fault = match key_of(first).cmp(&key_of(second)) {
            Ordering::Greater => "but its key is larger",
            Ordering::Equal if task.is_stable && first > second => {
                "but their keys are equal, and a stable sort keeps their order"
            }
            _ => continue,
        };
        return Err(format!(
            "the answer puts item {first} before item {second}, {fault}"
        ));
    }
    Ok(())
}
