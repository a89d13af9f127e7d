//! A program that counts for itself. It reads the instance file on stdin, and prints its count
//! and then the numbers of its answer. The lab checks the answer, and has to trust the count.

use crate::model::text::{counted, grouped, quoted};
use crate::model::{
    Conversation, Fault, Outcome, Problem, REPORTED, Reason, Result, Stage, UNCOUNTED,
    parse_integer,
};
use crate::process::Program;
use crate::wire::conversation::{Evidence, with_program};

/// No integer is longer, so a longer word is refused before it ends.
const MAX_WORD_LENGTH: usize = 64;

pub fn run<P: Problem>(
    program: &Program,
    public: &P::Public,
    secret: &P::Secret,
) -> Result<(Outcome, Evidence)> {
    let mut sorter = Sorter::<P> {
        public,
        secret,
        word: Vec::new(),
        count: None,
        answer: Vec::new(),
        fault: None,
    };
    let evidence = with_program(program, &mut sorter)?;
    let queries = sorter.count.unwrap_or(0);
    let excess = Fault::over_budget(queries, P::budget(public));
    let kind = sorter.count.map_or(UNCOUNTED, |_| REPORTED);
    let outcome = Outcome {
        fault: sorter.fault.or(excess),
        queries,
        counts: vec![(kind.into(), queries)],
    };
    Ok((outcome, evidence))
}

struct Sorter<'a, P: Problem> {
    public: &'a P::Public,
    secret: &'a P::Secret,
    word: Vec<u8>,
    count: Option<u64>,
    answer: Vec<i64>,
    fault: Option<Fault>,
}

impl<P: Problem> Sorter<'_, P> {
    fn take_word(&mut self) -> Result<(), Fault> {
        if self.word.is_empty() {
            return Ok(());
        }
        let text = str::from_utf8(&self.word)
            .ok()
            .filter(|text| text.len() <= MAX_WORD_LENGTH);
        let word = || quoted(&self.word);
        if self.count.is_none() {
            let count = text.and_then(|text| text.parse().ok());
            self.count = Some(count.ok_or_else(|| {
                Reason::MALFORMED.because(format!(
                    "a sorter's output starts with its count, but this one with {}",
                    word()
                ))
            })?);
        } else if self.answer.len() == P::answer_len(self.public) {
            return Err(Reason::TRAILING_OUTPUT.because(format!("{} follows the answer", word())));
        } else {
            let number = text.and_then(parse_integer).ok_or_else(|| {
                let place = grouped(self.answer.len() as u64 + 1);
                Reason::MALFORMED.because(format!(
                    "number {place} of the answer, {}, is not an integer",
                    word()
                ))
            })?;
            self.answer.push(number);
        }
        self.word.clear();
        Ok(())
    }

    fn check_answer(&mut self) -> Result<(), Fault> {
        self.take_word()?;
        let (given, needed) = (self.answer.len() as u64, P::answer_len(self.public) as u64);
        if self.count.is_none() || given < needed {
            let (given, needed) = (counted(given, "number"), grouped(needed));
            return Err(Reason::NO_ANSWER.because(format!(
                "after its count, the output has {given}, but needs {needed}"
            )));
        }
        P::check_answer(self.public, self.secret, &self.answer)
            .map_err(|why| Reason::WRONG_ANSWER.because(why))
    }
}

impl<P: Problem> Conversation for Sorter<'_, P> {
    fn open(&mut self, out: &mut Vec<u8>) {
        let written =
            P::write_opening(self.public, out).and_then(|()| P::write_secret(self.secret, out));
        written.expect("memory takes any write");
    }

    fn hear(&mut self, bytes: &[u8], _: &mut Vec<u8>) {
        for &byte in bytes {
            if self.fault.is_some() {
                return;
            } else if byte.is_ascii_whitespace() || self.word.len() > MAX_WORD_LENGTH {
                self.fault = self.take_word().err();
            } else {
                self.word.push(byte);
            }
        }
    }

    fn stage(&self) -> Stage {
        match self.fault {
            Some(_) => Stage::Failed,
            None => Stage::Listening,
        }
    }

    fn end(&mut self, fault: Option<Fault>) {
        if self.fault.is_none() {
            self.fault = fault.or_else(|| self.check_answer().err());
        }
    }
}
