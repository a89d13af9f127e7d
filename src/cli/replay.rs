//! `querylab replay`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Status, write_line};
use crate::lab::problems;
use crate::model::text::counted;
use crate::model::{Result, files};
use crate::registry::Registry;
use crate::wire::replay::ReplayStatus;

/// A longer secret would flood a terminal.
const MAX_WITNESS_LENGTH: usize = 20_000;

/// Say whether a transcript's replies force its answer: proved, lucky, inconsistent, invalid or undecided
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  querylab run heights --n 50 --transcript run.txt && querylab replay heights run.txt"
)]
pub struct Args {
    /// The problem; `querylab list` names them
    problem: String,
    /// The transcript; - is stdin
    transcript: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        let problem = problems::compiled(registry, &self.problem, "replay")?;
        let mut file = files::open(&self.transcript)?;
        let replay = problem.replay(&mut file.text, &file.name);
        let status = replay.status.name();
        if self.json {
            let json = json!({ "status": status, "queries": replay.queries, "line": replay.line, "message": replay.message, "witness": replay.witness });
            writeln!(out, "{json}")?;
        } else {
            let queries = counted(replay.queries, "query");
            write_line(
                out,
                format!("{status}, after {queries}: {}", replay.message),
            )?;
            match replay.witness {
                Some(witness) if witness.len() <= MAX_WITNESS_LENGTH => writeln!(out, "{witness}")?,
                Some(_) => writeln!(out, "--json shows the whole of that secret.")?,
                None => {}
            }
        }
        Ok(Status::finding_unless(
            replay.status == ReplayStatus::Proved,
        ))
    }
}
