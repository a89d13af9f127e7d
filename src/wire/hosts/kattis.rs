//! The Kattis problem package format, whose three versions agree on all of this. Only 2025-09 and
//! its draft have `score_multiplier.txt` and several passes.

use std::path::{Path, PathBuf};

use super::{Ruling, TestScore, read_start};
use crate::model::text::quoted;
use crate::model::{Reason, Result, Verdict};

const ACCEPTED: u8 = 42;
const REJECTED: u8 = 43;
const JUDGE_MESSAGE: &str = "judgemessage.txt";
const SCORE: &str = "score.txt";
const TEAM_MESSAGE: &str = "teammessage.txt";
const MULTIPLIER: &str = "score_multiplier.txt";
pub const NEXT_PASS: &str = "nextpass.in";

/// How a host has called the lab as its interactor.
pub struct Call<'a> {
    pub input: &'a Path,
    feedback: &'a Path,
}

impl<'a> Call<'a> {
    pub fn parse(arguments: &'a [PathBuf]) -> Result<Self> {
        match arguments {
            [input, _answer, feedback, ..] => Ok(Self { input, feedback }),
            _ => bail!("the kattis style takes: input answer feedback_dir"),
        }
    }

    pub fn message_file(&self) -> PathBuf {
        self.feedback.join(JUDGE_MESSAGE)
    }

    pub fn score_file(&self) -> PathBuf {
        self.feedback.join(SCORE)
    }
}

/// The lab's exit status as an interactor.
pub fn status(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Accepted => ACCEPTED,
        _ => REJECTED,
    }
}

/// What another interactor's exit status means.
pub fn ruling(status: i32, feedback: &Path) -> Ruling {
    match u8::try_from(status) {
        Ok(REJECTED) if next_input(feedback).is_some() => {
            Ruling::Breaks(format!("wrote {NEXT_PASS}, but rejected the run"))
        }
        Ok(ACCEPTED) => score(feedback).map_or_else(Ruling::Breaks, Ruling::Accepts),
        Ok(REJECTED) => Ruling::Rejects(Reason::WRONG_ANSWER),
        _ => Ruling::Fails,
    }
}

/// The test of the next pass, if the interactor has asked for one.
pub fn next_input(feedback: &Path) -> Option<PathBuf> {
    Some(feedback.join(NEXT_PASS)).filter(|file| file.exists())
}

pub fn message_files(feedback: &Path) -> [PathBuf; 2] {
    [JUDGE_MESSAGE, TEAM_MESSAGE].map(|name| feedback.join(name))
}

pub fn has_score_file(feedback: &Path) -> bool {
    [SCORE, MULTIPLIER]
        .iter()
        .any(|name| feedback.join(name).exists())
}

fn score(feedback: &Path) -> Result<Option<TestScore>, String> {
    match (
        number_in(feedback, SCORE)?,
        number_in(feedback, MULTIPLIER)?,
    ) {
        (Some(_), Some(_)) => Err(format!("wrote both {SCORE} and {MULTIPLIER}")),
        (_, Some(share)) if !(0.0..=1.0).contains(&share) => Err(format!(
            "wrote {share} in {MULTIPLIER}, which must be from 0 to 1"
        )),
        (points, share) => Ok(points
            .map(TestScore::Points)
            .or(share.map(TestScore::Multiplier))),
    }
}

fn number_in(feedback: &Path, name: &str) -> Result<Option<f64>, String> {
    let Some(bytes) = read_start(&feedback.join(name)) else {
        return Ok(None);
    };
    let text = String::from_utf8_lossy(bytes.trim_ascii());
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Some(number)),
        _ => Err(format!(
            "wrote {} in {name}, which is no number",
            quoted(&*text)
        )),
    }
}
