//! Whole lines in memory, taken one at a time.

use crate::solve::text::blanks::{is_blank, trim};
use memchr::{memchr, memchr_iter};

pub(crate) const CTRL_Z: u8 = 0x1A;

/// A line that is not blank, less its line end and the blanks around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    number: u64,
    text: &'a [u8],
}

impl<'a> Line<'a> {
    pub(crate) fn number(self) -> u64 {
        self.number
    }

    /// It is never empty.
    pub(crate) fn text(self) -> &'a [u8] {
        self.text
    }
}

/// Gives the lines that are not blank, which are its *rows*.
#[derive(Clone)]
pub(crate) struct Chunk<'a> {
    /// The text not yet taken, and the number of the line that it starts with.
    rest: &'a [u8],
    number: u64,
    /// How many more rows may be taken.
    rows_left: u64,
    has_stopped: bool,
}

impl<'a> Chunk<'a> {
    pub(crate) fn new(text: &'a [u8], first_number: u64, max_rows: u64) -> Self {
        Self {
            rest: text,
            number: first_number,
            rows_left: max_rows,
            has_stopped: false,
        }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The number of the next line.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn rows_left(&self) -> u64 {
        self.rows_left
    }

    /// Notes that the row just taken ends the input, as `Foxen` and `Stop` do.
    pub(crate) fn stop(&mut self) {
        self.has_stopped = true;
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// Passes over whole lines that the caller has dealt with by other means.
    pub(crate) fn skip(&mut self, bytes: usize, rows: u64, blank_lines: u64) {
        self.rest = &self.rest[bytes..];
        self.number += rows + blank_lines;
        self.rows_left -= rows;
    }

    /// Passes over blank lines, and returns whether any text follows them.
    pub(crate) fn has_more_text(&mut self) -> bool {
        let is_text = |&byte: &u8| !is_blank(byte) && !matches!(byte, b'\r' | b'\n' | CTRL_Z);
        let len = self.rest.iter().position(is_text);
        let filler = &self.rest[..len.unwrap_or(self.rest.len())];

        self.skip(filler.len(), 0, memchr_iter(b'\n', filler).count() as u64);
        !self.rest.is_empty()
    }
}

impl<'a> Iterator for Chunk<'a> {
    type Item = Line<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Line<'a>> {
        while self.rows_left > 0 {
            let len = memchr(b'\n', self.rest)?;
            let line = Line {
                number: self.number,
                text: trim(without_return(&self.rest[..len])),
            };
            self.rest = &self.rest[len + 1..];
            self.number += 1;

            if !line.text.is_empty() {
                self.rows_left -= 1;
                return Some(line);
            }
        }
        None
    }
}

pub(crate) fn without_return(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}
