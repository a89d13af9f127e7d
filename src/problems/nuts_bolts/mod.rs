//! `nuts-bolts`: match n bolts with n nuts, when a bolt can be compared only with a nut.

mod adversary;
mod audit;
mod bounds;
mod families;
mod memory;
mod oracle;
mod partition;
mod pivot_choice;
mod protocol;
mod strategies;
mod subtasks;
mod vary;

use std::io::{self, Write};

pub use oracle::{Query, Sizes};

use crate::model::text::write_line;
use crate::model::{
    Adversary, Auditor, Case, Family, Parameter, Problem, QueryKind, ReferenceLine, Result, Rng,
    Scanner, Secrets, Strategy, Subtask, parse_index,
};

const BUDGET_PER_BOLT: u64 = 200;

/// The `nuts-bolts` problem. Its cost is the number of queries.
pub struct NutsBolts;

impl Problem for NutsBolts {
    const NAME: &'static str = "nuts-bolts";
    const SUMMARY: &'static str = "match each bolt with its nut, comparing only a bolt with a nut";
    const ABOUT: &'static str = "A query tries one bolt on one nut, and every query counts. The \
        lower bound holds for the mean over bolts and nuts in uniformly random orders; a single \
        run, or another family, can come out below it.";
    const FAMILIES: &'static [Family] = families::ALL;
    const PARAMETERS: &'static [Parameter] = &[adversary::PARAMETER];
    const KINDS: &'static [QueryKind] = &[QueryKind::costly("compare")];
    const FAULT_REPLY: Option<&'static str> = None;
    const REFERENCE_LINES: &'static [ReferenceLine] = bounds::REFERENCE_LINES;
    // The textbook's solution makes four million round trips at the largest size.
    const TIME_LIMIT: f64 = 120.0;

    /// The number of bolts.
    type Public = usize;
    type Secret = Sizes;
    type Query = Query;
    /// −1, 0 or 1, as the bolt is smaller than the nut, fits it, or is larger.
    type Reply = i8;
    /// Each bolt's nut, counted from 0.
    type Answer = Vec<u32>;

    fn strategies() -> Vec<Strategy<Self>> {
        strategies::all()
    }

    fn subtasks() -> Vec<Subtask> {
        subtasks::all()
    }

    fn check_setting(case: &Case) -> Result<()> {
        adversary::Freeze::of(case).map(drop)
    }

    fn generate(case: &Case, rng: &mut Rng) -> (usize, Sizes) {
        (case.n, families::generate(case, rng))
    }

    fn adversary(case: &Case, _: Rng) -> Option<Box<dyn Adversary<Self>>> {
        match case.family.as_str() {
            families::ADVERSARY => {
                let freeze = adversary::Freeze::of(case).ok()?;
                Some(Box::new(adversary::Freezer::new(case.n, freeze)))
            }
            families::INTERVAL_ADVERSARY => Some(Box::new(adversary::Splitter::new(case.n))),
            _ => None,
        }
    }

    fn secrets(&n: &usize, _: &Case) -> Option<Secrets<Sizes>> {
        Some(families::every_order(n))
    }

    fn auditor(_: &usize) -> Box<dyn Auditor<Self> + '_> {
        Box::new(audit::Log::default())
    }

    fn vary(_: &usize, sizes: &Sizes, rng: &mut Rng) -> Option<Sizes> {
        Some(vary::nearby(sizes, rng))
    }

    fn memory(case: &Case) -> u64 {
        memory::of_run(case)
    }

    fn size(&n: &usize) -> usize {
        n
    }

    fn budget(&n: &usize) -> u64 {
        BUDGET_PER_BOLT * n as u64
    }

    fn lower_bound(&n: &usize) -> f64 {
        bounds::lower_bound(n)
    }

    #[inline]
    fn check_query(&n: &usize, query: Query) -> Result<(), &'static str> {
        if query.bolt < n && query.nut < n {
            Ok(())
        } else {
            Err("bolts and nuts are numbered from 1 to n")
        }
    }

    #[inline]
    fn reply(sizes: &Sizes, query: Query) -> i8 {
        sizes.compare(query) as i8
    }

    fn is_possible(_: &usize, _: Query, reply: i8) -> bool {
        (-1..=1).contains(&reply)
    }

    fn answer_numbers(nuts: Vec<u32>) -> Vec<i64> {
        nuts.into_iter().map(|nut| i64::from(nut) + 1).collect()
    }

    fn solution(sizes: &Sizes) -> Vec<u32> {
        sizes.matching()
    }

    fn parse_query(words: &[&str]) -> Option<Query> {
        let [bolt, nut] = *words else { return None };
        let (bolt, nut) = (parse_index(bolt)?, parse_index(nut)?);
        Some(Query { bolt, nut })
    }

    fn write_opening(n: &usize, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{n}")
    }

    fn read_opening(text: &mut Scanner<'_>) -> Result<usize> {
        text.size()
    }

    fn write_secret(sizes: &Sizes, out: &mut dyn Write) -> io::Result<()> {
        write_line(out, sizes.bolts.iter().map(|rank| rank + 1))?;
        write_line(out, sizes.nuts.iter().map(|rank| rank + 1))
    }

    fn read_secret(&n: &usize, text: &mut Scanner<'_>) -> Result<Sizes> {
        protocol::read_sizes(n, text)
    }
}
