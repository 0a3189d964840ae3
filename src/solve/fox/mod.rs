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
use crate::solve::host::Host;
use crate::solve::io::chunk::{Chunk, Line};
use crate::solve::io::error::{Cause, Error, Result};
use crate::solve::io::reading::{Ending, Reading};
use crate::solve::io::{count, output};
use crate::solve::io::{lines::Lines, moves::Move};
use crate::solve::support::{pages::Pages, text::take_word};
use std::io::Write;

/// A chunk and its answers about fill the level 2 cache.
const CHUNK: usize = 1 << 18;

/// Answers the moves. Those before an error are written too.
pub(crate) fn solve(
    lines: &mut Lines,
    sink: &mut dyn Write,
    host: &impl Host,
    kernel: Kernel,
) -> Result<()> {
    let (count, chunk_bytes) = (count::read(lines)?, CHUNK.min(host.memory() / 32));
    let (thread_bytes, most_chunks) = (6 * chunk_bytes, usize::MAX);
    let ending = Reading {
        chunk_bytes,
        thread_bytes,
        most_rows: count,
        most_chunks,
    }
    .run(
        lines,
        host,
        |(), chunk, answers| answer(kernel, chunk, answers),
        |answers, _| output::write(sink, answers).map(|()| true),
    )?;
    count::check(lines, count, ending)?;
    // Nothing after Foxen is read, not even a checksum.
    if ending == Ending::Stopped {
        return Ok(());
    }
    lines.close()
}

fn answer(kernel: Kernel, chunk: &mut Chunk, answers: &mut Pages<u8>) -> Result<()> {
    answers.clear();
    loop {
        let had = answers.len();
        // "Foxen" is half as long again as "Fox", with their line ends, and no answer gains more.
        let room = answers.lengthen(chunk.rest.len() / 2 * 3 + 64)?;
        let done = kernel.answer(chunk.rest, room, chunk.rows_left);
        answers.truncate(had + done.written);
        chunk.rest = &chunk.rest[done.read..];
        chunk.number += done.rows + done.blank_lines;
        chunk.rows_left -= done.rows;
        let Some(line) = chunk.next() else {
            return Ok(());
        };
        match Move::parse(line.text).ok_or_else(|| not_a_move(line))? {
            Move::Foxen => {
                chunk.has_stopped = true;
                return Ok(());
            }
            playable => answers.extend(playable.answer())?,
        }
    }
}

fn not_a_move(line: Line) -> Error {
    let mut rest = line.text;
    let two_moves = (0..2).all(|_| Move::parse(take_word(&mut rest)).is_some());
    let wanted = "Rock, Paper, Scissors, Fox or Foxen";
    Error::unexpected(
        line.number,
        wanted,
        line.text,
        two_moves.then_some(Cause::LostLineBreaks),
    )
}
