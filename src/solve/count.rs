//! The count that opens fox and ball, and the rows that it promises.

use super::ball::phrase::holds_phrase;
use super::error::{Cause, Error, Result};
use super::fox::moves::Move;
use super::input::chunk::{Chunk, Line};
use super::input::lines::Lines;
use super::input::reading::Ending;
use super::text::{blanks::take_word, quote::quote};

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
    Err(match titles {
        0 => Error::expected(1, WANTED, "an empty input", None),
        _ => Error::ended(lines.number(), WANTED, None),
    })
}

/// Fails if the input had fewer rows than `count`, and warns if it has more.
pub(crate) fn check(lines: &mut Lines, count: u64, ending: Ending) -> Result<()> {
    if let Ending::OfInput { rows_left } = ending {
        let wanted = format!("{count} row{}", if count == 1 { "" } else { "s" });
        let found = format!("the end of the input after {}", count - rows_left);
        return Err(Error::expected(lines.number(), &wanted, &found, None));
    }
    if ending == Ending::Surplus || ending == Ending::LastRow && has_more_text(lines)? {
        let message = format!("more rows than the count of {count}; the rest were left");
        lines.warn(lines.number(), message);
    }
    Ok(())
}

/// Reads on only where that cannot block.
fn has_more_text(lines: &mut Lines) -> Result<bool> {
    loop {
        let mut rest = Chunk::new(lines.buffered(), 0, 0);
        let has_more = rest.has_more_text();
        lines.skip(lines.buffered().len() - rest.rest().len(), rest.number());
        if has_more || !lines.source().is_finite() || !lines.fill()? {
            return Ok(has_more);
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
    let mut rest = line.text();
    let digits = take_word(&mut rest);
    let error = |wanted, guess| Error::unexpected(line.number(), wanted, line.text(), guess);
    if !digits.iter().all(u8::is_ascii_digit) {
        return Err(error(WANTED, None));
    }
    if !rest.is_empty() {
        return Err(error(
            "a count of rows alone on its line",
            Some(Cause::LostLineBreaks),
        ));
    }
    let append = |count: u64, digit: &u8| count.checked_mul(10)?.checked_add((digit - b'0').into());
    let count = digits.iter().try_fold(0, append);
    count.ok_or_else(|| error("a count that fits 64 bits", None))
}
