//! The count that opens fox and ball, and the rows that it promises.

use super::ball::phrase::holds_phrase;
use super::error::{Cause, Error, Result};
use super::fox::moves::Move;
use super::input::chunk::{Chunk, Line};
use super::input::lines::Lines;
use super::input::reading::Ending;
use super::text::{blanks::take_word, quote::quote};

/// A title is a line such as "Sample Input", which was copied along with the input.
const MAX_TITLES: usize = 5;
const WANTED: &str = "a count of rows";

/// Reads the count, past any titles above it.
pub(crate) fn read(lines: &mut Lines) -> Result<u64> {
    let mut titles = 0;
    while lines.wait()? {
        let Some(line) = lines.next_row() else {
            continue;
        };
        if titles == MAX_TITLES || !is_title(line.text()) {
            return parse(line);
        }

        titles += 1;
        let number = line.number();
        let title = quote(line.text());
        lines.warn(number, format!("skipped the title {title} above the count"));
    }

    if titles == 0 {
        return Err(Error::empty_input(WANTED));
    }
    Err(Error::ended(lines.number(), WANTED, None))
}

/// Fails if the input had fewer rows than `count`, and warns if it has more.
pub(crate) fn check(lines: &mut Lines, count: u64, ending: Ending) -> Result<()> {
    if let Ending::OfInput { rows_left } = ending {
        let noun = if count == 1 { "row" } else { "rows" };
        let wanted = format!("{count} {noun}");
        let found = format!("the end of the input after {}", count - rows_left);
        return Err(Error::expected(lines.number(), &wanted, &found, None));
    }

    let has_surplus = match ending {
        Ending::Surplus => true,
        Ending::LastRow => has_more_text(lines)?,
        _ => false,
    };
    if has_surplus {
        let message = format!("more rows than the count of {count}; the rest were ignored");
        lines.warn(lines.number(), message);
    }
    Ok(())
}

/// Skips blank lines, and returns whether any text follows them.
///
/// It reads on only if the source is sure to end. A pipe or a terminal might keep it waiting.
fn has_more_text(lines: &mut Lines) -> Result<bool> {
    loop {
        let mut buffered = Chunk::new(lines.buffered(), 0, 0);
        let has_more = buffered.has_more_text();
        let blank_bytes = lines.buffered().len() - buffered.rest().len();
        let blank_lines = buffered.number();
        lines.skip(blank_bytes, blank_lines);

        if has_more {
            return Ok(true);
        }
        if !lines.source().is_finite() || !lines.fill()? {
            return Ok(false);
        }
    }
}

/// A line is no title if it looks like a count, like a row of either puzzle, or like a damaged
/// file.
fn is_title(text: &[u8]) -> bool {
    !text[0].is_ascii_digit()
        && Move::parse(text).is_none()
        && !holds_phrase(text)
        && Cause::seen_in(text).is_none()
}

fn parse(line: Line) -> Result<u64> {
    let mut rest = line.text();
    let digits = take_word(&mut rest);
    let error = |wanted, guess| Error::unexpected(line.number(), wanted, line.text(), guess);

    if !digits.iter().all(u8::is_ascii_digit) {
        return Err(error(WANTED, None));
    }
    if !rest.is_empty() {
        let wanted = "a count of rows alone on its line";
        return Err(error(wanted, Some(Cause::LostLineBreaks)));
    }
    value_of(digits).ok_or_else(|| error("a count that fits in 64 bits", None))
}

/// None if it overflows.
fn value_of(digits: &[u8]) -> Option<u64> {
    let mut value = 0_u64;
    for digit in digits {
        value = value.checked_mul(10)?;
        value = value.checked_add(u64::from(digit - b'0'))?;
    }
    Some(value)
}
