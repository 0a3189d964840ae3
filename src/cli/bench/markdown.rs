//! One workload's results for a pull request or a CI summary.

use super::cells::{self, Cells};
use crate::harness::bench::measured::Measured;
use crate::harness::bench::record::Record;
use crate::harness::bench::workload::Workload;
use crate::printable::printable;

/// The command, the ratio and the notes are aligned to the left, and the numbers to the right.
const ALIGNMENTS: &str = "|:--|--:|--:|--:|--:|--:|:--|:--|";

pub(super) fn table(record: &Record, workload: &Workload) -> String {
    let title = code(&workload.title());
    let mut text = format!("{title}, {}\n\n", cells::description(workload));
    if let Some(why) = workload.unverified() {
        text += &format!("Not verified: {why}.\n\n");
    }

    let headings = cells::headings(record, workload).join(" | ");
    text += &format!("| command | {headings} | |\n{ALIGNMENTS}\n");
    for result in workload.commands() {
        text += &row(record, result);
    }

    if let Some(legend) = cells::legend(record, workload) {
        text += &format!("\n{legend}\n");
    }
    text
}

fn row(record: &Record, result: &Measured) -> String {
    let mut command = code(&printable(result.command()));
    if result.role().is_subject() {
        command += " (tested program)";
    }

    let (figures, verdict) = match cells::figures(record, result) {
        Ok(figures) => (figures, cells::finding(result).map(String::from)),
        Err(failure) => (Cells::default(), Some(failure)),
    };
    let mut notes = Vec::new();
    if let Some(verdict) = verdict {
        notes.push(format!("**{verdict}**"));
    }
    notes.extend(result.details().iter().map(|line| code(line)));

    let figures = figures.join(" | ");
    let notes = notes.join("<br>");
    format!("| {command} | {figures} | {notes} |\n")
}

/// One line as plain text. The tag keeps `@name` and `#1` from becoming mentions, and unlike a
/// span in backticks it lets a `|` or a `\` be escaped in one way for every renderer.
pub(super) fn code(line: &str) -> String {
    let mut text = String::from("<code>");
    for character in line.chars() {
        match character {
            '<' => text += "&lt;",
            '>' => text += "&gt;",
            '&' => text += "&amp;",
            '\\' | '|' | '`' | '*' | '_' | '~' | '[' | ']' | '$' | ':' => {
                text.extend(['\\', character]);
            }
            _ => text.push(character),
        }
    }
    text + "</code>"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_stays_text() {
        let expected = r"<code>a \\\| \`b\` &lt;/code&gt; \*\[x\](y)\_ &amp;lt; é</code>";
        assert_eq!(code(r"a \| `b` </code> *[x](y)_ &lt; é"), expected);
    }
}
