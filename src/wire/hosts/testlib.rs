//! The convention of `testlib.h` as it is compiled by default, for interactors and checkers alike.

use std::path::PathBuf;

use super::{Ruling, TestScore};
use crate::model::text::printable;
use crate::model::{Reason, Result, Verdict};

/// One of testlib's results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exit {
    pub status: u8,
    /// The words before the message on stderr.
    pub opening: &'static str,
    /// Its name in the report that `-appes` asks for.
    outcome: &'static str,
}

const OK: Exit = Exit::new(0, "ok", "accepted");
const WRONG_ANSWER: Exit = Exit::new(1, "wrong answer", "wrong-answer");
const WRONG_FORMAT: Exit = Exit::new(2, "wrong output format", "presentation-error");
pub const FAIL: Exit = Exit::new(3, "FAIL", "fail");
const DIRT: Exit = Exit::new(4, "wrong output format", "presentation-error");
const POINTS: Exit = Exit::new(7, "points", "points");
const UNEXPECTED_EOF: Exit = Exit::new(8, "unexpected eof", "unexpected-eof");
/// `_pc(k)` exits with the status k, which may be that of any other result.
const PARTIAL_OPENING: &str = "partially correct (";

impl Exit {
    const fn new(status: u8, opening: &'static str, outcome: &'static str) -> Self {
        Self {
            status,
            opening,
            outcome,
        }
    }
}

/// How a host has called the lab as its interactor.
pub struct Call<'a> {
    pub input: &'a PathBuf,
    pub output: &'a PathBuf,
    pub answer: Option<&'a PathBuf>,
    pub report: Option<&'a PathBuf>,
    wants_xml: bool,
}

impl<'a> Call<'a> {
    pub fn parse(arguments: &'a [PathBuf]) -> Result<Self> {
        let wants_xml = match arguments {
            [_, _] | [_, _, _] | [_, _, _, _] => false,
            [_, _, _, _, flag] if matches!(flag.to_str(), Some("-appes" | "-APPES")) => true,
            _ => {
                bail!("the testlib style takes: input output [answer [report [-appes]]]");
            }
        };
        Ok(Self {
            input: &arguments[0],
            output: &arguments[1],
            answer: arguments.get(2),
            report: arguments.get(3),
            wants_xml,
        })
    }

    pub fn report_text(&self, exit: Exit, message: &str) -> String {
        let message = printable(message);
        if !self.wants_xml {
            return format!("{} {message}\n", exit.opening);
        }
        let (outcome, text) = (exit.outcome, as_xml(&message));
        format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?>\
             <result outcome = \"{outcome}\">{text}</result>\n"
        )
    }
}

/// In ASCII alone, which is the same in testlib's encoding.
fn as_xml(text: &str) -> String {
    let escape = |letter| match letter {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        ' '..='~' => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    text.chars().map(escape).collect()
}

/// The lab's result as an interactor. `reason` is the code of the run's [`Reason`].
pub fn exit(verdict: Verdict, reason: &str) -> Exit {
    match verdict {
        Verdict::Accepted => OK,
        Verdict::PresentationError => WRONG_FORMAT,
        // For testlib, output that ends early is badly formed.
        _ if reason == Reason::NO_ANSWER.code => WRONG_FORMAT,
        _ => WRONG_ANSWER,
    }
}

/// What another interactor's or a checker's exit status means.
pub fn ruling(status: i32, stderr: &str) -> Ruling {
    let is = |exit: Exit| status == i32::from(exit.status);
    let points_after = |opening| number_after(opening, stderr).map(TestScore::Points);
    if let points @ Some(_) = points_after(PARTIAL_OPENING) {
        Ruling::Accepts(points)
    } else if is(OK) {
        Ruling::Accepts(None)
    } else if is(POINTS) {
        Ruling::Accepts(points_after(POINTS.opening))
    } else if is(WRONG_ANSWER) {
        Ruling::Rejects(Reason::WRONG_ANSWER)
    } else if is(WRONG_FORMAT) || is(DIRT) || is(UNEXPECTED_EOF) {
        Ruling::Rejects(Reason::MALFORMED)
    } else {
        Ruling::Fails
    }
}

/// On the last line that starts with `opening`.
fn number_after(opening: &str, stderr: &str) -> Option<f64> {
    let mut lines = stderr.lines().rev();
    let rest = lines.find_map(|line| line.strip_prefix(opening))?;
    let number: f64 = rest.trim_start().split([' ', ')']).next()?.parse().ok()?;
    number.is_finite().then_some(number)
}
