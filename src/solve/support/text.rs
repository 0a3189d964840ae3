//! Blanks, and the words between them.

use super::bytes;
use super::key::{pack, piece_starts};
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
#[inline(always)]
fn word_length(text: &[u8]) -> usize {
    let first_blank =
        |bytes: &_| (match_bytes(bytes, b' ') | match_bytes(bytes, b'\t')).trailing_zeros();
    match (text.first_chunk().map(first_blank), text.len()) {
        (Some(at @ ..16), _) => at as usize,
        (None, length @ 4..16) => {
            let ((low, high), [a, b, c, d]) = (pack(text), piece_starts(length));
            let at =
                first_blank(&(u128::from(high) << 64 | u128::from(low)).to_le_bytes()) as usize;
            [a, b, c, d, length][at.min(16) / 4] + at % 4
        }
        (_, length) => bytes::find_blank(text).unwrap_or(length),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_ends_at_the_first_blank_whatever_the_length() {
        for length in 0..40 {
            for (space, tab) in (0..=length).flat_map(|a| (0..=length).map(move |b| (a, b))) {
                let mut text = vec![b'x'; length + 1];
                (text[space], text[tab]) = (b' ', b'\t');
                assert_eq!(word_length(&text[..length]), space.min(tab));
            }
        }
    }
}
