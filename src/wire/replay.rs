//! A transcript as both solution and oracle: its lines go through the same relay and referee as a
//! live run, and then to the problem's auditor.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver, Sender};

use super::lines::{Speaker, TranscriptLines};
use super::relay::Relay;
use crate::model::text::quoted;
use crate::model::{
    Auditor, Conversation, Enforcement, Error, Fault, Finding, Oracle, Problem, Reason, Referee,
    Scanner, Source, Stage, describe_luck,
};

/// The most bytes of a line: this many, and more for each number that an answer has.
const MAX_LINE: usize = 1 << 20;
const BYTES_PER_NUMBER: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayStatus {
    Proved,
    Lucky,
    Inconsistent,
    Invalid,
    Undecided,
}

impl ReplayStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Lucky => "lucky",
            Self::Inconsistent => "inconsistent",
            Self::Invalid => "invalid",
            Self::Undecided => "undecided",
        }
    }

    fn at(self, line: Option<u64>, message: impl ToString) -> Replay {
        Replay {
            status: self,
            queries: 0,
            line,
            message: message.to_string(),
            witness: None,
        }
    }
}

pub struct Replay {
    pub status: ReplayStatus,
    pub queries: u64,
    pub line: Option<u64>,
    pub message: String,
    /// For a lucky answer, another secret that fits, as an instance file has it.
    pub witness: Option<String>,
}

pub fn replay<P: Problem>(source: &mut dyn BufRead, name: &str) -> Replay {
    let mut lines = TranscriptLines::new(source, MAX_LINE);
    let public = match P::read_opening(&mut Scanner::new(&mut lines, name)) {
        Ok(public) => public,
        Err(error) => return ReplayStatus::Invalid.at(error.line, error),
    };
    lines.max_line += BYTES_PER_NUMBER * P::answer_len(&public);

    let (to_oracle, replies) = mpsc::channel();
    let mut script = Script::<P>::new(&public, replies);
    let mut referee = Referee::new(&public, Source::Oracle(&mut script), Enforcement::Noted);
    let reading = Reading {
        relay: Relay::new(&public, &mut referee, None),
        to_oracle,
        unanswered: VecDeque::new(),
        last_said: 1,
    };
    let answer_line = reading.read(&mut lines);
    let outcome = referee.finish();

    let mut replay = match answer_line {
        Ok(answer_line) => script.conclude(answer_line, name),
        Err(Flaw { line, cause }) => {
            let refereed = outcome.fault.as_ref().map(|fault| fault.message.clone());
            let cause = cause.or(refereed).unwrap_or_default();
            ReplayStatus::Invalid.at(Some(line), Error::at(name, line, cause))
        }
    };
    if let Some(excess) = outcome.fault
        && replay.status != ReplayStatus::Invalid
    {
        replay.message += &format!(" (note: {})", excess.message);
    }
    replay.queries = outcome.queries;
    replay
}

/// Where a transcript breaks the protocol.
struct Flaw {
    line: u64,
    /// `None` if the referee has the cause.
    cause: Option<String>,
}

impl Flaw {
    fn at(line: u64, cause: impl ToString) -> Self {
        let cause = Some(cause.to_string());
        Self { line, cause }
    }
}

/// Pairs each of the judge's lines with the query that it replies to. The reply goes to the oracle
/// first, and then the query to the relay, which asks the oracle for it.
struct Reading<'a, 'r, P: Problem> {
    relay: Relay<'a, 'r, 'a, P>,
    /// Takes each reply, with its line.
    to_oracle: Sender<(u64, P::Reply)>,
    /// The program's lines that the relay has not heard yet, with their numbers. A program may send
    /// several queries before it reads their replies.
    unanswered: VecDeque<(u64, Vec<u8>)>,
    /// The number of the last line that the relay heard.
    last_said: u64,
}

impl<P: Problem> Reading<'_, '_, P> {
    /// Returns the line on which the answer ends.
    fn read(mut self, lines: &mut TranscriptLines<'_>) -> Result<u64, Flaw> {
        loop {
            let (speaker, text) = match lines.next() {
                Ok(Some((speaker, text))) => (speaker, text.to_vec()),
                Ok(None) => break,
                Err(cause) => return Err(Flaw::at(lines.number, cause)),
            };
            match speaker {
                Speaker::Program => self.unanswered.push_back((lines.number, text)),
                Speaker::Judge => self.take_reply(lines.number, &text)?,
            }
        }
        while !self.unanswered.is_empty() {
            self.say_oldest()?;
        }
        self.relay.end(None);
        self.check_relay(lines.number).map(|()| self.last_said)
    }

