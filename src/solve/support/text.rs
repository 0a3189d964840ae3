//! Blanks, and the words between them.

use super::bytes;
use super::simd::match_bytes;

pub(crate) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub(crate) fn trim(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = text {
        text = rest;
    }
    while let [rest @ .., b' ' | b'\t'] = text {
        text = rest;
    }
    text
}

/// Takes the first word off `text`. It is empty when only blanks were left.
#[inline(always)]
pub(crate) fn take_word<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    while let [b' ' | b'\t', rest @ ..] = text {
        *text = rest;
    }
    let (word, rest) = text.split_at(word_length(text));
    *text = rest;
    word
}

/// Most words are over before a call to a general search would have begun.
fn word_length(text: &[u8]) -> usize {
    let Some(first) = text.first_chunk() else {
        return text.iter().position(|&byte| is_blank(byte)).unwrap_or(text.len());
    };
    match match_bytes(first, b' ') | match_bytes(first, b'\t') {
        0 => bytes::find_blank(text).unwrap_or(text.len()),
        blanks => blanks.trailing_zeros() as usize,
    }
}
