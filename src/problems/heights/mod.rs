//! `heights`: find the heights of N students, a permutation of 1 to N, by comparing them and by
//! looking up a few.

mod audit;
mod families;
mod oracle;
mod parameters;
mod sorting;
mod subtasks;

use std::io::{self, Write};

pub use oracle::{Class, Query};
pub use sorting::from_sort;

use crate::algo::{adversary, catalogue, ranks};
use crate::model::math::lg_factorial;
use crate::model::text::write_line;
use crate::model::{
    Adversary, Auditor, Case, Family, Parameter, Problem, QueryKind, Result, Rng, Scanner, Secrets,
    Strategy, Subtask, parse_index,
};
use parameters::MAX_BUDGET;

/// The `heights` problem. Its cost is the number of comparisons.
pub struct Heights;

impl Problem for Heights {
    const NAME: &'static str = "heights";
    const SUMMARY: &'static str = "find a permutation by comparisons, with a few look-ups for free";
    const ABOUT: &'static str = "The cost is the number of comparisons; up to Q2 look-ups are \
        free. The lower bound, lg (N − Q2)!, holds for the mean over uniformly random orders. One \
        run, or another family, can come out below it.";
    const FAMILIES: &'static [Family] = families::ALL;
    const PARAMETERS: &'static [Parameter] = parameters::ALL;
    const KINDS: &'static [QueryKind] = &[QueryKind::costly("c"), QueryKind::free("h")];

    type Public = Class;
    /// Each student's height.
    type Secret = Vec<u32>;
    type Query = Query;
    /// As in the protocol: the taller student counted from 1, or a height.
    type Reply = u32;
    /// Each student's height.
    type Answer = Vec<u32>;

    fn strategies() -> Vec<Strategy<Self>> {
        catalogue::all()
    }

    fn subtasks() -> Vec<Subtask> {
        subtasks::all()
    }

    fn subtask_of(class: &Class) -> usize {
        usize::from(class.subtask) - 1
    }

    fn contest_case(case: Case) -> Case {
        subtasks::with_real_budgets(case)
    }

    fn check_setting(case: &Case) -> Result<()> {
        parameters::class_of(case).map(drop)
    }

    fn check_size(case: &Case) -> Result<(), &'static str> {
        adversary::check_size(case)
    }

    fn generate(case: &Case, rng: &mut Rng) -> (Class, Vec<u32>) {
        let class = parameters::class_of(case).expect("the setting was checked");
        (class, families::generate(case, rng))
    }

    fn adversary(case: &Case, rng: Rng) -> Option<Box<dyn Adversary<Self>>> {
        Some(Box::new(adversary::Late::of(case, rng)?))
    }

    fn secrets(class: &Class, _: &Case) -> Option<Secrets<Vec<u32>>> {
        Some(Secrets::permutations(class.n))
    }

    fn vary(_: &Class, heights: &Vec<u32>, rng: &mut Rng) -> Option<Vec<u32>> {
        Some(ranks::vary(heights, rng))
    }

    fn auditor(_: &Class) -> Box<dyn Auditor<Self> + '_> {
        Box::new(audit::Log::default())
    }

    fn memory(case: &Case) -> u64 {
        catalogue::memory(case) + adversary::memory(case)
    }

    fn size(class: &Class) -> usize {
        class.n
    }

    fn params(class: &Class) -> String {
        format!("q1={} q2={}", class.q1, class.q2)
    }

    fn budget(class: &Class) -> u64 {
        class.q1
    }

    fn free_limit(class: &Class) -> u64 {
        class.q2
    }

    fn lower_bound(class: &Class) -> f64 {
        lg_factorial(class.n - class.look_ups())
    }

    #[inline]
    fn kind(query: Query) -> usize {
        usize::from(matches!(query, Query::Height(_)))
    }

    #[inline]
    fn check_query(class: &Class, query: Query) -> Result<(), &'static str> {
        const RANGE: &str = "students are numbered from 1 to N";
        match query {
            Query::Compare(a, b) if a >= class.n || b >= class.n => Err(RANGE),
            Query::Compare(a, b) if a == b => Err("a student cannot be compared with themselves"),
            Query::Height(student) if student >= class.n => Err(RANGE),
            _ => Ok(()),
        }
    }

    #[inline]
    fn reply(heights: &Vec<u32>, query: Query) -> u32 {
        match query {
            Query::Compare(a, b) => 1 + if heights[a] > heights[b] { a } else { b } as u32,
            Query::Height(student) => heights[student],
        }
    }

    fn is_possible(class: &Class, query: Query, reply: u32) -> bool {
        match query {
            Query::Compare(a, b) => [a + 1, b + 1].contains(&(reply as usize)),
            Query::Height(_) => (1..=class.n).contains(&(reply as usize)),
        }
    }

    fn answer_numbers(heights: Vec<u32>) -> Vec<i64> {
        heights.into_iter().map(i64::from).collect()
    }

    fn solution(heights: &Vec<u32>) -> Vec<u32> {
        heights.clone()
    }

    fn parse_query(words: &[&str]) -> Option<Query> {
        match *words {
            ["c", a, b] => Some(Query::Compare(parse_index(a)?, parse_index(b)?)),
            ["h", student] => Some(Query::Height(parse_index(student)?)),
            _ => None,
        }
    }

    fn write_opening(class: &Class, out: &mut dyn Write) -> io::Result<()> {
        let Class { n, q1, q2, subtask } = class;
        writeln!(out, "{n} {q1} {q2} {subtask}")
    }

    fn read_opening(text: &mut Scanner<'_>) -> Result<Class> {
        Ok(Class {
            n: text.size()?,
            q1: text.number("the budget Q1", 0..=MAX_BUDGET as i64)? as u64,
            q2: text.number("the limit Q2", 0..=MAX_BUDGET as i64)? as u64,
            subtask: text.number("the subtask T", 1..=4)? as u8,
        })
    }

    fn write_secret(heights: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        write_line(out, heights)
    }

    fn read_secret(class: &Class, text: &mut Scanner<'_>) -> Result<Vec<u32>> {
        text.permutation("height", class.n)
    }
}
