//! A line of the form `A passes the ball to B`.
//!
//! There are three ways to split one, and each is tried only if the faster ones give up:
//!
//! 1. `tidy_row` finds the separator among the first bytes, with vectors.
//! 2. `parse` finds it anywhere, and trims the names.
//! 3. `parse_untidy` takes the phrase in any spacing and letter case, and makes the errors.

use super::phrase::{Case, Phrases, SEPARATOR};
use crate::solve::error::{Cause, Error, Result};
use crate::solve::input::chunk::{without_return, Chunk, Line};
use crate::solve::text::blanks::trim;
use crate::solve::text::simd::match_bytes;
use bstr::Finder;
use memchr::memchr;
use std::ops::Range;

/// Two names of one letter, the separator and the line end.
pub(super) const MIN_ROW_BYTES: usize = SEPARATOR.len() + 3;

/// How many places one comparison tries.
const VECTOR_BYTES: usize = 16;
/// It has room for a separator at any of the places that two comparisons try.
const WINDOW_BYTES: usize = 2 * VECTOR_BYTES + SEPARATOR.len();
/// Where the `p` and the second `s` of "passes" are in the separator. Names seldom have those two
/// letters that far apart.
const TELLING_LETTERS: [usize; 2] = [1, 4];

/// The two names of a row. Neither is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row<'a> {
    passer: &'a [u8],
    receiver: &'a [u8],
}

impl<'a> Row<'a> {
    /// The names on either side of `text[start..end]`.
    #[inline(always)]
    fn around(text: &'a [u8], start: usize, end: usize) -> Self {
        Self {
            passer: trim(&text[..start]),
            receiver: trim(&text[end..]),
        }
    }

    pub(super) fn passer(self) -> &'a [u8] {
        self.passer
    }

    pub(super) fn receiver(self) -> &'a [u8] {
        self.receiver
    }
}

pub(super) struct RowParser {
    separator: Finder<'static>,
    verb: Finder<'static>,
}

impl RowParser {
    pub(super) fn new() -> Self {
        Self {
            separator: Finder::new(SEPARATOR),
            verb: Finder::new(b"passes"),
        }
    }

    /// Takes the next row off `chunk`, and returns the number of its line too.
    #[inline(always)]
    pub(super) fn take<'a>(&self, chunk: &mut Chunk<'a>) -> Option<(u64, Result<Row<'a>>)> {
        let number = chunk.number();
        if chunk.rows_left() > 0 {
            if let Some((row, line_bytes)) = self.tidy_row(chunk.rest()) {
                chunk.skip(line_bytes, 1, 0);
                return Some((number, Ok(row)));
            }
        }

        let line = chunk.next()?;
        Some((line.number(), self.parse(line)))
    }

    /// The row that `text` starts with and the length of its line, if its passer is short and it
    /// has no blanks to trim.
    ///
    /// The search for the line's end starts after the separator. It then mostly ends in its first
    /// step, where from the line's start the number of steps would be hard to predict.
    #[inline(always)]
    fn tidy_row<'a>(&self, text: &'a [u8]) -> Option<(Row<'a>, usize)> {
        let window: &[u8; WINDOW_BYTES] = text.first_chunk()?;
        // A search that finds nothing gives 32, so a row with no separator here is turned down.
        let in_both_vectors =
            |test: fn(&[u8]) -> u32| test(window) | test(&window[VECTOR_BYTES..]) << VECTOR_BYTES;
        let start = in_both_vectors(likely_places).trailing_zeros() as usize;
        let first_line_end = in_both_vectors(line_ends).trailing_zeros() as usize;
        if start >= first_line_end || !window[start..].starts_with(SEPARATOR) {
            return None;
        }

        let rest = &text[start + SEPARATOR.len()..];
        let len = memchr(b'\n', rest)?;
        let row = Row {
            passer: &window[..start],
            receiver: without_return(&rest[..len]),
        };
        let is_tidy = self.is_tidy_name(row.passer) && self.is_tidy_name(row.receiver);
        is_tidy.then_some((row, start + SEPARATOR.len() + len + 1))
    }

    #[inline(always)]
    fn is_tidy_name(&self, name: &[u8]) -> bool {
        let is_text = |byte: Option<&u8>| byte.is_some_and(|&byte| byte > b' ');
        is_text(name.first()) && is_text(name.last()) && !self.may_hold_phrase(name)
    }

    #[inline(never)]
    fn parse<'a>(&self, line: Line<'a>) -> Result<Row<'a>> {
        let text = line.text();
        if let Some(start) = self.separator.find(text) {
            let end = start + SEPARATOR.len();
            if !self.may_hold_phrase(&text[..start]) && !self.may_hold_phrase(&text[end..]) {
                return Ok(Row::around(text, start, end));
            }
        }
        parse_untidy(line)
    }

    /// Whether `name` is long enough for a second phrase, and has its verb. That phrase could share
    /// one space with the separator, and so be one byte shorter.
    #[inline(always)]
    fn may_hold_phrase(&self, name: &[u8]) -> bool {
        name.len() >= SEPARATOR.len() - 1 && self.verb.find(name).is_some()
    }
}

/// Bit `i` tells whether `text[i]` ends a line.
#[inline(always)]
fn line_ends(text: &[u8]) -> u32 {
    match_bytes(&text.as_chunks().0[0], b'\n')
}

/// Bit `i` tells whether the telling letters suit a separator at `text[i]`.
#[inline(always)]
fn likely_places(text: &[u8]) -> u32 {
    let window = &text[..SEPARATOR.len()];
    let [first, second] =
        TELLING_LETTERS.map(|at| match_bytes(&window[at..].as_chunks().0[0], SEPARATOR[at]));
    first & second
}

/// Splits at the one phrase in lower case or, failing that, the one in any case.
#[cold]
fn parse_untidy(line: Line<'_>) -> Result<Row<'_>> {
    let text = line.text();
    let wanted = "one \"A passes the ball to B\"";
    let error = |guess| Error::unexpected(line.number(), wanted, text, guess);

    let is_between_names = |phrase: &Range<usize>| phrase.start > 0 && phrase.end < text.len();
    for case in [Case::Lower, Case::Any] {
        let mut phrases = Phrases::new(text, case).filter(is_between_names);
        match (phrases.next(), phrases.next()) {
            (Some(phrase), None) => return Ok(Row::around(text, phrase.start, phrase.end)),
            (Some(_), Some(_)) => return Err(error(Some(Cause::LostLineBreaks))),
            (None, _) => {}
        }
    }
    Err(error(None))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn the_quick_ways_find_what_the_general_one_does() {
        let parser = RowParser::new();
        let mut random = Random::new(1);
        let pieces = [
            "Ann",
            "B",
            "xxxxxxxxx",
            " ",
            "\t",
            "\r",
            "\n",
            "\0",
            " p  s",
            "passes the ball to",
        ];
        let mut name = || String::from_iter((0..random.below(6)).map(|_| random.pick(&pieces)));
        let text = String::from_iter(
            (0..30_000).map(|_| format!("{} passes the ball to {}\n", name(), name())),
        );

        let mut chunk = Chunk::new(text.as_bytes(), 1, u64::MAX);
        let mut tidy_rows = 0;
        for line in chunk.clone() {
            tidy_rows += usize::from(parser.tidy_row(chunk.rest()).is_some());
            let (number, row) = parser.take(&mut chunk).unwrap();
            assert_eq!((number, row.ok()), (line.number(), parse_untidy(line).ok()));
        }
        assert!(tidy_rows > 500, "{tidy_rows}");
    }
}
