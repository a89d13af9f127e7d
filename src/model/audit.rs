//! Do the replies force the answer? Asked without the secret.

use super::{Case, Problem, Secrets};

/// What the replies say about an answer.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding<S> {
    /// Every secret that fits the replies has this answer.
    Proved,
    /// The answer fits the replies, but so does this secret, whose answer is another.
    Lucky(S),
    /// This reply, counted from 0, is the first that cannot be true together with the answer and
    /// the replies before it.
    Contradicted(usize),
    /// No secret at all has this answer.
    Impossible,
    /// A bounded search could not tell.
    Undecided,
}

/// Keeps what it needs of a run, to judge its answer afterwards.
pub trait Auditor<P: Problem> {
    /// Takes an allowed query, with a reply that [`Problem::is_possible`].
    fn record(&mut self, query: P::Query, reply: P::Reply);

    /// Judges an answer of the right length, given as its numbers in the protocol.
    fn audit(&self, answer: &[i64]) -> Finding<P::Secret>;
}

/// The auditor of a problem that has none of its own: it tries every secret, if they are few.
pub struct BruteForce<'a, P: Problem> {
    public: &'a P::Public,
    secrets: Option<Secrets<P::Secret>>,
    exchanges: Vec<(P::Query, P::Reply)>,
}

/// 10!, which takes about a second.
const MAX_SECRETS: u64 = 3_628_800;

impl<'a, P: Problem> BruteForce<'a, P> {
    pub fn new(public: &'a P::Public, case: &Case) -> Self {
        let is_few = |all: &Secrets<P::Secret>| all.count().is_some_and(|own| own <= MAX_SECRETS);
        Self {
            public,
            secrets: P::secrets(public, case).filter(is_few),
            exchanges: Vec::new(),
        }
    }
}

impl<P: Problem> Auditor<P> for BruteForce<'_, P> {
    fn record(&mut self, query: P::Query, reply: P::Reply) {
        if self.secrets.is_some() {
            self.exchanges.push((query, reply));
        }
    }

    fn audit(&self, answer: &[i64]) -> Finding<P::Secret> {
        let Some(secrets) = &self.secrets else {
            return Finding::Undecided;
        };
        let (mut longest_fit, mut rival) = (None, None);
        for secret in (0..secrets.count().unwrap_or(0)).map(|number| secrets.nth(number)) {
            let agrees = |&&(query, reply): &&(_, _)| P::reply(&secret, query) == reply;
            let fit = self.exchanges.iter().take_while(agrees).count();
            if P::check_answer(self.public, &secret, answer).is_ok() {
                longest_fit = longest_fit.max(Some(fit));
            } else if fit == self.exchanges.len() {
                rival = Some(secret);
            }
        }
        match longest_fit {
            None => Finding::Impossible,
            Some(fit) if fit < self.exchanges.len() => Finding::Contradicted(fit),
            Some(_) => rival.map_or(Finding::Proved, Finding::Lucky),
        }
    }
}

/// The first reply with which the answer no longer `fits`, given that there is one.
pub fn first_misfit<T>(replies: &[T], fits: impl Fn(&[T]) -> bool) -> usize {
    let (mut fitting, mut too_many) = (0, replies.len());
    while too_many - fitting > 1 {
        let count = fitting.midpoint(too_many);
        match fits(&replies[..count]) {
            true => fitting = count,
            false => too_many = count,
        }
    }
    fitting
}

/// The answer as indices from 0, if its numbers are 1 to n in some order.
pub fn as_permutation(answer: &[i64]) -> Option<Vec<u32>> {
    let mut is_seen = vec![false; answer.len()];
    let mut index_of = |&number: &i64| {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        (!std::mem::replace(is_seen.get_mut(index)?, true)).then_some(index as u32)
    };
    answer.iter().map(&mut index_of).collect()
}
