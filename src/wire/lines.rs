//! Reads a transcript a line at a time, and tells who said it.

use std::io::{self, BufRead, Read};

use super::transcript::PROGRAM_MARK;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Judge,
    Program,
}

const MARKS: [(&str, Speaker); 3] = [
    (PROGRAM_MARK, Speaker::Program),
    ("You:", Speaker::Program),
    ("Judge:", Speaker::Judge),
];

/// The lines of a transcript. As a [`BufRead`] it gives the judge's, up to the program's first.
pub struct TranscriptLines<'a> {
    source: &'a mut dyn BufRead,
    /// A longer line is an error, so that endless junk takes bounded memory.
    pub max_line: usize,
    /// The number of the line in hand.
    pub number: u64,
    speaker: Speaker,
    line: Vec<u8>,
    /// Where the part of `line` that is not yet taken starts.
    taken: usize,
}

impl<'a> TranscriptLines<'a> {
    pub fn new(source: &'a mut dyn BufRead, max_line: usize) -> Self {
        Self {
            source,
            max_line,
            number: 0,
            speaker: Speaker::Judge,
            line: Vec::new(),
            taken: 0,
        }
    }

    /// The rest of the line in hand, or else the next line, skipping those that are blank.
    pub fn next(&mut self) -> io::Result<Option<(Speaker, &[u8])>> {
        while self.line[self.taken..].trim_ascii().is_empty() {
            if !self.advance()? {
                return Ok(None);
            }
        }
        let start = std::mem::replace(&mut self.taken, self.line.len());
        Ok(Some((self.speaker, self.line[start..].trim_ascii())))
    }

    fn advance(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.taken = 0;
        let mut source = self.source.take(self.max_line as u64);
        if source.read_until(b'\n', &mut self.line)? == 0 {
            return Ok(false);
        }
        self.number += 1;
        if self.line.len() == self.max_line {
            return Err(io::Error::other("the line is too long for this protocol"));
        }
        let text = self.line.trim_ascii_start();
        let has_mark = |mark: &str| {
            text.get(..mark.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
        };
        (self.speaker, self.taken) = match MARKS.into_iter().find(|(mark, _)| has_mark(mark)) {
            Some((mark, speaker)) => (speaker, self.line.len() - text.len() + mark.len()),
            // The newline of a blank line stays, since a scanner counts it.
            None => (Speaker::Judge, 0),
        };
        Ok(true)
    }
}

impl BufRead for TranscriptLines<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.line.len() {
            self.advance()?;
        }
        Ok(match self.speaker {
            Speaker::Judge => &self.line[self.taken..],
            Speaker::Program => &[],
        })
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl Read for TranscriptLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
