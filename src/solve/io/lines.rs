//! One rolling buffer that hands out whole lines, so that the cuts between reads live only here.

use super::chunk::{without_return, Chunk, Line, CTRL_Z};
use super::error::{Cause, Error, Result, Warning};
use super::source::{Source, Unread};
use crate::solve::support::bytes::{find_last_newline, find_newline, quote};
use crate::solve::support::pages::Pages;
use std::io::{self, ErrorKind};

/// The longest line, and quest's longest word, without the line end.
pub(crate) const MAX_LINE: usize = 1 << 20;
/// Small enough that a read and its answers stay in the level 2 cache.
const READ_SIZE: usize = 1 << 17;
const FIRST_READ: usize = 1 << 12;
const LEAST_READ: usize = 64;
/// Left free before the bytes that are read. Some processors copy five times slower to a place
/// under 32 bytes past the source's in its page, which is where large allocations start.
pub(crate) const MARGIN: usize = 128;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(crate) struct Lines<'a> {
    pub(super) source: &'a mut dyn Source,
    warn: &'a mut dyn FnMut(Warning),
    /// `buffer[start..]` is read but not yet taken. Once `ended`, it is empty or ends in LF.
    buffer: Pages<u8>,
    start: usize,
    /// The number of the first line that has not been dealt with.
    number: u64,
    /// A read asks for only `FIRST_READ` more than this, so a small input needs no large buffer.
    bytes_read: usize,
    started: bool,
    ended: bool,
    /// The end or the failure that `cut` has met, which `fill` deals with in its turn.
    postponed: Option<io::Result<usize>>,
}

/// What stands at the start of the buffer once `Lines::gather` is done.
pub(crate) enum Ahead {
    /// A whole line of this length, without its line end.
    Line(usize),
    /// More than `MAX_LINE` bytes of one line.
    Overlong,
    End,
}

/// Whole lines, cut from the input for any thread to work on.
#[derive(Default)]
pub(crate) struct Cut {
    buffer: Pages<u8>,
    start: usize,
    /// The last bytes, if they are still to be read.
    unread: Option<(usize, Unread)>,
}

