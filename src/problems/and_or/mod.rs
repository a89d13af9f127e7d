//! `and-or`: find N numbers from the AND and the OR of permitted pairs.

mod audit;
mod bounds;
mod families;
mod forest;
mod graph;
mod oracle;
mod protocol;
mod range;
mod strategies;
mod subtasks;
mod values;

use std::io::{self, Write};

pub use graph::Graph;
pub use oracle::{Operator, Query};

use self::range::{MAX_VALUE, VALUE_BITS};
use crate::model::text::write_line;
use crate::model::{
    Auditor, Case, Family, Parameter, Problem, QueryKind, Result, Rng, Scanner, Secrets, Strategy,
    Subtask, parse_index,
};

/// The `and-or` problem. Its cost is the number of queries of both kinds.
pub struct AndOr;

impl Problem for AndOr {
    const NAME: &'static str = "and-or";
    const SUMMARY: &'static str =
        "find a list of numbers from the AND and the OR of permitted pairs";
    const ABOUT: &'static str = "Each AND and each OR counts as one query. The lower bound holds for \
        numbers that are drawn uniformly from 0 to 10^9; other numbers, such as zeros, can take fewer queries. \
        It depends on the graph, so a case shows the mean of its runs' bounds.";
    const FAMILIES: &'static [Family] = families::ALL;
    const PARAMETERS: &'static [Parameter] = values::PARAMETERS;
    const KINDS: &'static [QueryKind] = &[QueryKind::costly("and"), QueryKind::costly("or")];
    const TIME_LIMIT: f64 = 20.0;

    type Public = Graph;
    /// Each vertex's number.
    type Secret = Vec<u32>;
    type Query = Query;
    type Reply = u32;
    /// Each vertex's number.
    type Answer = Vec<u32>;

    fn strategies() -> Vec<Strategy<Self>> {
        strategies::all()
    }

    fn subtasks() -> Vec<Subtask> {
        subtasks::all()
    }

    fn subtask_of(graph: &Graph) -> usize {
        subtasks::position_of(graph)
    }

    fn check_setting(case: &Case) -> Result<()> {
        values::Values::of(case).map(drop)
    }

    fn check_size(case: &Case) -> Result<(), &'static str> {
        families::check_size(case)
    }

    fn generate(case: &Case, rng: &mut Rng) -> (Graph, Vec<u32>) {
        let values = values::Values::of(case).expect("the setting was checked");
        (families::generate(case, rng), values.generate(case.n, rng))
    }

    fn secrets(graph: &Graph, case: &Case) -> Option<Secrets<Vec<u32>>> {
        Some(values::Values::of(case).ok()?.every_list(graph.n()))
    }

    fn vary(graph: &Graph, values: &Vec<u32>, rng: &mut Rng) -> Option<Vec<u32>> {
        Some(values::vary(graph, values, rng))
    }

    fn auditor(_: &Graph) -> Box<dyn Auditor<Self> + '_> {
        Box::new(audit::Log::default())
    }

    fn memory(case: &Case) -> u64 {
        // The graph holds each pair in its list, and as a neighbour of both ends. The rest is the
        // secret, the answer and a spanning forest. `adaptive` states what it needs beyond that.
        let extent = families::Extent::of(case);
        17 * extent.pairs + 32 * extent.vertices + 40 * extent.components
    }

    fn size(graph: &Graph) -> usize {
        graph.n()
    }

    fn params(graph: &Graph) -> String {
        format!("m={}", graph.pairs().len())
    }

    fn budget(graph: &Graph) -> u64 {
        2 * graph.n() as u64 - 1
    }

    fn lower_bound(graph: &Graph) -> f64 {
        bounds::lower_bound(graph)
    }

    #[inline]
    fn kind(query: Query) -> usize {
        query.operator as usize
    }

    #[inline]
    fn check_query(graph: &Graph, query: Query) -> Result<(), &'static str> {
        if query.a >= graph.n() || query.b >= graph.n() {
            Err("indices are from 1 to N")
        } else if graph.permits(query.a, query.b) {
            Ok(())
        } else {
            Err("that pair is not among the permitted ones")
        }
    }

    #[inline]
    fn reply(values: &Vec<u32>, query: Query) -> u32 {
        query.operator.apply(values[query.a], values[query.b])
    }

    fn is_possible(_: &Graph, query: Query, reply: u32) -> bool {
        let can_pass_the_cap = query.operator == Operator::Or && query.a != query.b;
        reply <= MAX_VALUE || (can_pass_the_cap && reply < 1 << VALUE_BITS)
    }

    fn answer_numbers(values: Vec<u32>) -> Vec<i64> {
        values.into_iter().map(i64::from).collect()
    }

    fn solution(values: &Vec<u32>) -> Vec<u32> {
        values.clone()
    }

    fn parse_query(words: &[&str]) -> Option<Query> {
        let (a, operator, b) = match *words {
            ["?", a, "&", b] => (a, Operator::And, b),
            ["?", a, "|", b] => (a, Operator::Or, b),
            _ => return None,
        };
        let (a, b) = (parse_index(a)?, parse_index(b)?);
        Some(Query { operator, a, b })
    }

    fn write_opening(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", graph.n(), graph.pairs().len())?;
        let mut pairs = graph.pairs().iter();
        pairs.try_for_each(|[a, b]| writeln!(out, "{} {}", a + 1, b + 1))
    }

    fn read_opening(text: &mut Scanner<'_>) -> Result<Graph> {
        protocol::read_graph(text)
    }

    fn write_secret(values: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        write_line(out, values)
    }

    fn read_secret(graph: &Graph, text: &mut Scanner<'_>) -> Result<Vec<u32>> {
        let (n, range) = (graph.n(), 0..=MAX_VALUE.into());
        let mut value = |place| text.number(format_args!("value {place} of {n}"), range.clone());
        (1..=n).map(|place| Ok(value(place)? as u32)).collect()
    }
}
