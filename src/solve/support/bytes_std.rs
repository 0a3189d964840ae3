//! Byte strings with no crate.

use super::simd::match_bytes;

#[inline]
pub(crate) fn find_newline(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    while let Some(chunk) = text[at..].first_chunk() {
        match match_bytes(chunk, b'\n') {
            0 => at += 16,
            hits => return Some(at + hits.trailing_zeros() as usize),
        }
    }
    (at..text.len()).find(|&at| text[at] == b'\n')
}

pub(crate) fn find_last_newline(text: &[u8]) -> Option<usize> {
    text.iter().rposition(|&byte| byte == b'\n')
}

/// The position of the first space or tab.
pub(crate) fn find_blank(text: &[u8]) -> Option<usize> {
    text.iter().position(|&byte| byte == b' ' || byte == b'\t')
}

/// A search for one fixed, non-empty string.
pub(crate) fn searcher(needle: &'static [u8]) -> impl Fn(&[u8]) -> bool {
    move |text| text.windows(needle.len()).any(|at| at[0] == needle[0] && at == needle)
}

/// The start of `text`, in quotes and escaped.
pub(crate) fn quote(text: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&text[..text.len().min(60)]))
}
