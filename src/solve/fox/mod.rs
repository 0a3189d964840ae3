//! Rock Paper Scissors Fox.
//!
//! A plain loop mispredicts a branch on every line. The kernels take none on the move: they guess
//! it from its first letters, look up how that guess is spelled and answered, and keep the answer
//! only if the spelling is the input. Any other line goes to the general reader.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod cursor;
pub(crate) mod kernel;
mod portable;

use self::kernel::Kernel;
use crate::solve::io::count::Count;
use crate::solve::io::error::{Cause, Error, Result};
use crate::solve::io::lines::{Line, Lines};
use crate::solve::io::moves::Move;
use crate::solve::io::output::Output;
use crate::solve::support::text::take_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Foxen,
    LastRow,
}

pub(crate) fn solve(lines: &mut Lines, output: &mut Output) -> Result<()> {
    play(lines, output, Kernel::fastest()).map(drop)
}

/// Answers the moves. Those before an error are written too.
pub(crate) fn play(lines: &mut Lines, output: &mut Output, kernel: Kernel) -> Result<Ending> {
    let mut count = Count::read(lines)?;
    loop {
        match play_arrived(lines, output, kernel, &mut count)? {
            Some(ending) => return Ok(ending),
            None => count.wait(lines)?,
        }
    }
}

/// Answers the moves that have arrived, and flushes. None if the game goes on.
pub(crate) fn play_arrived(
    lines: &mut Lines,
    output: &mut Output,
    kernel: Kernel,
    count: &mut Count,
) -> Result<Option<Ending>> {
    let ending = answer_rows(lines, output, kernel, count);
    output.flush()?;
    if matches!(ending, Ok(Some(Ending::LastRow))) {
        count.warn_of_surplus(lines)?;
    }
    ending
}

fn answer_rows(
    lines: &mut Lines,
    output: &mut Output,
    kernel: Kernel,
    count: &mut Count,
) -> Result<Option<Ending>> {
    loop {
        let done = kernel.answer(lines.buffered(), output.room(), count.left());
        lines.skip(done.read, done.lines());
        output.commit(done.written);
        count.take(done.rows);
        if count.left() == 0 {
            return Ok(Some(Ending::LastRow));
        }
        let Some(line) = lines.arrived().next() else { return Ok(None) };
        match Move::parse(line.text).ok_or_else(|| not_a_move(line))? {
            Move::Foxen => return Ok(Some(Ending::Foxen)),
            playable => output.push(playable.answer())?,
        }
        count.take(1);
    }
}

fn not_a_move(line: Line) -> Error {
    let mut rest = line.text;
    let two_moves = (0..2).all(|_| Move::parse(take_word(&mut rest)).is_some());
    let wanted = "Rock, Paper, Scissors, Fox or Foxen";
    Error::unexpected(line.number, wanted, line.text, two_moves.then_some(Cause::LostLineBreaks))
}
