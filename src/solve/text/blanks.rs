//! Blanks, and the words between them.

use super::simd::match_bytes;
use bstr::ByteSlice;

pub(crate) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// The position of the first space or tab.
pub(crate) fn find_blank(text: &[u8]) -> Option<usize> {
    text.find_byteset(b" \t")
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

    // Most words are over before a call to a general search would have begun.
    let first_bytes = text.first_chunk();
    let first_blank = first_bytes.map(|bytes| blank_bits(bytes).trailing_zeros());
    let length = match first_blank {
        Some(at @ ..16) => at as usize,
        _ => find_blank(text).unwrap_or(text.len()),
    };

    let (word, rest) = text.split_at(length);
    *text = rest;
    word
}

/// Bit `i` tells whether `bytes[i]` is blank.
#[inline(always)]
pub(crate) fn blank_bits(bytes: &[u8; 16]) -> u32 {
    match_bytes(bytes, b' ') | match_bytes(bytes, b'\t')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_ends_at_the_first_blank_whatever_the_length() {
        for length in 1..40 {
            for space in 1..=length {
                for tab in 1..=length {
                    let mut text = vec![b'x'; length + 1];
                    text[space] = b' ';
                    text[tab] = b'\t';
                    assert_eq!(take_word(&mut &text[..length]).len(), space.min(tab));
                }
            }
        }
    }
}
