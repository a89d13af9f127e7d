//! Writes a report's files.

use std::path::Path;

use super::block::Block;
use super::chart::{self, Chart, Form};
use super::names::Names;
use super::outline::outline;
use super::{Report, budget, csv_files, html, latex, markdown};
use crate::analysis::budget::Advice;
use crate::analysis::variation::Variation;
use crate::model::Result;
use crate::model::text::{counted, grouped, shell_command};
use crate::pool::{self, Capacity};
use crate::records::folder::{CHARTS, Folder};
use crate::records::output::{Output, Outputs};
use crate::records::runs_csv;

impl Report<'_> {
    pub fn write(&self, folder: &Folder, capacity: Capacity) -> Result<()> {
        let mut manifest = self.manifest.clone();
        manifest.runs = self.runs.len() as u64;
        folder.write(runs_csv::FILE_NAME, |out| runs_csv::write(self.runs, out))?;
        folder.write("summary.csv", |out| {
            csv_files::summary(&self.summaries, out)
        })?;

        let sections = self.sections();
        folder.write("growth.csv", |out| csv_files::growth(&sections, out))?;
        folder.write("scores.csv", |out| csv_files::scores(&sections, out))?;
        let blocks = outline(&sections, &manifest);
        let file_of = |name: &str| Ok(folder.file(&format!("{CHARTS}/{name}")));
        manifest.charts = write_charts(blocks.iter().filter_map(Block::chart), file_of, capacity)?;

        let footer = format!(
            "{}, by querylab {}: {}",
            counted(manifest.runs, "run"),
            manifest.program_version,
            shell_command(&manifest.command)
        );
        let write =
            |name: &str, text: String| folder.write(name, |out| out.write_all(text.as_bytes()));
        write("report.html", html::page(&blocks, &footer))?;
        write("summary.md", markdown::page(&blocks, &footer))?;
        write("summary.tex", latex::document(&blocks, &footer))?;
        folder.finish(&manifest)
    }

    /// Writes the chart of each piece of advice and of any trades, at size `n` if there is one.
    /// Returns the names of the files. The report must be that of one problem.
    pub fn write_budget_charts(
        &self,
        n: Option<usize>,
        tasks: &[Advice<'_>],
        folder: &Path,
        mut outputs: Outputs,
        capacity: Capacity,
    ) -> Result<Vec<String>> {
        let (section, mut names) = (&self.sections()[0], Names::default());
        let trades = Variation::of_settings(section, n);
        let mut charts: Vec<Chart> = trades
            .iter()
            .filter_map(|trade| chart::of_variation(section, trade, &mut names))
            .collect();
        for advice in tasks {
            let case = budget::case(advice);
            let size = n.map(|n| n.to_string()).unwrap_or_default();
            let task = if tasks.len() > 1 { &case } else { "" };
            let name = names.take(&format!("{} acceptance {size} {task}", section.problem));
            let size = n.map(|n| format!("n = {}, ", grouped(n)));
            let case = size.unwrap_or_default() + &case;
            charts.push(chart::of_advice(section, name, &case, advice));
        }
        let file_of = |name: &str| outputs.claim(&folder.join(name));
        write_charts(charts.iter(), file_of, capacity)
    }
}

/// Writes each chart as SVG, PNG and LaTeX, and returns the names of the files.
fn write_charts<'a>(
    charts: impl Iterator<Item = &'a Chart>,
    mut file_of: impl FnMut(&str) -> Result<Output>,
    capacity: Capacity,
) -> Result<Vec<String>> {
    let (mut names, mut jobs) = (Vec::new(), Vec::new());
    for chart in charts {
        let [svg, png, tex] = ["svg", "png", "tex"].map(|end| format!("{}.{end}", chart.name));
        jobs.push((chart, [file_of(&svg)?, file_of(&png)?, file_of(&tex)?]));
        names.extend([svg, png, tex]);
    }
    let write = |(chart, [svg, png, tex]): &(&Chart, [Output; 3])| {
        tex.write(|out| out.write_all(chart.to_latex().as_bytes()))?;
        svg.write(|out| out.write_all(chart.lay_out(Form::Wide).to_svg().as_bytes()))?;
        png.write(|out| chart.lay_out(Form::Bitmap).write_png(out))
    };
    pool::in_order(jobs.into_iter(), capacity, 0, write, Ok)?;
    Ok(names)
}
