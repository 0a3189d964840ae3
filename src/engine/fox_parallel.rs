//! fox on two threads, for as much of a large, plain file as the kernel takes.
//!
//! Each thread reads a chunk and answers it, so that its bytes stay in one core's cache. The
//! calling thread also writes, in order. The ordinary solver reads the count and any line that the
//! kernel declines, so every rule and message has one home. The threads then take over again.

use super::shared_file::SharedFile;
use crate::solve::fox::cursor::Cursor;
use crate::solve::fox::{self, kernel::Kernel, Ending};
use crate::solve::io::count::Count;
use crate::solve::io::error::{Error, Result};
use crate::solve::io::lines::{Lines, MARGIN};
use crate::solve::io::output::Output;
use crate::solve::support::bytes::find_newline;
use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

/// With less than this left, a second thread costs more than it saves.
pub(super) const LEAST_FOR_A_THREAD: u64 = 1 << 21;
const CHUNK: usize = 1 << 18;
/// How far past a chunk's end its last line may reach.
const REACH: usize = 256;
/// Room for that line, and for the kernel to look beyond it.
const OVERLAP: usize = REACH + 32;
/// How many answered chunks each thread may have waiting.
const BUFFERS: usize = 3;
/// Each false start doubles the reads that go by before the next one, up to this.
const MOST_PATIENCE: u32 = 256;

/// Solves `lines`, which come from `file` with no change to where lines end.
pub(super) fn solve(lines: &mut Lines, file: &SharedFile, sink: &mut dyn Write) -> Result<Ending> {
    let (mut count, mut patience) = (Count::read(lines)?, 1);
    loop {
        let (mut output, mut reads) = (Output::new(sink), 0);
        loop {
            if let Some(ending) =
                fox::play_arrived(lines, &mut output, Kernel::fastest(), &mut count)?
            {
                return Ok(ending);
            }
            reads += 1;
            if reads >= patience
                && file.left() >= LEAST_FOR_A_THREAD
                && file.stands_at(lines.number())
            {
                break;
            }
            count.wait(lines)?;
        }
        let left = file.left();
        answer_chunks(lines, file, sink, &mut count)?;
        let was_worth_it = left - file.left() >= LEAST_FOR_A_THREAD;
        patience = if was_worth_it { 2 } else { MOST_PATIENCE.min(2 * patience) };
    }
}

/// The answers to the lines that start in one chunk.
struct Answered {
    index: u64,
    buffer: Vec<u8>,
    done: Cursor,
    /// False if the kernel stopped before the chunk's end.
    is_whole: bool,
    is_helpers: bool,
}

struct Chunks<'a> {
    file: &'a File,
    /// Where the first chunk starts, just after a line feed.
    start: u64,
    next: AtomicU64,
}

impl Chunks<'_> {
    /// Claims the next chunk, and answers it into `buffer`.
    fn answer(&self, input: &mut [u8], mut buffer: Vec<u8>, is_helpers: bool) -> Answered {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        let answered = self.answer_chunk(index, &mut input[MARGIN..], &mut buffer);
        let (done, is_whole) = answered.unwrap_or_default();
        Answered { index, buffer, done, is_whole, is_helpers }
    }

    fn answer_chunk(
        &self,
        index: u64,
        input: &mut [u8],
        output: &mut [u8],
    ) -> Option<(Cursor, bool)> {
        // From one byte early, which shows whether the chunk starts with a line.
        read_at(self.file, input, self.start + index * CHUNK as u64 - 1)?;
        let line_after = |at: usize| Some(at + find_newline(&input[at..at + REACH])? + 1);
        let (start, end) = (line_after(0)?, line_after(CHUNK)?);
        input[end..].fill(0);
        let done = Kernel::fastest().answer(&input[start..], output, u64::MAX);
        Some((done, done.read == end - start))
    }
}

/// Answers from where `file` stands, up to the first line that the kernel declines.
fn answer_chunks(
    lines: &mut Lines,
    file: &SharedFile,
    sink: &mut dyn Write,
    count: &mut Count,
) -> Result<()> {
    let chunks = &Chunks { file: file.file(), start: file.position(), next: AtomicU64::new(0) };
    let new_input = || vec![0; MARGIN + CHUNK + OVERLAP];
    let new_buffers = || (0..BUFFERS).map(|_| vec![0; (CHUNK + OVERLAP) / 2 * 3 + OVERLAP]);
    thread::scope(|scope| {
        let (to_helper, helpers_buffers) = mpsc::channel();
        let (to_writer, from_helper) = mpsc::channel();
        let _ = new_buffers().try_for_each(|buffer| to_helper.send(buffer));
        // With no thread to be had, this one does all the chunks.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut input = new_input();
            helpers_buffers
                .iter()
                .try_for_each(|buffer| to_writer.send(chunks.answer(&mut input, buffer, true)))
        });
        let (mut input, mut buffers) = (new_input(), Vec::from_iter(new_buffers()));
        let mut waiting: Vec<Answered> = Vec::new();
        for index in 0.. {
            let Answered { buffer, done, is_whole, is_helpers, .. } = loop {
                waiting.extend(from_helper.try_iter());
                if let Some(at) = waiting.iter().position(|answered| answered.index == index) {
                    break waiting.swap_remove(at);
                }
                match buffers.pop() {
                    Some(buffer) => waiting.push(chunks.answer(&mut input, buffer, false)),
                    None => waiting.extend(from_helper.recv()),
                }
            };
            if done.rows > count.left() {
                break;
            }
            sink.write_all(&buffer[..done.written]).map_err(Error::Write)?;
            count.take(done.rows);
            lines.skip(0, done.lines());
            file.pass_over(done.read as u64, done.lines());
            if !is_whole {
                break;
            } else if is_helpers {
                let _ = to_helper.send(buffer);
            } else {
                buffers.push(buffer);
            }
        }
        Ok(())
    })
}

/// Fills `buffer`, and leaves the file's position alone. The ordinary solver reports any error.
#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> Option<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset).ok()
}

#[cfg(not(unix))]
fn read_at(_file: &File, _buffer: &mut [u8], _offset: u64) -> Option<()> {
    None
}
