//! How a run ended.

use std::fmt;

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::text::quoted;

/// A judge's word on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `PE`
    PresentationError,
    /// `TLE`
    TimeLimitExceeded,
    /// `MLE`
    MemoryLimitExceeded,
    /// `RTE`
    RuntimeError,
    /// `SKIP`: the strategy does not apply to the instance.
    Skipped,
    /// `CE`: the program does not compile.
    CompileError,
    /// `JE`: the interactor, a generator or the lab failed. It says nothing about the program.
    JudgeError,
}

impl Verdict {
    pub(crate) const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::PresentationError,
        Self::TimeLimitExceeded,
        Self::MemoryLimitExceeded,
        Self::RuntimeError,
        Self::Skipped,
        Self::CompileError,
        Self::JudgeError,
    ];

    pub(crate) fn of_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|own| own.code() == code)
    }

    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimitExceeded => "TLE",
            Self::MemoryLimitExceeded => "MLE",
            Self::RuntimeError => "RTE",
            Self::Skipped => "SKIP",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.code())
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let code = String::deserialize(input)?;
        Self::of_code(&code).ok_or_else(|| de::Error::custom(quoted(&code) + " is no verdict"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.code())
    }
}

/// Why a run was not accepted: its verdict, and a word for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    pub verdict: Verdict,
    pub code: &'static str,
}

impl Reason {
    pub const MALFORMED: Self = Self::new(Verdict::PresentationError, "malformed");
    pub const TRAILING_OUTPUT: Self = Self::new(Verdict::PresentationError, "trailing-output");
    pub const INVALID_QUERY: Self = Self::new(Verdict::WrongAnswer, "invalid-query");
    pub const OVER_BUDGET: Self = Self::new(Verdict::WrongAnswer, "over-budget");
    pub const OVER_LIMIT: Self = Self::new(Verdict::WrongAnswer, "over-limit");
    pub const CAPPED: Self = Self::new(Verdict::WrongAnswer, "capped");
    pub const OUTPUT_LIMIT: Self = Self::new(Verdict::WrongAnswer, "output-limit");
    pub const WRONG_ANSWER: Self = Self::new(Verdict::WrongAnswer, "wrong-answer");
    pub const LUCKY: Self = Self::new(Verdict::WrongAnswer, "lucky");
    pub const NO_ANSWER: Self = Self::new(Verdict::WrongAnswer, "no-answer");
    pub const CRASHED: Self = Self::new(Verdict::RuntimeError, "crashed");
    pub const CPU_TIME: Self = Self::new(Verdict::TimeLimitExceeded, "cpu-time");
    pub const IDLE: Self = Self::new(Verdict::TimeLimitExceeded, "idle");
    pub const MEMORY: Self = Self::new(Verdict::MemoryLimitExceeded, "memory");
    pub const NOT_APPLICABLE: Self = Self::new(Verdict::Skipped, "not-applicable");
    pub const NOT_COMPILED: Self = Self::new(Verdict::CompileError, "not-compiled");
    pub const INTERACTOR_FAILED: Self = Self::new(Verdict::JudgeError, "interactor");
    pub const MISSING_TEST: Self = Self::new(Verdict::JudgeError, "missing-file");
    pub const GENERATOR_FAILED: Self = Self::new(Verdict::JudgeError, "generator");
    /// The machine, and not the program, may have decided how the run ended.
    pub const LAB_FAILED: Self = Self::new(Verdict::JudgeError, "lab");

    const fn new(verdict: Verdict, code: &'static str) -> Self {
        Self { verdict, code }
    }

    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault {
            reason: self,
            message: message.into(),
        }
    }
}

/// A reason, with a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub reason: Reason,
    pub message: String,
}

/// What the referee has to say at the end of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for an accepted run.
    pub fault: Option<Fault>,
    /// The cost.
    pub queries: u64,
    /// Each kind of query, with how many were sent.
    pub counts: Vec<(CompactString, u64)>,
}

impl Outcome {
    /// Its fault, unless the answer was right.
    pub fn failure(&self) -> Option<&Fault> {
        let fault = self.fault.as_ref();
        fault.filter(|fault| fault.reason != Reason::OVER_BUDGET)
    }

    /// A run that never started.
    pub fn unplayed(fault: Fault) -> Self {
        Self {
            fault: Some(fault),
            queries: 0,
            counts: Vec::new(),
        }
    }
}
