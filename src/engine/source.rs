//! A file or a pipe, decoded, as a solver's `Source`.

use crate::files::decode::{no_break, Decoded};
use crate::files::input::Pipe;
use crate::files::positional::at;
use crate::files::progress::Progress;
use crate::solve::io::source::{Source, Unread};
use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::Arc;

/// How far back from a chunk's end a line's end is looked for.
const REACH: usize = 1 << 12;

enum Origin<'a> {
    /// With its size. It is read by position, which any thread can do.
    File(Arc<File>, u64),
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
    pub(super) fn file(file: Arc<File>, size: u64, progress: &'a Progress) -> io::Result<Self> {
        let position = (&*file).stream_position()?.into();
        Ok(Self { origin: Origin::File(file, size), position, may_wait: true.into(), progress })
    }

    pub(super) fn pipe(pipe: Box<dyn Pipe + 'a>, progress: &'a Progress) -> Self {
        let origin = Origin::Pipe(pipe.into());
        Self { origin, position: 0.into(), may_wait: true.into(), progress }
    }

    pub(super) fn size(&self) -> Option<u64> {
        match self.origin {
            Origin::File(_, size) => Some(size),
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
            Origin::File(file, _) => at(file, self.position.get()).read(buffer),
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
        if let Origin::File(file, size) = &self.origin {
            self.progress.advance(size.saturating_sub(self.position.get()));
            let _ = (&**file).seek(SeekFrom::Start(self.position.get()));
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
        self.seen.least_bytes.fetch_add(count as u64, Ordering::Relaxed);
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

    fn pass_over(&mut self, most: usize) -> Option<(usize, Unread)> {
        let (Origin::File(file, size), start) = (&self.raw.origin, self.raw.position.get()) else {
            return None;
        };
        if !self.decoded.is_bypassable() || start + most as u64 > *size {
            return None;
        }
        let (last, before) = (&mut [0; REACH][..REACH.min(most)], most.saturating_sub(REACH));
        // An ordinary read reports any failure.
        at(file, start + before as u64).read_exact(last).ok()?;
        let (bytes, file) = (before + memchr::memrchr(b'\n', last)? + 1, Arc::clone(file));
        self.raw.advance(bytes);
        let read = move |text: &mut [u8]| {
            at(&file, start).read_exact(text).map(|()| no_break::replace(text))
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
