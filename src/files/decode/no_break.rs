//! Turns no-break spaces, which come with text copied from a web page, into plain ones.

use std::io::{self, Read};

/// The two bytes of U+00A0 in UTF-8.
const LEAD: u8 = 0xC2;
const TRAIL: u8 = 0xA0;

pub(super) struct PlainSpaces<R> {
    source: R,
    /// The last read ended in `LEAD`, which waits for the byte after it.
    holds_lead: bool,
}

impl<R: Read> PlainSpaces<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            holds_lead: false,
        }
    }

    pub(super) fn source(&self) -> &R {
        &self.source
    }

    pub(super) fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Whether it has read a byte from the source that it has not handed on.
    pub(super) fn holds_byte(&self) -> bool {
        self.holds_lead
    }
}

impl<R: Read> Read for PlainSpaces<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        debug_assert!(buffer.len() >= 2);
        loop {
            let mut len = 0;
            if self.holds_lead {
                buffer[0] = LEAD;
                len = 1;
            }

            let count = self.source.read(&mut buffer[len..])?;
            let has_ended = count == 0;
            len += count;

            self.holds_lead = !has_ended && buffer[len - 1] == LEAD;
            if self.holds_lead {
                len -= 1;
            }

            // A length of 0 would tell the caller that the text has ended.
            if len > 0 || has_ended {
                return Ok(replace(&mut buffer[..len]));
            }
        }
    }
}

/// Rewrites `text` in place, and returns its new length.
pub(crate) fn replace(text: &mut [u8]) -> usize {
    let mut read = 0;
    let mut written = 0;
    loop {
        let found = find_no_break_space(&text[read..]);
        let kept = found.unwrap_or(text.len() - read);
        if read > written {
            text.copy_within(read..read + kept, written);
        }
        read += kept;
        written += kept;

        if found.is_none() {
            return written;
        }
        text[written] = b' ';
        read += 2;
        written += 1;
    }
}

fn find_no_break_space(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(LEAD, text).find(|&at| text.get(at + 1) == Some(&TRAIL))
}
