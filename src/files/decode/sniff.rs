//! A reader whose first bytes can be looked at before they are read.

use std::io::{self, ErrorKind, Read};

/// As much as usually arrives at once, so that looking does not cut a small input in two.
const FIRST_READ: usize = 1 << 16;

/// Also retries interrupted reads, and never reads past an end, for the layers above it.
pub(crate) struct Sniffed<R> {
    source: R,
    /// `head[taken..]` was looked at and is still to be read.
    head: Vec<u8>,
    taken: usize,
    ended: bool,
}

impl<R: Read> Sniffed<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, head: Vec::new(), taken: 0, ended: false }
    }

    /// Waits only for as many bytes as settle the question.
    pub(crate) fn starts_with(&mut self, magic: &[u8]) -> io::Result<bool> {
        while self.head.len() < magic.len() && magic.starts_with(&self.head) && !self.ended {
            let mut head = vec![0; FIRST_READ];
            let known = self.head.len();
            let count = self.read_source(&mut head[known..])?;
            head[..known].copy_from_slice(&self.head);
            head.truncate(known + count);
            self.head = head;
        }
        Ok(self.head.starts_with(magic))
    }

    fn read_source(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended && !buffer.is_empty() {
            match self.source.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) => self.ended = true,
                outcome => return outcome,
            }
        }
        Ok(0)
    }
}

impl<R: Read> Read for Sniffed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken == self.head.len() {
            return self.read_source(buffer);
        }
        let count = (&self.head[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}
