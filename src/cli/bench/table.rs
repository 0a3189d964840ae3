//! One workload's results for a terminal.

use super::cells::{self, Cells, COLUMNS};
use crate::harness::bench::measured::Measured;
use crate::harness::bench::record::Record;
use crate::harness::bench::workload::Workload;
use crate::printable::printable;
use unicode_width::UnicodeWidthStr;

const MAX_WIDTH: usize = 80;
const GAP: &str = "  ";
pub(super) const INDENT: &str = "    ";

pub(super) fn table(record: &Record, workload: &Workload) -> String {
    let mut rows = vec![Row::of_headings(record, workload)];
    for result in workload.commands() {
        rows.push(Row::of_result(record, result));
    }
    let layout = Layout::of(&rows);

    let subject = printable(workload.subject().command());
    let mut lines = vec![
        format!("{}, {}", workload.title(), cells::description(workload)),
        format!("tested program: {subject}"),
    ];
    if let Some(why) = workload.unverified() {
        lines.push(format!("not verified: {why}"));
    }
    for row in &rows {
        lines.extend(layout.lines(row));
    }
    lines.extend(cells::legend(record, workload));

    lines.iter().map(|line| folded(line.trim_end())).collect()
}

struct Row {
    label: String,
    /// A command that failed has one phrase in place of all its cells.
    cells: Result<Cells, String>,
    /// The lines that go under the row.
    notes: Vec<String>,
}

impl Row {
    fn of_headings(record: &Record, workload: &Workload) -> Self {
        Self {
            label: "command".into(),
            cells: Ok(cells::headings(record, workload)),
            notes: Vec::new(),
        }
    }

    fn of_result(record: &Record, result: &Measured) -> Self {
        let mut notes = result.details().to_vec();
        notes.extend(cells::finding(result).map(String::from));
        Self {
            label: printable(result.command()),
            cells: cells::figures(record, result),
            notes,
        }
    }
}

/// How wide each column is.
struct Layout {
    label_width: usize,
    cell_widths: [usize; COLUMNS],
}

impl Layout {
    /// The labels get the room that the cells leave.
    fn of(rows: &[Row]) -> Self {
        let mut cell_widths = [0; COLUMNS];
        for cells in rows.iter().filter_map(|row| row.cells.as_ref().ok()) {
            for (width, cell) in cell_widths.iter_mut().zip(cells) {
                *width = cell.width().max(*width);
            }
        }

        let taken: usize = cell_widths.iter().map(|width| GAP.len() + width).sum();
        let room = MAX_WIDTH.saturating_sub(taken);
        let label_widths = rows.iter().map(|row| row.label.width());
        let label_width = label_widths
            .filter(|&width| width <= room)
            .max()
            .unwrap_or(0);
        Self {
            label_width,
            cell_widths,
        }
    }

    fn lines(&self, row: &Row) -> Vec<String> {
        let mut lines = Vec::new();
        let mut label = row.label.as_str();
        // A long command goes above its figures and is not cut, since two may differ anywhere.
        if label.width() > self.label_width {
            lines.push(label.into());
            label = "";
        }

        let padding = " ".repeat(self.label_width - label.width());
        let figures = match &row.cells {
            Ok(cells) => self.aligned(cells),
            Err(failure) => failure.clone(),
        };
        lines.push(format!("{label}{padding}{GAP}{figures}"));
        lines.extend(row.notes.iter().map(|note| format!("{INDENT}{note}")));
        lines
    }

    /// The numbers are aligned to the right, and the ratio to the left.
    fn aligned(&self, cells: &Cells) -> String {
        let [numbers @ .., ratio] = cells;
        let mut text = String::new();
        for (number, width) in numbers.iter().zip(self.cell_widths) {
            text += &format!("{number:>width$}{GAP}");
        }
        text + ratio
    }
}

/// `line` and a line feed. What exceeds `MAX_WIDTH` goes on to indented lines.
pub(super) fn folded(line: &str) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for character in line.chars() {
        text.push(character);
        if text[line_start..].width() > MAX_WIDTH {
            text.pop();
            text.push('\n');
            line_start = text.len();
            text += INDENT;
            text.push(character);
        }
    }
    text + "\n"
}
