//! Follows the bytes between a program and an interactor: it cuts them into lines, counts those,
//! and writes the transcript.

use std::io::Write;

use itertools::iproduct;

use super::count_rule::{Cases, CountRule, Lines};
use super::counter::Counter;
use super::traffic::Traffic;
use super::transcript::Transcript;
use crate::model::{Enforcement, Fault, Reason};
use crate::process::Side;

/// Of a longer line, a pattern sees only this many bytes. The transcript has all.
const MAX_LINE: usize = 1 << 20;

/// An interactor may skip blank lines for ever, and far more slowly than a program writes them.
const MAX_GAP: usize = 1 << 20;
/// Following a flood costs the lab more time than writing it costs either side. So each may write
/// this many bytes for each second of the program's time limit...
const BYTES_PER_SECOND: f64 = 5e8;
/// ...where each line counts as this many more.
const BYTES_PER_LINE: u64 = 20;

/// Where a run's n comes from.
#[derive(Clone, Copy, Debug)]
pub enum Size {
    Known(u64),
    Unknown,
    /// This token of what the interactor sends, from 1.
    Opening(usize),
}

impl Size {
    pub fn of_token(token: &[u8]) -> Self {
        match str::from_utf8(token).map(str::parse) {
            Ok(Ok(n @ 1..)) => Self::Known(n),
            _ => Self::Unknown,
        }
    }

    pub fn known(self) -> Option<u64> {
        match self {
            Self::Known(n) => Some(n),
            Self::Unknown | Self::Opening(_) => None,
        }
    }
}

/// The budget for each n, if there is one.
pub type BudgetOfN<'a> = &'a dyn Fn(Option<u64>) -> Option<u64>;

pub struct Tap<'a, 't> {
    rule: &'a CountRule,
    pub counter: Counter<'a>,

    passes: u32,
    pub traffic: Traffic,
    pub transcript: Transcript<'t>,
    size: Size,
    budget: Option<BudgetOfN<'a>>,
    /// The count at which the lab ends the run, if it does.
    cap: Option<u64>,
    /// Why the lab ends the run, if it does.
    pub stop: Option<Fault>,
    /// For each channel, that of the program and that of the interactor.
    lines: Vec<[Line; 2]>,
    /// How many more bytes each side may write in this pass.
    room: [u64; 2],
    /// The white space at the end of what the program has written.
    gap: usize,
    /// Who has the transcript's last line.
    last_speaker: Option<(usize, Side)>,
}

/// A line whose end has not come yet.
#[derive(Default)]
struct Line {
    bytes: Vec<u8>,
    /// Whether it was too long, so that its start has been dealt with.
    is_continued: bool,
}

impl<'a, 't> Tap<'a, 't> {
    /// With a `budget`, the lab enforces it.
    pub fn new(
        rule: &'a CountRule,
        size: Size,
        budget: Option<BudgetOfN<'a>>,
        file: Option<&'t mut dyn Write>,
    ) -> Self {
        let mut tap = Self {
            rule,
            counter: Counter::new(rule),

            passes: 0,
            traffic: Traffic::default(),
            transcript: Transcript::with_no_opening(file),
            size,
            budget,
            cap: None,
            stop: None,
            room: [0; 2],
            gap: 0,
            lines: Default::default(),
            last_speaker: None,
        };
        tap.set_cap();
        tap
    }

    /// `seconds` is the program's time limit.
    pub fn start_pass(&mut self, channels: usize, seconds: f64) {
        self.passes += 1;
        if self.passes > 1 {
            self.write_heading(format!("pass {}", self.passes));
            if self.rule.cases == Cases::Max {
                self.counter.end_case();
            }
        }
        self.traffic.start_pass(channels);
        self.lines = (0..channels).map(|_| Default::default()).collect();
        self.room = [(BYTES_PER_SECOND * seconds.max(1.0)) as u64; 2];
        self.gap = 0;
    }

    pub fn n(&self) -> Option<u64> {
        self.size.known()
    }

    fn set_cap(&mut self) {
        self.cap = self
            .budget
            .map(|_| Enforcement::cap(self.n(), self.budget()));
    }

    /// The run's count by its lines, unless the rule does not cover them.
    pub fn cost(&self, is_accepted: bool) -> Option<u64> {
        let is_covered = match self.rule.lines {
            Lines::Listed | Lines::Unmarked => true,
            // The interactor has taken something for a query that the rule does not know.
            Lines::Marked => !(is_accepted && self.traffic.has_reply_to_unmarked),
            Lines::Unconfirmed => self.traffic.others() == 0,
            Lines::Unknown => false,
        };
        is_covered.then(|| self.counter.cost())
    }

    fn watch_for_flood(&mut self, side: Side, bytes: &[u8]) {
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let room = &mut self.room[side as usize];
        *room = room.saturating_sub(bytes.len() as u64 + BYTES_PER_LINE * lines);
        if side == Side::Program {
            let text = bytes.trim_ascii_end().len();
            self.gap = bytes.len() - text + if text == 0 { self.gap } else { 0 };
        }
        let flood =
            |who: &str| format!("the {who} wrote more than a run within the time limit could use");
        self.stop = match side {
            Side::Program if self.gap > MAX_GAP => Some(Reason::MALFORMED.because(format!(
                "the program wrote more than {} MiB of white space",
                MAX_GAP >> 20
            ))),
            _ if *room > 0 => None,
            Side::Program => Some(Reason::OUTPUT_LIMIT.because(flood("program"))),
            Side::Interactor => Some(Reason::INTERACTOR_FAILED.because(flood("interactor"))),
        };
    }

