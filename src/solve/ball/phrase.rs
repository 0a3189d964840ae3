//! The words `passes the ball to`, in any letter case and spacing.

use crate::solve::text::blanks::take_word;
use std::ops::Range;

/// The phrase as a tidy row has it between its two names.
pub(crate) const SEPARATOR: &[u8; 20] = b" passes the ball to ";
const WORDS: [&[u8]; 4] = [b"passes", b"the", b"ball", b"to"];

/// Which letter case a phrase must have.
#[derive(Clone, Copy)]
pub(super) enum Case {
    Lower,
    Any,
}

impl Case {
    fn matches(self, found: &[u8], word: &[u8]) -> bool {
        match self {
            Self::Lower => found == word,
            Self::Any => found.eq_ignore_ascii_case(word),
        }
    }
}

/// Each place in a text where the four words follow one another, with the blanks before them.
pub(super) struct Phrases<'a> {
    text_len: usize,
    /// The words that have not yet been tried as the start of a phrase.
    rest: &'a [u8],
    case: Case,
}

impl<'a> Phrases<'a> {
    pub(super) fn new(text: &'a [u8], case: Case) -> Self {
        Self {
            text_len: text.len(),
            rest: text,
            case,
        }
    }

    /// Where the phrase ends, if the words after its first one come next.
    fn end_of_phrase(&self) -> Option<usize> {
        let mut ahead = self.rest;
        for word in &WORDS[1..] {
            if !self.case.matches(take_word(&mut ahead), word) {
                return None;
            }
        }
        Some(self.text_len - ahead.len())
    }
}

impl Iterator for Phrases<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let start = self.text_len - self.rest.len();
            let word = take_word(&mut self.rest);
            if word.is_empty() {
                return None;
            }

            if self.case.matches(word, WORDS[0]) {
                if let Some(end) = self.end_of_phrase() {
                    return Some(start..end);
                }
            }
        }
    }
}

pub(crate) fn holds_phrase(text: &[u8]) -> bool {
    Phrases::new(text, Case::Any).next().is_some()
}