impl Cut {
    /// What is unread goes to `scratch`, which stays in one thread's cache.
    pub(crate) fn text<'a>(&'a self, scratch: &'a mut Pages<u8>) -> Result<&'a [u8]> {
        let Some((bytes, read)) = &self.unread else {
            return Ok(&self.buffer[self.start..]);
        };
        scratch.clear();
        scratch.extend(&self.buffer)?;
        let length = read(scratch.lengthen(*bytes)?).map_err(Error::Read)?;
        Ok(&scratch[self.start..self.buffer.len() + length])
    }
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: &'a mut dyn Source, warn: &'a mut dyn FnMut(Warning)) -> Self {
        let (buffer, start, started, ended, postponed) = Default::default();
        Self {
            source,
            warn,
            buffer,
            start,
            number: 1,
            bytes_read: 0,
            started,
            ended,
            postponed,
        }
    }

    /// Rules out damage to the input, which may read the rest of it, and frees the buffer.
    pub(crate) fn close(&mut self) -> Result<()> {
        (self.buffer, self.start, self.ended) = (Pages::default(), 0, true);
        self.source.verify().map_err(Error::Read)
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Drops `bytes` buffered bytes, and counts `lines` as dealt with.
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        debug_assert!(bytes <= self.buffered().len());
        self.start += bytes;
        self.number += lines;
    }

    pub(crate) fn warn(&mut self, line: u64, message: String) {
        (self.warn)(Warning { line, message });
    }

    /// Reads once more. False when the buffer has gained nothing and never will.
    pub(crate) fn fill(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let outcome = match self.postponed.take() {
            Some(outcome) => outcome,
            None => self.read(READ_SIZE, |source, room| source.read(room))?,
        };
        if outcome.map_err(Error::Read)? == 0 {
            self.close_last_line()?;
        }
        Ok(true)
    }

    fn read(
        &mut self,
        most: usize,
        read: fn(&mut dyn Source, &mut [u8]) -> io::Result<usize>,
    ) -> Result<io::Result<usize>> {
        let end = MARGIN + self.buffered().len();
        if self.start > MARGIN {
            self.buffer.copy_within(self.start.., MARGIN);
        }
        self.buffer
            .resize(end + most.min(FIRST_READ.saturating_add(self.bytes_read)))?;
        let outcome = loop {
            match read(self.source, &mut self.buffer[end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        self.buffer.truncate(end + outcome.as_ref().unwrap_or(&0));
        self.bytes_read = self.bytes_read.saturating_add(self.buffer.len() - end);
        self.start = MARGIN;
        Ok(outcome)
    }

    fn close_last_line(&mut self) -> Result<()> {
        self.ended = true;
        if self.buffered().last() == Some(&CTRL_Z) {
            self.buffer.truncate(self.buffer.len() - 1);
        }
        if self.buffered().last().is_some_and(|&last| last != b'\n') {
            self.buffer.push(b'\n')?;
        }
        Ok(())
    }

    fn skip_byte_order_mark(&mut self) -> Result<()> {
        while self.buffered().len() < BYTE_ORDER_MARK.len()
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
                return Ok(if length > MAX_LINE {
                    Ahead::Overlong
                } else {
                    Ahead::Line(length)
                });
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

    /// The next row among the whole lines that are buffered.
    pub(crate) fn next_row(&mut self) -> Option<Line<'_>> {
        let mut chunk = Chunk::new(&self.buffer[self.start..], self.number, 1);
        let row = chunk.next();
        (self.start, self.number) = (self.buffer.len() - chunk.rest.len(), chunk.number);
        row
    }

    /// Moves about `size` bytes of whole lines to `cut`, or as many as can be had with no wait.
    /// False if that is none. `size` is at most half of `MAX_LINE`, so that only a line that `wait`
    /// has checked can be too long.
    pub(crate) fn cut(&mut self, size: usize, cut: &mut Cut) -> Result<bool> {
        cut.unread = None;
        while !self.ended && self.postponed.is_none() && self.buffered().len() < size {
            let wanted = size - self.buffered().len();
            cut.unread = self.source.pass_over(wanted);
            if cut.unread.is_some() {
                break;
            }
            let most = wanted.clamp(LEAST_READ, READ_SIZE);
            match self.read(most, |source, room| source.read_arrived(room))? {
                Ok(1..) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                outcome => self.postponed = Some(outcome),
            }
        }
        let text = self.buffered();
        let last = || find_last_newline(&text[..text.len().min(size + LEAST_READ)]);
        let length = match cut.unread {
            Some(_) => Some(text.len()),
            None => last().or_else(|| find_newline(text)).map(|at| at + 1),
        };
        length.map_or(Ok(false), |length| {
            self.hand_over(length, cut).map(|()| true)
        })
    }

    /// Moves the first `length` buffered bytes to `cut`. Only the shorter part is copied.
    pub(crate) fn hand_over(&mut self, length: usize, cut: &mut Cut) -> Result<()> {
        let (start, end) = (self.start, self.start + length);
        self.source.note_piece(length);
        cut.buffer.resize(MARGIN)?;
        if length <= self.buffer.len() - end || cut.unread.is_some() {
            cut.buffer.extend(&self.buffer[start..end])?;
            (cut.start, self.start) = (MARGIN, end);
        } else {
            cut.buffer.extend(&self.buffer[end..])?;
            std::mem::swap(&mut self.buffer, &mut cut.buffer);
            cut.buffer.truncate(end);
            (cut.start, self.start) = (start, MARGIN);
        }
        Ok(())
    }
}

/// The error for a line or a word whose `text` is over `MAX_LINE`.
pub(crate) fn overlong(line: u64, what: &str, text: &[u8]) -> Error {
    let wanted = format!("a {what} of at most 1 MiB");
    let found = format!("a longer one that starts {}", quote(&text[..32]));
    Error::expected(line, &wanted, &found, Cause::seen_in(&text[..MAX_LINE]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(input: &[u8]) -> Result<Vec<(u64, usize)>> {
        let all = crate::internal::lines_of(input)?;
        Ok(all
            .into_iter()
            .map(|(number, text)| (number, text.len()))
            .collect())
    }

    #[test]
    fn a_line_keeps_its_number_and_length_across_the_end_of_a_read() {
        for first in FIRST_READ - 6..FIRST_READ + 2 {
            let input = format!("{}\r\n \r\n\tab \r\nc\x1A", "x".repeat(first));
            assert_eq!(
                numbered(input.as_bytes()).unwrap(),
                [(1, first), (3, 2), (4, 1)]
            );
        }
    }

    #[test]
    fn the_limit_on_a_line_leaves_out_its_end() {
        for end in ["\n", "\r\n", "\r\x1A", ""] {
            let line = |length| format!("a\n{}{end}", "x".repeat(length));
            assert_eq!(
                numbered(line(MAX_LINE).as_bytes()).unwrap(),
                [(1, 1), (2, MAX_LINE)]
            );
            let error = numbered(line(MAX_LINE + 1).as_bytes());
            assert!(matches!(error, Err(Error::Invalid { line: 2, .. })));
        }
    }

    #[test]
    fn an_endless_line_is_refused_in_a_buffer_of_fixed_size() {
        let (mut endless, mut warn): (&mut dyn io::Read, _) = (&mut io::repeat(b'x'), drop);
        let mut lines = Lines::new(&mut endless, &mut warn);
        assert!(lines.wait().is_err() && lines.buffer.len() < MAX_LINE + 3 * READ_SIZE);
    }
}
