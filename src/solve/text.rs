//! What counts as blank, and how input is quoted in a message.

use super::bytes;
use super::simd::match_bytes;

#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

#[inline]
pub fn trim(mut text: &[u8]) -> &[u8] {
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
pub fn take_word<'a>(text: &mut &'a [u8]) -> &'a [u8] {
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
    let Some(first) = text.first_chunk() else {
        return text.iter().position(|&byte| is_blank(byte)).unwrap_or(text.len());
    };
    match match_bytes(first, b' ') | match_bytes(first, b'\t') {
        0 => bytes::find_blank(text).unwrap_or(text.len()),
        blanks => blanks.trailing_zeros() as usize,
    }
}

/// `text` in quotes and escaped. A long one loses its middle: names may differ only at the end.
pub fn quote(text: &[u8]) -> String {
    const HEAD: usize = 44;
    const TAIL: usize = 16;
    let character_start = |at: usize| {
        let start = (at - 3..=at).rev().find(|&at| text[at] & 0xC0 != 0x80);
        start.unwrap_or(at)
    };
    let mut quoted = String::from('"');
    if text.len() <= HEAD + TAIL + 8 {
        bytes::escape_into(&mut quoted, text);
    } else {
        bytes::escape_into(&mut quoted, &text[..character_start(HEAD)]);
        quoted.push_str("...");
        bytes::escape_into(&mut quoted, &text[character_start(text.len() - TAIL)..]);
    }
    quoted + "\""
}

/// Appends a stretch of UTF-8 and the stray bytes that follow it.
pub fn escape_chunk(escaped: &mut String, valid: &str, stray: &[u8]) {
    for character in valid.chars() {
        match character {
            '\'' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped.extend(stray.escape_ascii().map(char::from));
}