    fn take_reply(&mut self, line: u64, text: &[u8]) -> Result<(), Flaw> {
        let reply = parse_reply::<P>(text);
        if let Ok(reply) = reply {
            let sent = self.to_oracle.send((line, reply));
            sent.expect("the oracle outlives the reading");
        }
        let queries_before = self.relay.queries_heard();
        let said = self.say_oldest();
        if self.relay.queries_heard() == queries_before {
            said?;
            return Err(Flaw::at(
                line,
                format!("{} replies to no query", quoted(text)),
            ));
        }
        // A query that is not allowed counts too, and then its own line is the flaw.
        match reply {
            Err(cause) if self.relay.fault_reason() == Some(Reason::NO_ANSWER) => {
                Err(Flaw::at(line, cause))
            }
            _ => said,
        }
    }

    fn say_oldest(&mut self) -> Result<(), Flaw> {
        let Some((line, mut text)) = self.unanswered.pop_front() else {
            return Ok(());
        };
        text.push(b'\n');
        self.relay.hear(&text, &mut Vec::new());
        self.last_said = line;
        self.check_relay(line)
    }

    fn check_relay(&self, line: u64) -> Result<(), Flaw> {
        match self.relay.stage() {
            Stage::Failed => Err(Flaw { line, cause: None }),
            _ => Ok(()),
        }
    }
}

fn parse_reply<P: Problem>(text: &[u8]) -> Result<P::Reply, String> {
    if P::FAULT_REPLY.is_some_and(|refusal| refusal.as_bytes() == text) {
        return Err("the judge refused the query, and ended the run".into());
    }
    let reply = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
    reply.ok_or_else(|| format!("{} is not a reply", quoted(text)))
}

/// The oracle that reads its replies off the transcript.
struct Script<'a, P: Problem> {
    public: &'a P::Public,
    replies: Receiver<(u64, P::Reply)>,
    auditor: Box<dyn Auditor<P> + 'a>,
    /// The line of each reply that the auditor has.
    lines: Vec<u64>,
    /// The line of the first reply that no secret could give. The auditor has none from there on.
    impossible: Option<u64>,
    answer: Vec<i64>,
}

impl<P: Problem> Oracle<P> for Script<'_, P> {
    fn reply(&mut self, query: P::Query) -> Result<P::Reply, Fault> {
        let Ok((line, reply)) = self.replies.try_recv() else {
            return Err(
                Reason::NO_ANSWER.because(format!("{} has no reply", quoted(query.to_string())))
            );
        };
        if !P::is_possible(self.public, query, reply) {
            self.impossible.get_or_insert(line);
        } else if self.impossible.is_none() {
            self.auditor.record(query, reply);
            self.lines.push(line);
        }
        Ok(reply)
    }

    fn check(&mut self, _: &P::Public, answer: &[i64]) -> Result<(), Fault> {
        self.answer = answer.to_vec();
        Ok(())
    }
}

impl<'a, P: Problem> Script<'a, P> {
    fn new(public: &'a P::Public, replies: Receiver<(u64, P::Reply)>) -> Self {
        Self {
            public,
            replies,
            auditor: P::auditor(public),
            lines: Vec::new(),
            impossible: None,
            answer: Vec::new(),
        }
    }

    fn conclude(&self, answer_line: u64, name: &str) -> Replay {
        let inconsistent = |line: u64, cause: &str| {
            ReplayStatus::Inconsistent.at(Some(line), Error::at(name, line, cause))
        };
        match (self.auditor.audit(&self.answer), self.impossible) {
            (Finding::Contradicted(index), _) => inconsistent(
                self.lines[index],
                "this reply cannot be true together with the answer and the replies before it",
            ),
            (_, Some(line)) => inconsistent(line, "no secret gives this reply to its query"),
            (Finding::Impossible, _) => inconsistent(answer_line, "no secret has this answer"),
            (Finding::Proved, _) => ReplayStatus::Proved.at(None, "the replies force the answer"),
            (Finding::Undecided, _) => ReplayStatus::Undecided.at(
                None,
                "a bounded search could not tell whether the replies force the answer",
            ),
            (Finding::Lucky(rival), _) => {
                let mut witness = Vec::new();
                P::write_secret(&rival, &mut witness).expect("memory takes any write");
                let witness = Some(String::from_utf8_lossy(&witness).trim_end().into());
                Replay {
                    witness,
                    ..ReplayStatus::Lucky
                        .at(None, describe_luck::<P>(self.public, &rival, &self.answer))
                }
            }
        }
    }
}
