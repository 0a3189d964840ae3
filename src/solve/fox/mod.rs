//! Rock Paper Scissors Fox.
//!
//! Each move has a fixed answer, so a plain loop spends its time on a mispredicted branch for each
//! line. A *kernel* is a loop that does not branch on the move. It guesses the move from its first
//! letters, looks up how that guess is spelled and answered, and keeps the answer only if the
//! spelling matches the input.
//!
//! A kernel stops at any line that it cannot answer, such as `Foxen` or a mistake, and near the end
//! of a chunk. `parse` below reads that one line in the ordinary way, and starts the kernel again.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod kernel;
pub(crate) mod moves;
mod portable;
mod progress;

use self::kernel::Kernel;
use self::moves::Move;
use super::buffer::Buffer;
use super::error::{Cause, Error, Result};
use super::input::chunk::{Chunk, Line};
use super::input::lines::Lines;
use super::input::reading::{read_rows, Collector, Ending, Parser};
use super::schedule::{Flow, Host, Needs};
use super::text::blanks::take_word;
use super::{count, output};
use std::io::Write;

/// A kernel stops when it has less room than a few answers take.
const KERNEL_MARGIN: usize = 64;

/// Answers the moves. Those before an error are written too.
pub(crate) fn solve(
    host: Host,
    lines: &mut Lines,
    sink: &mut dyn Write,
    kernel: Kernel,
) -> Result<()> {
    let count = count::read(lines)?;
    let ending = read_rows(host, lines, count, &kernel, &mut Printer { host, sink })?;
    count::check(lines, count, ending)?;

    // Nothing after Foxen is read, not even a checksum.
    if ending == Ending::Stopped {
        return Ok(());
    }
    lines.close()
}

/// With their line ends, "Fox" has 4 bytes and its answer has 6. No answer grows by more than that.
fn max_answer_bytes(move_bytes: usize) -> usize {
    move_bytes / 2 * 3 + KERNEL_MARGIN
}

impl Parser for Kernel {
    type Scratch = ();
    type Parsed = Buffer<u8>;

    const REJECTS_NO_BREAK_SPACES: bool = true;

    fn parse(&self, (): &mut (), chunk: &mut Chunk, answers: &mut Buffer<u8>) -> Result<()> {
        answers.clear();
        loop {
            let old_len = answers.len();
            let room = answers.lengthen(max_answer_bytes(chunk.rest().len()))?;
            let done = self.answer(chunk.rest(), room, chunk.rows_left());
            answers.truncate(old_len + done.written);
            chunk.skip(done.read, done.rows, done.blank_lines);

            let Some(line) = chunk.next() else {
                return Ok(());
            };
            match Move::parse(line.text()) {
                None => return Err(not_a_move(line)),
                Some(Move::Foxen) => {
                    chunk.stop();
                    return Ok(());
                }
                Some(playable) => answers.extend(playable.answer())?,
            }
        }
    }
}

fn not_a_move(line: Line) -> Error {
    let mut rest = line.text();
    let first = Move::parse(take_word(&mut rest));
    let second = Move::parse(take_word(&mut rest));
    let has_two_moves = first.is_some() && second.is_some();
    let guess = has_two_moves.then_some(Cause::LostLineBreaks);

    let wanted = "Rock, Paper, Scissors, Fox or Foxen";
    Error::unexpected(line.number(), wanted, line.text(), guess)
}

/// Writes the answers of each chunk, in order.
struct Printer<'a> {
    host: Host<'a>,
    sink: &'a mut dyn Write,
}

impl Collector<Buffer<u8>> for Printer<'_> {
    fn chunk_bytes(&self, chunks: u64) -> Option<usize> {
        Some(self.host.plan().fox_chunk_bytes(chunks))
    }

    fn needs(&self, chunk_bytes: usize, _longest_bytes: usize) -> Needs {
        Needs::default().per_piece(max_answer_bytes(chunk_bytes))
    }

    fn collect(&mut self, answers: &mut Buffer<u8>, _lines: &Lines) -> Result<Flow> {
        output::write(self.sink, answers)?;
        Ok(Flow::Continue)
    }
}
