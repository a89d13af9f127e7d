//! `sort`: put n keys, which may repeat, in order by comparing them.
//!
//! [`from_sort`] makes a strategy of any Rust sort.

mod answer;
mod audit;
mod decimal;
mod families;
mod oracle;
mod parameters;
mod sorting;

use std::io::{self, Write};

pub use oracle::{Query, Task};
pub use sorting::{from_randomised_sort, from_sort};

use crate::algo::{adversary, catalogue};
use crate::model::math::lg_factorial;
use crate::model::text::write_line;
use crate::model::{
    Adversary, Auditor, Case, Family, Parameter, Problem, QueryKind, ReferenceLine, Result, Rng,
    Scanner, Secrets, Strategy, Subtask, parse_index,
};
use parameters::Parameters;

/// The `sort` problem. Its cost is the number of comparisons.
pub struct Sort;

impl Problem for Sort {
    const NAME: &'static str = "sort";
    const SUMMARY: &'static str = "sort keys that may repeat, by comparisons alone";
    const ABOUT: &'static str = "The cost is the number of comparisons, each of which may be a \
        tie. The lower bound, lg n!, holds for the mean over distinct keys in random order. On \
        other inputs it is only a reference line, and a sort that adapts to them can need far fewer.";
    const FAMILIES: &'static [Family] = families::ALL;
    const PARAMETERS: &'static [Parameter] = parameters::ALL;
    const KINDS: &'static [QueryKind] = &[QueryKind::costly("compare")];
    // The usual -1 is an ordinary reply here.
    const FAULT_REPLY: Option<&'static str> = None;
    const REFERENCE_LINES: &'static [ReferenceLine] = &[ReferenceLine::new("lg n!", lg_factorial)];
    const IS_SWEPT_BY_DEFAULT: bool = false;

    type Public = Task;
    /// Each item's key.
    type Secret = Vec<u32>;
    type Query = Query;
    /// −1, 0 or 1, as the first key is smaller than the second, equal to it, or larger.
    type Reply = i8;
    /// The items, counted from 0, from the smallest key to the largest.
    type Answer = Vec<u32>;

    fn strategies() -> Vec<Strategy<Self>> {
        catalogue::all()
    }

    fn subtasks() -> Vec<Subtask> {
        vec![families::tests()]
    }

    fn check_setting(case: &Case) -> Result<()> {
        Parameters::of(case).map(drop)
    }

    fn check_size(case: &Case) -> Result<(), &'static str> {
        adversary::check_size(case)
    }

    fn generate(case: &Case, rng: &mut Rng) -> (Task, Vec<u32>) {
        let parameters = Parameters::of(case).expect("the setting was checked");
        let task = Task {
            n: case.n,
            is_stable: parameters.is_stable,
        };
        (task, families::generate(case, &parameters, rng))
    }

    fn adversary(case: &Case, rng: Rng) -> Option<Box<dyn Adversary<Self>>> {
        Some(Box::new(adversary::Late::of(case, rng)?))
    }

    fn secrets(task: &Task, case: &Case) -> Option<Secrets<Vec<u32>>> {
        let parameters = Parameters::of(case).ok()?;
        families::every_instance(task.n, &case.family, &parameters)
    }

    fn vary(_: &Task, keys: &Vec<u32>, rng: &mut Rng) -> Option<Vec<u32>> {
        Some(families::vary(keys, rng))
    }

    fn auditor(task: &Task) -> Box<dyn Auditor<Self> + '_> {
        Box::new(audit::Log::new(*task))
    }

    fn memory(case: &Case) -> u64 {
        catalogue::memory(case) + adversary::memory(case)
    }

    fn size(task: &Task) -> usize {
        task.n
    }

    fn params(task: &Task) -> String {
        if task.is_stable { "stable=yes" } else { "" }.into()
    }

    fn budget(_: &Task) -> u64 {
        u64::MAX
    }

    fn lower_bound(task: &Task) -> f64 {
        lg_factorial(task.n)
    }

    fn has_lower_bound(case: &Case) -> bool {
        case.family == "random"
    }

    #[inline]
    fn check_query(task: &Task, Query(a, b): Query) -> Result<(), &'static str> {
        if a < task.n && b < task.n {
            Ok(())
        } else {
            Err("items are numbered from 1 to n")
        }
    }

    #[inline]
    fn reply(keys: &Vec<u32>, Query(a, b): Query) -> i8 {
        keys[a].cmp(&keys[b]) as i8
    }

    fn is_possible(_: &Task, Query(a, b): Query, reply: i8) -> bool {
        reply == 0 || (a != b && matches!(reply, -1 | 1))
    }

    fn answer_numbers(order: Vec<u32>) -> Vec<i64> {
        order.into_iter().map(|item| i64::from(item) + 1).collect()
    }

    fn solution(keys: &Vec<u32>) -> Vec<u32> {
        let mut order: Vec<u32> = (0..keys.len() as u32).collect();
        order.sort_by_key(|&item| keys[item as usize]);
        order
    }

    fn check_answer(task: &Task, keys: &Vec<u32>, answer: &[i64]) -> Result<(), String> {
        answer::check(task, keys, answer)
    }

    fn parse_query(words: &[&str]) -> Option<Query> {
        let ["?", a, b] = *words else { return None };
        Some(Query(parse_index(a)?, parse_index(b)?))
    }

    fn write_opening(task: &Task, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", task.n)
    }

    fn read_opening(text: &mut Scanner<'_>) -> Result<Task> {
        Ok(Task {
            n: text.size()?,
            is_stable: false,
        })
    }

    fn write_secret(keys: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        write_line(out, keys)
    }

    fn read_secret(task: &Task, text: &mut Scanner<'_>) -> Result<Vec<u32>> {
        decimal::read_keys(task.n, text)
    }

    fn set_on_file(task: &mut Task, case: &Case) {
        task.is_stable = Parameters::of(case).is_ok_and(|parameters| parameters.is_stable);
    }
}
