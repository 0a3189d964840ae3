//! A file or a pipe, decoded, as a solver's `Source`.

use super::observer::Observer;
use crate::files::decode::{no_break, Decoded};
use crate::files::opened::{Opened, Pipe};
use crate::files::regular_file::InputFile;
use crate::solve::budget::Budget;
use crate::solve::input::source::{Source, Unread};
use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::Arc;

/// How far back from a chunk's end a line's end is looked for.
const LINE_END_SEARCH_BYTES: usize = 1 << 12;

enum Origin<'a> {
    /// It is read by position, which any thread can do.
    File(Arc<InputFile>),
    Pipe(RefCell<Box<dyn Pipe + 'a>>),
}

/// The input's bytes as they are stored. The decoder reads them, while `PlainText` may skip some or
/// forbid waiting. Both hold a shared reference, which is why the fields are cells.
pub(super) struct Raw<'a> {
    origin: Origin<'a>,
    position: Cell<u64>,
    /// While this is false, a read of a pipe that has no input fails with `WouldBlock`.
    may_wait: Cell<bool>,
    observer: &'a dyn Observer,
}

impl<'a> Raw<'a> {
    /// A file is read from its current position.
    pub(super) fn new(input: Opened<'a>, observer: &'a dyn Observer) -> io::Result<Self> {
        let position = match input.as_regular() {
            Some(file) => file.position()?,
            None => 0,
        };
        let origin = match input {
            Opened::Regular(file) => Origin::File(file),
            Opened::Stream(pipe) => Origin::Pipe(RefCell::new(pipe)),
        };
        Ok(Self {
            origin,
            position: Cell::new(position),
            may_wait: Cell::new(true),
            observer,
        })
    }

    /// The memory that it takes for itself.
    pub(super) fn buffer_bytes(&self) -> usize {
        match &self.origin {
            Origin::File(_) => 0,
            Origin::Pipe(pipe) => pipe.borrow().buffer_bytes(),
        }
    }

    fn file(&self) -> Option<&Arc<InputFile>> {
        match &self.origin {
            Origin::File(file) => Some(file),
            Origin::Pipe(_) => None,
        }
    }

    fn bytes_left(&self) -> Option<u64> {
        let size = self.file()?.size();
        Some(size.saturating_sub(self.position.get()))
    }

    fn advance(&self, bytes: usize) {
        self.position.set(self.position.get() + bytes as u64);
        self.observer.advance(bytes as u64);
    }
}

impl Read for &Raw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &self.origin {
            Origin::File(file) => file.read(self.position.get(), buffer)?,
            Origin::Pipe(pipe) => {
                let mut pipe = pipe.borrow_mut();
                if !self.may_wait.get() && !pipe.has_input() {
                    return Err(ErrorKind::WouldBlock.into());
                }
                pipe.read(buffer)?
            }
        };
        self.advance(count);
        Ok(count)
    }
}

impl Drop for Raw<'_> {
    /// Counts the unread rest of a file as progress. It also moves the file's own position, which
    /// reads by offset leave alone, for the next program that reads standard input.
    fn drop(&mut self) {
        if let Some(file) = self.file() {
            self.observer.advance(self.bytes_left().unwrap_or(0));
            let _ = file.set_position(self.position.get());
        }
    }
}

/// The input as plain text.
pub(super) struct PlainText<'a, 'r> {
    raw: &'a Raw<'r>,
    decoded: Decoded<'a>,
    /// How much of a file was left to read at the start. A pipe has no size.
    file_bytes: Option<u64>,
    bytes_read: u64,
    /// The text is at least this long. It rises as more is read.
    known_bytes: &'a AtomicU64,
}

impl<'a, 'r> PlainText<'a, 'r> {
    pub(super) fn new(
        raw: &'a Raw<'r>,
        budget: Budget,
        known_bytes: &'a AtomicU64,
    ) -> io::Result<Self> {
        let file_bytes = raw.bytes_left();
        known_bytes.store(file_bytes.unwrap_or(0), Ordering::Relaxed);

        let decoded = Decoded::new(raw, budget)?;
        Ok(Self {
            raw,
            decoded,
            file_bytes,
            bytes_read: 0,
            known_bytes,
        })
    }
}

impl Read for PlainText<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoded.read(buffer)?;
        self.bytes_read += count as u64;
        self.known_bytes
            .fetch_max(self.bytes_read, Ordering::Relaxed);
        Ok(count)
    }
}

impl Source for PlainText<'_, '_> {
    fn is_finite(&self) -> bool {
        self.file_bytes.is_some() || self.decoded.is_compressed()
    }

    fn text_bytes(&self) -> Option<u64> {
        if self.decoded.is_plain() {
            self.file_bytes
        } else {
            None
        }
    }

    fn window_bytes(&self) -> usize {
        self.decoded.window_bytes()
    }

    fn read_arrived(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.raw.may_wait.set(false);
        let outcome = self.read(buffer);
        self.raw.may_wait.set(true);
        outcome
    }

    fn pass_over(&mut self, max_bytes: usize) -> Option<Box<dyn Unread>> {
        let file = self.raw.file()?;
        let start = self.raw.position.get();
        let limit = start + max_bytes as u64;
        if !self.decoded.is_bypassable() || limit > file.size() {
            return None;
        }

        let mut buffer = [0; LINE_END_SEARCH_BYTES];
        let search_bytes = LINE_END_SEARCH_BYTES.min(max_bytes);
        let search_start = limit - search_bytes as u64;
        let end = file.find_end_of_line(search_start, &mut buffer[..search_bytes])?;

        let len = (end - start) as usize;
        self.raw.advance(len);

        let file = Arc::clone(file);
        Some(Box::new(FileLines { file, start, len }))
    }

    fn verify_more(&mut self) -> io::Result<bool> {
        self.decoded.verify_more()
    }
}

/// Whole lines of a plain file.
struct FileLines {
    file: Arc<InputFile>,
    start: u64,
    len: usize,
}

impl Unread for FileLines {
    fn len(&self) -> usize {
        self.len
    }

    fn read(&self, room: &mut [u8]) -> io::Result<()> {
        self.file.read_lines(self.start, room)
    }

    fn tidy(&self, text: &mut [u8]) -> usize {
        no_break::replace(text)
    }
}
