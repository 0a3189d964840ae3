//! No-break spaces, which come with text copied from a web page, as plain ones.

use std::io::{self, Read};

/// U+00A0 in UTF-8.
const LEAD: u8 = 0xC2;
const TRAIL: u8 = 0xA0;

pub(super) struct PlainSpaces<R> {
    pub source: R,
    /// The last read ended in `LEAD`, which waits for the byte after it.
    pub holds_lead: bool,
}

impl<R: Read> PlainSpaces<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            source,
            holds_lead: false,
        }
    }
}

impl<R: Read> Read for PlainSpaces<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        debug_assert!(buffer.len() >= 2);
        loop {
            let held = usize::from(self.holds_lead);
            buffer[..held].fill(LEAD);
            let count = self.source.read(&mut buffer[held..])?;
            self.holds_lead = count > 0 && buffer[held + count - 1] == LEAD;
            let length = replace(&mut buffer[..held + count - usize::from(self.holds_lead)]);
            if length > 0 || count == 0 {
                return Ok(length);
            }
        }
    }
}

/// Rewrites `text` in place, and returns its new length.
pub(crate) fn replace(text: &mut [u8]) -> usize {
    let (mut read, mut written) = (0, 0);
    loop {
        let rest = &text[read..];
        let found = memchr::memchr_iter(LEAD, rest).find(|&at| rest.get(at + 1) == Some(&TRAIL));
        let kept = found.unwrap_or(rest.len());
        if read > written {
            text.copy_within(read..read + kept, written);
        }
        if found.is_none() {
            return written + kept;
        }
        text[written + kept] = b' ';
        (read, written) = (read + kept + 2, written + kept + 1);
    }
}
