//! One rolling buffer that hands out whole lines, so that no other code sees where a read ended.

use super::chunk::{without_return, Chunk, Line, CTRL_Z};
use super::cut::{Cut, MARGIN};
use super::source::Source;
use crate::size::KIB;
use crate::solve::buffer::Buffer;
use crate::solve::error::{Cause, Error, Result, Warn, Warning};
use crate::solve::memory::{Memory, Purpose, Reservation};
use crate::solve::plan::MAX_LINE_BYTES;
use crate::solve::text::quote::quote;
use memchr::{memchr, memrchr};
use std::io::{self, ErrorKind};

/// Small enough that a read and its answers stay in the level 2 cache.
const MAX_READ_BYTES: usize = 128 * KIB;
/// Reads start at this size and then double, so a small input needs no large buffer.
const FIRST_READ_BYTES: usize = 4 * KIB;
/// A decoder needs room for a whole character.
const MIN_READ_BYTES: usize = 64;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(crate) struct Lines<'a> {
    source: &'a mut dyn Source,
    warn: Warn<'a>,
    /// The memory of the source's decoder.
    window: Reservation<'a>,
    /// `buffer[start..]` is read but not yet taken. After the end, it is empty or ends in LF.
    buffer: Buffer<u8>,
    start: usize,
    /// The number of the first line that has not been dealt with.
    number: u64,
    bytes_read: usize,
    is_past_byte_order_mark: bool,
    state: State,
}

enum State {
    Reading,
    /// A read has failed. That is reported once the lines before it have been dealt with.
    Failed(io::Error),
    Ended,
}

/// Whether a read may wait for input.
#[derive(Clone, Copy)]
enum Patience {
    Wait,
    TakeWhatHasArrived,
}

