//! Byte searches that need no crate.

use super::simd::match_bytes;

/// The first position that `sixteen` marks in a chunk of 16, or that `one` accepts in the tail.
#[inline]
fn search(
    text: &[u8],
    sixteen: impl Fn(&[u8; 16]) -> u32,
    one: impl Fn(u8) -> bool,
) -> Option<usize> {
    let mut at = 0;
    while let Some(chunk) = text[at..].first_chunk() {
        match sixteen(chunk) {
            0 => at += 16,
            hits => return Some(at + hits.trailing_zeros() as usize),
        }
    }
    (at..text.len()).find(|&at| one(text[at]))
}

#[inline]
fn find_byte(text: &[u8], wanted: u8) -> Option<usize> {
    search(text, |chunk| match_bytes(chunk, wanted), |byte| byte == wanted)
}

/// The position of the first line feed.
#[inline]
pub fn find_newline(text: &[u8]) -> Option<usize> {
    find_byte(text, b'\n')
}

/// The position of the first space or tab.
#[inline]
pub fn find_blank(text: &[u8]) -> Option<usize> {
    let blanks = |chunk: &[u8; 16]| match_bytes(chunk, b' ') | match_bytes(chunk, b'\t');
    search(text, blanks, super::text::is_blank)
}

/// Appends `text` with invisible characters and stray bytes spelled out.
pub fn escape_into(escaped: &mut String, text: &[u8]) {
    for chunk in text.utf8_chunks() {
        super::text::escape_chunk(escaped, chunk.valid(), chunk.invalid());
    }
}

/// A search for one fixed, non-empty string.
pub struct Finder(&'static [u8]);

impl Finder {
    pub fn new(needle: &'static [u8]) -> Self {
        Self(needle)
    }

    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            at += find_byte(&text[at..], self.0[0])?;
            if text[at..].starts_with(self.0) {
                return Some(at);
            }
            at += 1;
        }
    }
}
