//! The only place where a query is checked and counted.

use compact_str::CompactString;

use super::text::{counted, grouped, quoted};
use super::{Fault, Oracle, Outcome, Problem, Reason, Source};

/// A soft budget stops a run at this many times the budget...
const CAP_FACTOR: u64 = 10;
/// ...or at this many queries, whichever is more.
const MIN_CAP: u64 = 10_000_000;
/// The counts live in an array, which keeps a pointer out of every query's path.
const MAX_KINDS: usize = 8;

/// [`Problem::budget`] gives the largest number for none.
pub fn budget_of<P: Problem>(public: &P::Public) -> Option<u64> {
    Some(P::budget(public)).filter(|&budget| budget != u64::MAX)
}

/// The run is over. Pass it up with `?`; the referee remembers why.
#[derive(Debug)]
pub struct Stop(());

/// What happens at the first query over the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enforcement {
    /// The run goes on to a cap, so that its real count is known.
    Soft,
    /// The run ends there, as in a contest.
    Hard,
    /// The run has happened already, so neither the budget nor the free limit ends it.
    Noted,
}

impl Enforcement {
    /// The count at which a run under a soft budget is stopped.
    pub fn cap(n: Option<u64>, budget: Option<u64>) -> u64 {
        let room = match budget {
            Some(budget) => budget.saturating_mul(CAP_FACTOR),
            None => n.map_or(0, |n| n.saturating_mul(n)),
        };
        room.max(MIN_CAP)
    }
}

impl Fault {
    /// For a run that was stopped at its cap.
    pub fn capped(cap: u64, budget: Option<u64>) -> Self {
        let mut message = format!("stopped: it needs more than {} queries", grouped(cap));
        if let Some(budget) = budget {
            message += &format!("; the budget is {}", grouped(budget));
        }
        Reason::CAPPED.because(message)
    }

    /// For a run that has ended, if it took more than its budget.
    pub fn over_budget(count: u64, budget: u64) -> Option<Self> {
        (count > budget).then(|| {
            let (count, budget) = (counted(count, "query"), grouped(budget));
            Reason::OVER_BUDGET.because(format!("it took {count}; the budget is {budget}"))
        })
    }

    /// [`Self::over_budget`], for the queries that are free.
    fn over_limit(count: u64, limit: u64) -> Option<Self> {
        (count > limit).then(|| {
            let (count, limit) = (counted(count, "query"), grouped(limit));
            Reason::OVER_LIMIT.because(format!(
                "it took {count}; the limit on that kind is {limit}"
            ))
        })
    }
}

/// A strategy's only way to the secret. It checks and counts each query.
///
/// The secret is out of a strategy's reach:
///
/// ```compile_fail,E0616
/// fn peek<P: querylab::Problem>(referee: &mut querylab::Referee<'_, P>) {
///     let _ = &referee.source;
/// }
/// ```
pub struct Referee<'a, P: Problem> {
    public: &'a P::Public,
    source: Source<'a, P>,
    enforcement: Enforcement,
    counts: [u64; MAX_KINDS],
    /// How many costly and free queries may be sent in all. Both drop to 0 at a fault, which
    /// makes it stick at no cost to the other queries.
    max_costly: u64,
    max_free: u64,
    fault: Option<Fault>,
}

impl<'a, P: Problem> Referee<'a, P> {
    pub(crate) fn new(
        public: &'a P::Public,
        source: Source<'a, P>,
        enforcement: Enforcement,
    ) -> Self {
        const {
            assert!(
                P::KINDS.len() <= MAX_KINDS,
                "a problem has at most 8 kinds of query"
            )
        };
        let (max_costly, max_free) = match enforcement {
            Enforcement::Soft => (
                Enforcement::cap(Some(P::size(public) as u64), budget_of::<P>(public)),
                P::free_limit(public),
            ),
            Enforcement::Hard => (P::budget(public), P::free_limit(public)),
            Enforcement::Noted => (u64::MAX, u64::MAX),
        };
        Self {
            public,
            source,
            enforcement,
            counts: [0; MAX_KINDS],
            max_costly,
            max_free,
            fault: None,
        }
    }

    /// Sends a query and returns the reply.
    ///
    /// # Errors
    /// [`Stop`] if the query is not allowed or exceeds a limit, and for every query after that.
    #[inline]
    pub fn ask(&mut self, query: P::Query) -> Result<P::Reply, Stop> {
        self.ask_and_read(query, None, |reply| reply)
    }