/// What stands at the start of the buffer once `Lines::gather` is done.
pub(crate) enum Ahead {
    /// A whole line of this length, without its line end.
    Line(usize),
    /// More than `MAX_LINE_BYTES` of one line.
    Overlong,
    End,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: &'a mut dyn Source, memory: &'a Memory<'a>, warn: Warn<'a>) -> Self {
        Self {
            source,
            warn,
            window: memory.reservation(Purpose::Window),
            buffer: Buffer::default(),
            start: 0,
            number: 1,
            bytes_read: 0,
            is_past_byte_order_mark: false,
            state: State::Reading,
        }
    }

    pub(crate) fn source(&self) -> &dyn Source {
        self.source
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Drops `bytes` buffered bytes, and counts `lines` as dealt with.
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        assert!(bytes <= self.buffered().len());
        self.start += bytes;
        self.number += lines;
    }

    pub(crate) fn warn(&self, line: u64, message: String) {
        (self.warn)(Warning::new(line, message));
    }

    /// Reserves the decoder's memory as it was at some point. A reader that runs ahead of the work
    /// does that late, so that how far it runs ahead changes nothing.
    pub(super) fn reserve_window(&self, bytes: usize) -> Result<()> {
        self.window.grow_to(bytes)
    }

    /// Frees the buffer, and rules out damage to the input, which may read the rest of it.
    pub(crate) fn close(&mut self) -> Result<()> {
        self.buffer = Buffer::default();
        self.start = 0;
        self.state = State::Ended;

        loop {
            self.reserve_window(self.source.window_bytes())?;
            if !self.source.verify_more().map_err(Error::Read)? {
                return Ok(());
            }
        }
    }

    /// Reads once more. False when the buffer has gained nothing and never will.
    pub(crate) fn fill(&mut self) -> Result<bool> {
        match self.state {
            State::Reading => self.wait_for_more()?,
            State::Failed(_) => {}
            State::Ended => return Ok(false),
        }

        match std::mem::replace(&mut self.state, State::Ended) {
            State::Failed(error) => return Err(Error::Read(error)),
            state => self.state = state,
        }
        Ok(true)
    }

    /// As `fill`, but a failure to read is put off until the next `fill`.
    pub(super) fn wait_for_more(&mut self) -> Result<()> {
        self.read(MAX_READ_BYTES, Patience::Wait)?;
        self.reserve_window(self.source.window_bytes())
    }

    /// Adds up to `max_bytes` to the buffer, or notes why not. False if none have arrived.
    fn read(&mut self, max_bytes: usize, patience: Patience) -> Result<bool> {
        assert!(matches!(self.state, State::Reading));
        let end = MARGIN + self.buffered().len();
        if self.start > MARGIN {
            self.buffer.copy_within(self.start.., MARGIN);
        }
        let wanted = max_bytes.min(self.bytes_read.saturating_add(FIRST_READ_BYTES));
        self.buffer.resize(end + wanted)?;
        self.start = MARGIN;

        let outcome = patience.read(self.source, &mut self.buffer[end..]);
        let new_bytes = *outcome.as_ref().unwrap_or(&0);
        self.buffer.truncate(end + new_bytes);

        match (outcome, patience) {
            (Ok(0), _) => self.end_last_line()?,
            (Ok(count), _) => self.bytes_read = self.bytes_read.saturating_add(count),
            (Err(error), Patience::TakeWhatHasArrived) if error.kind() == ErrorKind::WouldBlock => {
                return Ok(false)
            }
            (Err(error), _) => self.state = State::Failed(error),
        }
        Ok(true)
    }

    fn end_last_line(&mut self) -> Result<()> {
        self.state = State::Ended;
        if self.buffered().last() == Some(&CTRL_Z) {
            self.buffer.truncate(self.buffer.len() - 1);
        }
        if self.buffered().last().is_some_and(|&last| last != b'\n') {
            self.buffer.push(b'\n')?;
        }
        Ok(())
    }

    fn skip_byte_order_mark(&mut self) -> Result<()> {
        let may_become_mark =
            |text: &[u8]| text.len() < BYTE_ORDER_MARK.len() && BYTE_ORDER_MARK.starts_with(text);
        while may_become_mark(self.buffered()) && self.fill()? {}

        if self.buffered().starts_with(BYTE_ORDER_MARK) {
            self.start += BYTE_ORDER_MARK.len();
        }
        self.is_past_byte_order_mark = true;
        Ok(())
    }

    /// Reads until a whole line is buffered, and no further.
    pub(crate) fn gather(&mut self) -> Result<Ahead> {
        if !self.is_past_byte_order_mark {
            self.skip_byte_order_mark()?;
        }

        let mut searched = 0;
        loop {
            let text = self.buffered();
            if let Some(at) = memchr(b'\n', &text[searched..]) {
                return Ok(match without_return(&text[..searched + at]).len() {
                    len @ ..=MAX_LINE_BYTES => Ahead::Line(len),
                    _ => Ahead::Overlong,
                });
            }
            // A CR and a final Ctrl-Z are no part of the line.
            if text.len() > MAX_LINE_BYTES + 2 {
                return Ok(Ahead::Overlong);
            }

            // The last byte may be a Ctrl-Z, which the end of the input turns into a line feed.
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
        self.start = self.buffer.len() - chunk.rest().len();
        self.number = chunk.number();
        row
    }

    /// Whether fewer than `size` bytes are buffered, and more may come.
    pub(super) fn is_short_of(&self, size: usize) -> bool {
        matches!(self.state, State::Reading) && self.buffered().len() < size
    }

    /// Moves the whole lines among the next `size` bytes to `cut`. False if there are none, or if
    /// it would take a wait to know them all. So where it cuts does not depend on timing.
    pub(super) fn cut_full(&mut self, size: usize, cut: &mut Cut) -> Result<bool> {
        assert!(size <= MAX_LINE_BYTES, "no line in a cut is too long");
        while self.is_short_of(size) {
            let missing = size - self.buffered().len();
            if let Some(unread) = self.source.pass_over(missing) {
                cut.copy(self.buffered(), Some(unread))?;
                self.start = self.buffer.len();
                return Ok(true);
            }

            let wanted = missing.clamp(MIN_READ_BYTES, MAX_READ_BYTES);
            if !self.read(wanted, Patience::TakeWhatHasArrived)? {
                return Ok(false);
            }
        }

        let Some(len) = self.whole_lines_within(size) else {
            return Ok(false);
        };
        self.hand_over(len, cut)?;
        Ok(true)
    }

    /// As `cut_full`, from what is buffered, and at least the line that `wait` has just found.
    pub(super) fn cut_buffered(&mut self, size: usize, cut: &mut Cut) -> Result<()> {
        let first_line = || Some(memchr(b'\n', self.buffered())? + 1);
        let len = self.whole_lines_within(size).or_else(first_line);
        self.hand_over(len.expect("a whole line is buffered"), cut)
    }

    /// The length of the whole lines among the first `size` bytes that are buffered.
    fn whole_lines_within(&self, size: usize) -> Option<usize> {
        let text = self.buffered();
        Some(memrchr(b'\n', &text[..text.len().min(size)])? + 1)
    }

    /// Moves the first `len` buffered bytes to `cut`. Only the shorter part is copied.
    pub(crate) fn hand_over(&mut self, len: usize, cut: &mut Cut) -> Result<()> {
        let end = self.start + len;
        if len <= self.buffer.len() - end {
            cut.copy(&self.buffer[self.start..end], None)?;
            self.start = end;
        } else {
            cut.take(&mut self.buffer, self.start, end)?;
            self.start = MARGIN;
        }
        Ok(())
    }
}

impl Patience {
    fn read(self, source: &mut dyn Source, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let outcome = match self {
                Self::Wait => source.read(room),
                Self::TakeWhatHasArrived => source.read_arrived(room),
            };
            match outcome {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

/// The error for a line or a word whose `text` is over `MAX_LINE_BYTES`.
pub(crate) fn overlong(line: u64, what: &str, text: &[u8]) -> Error {
    let wanted = format!("a {what} of at most 1 MiB");
    let found = format!("a longer one that starts {}", quote(&text[..32]));
    let cause = Cause::seen_in(&text[..MAX_LINE_BYTES]);
    Error::expected(line, &wanted, &found, cause)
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
        for first in FIRST_READ_BYTES - 6..FIRST_READ_BYTES + 2 {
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
                numbered(line(MAX_LINE_BYTES).as_bytes()).unwrap(),
                [(1, 1), (2, MAX_LINE_BYTES)]
            );
            let error = numbered(line(MAX_LINE_BYTES + 1).as_bytes());
            assert!(matches!(error, Err(Error::Invalid { line: 2, .. })));
        }
    }

    #[test]
    fn an_endless_line_is_refused_in_a_buffer_of_fixed_size() {
        let checked = crate::solve::alone(&mut io::repeat(b'x'), |_, lines| {
            assert!(lines.wait().is_err());
            assert!(lines.buffer.len() < MAX_LINE_BYTES + 3 * MAX_READ_BYTES);
            Ok(())
        });
        checked.unwrap();
    }
}
