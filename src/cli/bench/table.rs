//! One workload's results for a terminal.

use super::cells::{self, Figures};
use crate::harness::bench::record::Record;
use crate::harness::bench::workload::Workload;
use crate::printable::printable;
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 80;
const GAP: &str = "  ";
const INDENT: &str = "    ";

pub(super) fn table(record: &Record, workload: &Workload) -> String {
    let commands = &workload.commands;
    let mut rows = vec![("command".to_string(), Ok(cells::headings(record, workload)))];
    rows.extend(
        commands.iter().map(|each| (printable(&each.command), cells::figures(record, each))),
    );
    let column = |at: usize| rows.iter().flat_map(|row| &row.1).map(move |cells| cells[at].width());
    let widths = std::array::from_fn(|at| column(at).max().unwrap_or(0));
    let room = WIDTH.saturating_sub(widths.iter().map(|width| GAP.len() + width).sum());
    let fitting = rows.iter().map(|row| row.0.width()).filter(|&width| width <= room);
    let label_width = fitting.max().unwrap_or(0);

    let mut lines = vec![format!("{}, {}", workload.name(), cells::description(workload))];
    lines.extend(rows.get(1).map(|(subject, _)| format!("subject: {subject}")));
    lines.extend(workload.unverified.as_ref().map(|why| format!("not verified: {why}")));
    for (at, (label, figures)) in rows.iter().enumerate() {
        let figures = figures.as_ref().map_or_else(String::clone, |cells| aligned(cells, widths));
        // A long command goes above its figures and is not cut: two may differ anywhere.
        match label_width.checked_sub(label.width()) {
            Some(padding) => lines.push(format!("{label}{:padding$}{GAP}{figures}", "")),
            None => lines.extend([label.clone(), format!("{:label_width$}{GAP}{figures}", "")]),
        }
        if let Some(result) = at.checked_sub(1).map(|at| &commands[at]) {
            let notes = result.details.iter().map(String::as_str).chain(cells::regression(result));
            lines.extend(notes.map(|note| format!("{INDENT}{note}")));
        }
    }
    lines.iter().map(|line| folded(line.trim_end())).collect()
}

fn aligned([numbers @ .., ratio]: &Figures, widths: [usize; 6]) -> String {
    let padded = numbers.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}{GAP}"));
    String::from_iter(padded) + ratio
}

/// `line` and a line feed, carried on to indented lines where it is too wide.
fn folded(line: &str) -> String {
    let (mut text, mut start) = (String::new(), 0);
    for character in line.chars() {
        text.push(character);
        if text[start..].width() > WIDTH {
            text.pop();
            start = text.len() + 1;
            text += &format!("\n{INDENT}{character}");
        }
    }
    text + "\n"
}
