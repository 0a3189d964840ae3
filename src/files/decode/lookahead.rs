//! A reader whose next bytes can be looked at before they are taken.

use crate::size::KIB;
use std::io::{self, ErrorKind, Read};

const BUFFER_BYTES: usize = 64 * KIB;

pub(super) struct Lookahead<R> {
    source: R,
    /// `buffer[taken..]` has been read from the source, and comes next.
    buffer: Vec<u8>,
    taken: usize,
    has_source_ended: bool,
}

impl<R: Read> Lookahead<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            taken: 0,
            has_source_ended: false,
        }
    }

    pub(super) fn source(&self) -> &R {
        &self.source
    }

    pub(super) fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// The bytes that have been read from the source and not yet taken.
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.taken..]
    }

    pub(super) fn consume(&mut self, count: usize) {
        debug_assert!(count <= self.buffered().len());
        self.taken += count;
    }

    /// Whether the source has ended and all of its bytes have been taken.
    pub(super) fn has_ended(&self) -> bool {
        self.has_source_ended && self.buffered().is_empty()
    }

    /// Whether the next read would go straight to the source.
    pub(super) fn is_bypassable(&self) -> bool {
        !self.has_source_ended && self.buffered().is_empty()
    }

    /// Reads until `is_enough` accepts the buffered bytes or the source ends, and returns them.
    pub(super) fn peek(&mut self, is_enough: fn(&[u8]) -> bool) -> io::Result<&[u8]> {
        while !self.has_source_ended && !is_enough(self.buffered()) {
            match self.read_more() {
                Ok(count) => self.has_source_ended = count == 0,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.buffered())
    }

    fn read_more(&mut self) -> io::Result<usize> {
        self.buffer.drain(..self.taken);
        self.taken = 0;

        let held = self.buffer.len();
        self.buffer.resize(BUFFER_BYTES, 0);
        let outcome = self.source.read(&mut self.buffer[held..]);

        let count = *outcome.as_ref().unwrap_or(&0);
        self.buffer.truncate(held + count);
        outcome
    }
}

impl<R: Read> Read for Lookahead<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        if self.is_bypassable() {
            return self.source.read(output);
        }

        let count = self.buffered().read(output)?;
        self.consume(count);
        Ok(count)
    }
}
