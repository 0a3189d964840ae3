//! fox on two threads, for as much of a large file as is clean.
//!
//! Each thread reads a chunk and answers it, so that its bytes stay in one core's cache. The
//! calling thread also writes, in order. The first chunk that is not wholly clean ends the two threads' work,
//! and the ordinary solver goes on from there, so every rule and message still has one home.

use crate::files::progress::Progress;
use crate::solve::fox::kernel::Kernel;
use crate::solve::io::error::{Error, Result};
use crate::solve::io::lines::MARGIN;
use crate::solve::support::bytes::find_newline;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

const CHUNK: usize = 1 << 18;
/// Room for the line that reaches past a chunk's end, and for the kernel to look beyond it.
const OVERLAP: usize = 32;
/// How many answered chunks each thread may have waiting.
const BUFFERS: usize = 3;

/// What the two threads have done. The file stands at the first line that it left.
#[derive(Default)]
pub(crate) struct HeadStart {
    /// The line with the count, to be read again before the rest.
    pub count_line: Vec<u8>,
    pub rows: u64,
    pub bytes: u64,
}

/// The answers to the lines that start in one chunk.
struct Answered {
    index: u64,
    buffer: Vec<u8>,
    /// None if the chunk is not clean.
    extent: Option<Extent>,
    is_helpers: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    read: usize,
    written: usize,
    rows: u64,
}

struct Chunks<'a> {
    file: &'a File,
    /// Where the first move is.
    start: u64,
    next: AtomicU64,
}

impl Chunks<'_> {
    /// Claims the next chunk, and answers it into `buffer`.
    fn answer(&self, input: &mut [u8], mut buffer: Vec<u8>, is_helpers: bool) -> Answered {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        let extent = self.answer_chunk(index, &mut input[MARGIN..], &mut buffer);
        Answered { index, buffer, extent, is_helpers }
    }

    fn answer_chunk(&self, index: u64, input: &mut [u8], output: &mut [u8]) -> Option<Extent> {
        // From one byte early, which shows whether the chunk starts with a line.
        read_at(self.file, input, self.start + index * CHUNK as u64 - 1)?;
        let line_after = |at: usize| Some(at + find_newline(&input[at..at + OVERLAP / 2])? + 1);
        let (start, end) = (line_after(0)?, line_after(CHUNK)?);
        input[end..].fill(0);
        let done = Kernel::fastest().answer(&input[start..], output, u64::MAX);
        (done.read == end - start).then_some(Extent {
            read: done.read,
            written: done.written,
            rows: done.rows,
        })
    }
}

/// Answers what it can of the regular `file`, from where it stands. That may be nothing.
pub(crate) fn answer(
    mut file: &File,
    sink: &mut dyn Write,
    progress: &Progress,
) -> Result<HeadStart> {
    let Some((mut done, count, start)) = bare_count(file) else { return Ok(HeadStart::default()) };
    let chunks = &Chunks { file, start, next: AtomicU64::new(0) };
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
            let answered = loop {
                waiting.extend(from_helper.try_iter());
                if let Some(at) = waiting.iter().position(|answered| answered.index == index) {
                    break waiting.swap_remove(at);
                }
                match buffers.pop() {
                    Some(buffer) => waiting.push(chunks.answer(&mut input, buffer, false)),
                    None => waiting.extend(from_helper.recv()),
                }
            };
            let Some(extent) = answered.extent.filter(|extent| extent.rows <= count - done.rows)
            else {
                break;
            };
            sink.write_all(&answered.buffer[..extent.written])?;
            progress.advance(extent.read as u64);
            done.rows += extent.rows;
            done.bytes += extent.read as u64;
            if answered.is_helpers {
                let _ = to_helper.send(answered.buffer);
            } else {
                buffers.push(answered.buffer);
            }
        }
        Ok(())
    })
    .map_err(Error::Write)?;
    file.seek(SeekFrom::Start(start + done.bytes)).map_err(Error::Read)?;
    Ok(done)
}

/// For a file that opens with a bare count: that line, the count, and the place after it.
fn bare_count(mut file: &File) -> Option<(HeadStart, u64, u64)> {
    let position = file.stream_position().ok()?;
    let mut head = [0; 32];
    read_at(file, &mut head, position)?;
    let count_line = head[..=find_newline(&head)?].to_vec();
    let digits = std::str::from_utf8(&count_line).ok()?.lines().next()?;
    let digits = digits.strip_prefix('\u{FEFF}').unwrap_or(digits);
    let count = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    let start = position + count_line.len() as u64;
    Some((HeadStart { count_line, ..HeadStart::default() }, count, start))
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