    /// [`Self::ask`], for a query that may have come as a `line` of text, which a fault will quote.
    /// `read` is compiled together with a fixed secret's reply, so that what it undoes is never done.
    #[inline(always)]
    pub(crate) fn ask_and_read<T>(
        &mut self,
        query: P::Query,
        line: Option<&[u8]>,
        read: impl FnOnce(P::Reply) -> T,
    ) -> Result<T, Stop> {
        let kind = P::kind(query);
        let is_costly = P::KINDS[kind].is_costly;
        let max = if is_costly {
            self.max_costly
        } else {
            self.max_free
        };
        if self.sent(is_costly) >= max || P::check_query(self.public, query).is_err() {
            return Err(out_of_line(move || self.refuse(query, line)));
        }
        self.counts[kind] += 1;
        match self.source {
            Source::Secret(secret) => Ok(read(P::reply(secret, query))),
            Source::Oracle(_) => out_of_line(move || {
                self.source
                    .reply(query)
                    .map(read)
                    .map_err(|why| self.fail(why))
            }),
        }
    }

    /// Ends the run with the verdict `SKIP`, because the strategy does not apply to the instance.
    pub fn skip(&mut self, why: &str) -> Stop {
        self.fail(Reason::NOT_APPLICABLE.because(why))
    }

    /// Ends the run. The first fault decides.
    #[cold]
    pub(crate) fn fail(&mut self, fault: Fault) -> Stop {
        self.fault.get_or_insert(fault);
        (self.max_costly, self.max_free) = (0, 0);
        Stop(())
    }

    /// Takes the answer, as its numbers in the protocol.
    pub(crate) fn answer(&mut self, numbers: &[i64]) {
        if self.fault.is_some() {
            return;
        }
        let expected = P::answer_len(self.public);
        let checked = if numbers.len() == expected {
            self.source.check(self.public, numbers)
        } else {
            let reason = if numbers.len() < expected {
                Reason::NO_ANSWER
            } else {
                Reason::WRONG_ANSWER
            };
            let given = counted(numbers.len(), "number");
            Err(reason.because(format!(
                "the answer has {given}, but needs {}",
                grouped(expected)
            )))
        };
        if let Err(fault) = checked {
            self.fail(fault);
        }
    }

    #[inline]
    pub(crate) fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub(crate) fn fault_reason(&self) -> Option<Reason> {
        self.fault.as_ref().map(|fault| fault.reason)
    }

    /// The outcome of a run that has ended with [`Self::answer`] or a fault.
    pub(crate) fn finish(self) -> Outcome {
        let excess = Fault::over_budget(self.sent(true), P::budget(self.public))
            .or_else(|| Fault::over_limit(self.sent(false), P::free_limit(self.public)));
        Outcome {
            queries: self.sent(true),
            fault: self.fault.or(excess),
            counts: P::KINDS
                .iter()
                .zip(self.counts)
                .map(|(kind, count)| (CompactString::const_new(kind.name), count))
                .collect(),
        }
    }

    /// The number of the next query, among those of all kinds.
    pub(crate) fn next_number(&self) -> u64 {
        self.counts.iter().sum::<u64>() + 1
    }

    #[inline]
    fn sent(&self, costly: bool) -> u64 {
        (0..P::KINDS.len())
            .filter(|&kind| P::KINDS[kind].is_costly == costly)
            .map(|kind| self.counts[kind])
            .sum()
    }

    fn refuse(&mut self, query: P::Query, line: Option<&[u8]>) -> Stop {
        if self.fault.is_some() {
            return Stop(());
        }
        let kind = P::kind(query);
        let line = line.map_or_else(|| quoted(query.to_string()), quoted);
        self.source.refused(query);
        let fault = if let Err(rule) = P::check_query(self.public, query) {
            let number = grouped(self.next_number());
            Reason::INVALID_QUERY.because(format!("query {number}, {line}, is not allowed: {rule}"))
        } else if !P::KINDS[kind].is_costly {
            let (limit, name) = (grouped(self.max_free), P::KINDS[kind].name);
            let count = grouped(self.sent(false) + 1);
            Reason::OVER_LIMIT.because(format!(
                "free query {count}, {line}, exceeds the limit of {limit} on `{name}` queries"
            ))
        } else if self.enforcement == Enforcement::Hard {
            let (count, budget) = (grouped(self.sent(true) + 1), grouped(self.max_costly));
            Reason::OVER_BUDGET.because(format!(
                "query {count}, {line}, exceeds the budget of {budget}; \
                 `sweep` lets a run go on, and shows its full count"
            ))
        } else {
            // The lab ends this run, not the solution, so the count stays at the cap: "more than".
            return self.fail(Fault::capped(self.max_costly, budget_of::<P>(self.public)));
        };
        self.counts[kind] += 1;
        self.fail(fault)
    }
}

/// Keeps a rare path, and the copying of its arguments, out of a strategy's inner loop.
#[cold]
#[inline(never)]
fn out_of_line<T>(rare: impl FnOnce() -> T) -> T {
    rare()
}
