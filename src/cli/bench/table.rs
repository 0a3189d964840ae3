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
    let mut rest = line;
    let mut room = MAX_WIDTH;
    while rest.width() > room {
        let (first, after) = rest.split_at(fold_point(rest, room));
        text += first.trim_end();
        text += "\n";
        text += INDENT;

        rest = after.strip_prefix(' ').unwrap_or(after);
        room = MAX_WIDTH - INDENT.len();
    }
    text + rest + "\n"
}

/// Where to cut `text`, which is wider than `room`: after its last word that fits, or inside its
/// first word if none does.
fn fold_point(text: &str, room: usize) -> usize {
    let mut last_fit = 0;
    let mut last_word_end = None;
    for (at, character) in text.char_indices() {
        if text[..at].width() > room {
            break;
        }
        last_fit = at;
        if character == ' ' && text[..at].ends_with(|before| before != ' ') {
            last_word_end = Some(at);
        }
    }
    last_word_end.unwrap_or(last_fit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_folded_between_words_if_it_has_any() {
        let fits = "x".repeat(MAX_WIDTH);
        assert_eq!(folded(&fits), format!("{fits}\n"));
        assert_eq!(folded(&format!("{fits} y")), format!("{fits}\n    y\n"));

        let most = "x".repeat(75);
        assert_eq!(
            folded(&format!("{most} machine")),
            format!("{most}\n    machine\n")
        );
        assert_eq!(
            folded(&format!("    {fits}")),
            format!("    {most}x\n    xxxx\n")
        );
    }
}
