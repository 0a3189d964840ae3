//! Rock Paper Scissors Fox.
//!
//! A plain loop mispredicts a branch on every line. The kernels take none on the move: they guess
//! it from its first letters, look up how that guess is spelled and answered, and keep the answer
//! only if the spelling is exactly the input. Any other line goes to the general reader.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cursor;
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
    let count = Count::read(lines)?;
    play(lines, output, Kernel::fastest(), count).map(drop)
}

/// Answers the moves that are left of `count`. Those before an error are written too.
pub(crate) fn play(
    lines: &mut Lines,
    output: &mut Output,
    kernel: Kernel,
    mut count: Count,
) -> Result<Ending> {
    let ending = answer_rows(lines, output, kernel, &mut count);
    output.flush()?;
    if matches!(ending, Ok(Ending::LastRow)) {
        count.warn_of_surplus(lines)?;
    }
    ending
}

fn answer_rows(
    lines: &mut Lines,
    output: &mut Output,
    kernel: Kernel,
    count: &mut Count,
) -> Result<Ending> {
    loop {
        let done = kernel.answer(lines.buffered(), output.room(), count.left);
        lines.skip(done.read, done.rows);
        output.commit(done.written);
        count.left -= done.rows;
        if count.left == 0 {
            return Ok(Ending::LastRow);
        }
        let Some(line) = lines.arrived().next() else {
            output.flush()?;
            count.wait(lines)?;
            continue;
        };
        match Move::parse(line.text).ok_or_else(|| not_a_move(line))? {
            Move::Foxen => return Ok(Ending::Foxen),
            playable => output.push(playable.answer())?,
        }
        count.left -= 1;
    }
}

fn not_a_move(line: Line) -> Error {
    let mut rest = line.text;
    let two_moves = (0..2).all(|_| Move::parse(take_word(&mut rest)).is_some());
    let wanted = "Rock, Paper, Scissors, Fox or Foxen";
    Error::unexpected(line.number, wanted, line.text, two_moves.then_some(Cause::LostLineBreaks))
}