    pub fn hear(&mut self, channel: usize, side: Side, bytes: &[u8]) {
        if self.stop.is_some() {
            return;
        }
        self.watch_for_flood(side, bytes);
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let (text, is_ended) = match piece.strip_suffix(b"\n") {
                Some(text) => (text, true),
                None => (piece, false),
            };
            let line = &mut self.lines[channel][side as usize];
            if is_ended && line.bytes.is_empty() && !line.is_continued {
                self.take_line(channel, side, text);
                continue;
            }
            line.bytes.extend_from_slice(text);
            if is_ended || line.bytes.len() >= MAX_LINE {
                self.flush(channel, side, is_ended);
            }
        }
    }

    /// A last line needs no newline.
    pub fn end_pass(&mut self) {
        for (channel, side) in iproduct!(0..self.lines.len(), [Side::Program, Side::Interactor]) {
            if !self.lines[channel][side as usize].bytes.is_empty() {
                self.flush(channel, side, true);
            }
        }
    }

    fn flush(&mut self, channel: usize, side: Side, is_ended: bool) {
        let line = std::mem::take(&mut self.lines[channel][side as usize]);
        if !line.is_continued {
            self.take_line(channel, side, &line.bytes);
        } else if self.last_speaker == Some((channel, side)) && self.stop.is_none() {
            self.transcript.go_on(&line.bytes);
        } else {
            self.write_down(channel, side, &line.bytes);
        }
        self.lines[channel][side as usize].is_continued = !is_ended;
    }

    fn take_line(&mut self, channel: usize, side: Side, line: &[u8]) {
        if self.stop.is_some() {
            return;
        }
        match side {
            Side::Program => self.count(channel, line),
            Side::Interactor => {
                self.counter.interactor_says(line);
                self.traffic.interactor_says(channel, line);
                if channel == 0 {
                    self.look_for_n(line);
                }
            }
        }
        self.write_down(channel, side, line);
    }

    fn count(&mut self, channel: usize, line: &[u8]) {
        // As with the referee, the count of a capped run stays at the cap: "more than".
        let reached = self.cap.filter(|&cap| self.counter.cost() >= cap);
        let at_cap = reached.map(|cap| (cap, self.counter.clone()));
        let class = self.rule.class_of(line);
        self.counter.program_says(line, class);
        self.traffic.program_says(channel, line, class);
        if let Some((cap, at_cap)) = at_cap
            && self.counter.cost() > cap
        {
            self.counter = at_cap;
            self.stop = Some(Fault::capped(cap, self.budget()));
        }
    }

    fn look_for_n(&mut self, line: &[u8]) {
        let Size::Opening(place) = self.size else {
            return;
        };
        let words = line.split(u8::is_ascii_whitespace);
        let tokens: Vec<&[u8]> = words.filter(|word| !word.is_empty()).take(place).collect();
        self.size = match tokens.get(place - 1) {
            Some(token) => Size::of_token(token),
            None => Size::Opening(place - tokens.len()),
        };
        self.set_cap();
    }

    fn write_down(&mut self, channel: usize, side: Side, line: &[u8]) {
        if self.stop.is_some() {
            return;
        }
        if self.lines.len() > 1 && self.last_speaker.is_none_or(|(last, _)| last != channel) {
            self.write_heading(format!("process {channel}"));
        }
        match side {
            Side::Program => self.transcript.program_says(line),
            Side::Interactor => self.transcript.judge_says(line),
        }
        self.last_speaker = Some((channel, side));
    }

    fn write_heading(&mut self, heading: String) {
        self.transcript
            .judge_says(format!("--- {heading}").as_bytes());
        self.last_speaker = None;
    }

    fn budget(&self) -> Option<u64> {
        self.budget?(self.n())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked() -> CountRule {
        CountRule {
            lines: Lines::Marked,
            ..CountRule::default()
        }
    }

    #[test]
    fn where_the_bytes_are_cut_makes_no_difference() {
        let rule = marked();
        let long = format!("? {}\n", "1".repeat(2 * MAX_LINE));
        for cut in [1, 7, 1 << 16] {
            let mut file = Vec::new();
            let mut tap = Tap::new(&rule, Size::Opening(2), None, Some(&mut file));
            tap.start_pass(1, 1.0);
            for (side, text) in [
                (Side::Interactor, "1\n 40 2\n"),
                (Side::Program, &long),
                (Side::Interactor, "yes\n"),
                (Side::Program, "? 2\n\n? 3"),
            ] {
                for bytes in text.as_bytes().chunks(cut) {
                    tap.hear(0, side, bytes);
                }
            }
            tap.end_pass();
            assert_eq!((tap.n(), tap.counter.cost()), (Some(40), 3));
            drop(tap);
            let expected = format!("1\n 40 2\n>>> {long}yes\n>>> ? 2\n>>> \n>>> ? 3\n");
            assert!(file == expected.as_bytes());
        }
    }

    #[test]
    fn a_budget_follows_n_and_a_capped_count_stays_at_the_cap() {
        let rule = marked();
        let mut tap = Tap::new(&rule, Size::Opening(1), Some(&|n| Some(2 * n?)), None);
        tap.start_pass(1, 1.0);
        tap.hear(0, Side::Interactor, b"1\n");
        tap.cap = Some(4);
        tap.hear(0, Side::Program, b"?\n?\n?\n?\n");
        assert_eq!(
            (tap.counter.cost(), tap.budget(), &tap.stop),
            (4, Some(2), &None)
        );
        tap.hear(0, Side::Program, b"?\n");
        assert_eq!(tap.counter.cost(), 4);
        assert_eq!(tap.stop.map(|fault| fault.reason), Some(Reason::CAPPED));
    }
}
