//! Text that has been cut from the input, for any thread to work on.
//!
//! From a plain file, most of a cut is still *unread*: the thread that parses it reads it too.

use super::source::Unread;
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::{Error, Result};

/// Left free before the bytes that are read. Some processors copy five times slower to a place
/// under 32 bytes past the source's in its page, which is where large allocations start.
pub(super) const MARGIN: usize = 128;

#[derive(Default)]
pub(crate) struct Cut {
    /// The text starts with `buffer[start..]`.
    buffer: Buffer<u8>,
    start: usize,
    /// What follows that. It is read into a thread's scratch space, which stays in its cache.
    unread: Option<Box<dyn Unread>>,
}

impl Cut {
    /// The bytes of the input that it stands for.
    pub(crate) fn len(&self) -> usize {
        let unread = self.unread.as_ref().map_or(0, |unread| unread.len());
        self.buffer.len() - self.start + unread
    }

    /// Reads what is unread into `scratch`, as it is stored.
    pub(super) fn load(&self, scratch: &mut Buffer<u8>) -> Result<()> {
        let Some(unread) = &self.unread else {
            return Ok(());
        };
        scratch.reset(self.buffer.len() + unread.len())?;
        let (head, room) = scratch.split_at_mut(self.buffer.len());
        head.copy_from_slice(&self.buffer);
        unread.read(room).map_err(Error::Read)
    }

    /// Makes the no-break spaces in what was loaded plain ones. False if it had none.
    pub(super) fn tidy(&self, scratch: &mut Buffer<u8>) -> bool {
        let Some(unread) = &self.unread else {
            return false;
        };
        let len = unread.tidy(&mut scratch[self.buffer.len()..]);
        scratch.truncate(self.buffer.len() + len);
        len < unread.len()
    }

    /// `scratch` is where it was loaded, if a part of it was unread.
    pub(crate) fn text<'a>(&'a self, scratch: &'a [u8]) -> &'a [u8] {
        match self.unread {
            Some(_) => &scratch[self.start..],
            None => &self.buffer[self.start..],
        }
    }

    /// Makes it a copy of `text`, followed by what is `unread`.
    pub(super) fn copy(&mut self, text: &[u8], unread: Option<Box<dyn Unread>>) -> Fits<()> {
        self.buffer.reset(MARGIN + text.len())?;
        self.buffer[MARGIN..].copy_from_slice(text);
        self.start = MARGIN;
        self.unread = unread;
        Ok(())
    }

    /// Makes it `buffer[start..end]`, with no copy. What followed is left at `buffer[MARGIN..]`.
    pub(super) fn take(&mut self, buffer: &mut Buffer<u8>, start: usize, end: usize) -> Fits<()> {
        self.copy(&buffer[end..], None)?;
        std::mem::swap(&mut self.buffer, buffer);
        self.buffer.truncate(end);
        self.start = start;
        Ok(())
    }
}
