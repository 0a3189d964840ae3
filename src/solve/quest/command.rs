//! One line as a command.

use crate::solve::error::{Cause, Error};
use crate::solve::input::chunk::Line;
use crate::solve::text::blanks::{blanks, take_word};
use crate::solve::text::record::Text;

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
    pub(super) fn parse(mut text: &'a [u8]) -> Option<Self> {
        let [keyword, first, second] = [(); 3].map(|()| take_word(&mut text));
        Self::from_words(Text::from(keyword), first.into(), second.into())
            .filter(|_| text.is_empty())
    }

    /// The same, with no loop, for a line of up to 32 bytes whose words are one blank apart.
    /// `onward` is the line with all that follows it.
    #[inline(always)]
    pub(super) fn parse_short(text: &'a [u8], onward: &'a [u8]) -> Option<Self> {
        let (Some([low, high]), len @ ..=32) =
            (onward.as_chunks().0.first_chunk(), text.len() as u32)
        else {
            return None;
        };
        let ends = u64::from(blanks(low) | blanks(high) << 16) & ((1 << len) - 1) | 7 << len;
        let later = ends & (ends - 1);
        let [a, b, c] = [ends, later, later & (later - 1)].map(u64::trailing_zeros);
        let word = |start: u32, end| Text::at(onward, [start.min(len), end - start]);
        let is_tidy = c >= len && (b > a + 1 || a == len);
        Self::from_words(word(0, a), word(a + 1, b), word(b + 1, c)).filter(|_| is_tidy)
    }

    #[inline(always)]
    fn from_words(keyword: Text, first: Text<'a>, second: Text<'a>) -> Option<Self> {
        // Clears the bit in which the two cases of a letter differ.
        let upper = (keyword.head() as u64 & u64::from_le_bytes([!0x20; 8])).to_le_bytes();
        Some(match (&upper, keyword.len(), first.len(), second.len()) {
            (b"DELETE\0\0", 6, 1.., 0) => Self::Delete(index(first.bytes())?),
            (b"PUT\0\0\0\0\0", 3, 1.., 1..) => Self::Put(first.bytes(), index(second.bytes())?),
            (b"SWAP\0\0\0\0", 4, 1.., 1..) => Self::Swap(first.bytes(), second.bytes()),
            (b"REPLACE\0", 7, 1.., 1..) => Self::Replace {
                new: first.bytes(),
                old: second.bytes(),
            },
            (b"SORT\0\0\0\0", 4, 0, 0) => Self::Sort,
            (b"STOP\0\0\0\0", 4, 0, 0) => Self::Stop,
            _ => return None,
        })
    }
}

#[inline(always)]
fn index(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] => (1, digits),
        digits => (1, digits),
    };
    let append = |value: i64, digit: &u8| {
        (digit.is_ascii_digit() && value < MAX_INDEX).then(|| value * 10 + i64::from(digit - b'0'))
    };
    let huge = || digits.iter().all(u8::is_ascii_digit).then_some(MAX_INDEX);
    Some(
        sign * digits
            .iter()
            .try_fold(0, append)
            .or_else(huge)
            .filter(|_| !digits.is_empty())?,
    )
}

/// Whether a trimmed line is a command in the statement's own letter case.
pub(super) fn is_exact(text: &[u8]) -> bool {
    KEYWORDS.contains(&take_word(&mut { text })) && Command::parse(text).is_some()
}

pub(super) fn unknown(line: Line) -> Error {
    let mut rest = line.text();
    let words = std::iter::from_fn(|| Some(take_word(&mut rest)).filter(|word| !word.is_empty()));
    let run_together = words.filter(|word| KEYWORDS.contains(word)).count() > 1;
    let wanted = "Delete INDEX, Put WORD INDEX, Swap WORD WORD, Replace WORD WORD, Sort or Stop";
    Error::unexpected(
        line.number(),
        wanted,
        line.text(),
        run_together.then_some(Cause::LostLineBreaks),
    )
}
