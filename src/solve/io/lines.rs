//! One rolling buffer that hands out whole lines, so that the cuts between reads live only here.

use super::error::{Cause, Error, Result, Warning};
use crate::solve::support::bytes::{find_newline, quote};
use crate::solve::support::text::trim;
use std::io::{ErrorKind, Read};

/// The longest line, and quest's longest word, without the line end.
pub(crate) const MAX_LINE: usize = 1 << 20;
/// Small enough that a read and its answers stay in the level 2 cache.
const READ_SIZE: usize = 1 << 17;
/// Left free before the bytes that are read. Some processors copy five times slower to a place
/// under 32 bytes past the source's in its page, which is where large allocations tend to start.
pub(crate) const MARGIN: usize = 128;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
pub(crate) const CTRL_Z: u8 = 0x1A;

pub(crate) struct Lines<'a> {
    source: &'a mut dyn Read,
    /// `buffer[start..end]` is read but not yet taken. Once `ended`, it is empty or ends in LF.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The number of the line that `start` is in.
    number: u64,
    started: bool,
    ended: bool,
    is_finite: bool,
    warnings: Vec<Warning>,
}

/// What stands at the start of the buffer once `Lines::gather` is done.
pub(crate) enum Ahead {
    /// A whole line of this length, without its line end.
    Line(usize),
    /// More than `MAX_LINE` bytes of one line.
    Overlong,
    End,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; READ_SIZE + 4096],
            start: MARGIN,
            end: MARGIN,
            number: 1,
            started: false,
            ended: false,
            is_finite: false,
            warnings: Vec::new(),
        }
    }

    /// As `new`, for a source that is sure to end.
    #[cfg(feature = "cli")]
    pub(crate) fn finite(source: &'a mut dyn Read) -> Self {
        Self { is_finite: true, ..Self::new(source) }
    }

    /// Whether the source may be read past the last row that is needed.
    pub(crate) fn is_finite(&self) -> bool {
        self.is_finite
    }

    #[cfg(not(submission))]
    pub(crate) fn into_warnings(self) -> Vec<Warning> {
        self.warnings
    }

    /// The number of the line that comes next.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Drops `bytes` buffered bytes, which hold `lines` line feeds.
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        debug_assert!(bytes <= self.end - self.start);
        self.start += bytes;
        self.number += lines;
    }

    pub(crate) fn warn(&mut self, line: u64, message: String) {
        self.warnings.push(Warning { line, message });
    }

    /// Reads once more. False when the buffer has gained nothing and never will.
    pub(crate) fn fill(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.start > MARGIN {
            self.buffer.copy_within(self.start..self.end, MARGIN);
            (self.start, self.end) = (MARGIN, MARGIN + self.end - self.start);
        }
        if self.buffer.len() < self.end + READ_SIZE {
            // Grown in one step, since an allocator may keep each outgrown buffer resident.
            let most = (MARGIN + MAX_LINE + 2).max(self.end) + READ_SIZE;
            self.buffer.resize(most, 0);
        }
        let count = loop {
            match self.source.read(&mut self.buffer[self.end..][..READ_SIZE]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome.map_err(Error::Read)?,
            }
        };
        self.end += count;
        if count == 0 {
            self.close_last_line();
        }
        Ok(true)
    }

    fn close_last_line(&mut self) {
        self.ended = true;
        if self.buffered().last() == Some(&CTRL_Z) {
            self.end -= 1;
        }
        if self.buffered().last().is_some_and(|&last| last != b'\n') {
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
    }

    fn skip_byte_order_mark(&mut self) -> Result<()> {
        while self.end < MARGIN + 3
            && BYTE_ORDER_MARK.starts_with(self.buffered())
            && self.fill()?
        {}
        if self.buffered().starts_with(BYTE_ORDER_MARK) {
            self.start += BYTE_ORDER_MARK.len();
        }
        self.started = true;
        Ok(())
    }

    /// Reads until a whole line is buffered, and no further.
    pub(crate) fn gather(&mut self) -> Result<Ahead> {
        if !self.started {
            self.skip_byte_order_mark()?;
        }
        let mut searched = 0;
        loop {
            let text = self.buffered();
            if let Some(at) = find_newline(&text[searched..]) {
                let length = without_return(&text[..searched + at]).len();
                return Ok(if length > MAX_LINE { Ahead::Overlong } else { Ahead::Line(length) });
            }
            // A CR and a final Ctrl-Z are no part of the line.
            if text.len() > MAX_LINE + 2 {
                return Ok(Ahead::Overlong);
            }
            searched = text.len().saturating_sub(1);
            if !self.fill()? {
                return Ok(Ahead::End);
            }
        }
    }

    /// Reads until a whole line is buffered. False at the end of the input.
    ///
    /// Only this first line can be too long: the others came in one read.
    pub(crate) fn wait(&mut self) -> Result<bool> {
        match self.gather()? {
            Ahead::Line(_) => Ok(true),
            Ahead::Overlong => Err(overlong(self.number, "line", self.buffered())),
            Ahead::End => Ok(false),
        }
    }

    /// The whole lines that have arrived. Taking them reads nothing.
    pub(crate) fn arrived(&mut self) -> Arrived<'_> {
        Arrived {
            buffer: &self.buffer[..self.end],
            start: &mut self.start,
            number: &mut self.number,
        }
    }
}

