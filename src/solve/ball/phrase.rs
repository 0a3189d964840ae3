//! The words `passes the ball to`, in any letter case and spacing.

use crate::solve::text::blanks::take_word;
use std::ops::Range;

pub(crate) const SEPARATOR: &[u8; 20] = b" passes the ball to ";
const WORDS: [&[u8]; 4] = [b"passes", b"the", b"ball", b"to"];

/// Each place in `text` where the four words follow one another, as `same` compares them.
pub(crate) fn find_phrases(
    text: &[u8],
    same: fn(&[u8], &[u8]) -> bool,
) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut rest = text;
    std::iter::from_fn(move || loop {
        let start = text.len() - rest.len();
        let first = take_word(&mut rest);
        if first.is_empty() {
            return None;
        }
        let mut ahead = rest;
        if same(first, WORDS[0])
            && WORDS[1..]
                .iter()
                .all(|word| same(take_word(&mut ahead), word))
        {
            return Some(start..text.len() - ahead.len());
        }
    })
}

pub(crate) fn holds_phrase(text: &[u8]) -> bool {
    find_phrases(text, <[u8]>::eq_ignore_ascii_case)
        .next()
        .is_some()
}
