//! `querylab report`

use std::io::Write;
use std::path::PathBuf;

use super::Status;
use super::row_choice::RowChoice;
use crate::lab::{machine, results};
use crate::model::Result;
use crate::model::terminal::tell;
use crate::model::text::counted;
use crate::pool::Capacity;
use crate::records::Run;
use crate::records::folder::Folder;
use crate::records::merge::{Inputs, Results};
use crate::records::output::Outputs;
use crate::registry::Registry;
use crate::report::{self, Report};

/// Merge results, and write the CSVs, charts and report that a sweep writes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  querylab report monday/ tuesday/runs.csv --out both")]
pub struct Args {
    /// A runs.csv, a folder with one, or a folder of such folders
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR", default_value = "results/latest")]
    out: PathBuf,
    #[command(flatten)]
    choice: RowChoice,
}

impl Args {
    pub fn execute(self, registry: &Registry, out: &mut dyn Write) -> Result<Status> {
        // runs.csv is not reserved, since it may well be an input.
        let mut outputs = Outputs::beside(Inputs::find(&self.inputs)?.files);
        Folder::reserve(&self.out, &mut outputs, report::FILE_NAMES)?;
        let mut results = results::read(&self.inputs, registry)?;
        self.choice.keep_in(&mut results)?;
        let folder = Folder::claim(&self.out)?;
        folder.release_runs(|run| {
            Run::find(&results.runs, &run.id).is_some_and(|kept| kept.repeats(run))
        })?;
        publish(results, &folder, machine::capacity(None), out)?;
        Ok(Status::WELL)
    }
}

/// Writes the folder's files, and prints the leaderboard.
pub fn publish(
    results: Results,
    folder: &Folder,
    capacity: Capacity,
    out: &mut dyn Write,
) -> Result<()> {
    let manifest = results.manifest.signed();
    let report = Report::new(&results.runs, &manifest);
    report.write(folder, capacity)?;
    write!(out, "{}", report.to_text())?;
    out.flush()?;
    let (runs, page) = (
        counted(results.runs.len(), "run"),
        folder.path.join("report.html"),
    );
    tell(format_args!("{runs} recorded; open {}", page.display()));
    Ok(())
}
