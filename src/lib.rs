//! A lab that measures how many queries an algorithm needs.
//!
//! The `querylab` command is [`Lab::main`] on [`Lab::new`]. As a library it has three uses.
//!
//! **A strategy of your own** is a [`Strategy`], or for a comparison sort [`heights::from_sort`].
//! Add it to a lab, and your program has every command for it:
//!
//! ```no_run
//! use querylab::{Lab, heights};
//!
//! fn main() -> std::process::ExitCode {
//!     let mine = heights::from_sort("mine", "my sort", |items, compare| items.sort_by(compare));
//!     Lab::new().strategy(mine).main()
//! }
//! ```
//!
//! **A problem of your own** implements [`Problem`]; `examples/own_problem.rs` is a whole one.
//!
//! **In your tests**, [`Lab::run`] counts a strategy's queries on a [`Case`]:
//!
//! ```
//! use querylab::{Case, Lab};
//!
//! let run = Lab::new().run("heights", "ford-johnson", &Case::new(21).set("q2", 0).seed(7))?;
//! run.assert_within(66);
//! # Ok::<(), querylab::Error>(())
//! ```
//!
//! The feature `criterion` adds `Queries`, which makes counts the unit of a criterion benchmark.

#![deny(missing_docs, unsafe_code)]
// Without a Unix there is no judge of processes, which alone uses a few items.
#![cfg_attr(not(unix), allow(dead_code))]

#[macro_use]
mod model;

mod algo;
mod analysis;
mod builtin;
mod cli;
mod lab;
#[cfg(feature = "criterion")]
mod measurement;
mod package;
mod pool;
mod problems;
mod process;
mod records;
mod registry;
mod report;
mod wire;

pub use lab::{Lab, RunResult as Run};
#[cfg(feature = "criterion")]
pub use measurement::Queries;
pub use model::{
    Adversary, Auditor, Case, Error, Family, Finding, Parameter, Problem, QueryKind, Referee,
    Result, Rng, Scanner, Secrets, Stop, Strategy, StrategyParameter, Subtask, Verdict,
    parse_index,
};
pub use problems::{and_or, heights, nuts_bolts, sort};

/// The guide's examples are tests too.
#[cfg(doctest)]
#[doc = include_str!("../docs/guides/add-your-own.md")]
struct Guide;
