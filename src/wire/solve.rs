//! A strategy in the place of a program: to its referee, another judge is one more oracle.

use std::io::{self, BufRead, Write};

use crate::model::text::{grouped, quoted, write_line};
use crate::model::{
    Enforcement, Error, Fault, Oracle, Outcome, Problem, Reason, Result, Rng, Scanner, Source,
    Strategy,
};

/// Plays one run against the judge on `input` and `output`. A judge that breaks the protocol is
/// an error; one that ends the run is a fault in the outcome.
pub fn solve<P: Problem>(
    strategy: &Strategy<P>,
    rng: &mut Rng,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<Outcome> {
    let mut replies = Scanner::new(input, "the judge's input");
    let public = P::read_opening(&mut replies)?;
    let mut judge = RemoteJudge::<P> {
        public: &public,
        replies,
        output,
        sent: 0,
        error: None,
    };
    let outcome = strategy.play(&public, Source::Oracle(&mut judge), Enforcement::Soft, rng);
    judge.error.map_or(Ok(outcome), Err)
}

struct RemoteJudge<'a, P: Problem> {
    public: &'a P::Public,
    replies: Scanner<'a>,
    output: &'a mut dyn Write,
    sent: u64,
    error: Option<Error>,
}

impl<P: Problem> RemoteJudge<'_, P> {
    fn send(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        write(self.output)?;
        self.output.flush()
    }

    fn broken(&mut self, error: Error) -> Fault {
        Reason::NO_ANSWER.because(self.error.insert(error).to_string())
    }
}

impl<P: Problem> Oracle<P> for RemoteJudge<'_, P> {
    fn reply(&mut self, query: P::Query) -> Result<P::Reply, Fault> {
        self.sent += 1;
        let number = self.sent;
        let which = || format!("query {}, {}", grouped(number), quoted(query.to_string()));
        let closed =
            || Reason::NO_ANSWER.because(format!("the judge closed the pipe at {}", which()));
        self.send(|out| writeln!(out, "{query}"))
            .map_err(|_| closed())?;
        let word = match self.replies.word() {
            Ok(word) => word.ok_or_else(closed)?,
            Err(error) => return Err(self.broken(error)),
        };
        if P::FAULT_REPLY.is_some_and(|fault| fault.as_bytes() == word) {
            return Err(Reason::NO_ANSWER.because(format!(
                "the judge refused {}: it replied {}",
                which(),
                quoted(word)
            )));
        }
        match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
            Some(reply) if P::is_possible(self.public, query, reply) => Ok(reply),
            _ => {
                let cause = format!("{} cannot be the reply to {}", quoted(word), which());
                Err(self.broken(self.replies.error(cause)))
            }
        }
    }

    fn check(&mut self, _: &P::Public, answer: &[i64]) -> Result<(), Fault> {
        self.send(|out| out.write_all(b"! ").and_then(|()| write_line(out, answer)))
            .map_err(|_| Reason::NO_ANSWER.because("the judge closed the pipe before the answer"))
    }
}
