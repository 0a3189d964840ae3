//! A file or a pipe, decoded, as a solver's `Source`.

use crate::files::decode::{no_break, Decoded};
use crate::files::input::Pipe;
use crate::files::input_file::InputFile;
use crate::files::progress::Progress;
use crate::solve::io::source::{Source, Unread};
use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::Arc;

/// How far back from a chunk's end a line's end is looked for.
const REACH: usize = 1 << 12;

enum Origin<'a> {
    /// It is read by position, which any thread can do.
    File(Arc<InputFile>),
    Pipe(RefCell<Box<dyn Pipe + 'a>>),
}

/// The input's bytes as they are stored. The decoder reads them, and `PlainText` steers that from above.
pub(super) struct Raw<'a> {
    origin: Origin<'a>,
    position: Cell<u64>,
    may_wait: Cell<bool>,
    progress: &'a Progress,
}

impl<'a> Raw<'a> {
    /// Goes on from where `file` stands.
    pub(super) fn file(file: Arc<InputFile>, progress: &'a Progress) -> io::Result<Self> {
        let position = file.position()?.into();
        Ok(Self {
            origin: Origin::File(file),
            position,
            may_wait: true.into(),
            progress,
        })
    }

    pub(super) fn pipe(pipe: Box<dyn Pipe + 'a>, progress: &'a Progress) -> Self {
        let origin = Origin::Pipe(pipe.into());
        Self {
            origin,
            position: 0.into(),
            may_wait: true.into(),
            progress,
        }
    }

    pub(super) fn size(&self) -> Option<u64> {
        match &self.origin {
            Origin::File(file) => Some(file.size()),
            Origin::Pipe(_) => None,
        }
    }

    fn advance(&self, bytes: usize) {
        self.position.set(self.position.get() + bytes as u64);
        self.progress.advance(bytes as u64);
    }
}

impl Read for &Raw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &self.origin {
            Origin::File(file) => file.read(self.position.get(), buffer),
            Origin::Pipe(pipe) if self.may_wait.get() || pipe.borrow().has_input() => {
                pipe.borrow_mut().read(buffer)
            }
            Origin::Pipe(_) => Err(ErrorKind::WouldBlock.into()),
        };
        count.inspect(|&count| self.advance(count))
    }
}

impl Drop for Raw<'_> {
    /// What was never needed counts as done, and standard input moves on as if it had been read.
    fn drop(&mut self) {
        if let Origin::File(file) = &self.origin {
            self.progress
                .advance(file.size().saturating_sub(self.position.get()));
            let _ = file.set_position(self.position.get());
        }
    }
}

/// What is known of the text so far.
pub(super) struct Seen {
    pub least_bytes: AtomicU64,
    pub longest_piece: AtomicUsize,
}

/// The input as plain text.
pub(super) struct PlainText<'a, 'r> {
    pub raw: &'a Raw<'r>,
    pub decoded: Decoded<'a>,
    pub seen: &'a Seen,
}

impl Read for PlainText<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoded.read(buffer)?;
        self.seen
            .least_bytes
            .fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Source for PlainText<'_, '_> {
    fn is_finite(&self) -> bool {
        self.raw.size().is_some() || self.decoded.compression.is_some()
    }

    fn read_arrived(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.raw.may_wait.set(false);
        let outcome = self.read(buffer);
        self.raw.may_wait.set(true);
        outcome
    }

    fn pass_over(&mut self, max_bytes: usize) -> Option<(usize, Unread)> {
        let Origin::File(file) = &self.raw.origin else {
            return None;
        };
        let start = self.raw.position.get();
        let limit = start + max_bytes as u64;
        if !self.decoded.is_bypassable() || limit > file.size() {
            return None;
        }

        let last_bytes = &mut [0; REACH][..REACH.min(max_bytes)];
        let end = file.find_end_of_line(limit - last_bytes.len() as u64, last_bytes)?;
        let bytes = (end - start) as usize;
        self.raw.advance(bytes);

        let file = Arc::clone(file);
        let read = move |text: &mut [u8]| {
            file.read_lines(start, text)?;
            Ok(no_break::replace(text))
        };
        Some((bytes, Box::new(read)))
    }

    fn note_piece(&mut self, bytes: usize) {
        self.seen.longest_piece.fetch_max(bytes, Ordering::Relaxed);
    }

    fn verify(&mut self) -> io::Result<()> {
        self.decoded.verify()
    }
}
