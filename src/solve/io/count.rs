//! The count that opens fox and ball, and the rows that it promises.

use super::error::{Cause, Error, Result};
use super::lines::{Line, Lines, CTRL_Z};
use super::moves::Move;
use super::phrase::holds_phrase;
use crate::solve::support::bytes::quote;
use crate::solve::support::text::{is_blank, take_word};

const MAX_TITLES: usize = 5;
const WANTED: &str = "a count of rows";

pub(crate) struct Count {
    total: u64,
    /// The rows not yet taken.
    left: u64,
}

impl Count {
    /// Reads the count, past any titles above it.
    pub(crate) fn read(lines: &mut Lines) -> Result<Self> {
        let mut titles = 0;
        while lines.wait()? {
            let Some(line) = lines.arrived().next() else { continue };
            if titles == MAX_TITLES || !is_title(line.text) {
                let total = parse(line)?;
                return Ok(Self { total, left: total });
            }
            titles += 1;
            let (number, title) = (line.number, quote(line.text));
            lines.warn(number, format!("skipped the title {title} above the count"));
        }
        Err(match titles {
            0 => Error::expected(1, WANTED, "an empty input", None),
            _ => Error::ended(lines.number(), WANTED, None),
        })
    }

    pub(crate) fn left(&self) -> u64 {
        self.left
    }

    /// Counts `rows` as taken, which are no more than are left.
    pub(crate) fn take(&mut self, rows: u64) {
        self.left -= rows;
    }

    /// Waits for a line that may hold the next row.
    pub(crate) fn wait(&self, lines: &mut Lines) -> Result<()> {
        if lines.wait()? {
            return Ok(());
        }
        let (total, found) = (self.total, self.total - self.left);
        let wanted = format!("{total} row{}", if total == 1 { "" } else { "s" });
        let found = format!("the end of the input after {found}");
        Err(Error::expected(lines.number(), &wanted, &found, None))
    }

    /// Warns of rows after the last one counted. Reads on only where that cannot block.
    pub(crate) fn warn_of_surplus(&self, lines: &mut Lines) -> Result<()> {
        loop {
            let rest = lines.buffered();
            let is_filler = |byte: u8| is_blank(byte) || matches!(byte, b'\r' | b'\n' | CTRL_Z);
            let filler = rest.iter().take_while(|&&byte| is_filler(byte)).count();
            let breaks = rest[..filler].iter().filter(|&&byte| byte == b'\n').count();
            lines.skip(filler, breaks as u64);
            if !lines.buffered().is_empty() {
                let message =
                    format!("more rows than the count of {}; the rest were left", self.total);
                lines.warn(lines.number(), message);
                return Ok(());
            }
            if !lines.is_finite() || !lines.fill()? {
                return Ok(());
            }
        }
    }
}

fn is_title(text: &[u8]) -> bool {
    !text[0].is_ascii_digit()
        && Move::parse(text).is_none()
        && !holds_phrase(text)
        && Cause::seen_in(text).is_none()
}

fn parse(line: Line) -> Result<u64> {
    let mut rest = line.text;
    let digits = take_word(&mut rest);
    let error = |wanted, guess| Error::unexpected(line.number, wanted, line.text, guess);
    if !digits.iter().all(u8::is_ascii_digit) {
        return Err(error(WANTED, None));
    }
    if !rest.is_empty() {
        return Err(error("a count of rows alone on its line", Some(Cause::LostLineBreaks)));
    }
    let append = |count: u64, digit: &u8| count.checked_mul(10)?.checked_add((digit - b'0').into());
    let count = digits.iter().try_fold(0, append);
    count.ok_or_else(|| error("a count that fits 64 bits", None))
}
