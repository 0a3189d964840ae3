//! Inputs for fox: random moves, written cleanly or untidily.

use super::random::Random;
use std::io::{self, Write};

const MOVES: [&str; 5] = ["Rock", "Paper", "Scissors", "Fox", "Foxen"];
/// The index of the move that ends the game. Only the moves before it are drawn at random.
const FOXEN: usize = 4;
/// The row, counted from 0, in which `Shape::Early` plays Foxen.
const EARLY_FOXEN_ROW: u64 = 9;

/// `Shape::Untidy` changes its style after this many rows.
const ROWS_PER_RUN: u64 = 1000;
/// In a run that is mostly clean, one line in this many is untidy.
const UNTIDY_LINE_ODDS: usize = 10;

const UNTIDY_STYLES: [Style; 5] = [
    Style::new("", str::to_ascii_lowercase, "\n"),
    Style::new("", str::to_ascii_uppercase, "\r\n"),
    Style::new("", str::to_string, " \n"),
    Style::new("    ", str::to_string, "\n"),
    Style::new("", str::to_string, "\n\n"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Random,
    /// The game of `Random`, with Windows line endings.
    Crlf,
    /// The game of `Random`, but the tenth move is Foxen.
    Early,
    /// The game of `Random`, written in each of the untidy styles in turn.
    Untidy,
}

pub(crate) fn write(
    shape: Shape,
    rows: u64,
    mut random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let line_end = if shape == Shape::Crlf { "\r\n" } else { "\n" };
    let clean = Style::new("", str::to_string, line_end).lines();
    let mut untidy = UntidyStyles::new();

    write!(sink, "{rows}{line_end}")?;
    for row in 0..rows {
        // Every row draws a number, so that all the shapes go on with the same moves.
        let mut played = random.index(FOXEN);
        if shape == Shape::Early && row == EARLY_FOXEN_ROW {
            played = FOXEN;
        }

        let lines = match shape {
            Shape::Untidy => untidy.for_row(row).unwrap_or(&clean),
            _ => &clean,
        };
        sink.write_all(lines[played].as_bytes())?;
    }
    Ok(())
}

/// The line for each of `MOVES`, in one style.
type MoveLines = [String; MOVES.len()];

/// One way to write a move's line.
struct Style {
    indent: &'static str,
    change_case: fn(&str) -> String,
    ending: &'static str,
}

impl Style {
    const fn new(
        indent: &'static str,
        change_case: fn(&str) -> String,
        ending: &'static str,
    ) -> Self {
        Self {
            indent,
            change_case,
            ending,
        }
    }

    fn lines(self) -> MoveLines {
        MOVES.map(|name| {
            let name = (self.change_case)(name);
            format!("{}{name}{}", self.indent, self.ending)
        })
    }
}

/// Chooses each row's style. A mostly clean run comes first, then a run in each of
/// `UNTIDY_STYLES`, and then the cycle repeats.
struct UntidyStyles {
    styles: [MoveLines; UNTIDY_STYLES.len()],
    /// It is apart from the one that draws the moves, so that they stay those of `Shape::Random`.
    random: Random,
}

impl UntidyStyles {
    fn new() -> Self {
        Self {
            styles: UNTIDY_STYLES.map(Style::lines),
            random: Random::new(0),
        }
    }

    /// Returns `None` for a clean row.
    fn for_row(&mut self, row: u64) -> Option<&MoveLines> {
        let runs_per_cycle = self.styles.len() as u64 + 1;
        let run = (row / ROWS_PER_RUN % runs_per_cycle) as usize;
        if run > 0 {
            return Some(&self.styles[run - 1]);
        }

        // Most draws fall beyond the last style, and leave the row clean.
        let drawn = self.random.index(UNTIDY_LINE_ODDS * self.styles.len());
        self.styles.get(drawn)
    }
}
