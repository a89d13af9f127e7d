//! Problems that are read from a folder: their formats, their builds, and their runs.
//!
//! Each format's reader makes a `Description`, which `querylab.toml` amends. A [`Package`] is that
//! description behind the registry's traits.

mod archive;
mod budget;
mod build;
mod cache;
mod cms;
mod config;
mod contents;
mod cost;
mod counting;
mod decision;
mod description;
mod disk;
mod generators;
mod info;
mod instance;
mod jury;
mod kattis;
mod location;
mod opened;
mod polygon;
mod problem;
mod programs;
mod solutions;
pub mod test_folder;
mod test_score;
mod time_limit;
mod values;

use std::any::Any;
use std::ffi::OsString;

pub use disk::is_hidden;
pub use opened::Package;
use programs::Programs;

use crate::model::Result;
use crate::process::Limits;
use crate::registry::{AnyProblem, Solution};

/// A user's command as a solution, built as the problem would have it built.
pub fn own_program(
    problem: &dyn AnyProblem,
    name: &str,
    command: &[OsString],
    limits: Limits,
) -> Result<Option<Solution>> {
    match (problem as &dyn Any).downcast_ref::<Package>() {
        Some(package) => package.programs.own(name, command, limits),
        None => Programs::default().own(name, command, limits),
    }
}
