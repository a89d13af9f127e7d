//! The vocabulary of the lab: problems, cases, the referee and its verdicts.

#[macro_use]
mod error;

mod audit;
mod case;
mod conversation;
mod counts;
pub(crate) mod digest;
mod expectation;
mod family;
pub(crate) mod files;
pub(crate) mod formula;
mod info;
pub(crate) mod math;
pub(crate) mod names;
mod oracle;
mod panics;
mod problem;
mod referee;
mod rng;
mod run_settings;
mod scanner;
pub(crate) mod scoring;
mod secrets;
mod setting;
pub(crate) mod sizes;
mod strategy;
mod strategy_parameter;
mod subtask;
pub(crate) mod terminal;
mod test;
pub(crate) mod text;
mod verdict;

pub use audit::{Auditor, BruteForce, Finding, as_permutation, first_misfit};
pub use case::{Case, MAX_N, check_n, parse_count};
pub use conversation::{Conversation, Stage};
pub use counts::{Counts, DIFFERENCE, NO_KINDS, OWN_COUNT, REPORTED, UNCOUNTED};
pub use error::{Error, FileContext, Result};
pub use expectation::{Expectation, Performance};
pub use family::{Family, Parameter, RANDOM};
pub use info::{BEST, ProblemInfo, ReferenceLineInfo, StrategyInfo, SubtaskInfo};
pub use oracle::{Adversary, Opponent, Oracle, Source, Strict, describe_luck};
pub use panics::{catch, lock};
pub use problem::{Problem, QueryKind, ReferenceLine};
pub use referee::{Enforcement, Referee, Stop, budget_of};
pub use rng::Rng;
pub use run_settings::{MAX_SECONDS, RunSettings, parse_seconds};
pub use scanner::{Scanner, parse_index, parse_integer};
pub use secrets::{Secrets, arrangement};
pub use setting::{KeyValues, Setting};
pub use strategy::Strategy;
pub use strategy_parameter::{StrategyParameter, split_parameters};
pub use subtask::{FULL_MARKS, Score, Scoring, Subtask};
pub use test::{FILE_FAMILY, Test};
pub use verdict::{Fault, Outcome, Reason, Verdict};
