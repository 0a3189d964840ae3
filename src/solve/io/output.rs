//! The one buffered writer.

use super::error::{Error, Result};
use crate::solve::support::key::copy;
use std::io::Write;

/// Holds the answers to one read of fox moves, which are at most half as long again.
const CAPACITY: usize = 1 << 18;

pub(crate) struct Output<'a> {
    sink: &'a mut dyn Write,
    /// `buffer[..filled]` is waiting to be written.
    buffer: Box<[u8]>,
    filled: usize,
}

impl<'a> Output<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, buffer: vec![0; CAPACITY].into(), filled: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, text: &[u8]) -> Result<()> {
        let Some(room) = self.buffer.get_mut(self.filled..self.filled + text.len()) else {
            return self.push_past_the_end(text);
        };
        copy(room, text);
        self.filled += text.len();
        Ok(())
    }

    #[cold]
    fn push_past_the_end(&mut self, text: &[u8]) -> Result<()> {
        for piece in text.chunks(CAPACITY) {
            self.flush()?;
            self.buffer[..piece.len()].copy_from_slice(piece);
            self.filled = piece.len();
        }
        Ok(())
    }

    /// The free part of the buffer, for a kernel to write into before it calls `commit`.
    pub(crate) fn room(&mut self) -> &mut [u8] {
        &mut self.buffer[self.filled..]
    }

    pub(crate) fn commit(&mut self, bytes: usize) {
        debug_assert!(bytes <= CAPACITY - self.filled);
        self.filled += bytes;
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        let waiting = &self.buffer[..std::mem::take(&mut self.filled)];
        let written = self.sink.write_all(waiting);
        written.and_then(|()| self.sink.flush()).map_err(Error::Write)
    }
}
