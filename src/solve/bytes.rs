//! Byte searches on memchr and bstr. `bytes_std.rs` is the twin that submissions carry.

use bstr::ByteSlice;

/// The position of the first line feed.
#[inline]
pub fn find_newline(text: &[u8]) -> Option<usize> {
    memchr::memchr(b'\n', text)
}

/// The position of the first space or tab.
#[inline]
pub fn find_blank(text: &[u8]) -> Option<usize> {
    text.find_byteset(b" \t")
}

/// Appends `text` with invisible characters and stray bytes spelled out.
pub fn escape_into(escaped: &mut String, text: &[u8]) {
    for chunk in ByteSlice::utf8_chunks(text) {
        super::text::escape_chunk(escaped, chunk.valid(), chunk.invalid());
    }
}

/// A search for one fixed, non-empty string.
pub struct Finder(bstr::Finder<'static>);

impl Finder {
    pub fn new(needle: &'static [u8]) -> Self {
        Self(bstr::Finder::new(needle))
    }

    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        self.0.find(text)
    }
}
