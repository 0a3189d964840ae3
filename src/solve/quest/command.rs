//! One line as a command.

use crate::solve::error::{Cause, Error};
use crate::solve::input::chunk::Line;
use crate::solve::text::blanks::{blank_bits, take_word};
use crate::solve::text::record::Text;

const KEYWORDS: [&[u8]; 6] = [b"Delete", b"Put", b"Swap", b"Replace", b"Sort", b"Stop"];
/// A larger index is read as this one, which is out of range too, so no number overflows.
const MAX_INDEX: i64 = 1 << 40;
/// Two vectors hold a line of this length.
const SHORT_LINE_BYTES: usize = 32;
/// In each of eight bytes, the one bit in which the two cases of a letter differ.
const CASE_BITS: u64 = u64::from_le_bytes([0x20; 8]);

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
    pub(super) fn parse(mut text: &'a [u8]) -> Option<Self> {
        let keyword = take_word(&mut text);
        let first = take_word(&mut text);
        let second = take_word(&mut text);
        if !text.is_empty() {
            return None;
        }
        Self::from_words(keyword.into(), first.into(), second.into())
    }

    /// The same with no loop, for a short line whose words are one blank apart. It gives none for
    /// any other line. `onward` is the line with all that follows it.
    ///
    /// ```text
    /// the line                      Delete 12
    /// 1. a bit for each blank       ......1..
    /// 2. three more at its end      ......1..111
    /// 3. the lowest three are the   6, 9 and 10
    ///    ends of the words          `Delete`, `12`, and an empty one
    /// ```
    #[inline(always)]
    pub(super) fn parse_short(text: &'a [u8], onward: &'a [u8]) -> Option<Self> {
        let [low, high] = onward.as_chunks().0.first_chunk()?;
        if text.len() > SHORT_LINE_BYTES {
            return None;
        }

        let len = text.len() as u32;
        let all_blanks = u64::from(blank_bits(low) | blank_bits(high) << low.len());
        let blanks_in_line = all_blanks & ((1 << len) - 1);
        let mut ends = blanks_in_line | (0b111 << len);

        let mut next_end = || {
            let end = ends.trailing_zeros();
            ends &= ends - 1;
            end
        };
        let keyword_end = next_end();
        let first_end = next_end();
        let second_end = next_end();

        // A double blank counts as an empty word. After the first argument, that makes a fourth
        // word. After the keyword, it needs a test of its own.
        let has_three_words_at_most = second_end >= len;
        let has_single_blanks = first_end > keyword_end + 1 || keyword_end == len;
        if !(has_three_words_at_most && has_single_blanks) {
            return None;
        }

        let word = |start: u32, end| Text::at(onward, [start.min(len), end - start]);
        let first = word(keyword_end + 1, first_end);
        let second = word(first_end + 1, second_end);
        Self::from_words(word(0, keyword_end), first, second)
    }

    /// A word that the line lacks is empty.
    #[inline(always)]
    fn from_words(keyword: Text, first: Text<'a>, second: Text<'a>) -> Option<Self> {
        // The first eight bytes, padded with zeros, are compared as one number.
        let in_capitals = (keyword.head() as u64 & !CASE_BITS).to_le_bytes();
        let lengths = (keyword.len(), first.len(), second.len());

        let command = match (&in_capitals, lengths) {
            (b"DELETE\0\0", (6, 1.., 0)) => Self::Delete(parse_index(first.bytes())?),
            (b"PUT\0\0\0\0\0", (3, 1.., 1..)) => {
                Self::Put(first.bytes(), parse_index(second.bytes())?)
            }
            (b"SWAP\0\0\0\0", (4, 1.., 1..)) => Self::Swap(first.bytes(), second.bytes()),
            (b"REPLACE\0", (7, 1.., 1..)) => Self::Replace {
                new: first.bytes(),
                old: second.bytes(),
            },
            (b"SORT\0\0\0\0", (4, 0, 0)) => Self::Sort,
            (b"STOP\0\0\0\0", (4, 0, 0)) => Self::Stop,
            _ => return None,
        };
        Some(command)
    }
}

/// A whole number of any length and sign.
#[inline(always)]
fn parse_index(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] => (1, digits),
        digits => (1, digits),
    };
    if digits.is_empty() {
        return None;
    }

    let mut value = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = MAX_INDEX.min(value * 10 + i64::from(digit - b'0'));
    }
    Some(sign * value)
}

/// Whether a trimmed line is a command in the statement's own letter case.
pub(super) fn is_exact(text: &[u8]) -> bool {
    let mut rest = text;
    KEYWORDS.contains(&take_word(&mut rest)) && Command::parse(text).is_some()
}

/// The error for a line that is no command.
pub(super) fn not_a_command(line: Line) -> Error {
    let mut rest = line.text();
    let mut keywords = 0;
    while !rest.is_empty() {
        keywords += usize::from(KEYWORDS.contains(&take_word(&mut rest)));
    }

    let guess = (keywords > 1).then_some(Cause::LostLineBreaks);
    let wanted = "Delete INDEX, Put WORD INDEX, Swap WORD WORD, Replace WORD WORD, Sort or Stop";
    Error::unexpected(line.number(), wanted, line.text(), guess)
}
