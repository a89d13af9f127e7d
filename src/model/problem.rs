//! What the lab needs to know about an interactive problem.

use std::fmt::Display;
use std::io::{self, Write};
use std::str::FromStr;

use super::oracle::compare_answers;
use super::{
    Adversary, Auditor, BruteForce, Case, Family, Parameter, RANDOM, Result, Rng, Scanner, Secrets,
    Strategy, Subtask,
};

/// An interactive problem: its instances, its oracle, its text protocol and its strategies.
///
/// Only the items without a default are needed for every command to work. Later releases add
/// items only with a default. A whole problem:
///
/// ```no_run
#[doc = include_str!("../../examples/own_problem.rs")]
/// ```
pub trait Problem: Sized + 'static {
    /// The name on the command line and in results.
    const NAME: &'static str;
    /// One line for `list`.
    const SUMMARY: &'static str;
    /// What the cost counts, and for which inputs the lower bound holds. A report shows it.
    const ABOUT: &'static str = "";
    /// The generators. One of them must be `random`.
    const FAMILIES: &'static [Family] = &[Family::new(RANDOM, "a uniformly random secret")];
    /// What `--set` can set.
    const PARAMETERS: &'static [Parameter] = &[];
    /// The kinds of query, which are counted apart.
    const KINDS: &'static [QueryKind] = &[QueryKind::costly("queries")];
    /// The line that the judge sends on a fault, if any.
    const FAULT_REPLY: Option<&'static str> = Some("-1");
    /// Curves that charts draw beside the lower bound.
    #[doc(hidden)]
    const REFERENCE_LINES: &'static [ReferenceLine] = &[];
    /// The seconds of CPU time that an outside program has by default.
    const TIME_LIMIT: f64 = 10.0;
    /// Whether `sweep` and `gate --update` take this problem when none is named.
    #[doc(hidden)]
    const IS_SWEPT_BY_DEFAULT: bool = true;

    /// What a solution is told at the start.
    type Public: Send + Sync;
    /// What a solution has to find.
    type Secret: Send + Sync;
    /// A question. It displays as its line in the protocol.
    type Query: Copy + Display;
    /// The judge's reply. It displays as, and parses from, its line in the protocol.
    type Reply: Copy + Display + FromStr + PartialEq;
    /// What a strategy returns.
    type Answer;

    /// The strategies that come with the problem.
    fn strategies() -> Vec<Strategy<Self>>;

    /// The statement's subtasks. By default there is one, with random tests up to n = 10,000.
    fn subtasks() -> Vec<Subtask> {
        let sizes = [1, 2, 3, 10, 100, 1000].map(Case::new).into_iter();
        vec![
            Subtask::new("all tests", Case::new(10_000))
                .tests(sizes.filter(|case| Self::check_size(case).is_ok())),
        ]
    }

    /// The position, among [`Self::subtasks`], of the one that an instance counts for.
    fn subtask_of(_public: &Self::Public) -> usize {
        0
    }

    /// The case as `judge` and `interact` take it, where a contest has other defaults than a sweep.
    #[doc(hidden)]
    fn contest_case(case: Case) -> Case {
        case
    }

    /// Refuses a parameter's value that is out of range. Unknown keys never get here.
    fn check_setting(_case: &Case) -> Result<()> {
        Ok(())
    }

    /// Refuses a size that the family cannot have, with the rule, like "needs n ≥ 3".
    fn check_size(_case: &Case) -> Result<(), &'static str> {
        Ok(())
    }

    /// The instance of a case that passed both checks. All randomness must come from `rng`.
    fn generate(case: &Case, rng: &mut Rng) -> (Self::Public, Self::Secret);

    /// The adversary, if the case's family is one. It replaces the generated secret.
    fn adversary(_case: &Case, _rng: Rng) -> Option<Box<dyn Adversary<Self>>> {
        None
    }

    /// Every secret that goes with this public part, for `exact`.
    fn secrets(_public: &Self::Public, _case: &Case) -> Option<Secrets<Self::Secret>> {
        None
    }

    /// A secret for the same public part that differs a little, at random. With it, `worst` climbs
    /// from one instance to a harder one. Without it, `worst` only tries other seeds.
    fn vary(
        _public: &Self::Public,
        _secret: &Self::Secret,
        _rng: &mut Rng,
    ) -> Option<Self::Secret> {
        None
    }

    /// The judge of whether replies force an answer. By default it tries [`Self::secrets`], which
    /// must then be complete, and is undecided where they are too many.
    fn auditor(public: &Self::Public) -> Box<dyn Auditor<Self> + '_> {
        Box::new(BruteForce::new(public, &Case::new(Self::size(public))))
    }

    /// About the most bytes that a run on this case needs. A sweep starts no more than fit.
    fn memory(case: &Case) -> u64 {
        100 * case.n as u64
    }

    /// The size n of an instance.
    fn size(public: &Self::Public) -> usize;

    /// What the parameters came to, like `q1=100000 q2=6000`.
    fn params(_public: &Self::Public) -> String {
        String::new()
    }

    /// The most costly queries that an accepted run may send, or `u64::MAX` if there is no budget.
    fn budget(public: &Self::Public) -> u64;

    /// The most free queries that a run may send.
    fn free_limit(_public: &Self::Public) -> u64 {
        0
    }

    /// A cost that no strategy can beat in the mean over uniformly random secrets.
    fn lower_bound(public: &Self::Public) -> f64;

    /// Whether [`Self::lower_bound`] is shown for this case. An instance file has the family `file`.
    fn has_lower_bound(_case: &Case) -> bool {
        true
    }

    /// The position of the query's kind in [`Self::KINDS`].
    fn kind(_query: Self::Query) -> usize {
        0
    }

    /// Refuses a query that is not allowed, with the rule that it breaks.
    fn check_query(public: &Self::Public, query: Self::Query) -> Result<(), &'static str>;

    /// The true reply to an allowed query.
    fn reply(secret: &Self::Secret, query: Self::Query) -> Self::Reply;

    /// Whether any secret could give this reply to an allowed query. Guards against other judges.
    fn is_possible(_public: &Self::Public, _query: Self::Query, _reply: Self::Reply) -> bool {
        true
    }

    /// How many numbers follow the `!` of an answer.
    fn answer_len(public: &Self::Public) -> usize {
        Self::size(public)
    }

    /// The numbers that follow the `!`, as the protocol has them.
    fn answer_numbers(answer: Self::Answer) -> Vec<i64>;

    /// A right answer.
    fn solution(secret: &Self::Secret) -> Self::Answer;

    /// Refuses a wrong answer of the right length, given as its numbers in the protocol, with a
    /// sentence on what is wrong. By default only [`Self::solution`] is right.
    fn check_answer(
        _public: &Self::Public,
        secret: &Self::Secret,
        answer: &[i64],
    ) -> Result<(), String> {
        compare_answers(answer, &Self::answer_numbers(Self::solution(secret)))
    }

    /// Reads the words of a line as a query, allowed or not. See [`parse_index`](super::parse_index).
    fn parse_query(words: &[&str]) -> Option<Self::Query>;

    /// Writes the lines that a solution receives first.
    fn write_opening(public: &Self::Public, out: &mut dyn Write) -> io::Result<()>;

    /// Reads and validates what [`Self::write_opening`] writes.
    fn read_opening(text: &mut Scanner<'_>) -> Result<Self::Public>;

    /// Writes the lines that follow the opening in an instance file.
    fn write_secret(secret: &Self::Secret, out: &mut dyn Write) -> io::Result<()>;

    /// Reads and validates what [`Self::write_secret`] writes.
    fn read_secret(public: &Self::Public, text: &mut Scanner<'_>) -> Result<Self::Secret>;

    /// Applies the parameters that an instance file does not hold. The case's setting has been checked.
    #[doc(hidden)]
    fn set_on_file(_public: &mut Self::Public, _case: &Case) {}
}

/// A kind of query, as the `counts` column names it.
#[derive(Clone, Copy, Debug)]
pub struct QueryKind {
    pub(crate) name: &'static str,
    pub(crate) is_costly: bool,
}

impl QueryKind {
    /// A kind that counts toward the cost and its budget.
    pub const fn costly(name: &'static str) -> Self {
        Self {
            name,
            is_costly: true,
        }
    }

    /// A kind that costs nothing, up to [`Problem::free_limit`].
    pub const fn free(name: &'static str) -> Self {
        Self {
            name,
            is_costly: false,
        }
    }
}

/// A function of n to hold counts against, which need not be a bound.
#[derive(Clone, Copy, Debug)]
pub struct ReferenceLine {
    pub(crate) name: &'static str,
    pub(crate) at: fn(usize) -> f64,
    pub(crate) leading_constant: Option<f64>,
}

impl ReferenceLine {
    /// A reference line, with its name in legends and tables.
    pub const fn new(name: &'static str, at: fn(usize) -> f64) -> Self {
        Self {
            name,
            at,
            leading_constant: None,
        }
    }

    /// Says that it grows like a·n·lg n, and that the lower bound tends to it.
    pub(crate) const fn as_limit_of_bound(self, a: f64) -> Self {
        Self {
            leading_constant: Some(a),
            ..self
        }
    }
}
