//! Moves.

use super::random::Random;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Random,
    Crlf,
    Early,
    /// The game of `Random`, written in each of `STYLES` in turn.
    Untidy,
}

/// The rows that are written in one style.
const RUN: u64 = 1000;
/// What is done to a move's letters, what comes before them, and what after. Before these comes a
/// run that is clean but for one line in ten.
type Style = (fn(&str) -> String, &'static str, &'static str);
const STYLES: [Style; 5] = [
    (str::to_ascii_lowercase, "", "\n"),
    (str::to_ascii_uppercase, "", "\r\n"),
    (str::to_string, "", " \n"),
    (str::to_string, "    ", "\n"),
    (str::to_string, "", "\n\n"),
];
const MOVES: [&str; 5] = ["Rock", "Paper", "Scissors", "Fox", "Foxen"];

pub(crate) fn write(
    shape: Shape,
    rows: u64,
    mut random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let end = if shape == Shape::Crlf { "\r\n" } else { "\n" };
    let clean = MOVES.map(|name| format!("{name}{end}"));
    let styled =
        STYLES.map(|(case, before, after)| MOVES.map(|name| [before, &case(name), after].concat()));
    // The same for every seed, so that the moves are those of `Random`.
    let mut odd_lines = Random::new(0);
    write!(sink, "{rows}{end}")?;
    for row in 0..rows {
        let playable = random.index(4);
        let played = if shape == Shape::Early && row == 9 {
            4
        } else {
            playable
        };
        let moves = match shape {
            Shape::Untidy => {
                let run = (row / RUN + STYLES.len() as u64) % (STYLES.len() as u64 + 1);
                let odd = || styled.get(odd_lines.index(10 * STYLES.len()));
                styled.get(run as usize).or_else(odd).unwrap_or(&clean)
            }
            _ => &clean,
        };
        sink.write_all(moves[played].as_bytes())?;
    }
    Ok(())
}
