//! A file or a pipe, decoded, as a solver's `Source`.

use super::observer::Observer;
use crate::files::decode::{no_break, Decoded};
use crate::files::input_file::InputFile;
use crate::files::opened::{Opened, Pipe};
use crate::solve::budget::Budget;
use crate::solve::input::source::{Source, Unread};
use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::Arc;

/// How far back from a chunk's end a line's end is looked for.
const REACH: usize = 1 << 12;

enum Origin<'a> {
    /// It is read by position, which any thread can do.
    File(Arc<InputFile>),
    Pipe(RefCell<Box<dyn Pipe + 'a>>),
}

/// The input's bytes as they are stored. The decoder reads them, and `PlainText` steers that from
/// above, so both hold a shared reference.
pub(super) struct Raw<'a> {
    origin: Origin<'a>,
    position: Cell<u64>,
    may_wait: Cell<bool>,
    observer: &'a dyn Observer,
}

impl<'a> Raw<'a> {
    /// Goes on from where a file stands.
    pub(super) fn new(input: Opened<'a>, observer: &'a dyn Observer) -> io::Result<Self> {
        let position = input.as_regular().map_or(Ok(0), |file| file.position())?;
        let origin = match input {
            Opened::Regular(file) => Origin::File(file),
            Opened::Stream(pipe) => Origin::Pipe(pipe.into()),
        };
        Ok(Self {
            origin,
            position: position.into(),
            may_wait: true.into(),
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
        Some(self.file()?.size().saturating_sub(self.position.get()))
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
            Origin::Pipe(pipe) if self.may_wait.get() || pipe.borrow().has_input() => {
                pipe.borrow_mut().read(buffer)?
            }
            Origin::Pipe(_) => return Err(ErrorKind::WouldBlock.into()),
        };
        self.advance(count);
        Ok(count)
    }
}

impl Drop for Raw<'_> {
    /// What was never needed counts as done, and standard input moves on as if it had been read.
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
    /// The size of a file, from where it stood.
    file_bytes: Option<u64>,
    bytes_read: u64,
    /// It is kept at the least that the text is known to have.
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
        Ok(Self {
            raw,
            decoded: Decoded::new(raw, budget)?,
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
        self.file_bytes.filter(|_| self.decoded.is_plain())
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

        let last_bytes = &mut [0; REACH][..REACH.min(max_bytes)];
        let end = file.find_end_of_line(limit - last_bytes.len() as u64, last_bytes)?;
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
