//! One line as a command.

use crate::solve::io::error::{Cause, Error};
use crate::solve::io::lines::Line;
use crate::solve::support::text::take_word;

const KEYWORDS: [&[u8]; 6] = [b"Delete", b"Put", b"Swap", b"Replace", b"Sort", b"Stop"];
/// Any index beyond this is as far out of range.
const MAX_INDEX: i64 = 1 << 40;

#[derive(Clone, Copy)]
pub(super) enum Command<'a> {
    Delete(i64),
    Put(&'a [u8], i64),
    Swap(&'a [u8], &'a [u8]),
    Replace { new: &'a [u8], old: &'a [u8] },
    Sort,
    Stop,
}

impl<'a> Command<'a> {
    /// Reads a trimmed line, with its keyword in any letter case.
    #[inline(always)]
    pub(super) fn parse(mut text: &'a [u8]) -> Option<Self> {
        let keyword = take_word(&mut text);
        let is = |name: &[u8]| keyword == name || keyword.eq_ignore_ascii_case(name);
        let mut word = || Some(take_word(&mut text)).filter(|word| !word.is_empty());
        let command = match keyword.len() {
            6 if is(b"Delete") => Self::Delete(index(word()?)?),
            3 if is(b"Put") => Self::Put(word()?, index(word()?)?),
            4 if is(b"Swap") => Self::Swap(word()?, word()?),
            7 if is(b"Replace") => Self::Replace { new: word()?, old: word()? },
            4 if is(b"Sort") => Self::Sort,
            4 if is(b"Stop") => Self::Stop,
            _ => return None,
        };
        text.is_empty().then_some(command)
    }
}

fn index(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] => (1, digits),
        digits => (1, digits),
    };
    let append = |value: i64, digit: &u8| {
        digit.is_ascii_digit().then(|| MAX_INDEX.min(value * 10 + i64::from(digit - b'0')))
    };
    let value = digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())?;
    Some(sign * value)
}

/// Whether a trimmed line is a command in the statement's own letter case.
pub(super) fn is_exact(text: &[u8]) -> bool {
    KEYWORDS.contains(&take_word(&mut { text })) && Command::parse(text).is_some()
}

pub(super) fn unknown(line: Line) -> Error {
    let mut rest = line.text;
    let words = std::iter::from_fn(|| Some(take_word(&mut rest)).filter(|word| !word.is_empty()));
    let run_together = words.filter(|word| KEYWORDS.contains(word)).count() > 1;
    let wanted = "Delete INDEX, Put WORD INDEX, Swap WORD WORD, Replace WORD WORD, Sort or Stop";
    Error::unexpected(line.number, wanted, line.text, run_together.then_some(Cause::LostLineBreaks))
}
