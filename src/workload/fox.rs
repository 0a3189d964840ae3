//! Moves.

use super::random::Random;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Random,
    Crlf,
    Early,
}

pub(crate) fn write(
    shape: Shape,
    rows: u64,
    mut random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let end = if shape == Shape::Crlf { "\r\n" } else { "\n" };
    let moves = ["Rock", "Paper", "Scissors", "Fox", "Foxen"].map(|name| format!("{name}{end}"));
    write!(sink, "{rows}{end}")?;
    for row in 0..rows {
        let playable = random.index(4);
        let played = if shape == Shape::Early && row == 9 { 4 } else { playable };
        sink.write_all(moves[played].as_bytes())?;
    }
    Ok(())
}
