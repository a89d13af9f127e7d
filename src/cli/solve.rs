//! `querylab solve`

use std::io::{self, BufWriter};

use super::Status;
use crate::lab::{problems, selection};
use crate::model::terminal::tell;
use crate::model::{Result, parse_count};
use crate::registry::Registry;

/// Play a strategy against another judge, on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  querylab solve nuts-bolts --strategy median-of-3")]
pub struct Args {
    /// The problem; `querylab list` names them
    problem: String,
    /// The strategy
    #[arg(long, default_value = "best")]
    strategy: String,
    /// Seeds the strategy's own choices, as in `run`
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = parse_count)]
    seed: u64,
}

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<Status> {
        let problem = problems::compiled(registry, &self.problem, "solve")?;
        let strategy = selection::strategy(problem, &self.strategy)?;
        let output = &mut BufWriter::new(io::stdout().lock());
        let outcome = problem.solve(&strategy, self.seed, &mut io::stdin().lock(), output)?;
        // The answer is out by then, and what a budget is worth is for the judge to say.
        let fault = outcome.failure();
        fault.iter().for_each(|fault| tell(&fault.message));
        Ok(Status::finding_unless(fault.is_none()))
    }
}
