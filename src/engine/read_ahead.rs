//! Any reader, as a pipe that knows whether it has input.
//!
//! A plain `Read` cannot say whether it would wait, so a solver may read it only when no work is
//! under way. One large read at that moment gives the threads many chunks to share.

use crate::files::opened::Pipe;
use crate::size::KIB;
use crate::solve::buffer::{footprint, Buffer};
use std::io::{self, ErrorKind, Read};

/// Reads start at this size, and double for as long as they are filled.
const FIRST_READ_BYTES: usize = 8 * KIB;

pub(super) struct ReadAhead<'a> {
    reader: &'a mut dyn Read,
    /// `buffer[taken..]` comes next.
    buffer: Buffer<u8>,
    taken: usize,
    read_bytes: usize,
    max_bytes: usize,
}

impl<'a> ReadAhead<'a> {
    pub(super) fn new(reader: &'a mut dyn Read, max_bytes: usize) -> Self {
        Self {
            reader,
            buffer: Buffer::default(),
            taken: 0,
            read_bytes: FIRST_READ_BYTES.min(max_bytes),
            max_bytes,
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.taken = 0;
        let made_room = self.buffer.reset(self.read_bytes);
        made_room.map_err(|_| ErrorKind::OutOfMemory)?;

        let outcome = self.reader.read(&mut self.buffer);
        self.buffer.truncate(*outcome.as_ref().unwrap_or(&0));
        if outcome? == self.read_bytes {
            self.read_bytes = self.max_bytes.min(2 * self.read_bytes);
        }
        Ok(())
    }
}

impl Read for ReadAhead<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if !self.has_input() {
            self.refill()?;
        }
        let count = (&self.buffer[self.taken..]).read(room)?;
        self.taken += count;
        Ok(count)
    }
}

impl Pipe for ReadAhead<'_> {
    fn has_input(&self) -> bool {
        self.taken < self.buffer.len()
    }

    fn buffer_bytes(&self) -> usize {
        footprint(self.max_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_input_until_what_was_read_ahead_is_taken() {
        let mut reader = &b"abcdefg"[..];
        let mut pipe = ReadAhead::new(&mut reader, 3);
        let mut seen = Vec::new();
        let mut byte = [0];
        while pipe.read(&mut byte).unwrap() == 1 {
            seen.push((byte[0] as char, pipe.has_input()));
        }

        let expected = [true, true, false, true, true, false, false];
        assert!(seen.into_iter().eq("abcdefg".chars().zip(expected)));
    }
}