/// A line that is not blank, less its line end and the blanks around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

pub(crate) struct Arrived<'a> {
    buffer: &'a [u8],
    start: &'a mut usize,
    number: &'a mut u64,
}

impl<'a> Iterator for Arrived<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        loop {
            let rest = &self.buffer[*self.start..];
            let length = find_newline(rest)?;
            let number = *self.number;
            *self.start += length + 1;
            *self.number += 1;
            let text = trim(without_return(&rest[..length]));
            if !text.is_empty() {
                return Some(Line { number, text });
            }
        }
    }
}

/// The error for a line or a word whose `text` is over `MAX_LINE`.
pub(crate) fn overlong(line: u64, what: &str, text: &[u8]) -> Error {
    let wanted = format!("a {what} of at most 1 MiB");
    let found = format!("a longer one that starts {}", quote(&text[..32]));
    Error::expected(line, &wanted, &found, Cause::seen_in(&text[..MAX_LINE]))
}

pub(crate) fn without_return(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(mut input: impl Read) -> Result<Vec<(u64, usize)>> {
        let (mut lines, mut all) = (Lines::new(&mut input), Vec::new());
        while lines.wait()? {
            all.extend(lines.arrived().map(|line| (line.number, line.text.len())));
        }
        Ok(all)
    }

    #[test]
    fn a_line_keeps_its_number_and_length_across_the_end_of_a_read() {
        for first in READ_SIZE - 6..READ_SIZE + 2 {
            let input = format!("{}\r\n \r\n\tab \r\nc\x1A", "x".repeat(first));
            assert_eq!(numbered(input.as_bytes()).unwrap(), [(1, first), (3, 2), (4, 1)]);
        }
    }

    #[test]
    fn the_limit_on_a_line_leaves_out_its_end() {
        for end in ["\n", "\r\n", "\r\x1A", ""] {
            let line = |length| format!("a\n{}{end}", "x".repeat(length));
            assert_eq!(numbered(line(MAX_LINE).as_bytes()).unwrap(), [(1, 1), (2, MAX_LINE)]);
            let error = numbered(line(MAX_LINE + 1).as_bytes());
            assert!(matches!(error, Err(Error::Invalid { line: 2, .. })));
        }
    }

    #[test]
    fn an_endless_line_is_refused_in_a_buffer_of_fixed_size() {
        let mut endless = std::io::repeat(b'x');
        let mut lines = Lines::new(&mut endless);
        assert!(lines.wait().is_err() && lines.buffer.len() < MAX_LINE + 3 * READ_SIZE);
    }
}
