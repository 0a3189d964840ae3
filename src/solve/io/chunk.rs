//! Whole lines in memory, taken one at a time.

use crate::solve::support::bytes::find_newline;
use crate::solve::support::text::{is_blank, trim};

pub(crate) const CTRL_Z: u8 = 0x1A;

/// A line that is not blank, less its line end and the blanks around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

/// Gives the lines that are not blank, which are its *rows*.
#[derive(Clone)]
pub(crate) struct Chunk<'a> {
    /// The text not yet taken, and the number of the line that it starts with.
    pub rest: &'a [u8],
    pub number: u64,
    /// How many more rows may be taken.
    pub rows_left: u64,
    /// Set by whoever meets the row that ends the input: `Foxen` or `Stop`.
    pub has_stopped: bool,
}

impl<'a> Chunk<'a> {
    pub(crate) fn new(rest: &'a [u8], number: u64, rows_left: u64) -> Self {
        Self {
            rest,
            number,
            rows_left,
            has_stopped: false,
        }
    }

    /// Passes over blank lines, and returns whether any text follows them.
    pub(crate) fn has_more_text(&mut self) -> bool {
        let is_filler = |byte: u8| is_blank(byte) || matches!(byte, b'\r' | b'\n' | CTRL_Z);
        let length = self
            .rest
            .iter()
            .take_while(|&&byte| is_filler(byte))
            .count();
        self.number += self.rest[..length]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count() as u64;
        self.rest = &self.rest[length..];
        !self.rest.is_empty()
    }
}

impl<'a> Iterator for Chunk<'a> {
    type Item = Line<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Line<'a>> {
        while self.rows_left > 0 {
            let (length, number) = (find_newline(self.rest)?, self.number);
            let text = trim(without_return(&self.rest[..length]));
            (self.rest, self.number) = (&self.rest[length + 1..], number + 1);
            if !text.is_empty() {
                self.rows_left -= 1;
                return Some(Line { number, text });
            }
        }
        None
    }
}

pub(crate) fn without_return(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}
