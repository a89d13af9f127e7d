//! Reads the runs of a runs.csv, and refuses a file that may be cut short.

use std::io::Read;
use std::path::Path;

use csv::ByteRecord;

use super::header::{self, Header};
use super::layout::Layout;
use super::rows::{RawRow, Rows};
use crate::model::{Error, Result, files};
use crate::records::Run;

/// The header must be within this many bytes, so that no endless file is read to its end.
const START: u64 = 1 << 16;

/// Whether a file holds more than its runs: a title, a comment, or a column that the lab does not know.
pub struct Extras(pub bool);

/// Passes each run to `take`, with its line.
pub fn read(path: &Path, mut take: impl FnMut(Run, u64)) -> Result<Extras> {
    let (mut file, mut bytes) = (files::open(path)?, Vec::new());
    let unreadable = |cause: std::io::Error| Error::file("read", path, cause);
    file.text
        .by_ref()
        .take(START)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    let Some(header) = header::find(&bytes) else {
        let cause = match () {
            () if bytes.trim_ascii().is_empty() => "the file is empty",
            () if bytes.starts_with(b"PK") => {
                "this is a workbook or an archive; save the sheet as CSV"
            }
            () => {
                "no header with the columns of runs.csv (problem, strategy, family, n, …) was found"
            }
        };
        return Err(Error::at(&file.name, 1, cause));
    };
    let (title, rest) = bytes.split_at(header.offset);
    let mut rows = Rows::new(title, rest.chain(file.text), &header);
    let mut layout =
        Layout::of(&header.cells).map_err(|cause| Error::at(&file.name, rows.line, cause))?;
    // Only the rows before the first that shows how numbers are written have to wait.
    let mut waiting: Vec<RawRow> = Vec::new();
    while rows.advance().map_err(unreadable)? {
        waiting.push(rows.row.clone());
        if layout.learn_notation(&rows.row.cells) {
            break;
        }
    }

    let has_other_cells = |layout: &Layout, cells: &ByteRecord| {
        layout
            .other_cells(cells)
            .any(|cell| !cell.trim_ascii().is_empty())
    };
    let mut has_extras = !title.trim_ascii().is_empty() || has_other_cells(&layout, &header.cells);
    let has_unnamed_columns = layout.other_cells(&header.cells).next().is_some();
    let mut pass_on = |row: &RawRow| -> Result<()> {
        has_extras |= has_unnamed_columns && has_other_cells(&layout, &row.cells);
        let run = check_whole(row, &header, &layout)
            .and_then(|()| layout.run(&row.cells))
            .and_then(|run| check_end(row, &layout, run));
        take(
            run.map_err(|cause| Error::at(&file.name, row.line, cause))?,
            row.line,
        );
        Ok(())
    };
    waiting.iter().try_for_each(&mut pass_on)?;
    while rows.advance().map_err(unreadable)? {
        pass_on(&rows.row)?;
    }
    Ok(Extras(has_extras || rows.has_seen_comment))
}

fn check_whole(row: &RawRow, header: &Header, layout: &Layout) -> Result<(), String> {
    let (cells, columns) = (row.cells.len(), header.cells.len());
    if row.ends_the_file && row.text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
        Err("a quote is never closed; is the file cut short?".into())
    } else if cells < layout.last_column().1 {
        Err(format!(
            "the row has {cells} of the header's {columns} cells; is it cut short?"
        ))
    } else if row
        .cells
        .iter()
        .skip(columns)
        .any(|cell| !cell.trim_ascii().is_empty())
    {
        Err(format!(
            "the row has {cells} cells, but the header {columns}; is a separator within a cell not quoted?"
        ))
    } else {
        Ok(())
    }
}

/// Editors often drop the last newline, so its lack is no fault. But then the last cell may be
/// cut short, and that is safe only in a column that no count depends on.
fn check_end(row: &RawRow, layout: &Layout, run: Run) -> Result<Run, String> {
    let (column, cells) = layout.last_column();
    let is_open = row.ends_the_file
        && row.cells.len() == cells
        && !matches!(row.text.last(), Some(b'\n' | b'\r' | b'"'));
    match column {
        _ if !is_open => Ok(run),
        "verdict" | "score" | "run_settings" => Ok(run),
        "seconds" if !row.cells[cells - 1].is_empty() => Ok(run),
        _ => Err(format!(
            "the file ends within the column {column}, so it may be cut short; if it is whole, end it with a newline"
        )),
    }
}
