//! Answers compared as DMOJ does: token by token, where a line break is not a space.

use crate::solve::text::quote::{escape, quote};
use bstr::ByteSlice;
use serde::Serialize;

/// How much of a line is shown on each side of a difference.
const CONTEXT_BYTES: usize = 40;
const MAX_UTF8_CHARACTER_BYTES: usize = 4;
const WHITESPACE: &[u8] = b" \t\x0B\x0C\r\n";

/// The first place where two outputs differ. The texts are quoted, escaped and cut short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Difference {
    /// The line of the actual output, or of the expected one if the actual has ended.
    line: usize,
    /// The token's number on its line. Both numbers count from 1.
    token: usize,
    expected: String,
    actual: String,
}

impl Difference {
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    #[cfg(test)]
    pub(super) fn token(&self) -> usize {
        self.token
    }

    /// Its place, and then its texts.
    pub(crate) fn details(&self) -> Vec<String> {
        let Self { line, token, .. } = self;
        let mut lines = vec![format!("first difference on line {line}, token {token}")];
        lines.extend(self.texts());
        lines
    }

    /// The two texts, one above the other.
    pub(crate) fn texts(&self) -> [String; 2] {
        [
            format!("expected {}", self.expected),
            format!("actual   {}", self.actual),
        ]
    }
}

/// None if they differ in no more than spacing.
pub(crate) fn compare(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    if expected == actual {
        return None;
    }

    let mut expected_tokens = tokens(expected);
    let mut actual_tokens = tokens(actual);
    loop {
        match (expected_tokens.next(), actual_tokens.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if a.text == b.text && a.place == b.place => {}
            (a, b) => return Some(locate(Side::new(expected, a), Side::new(actual, b))),
        }
    }
}

/// The first byte that differs, for outputs whose tokens are the same.
pub(crate) fn whitespace_difference(expected: &[u8], actual: &[u8]) -> Difference {
    let at = common_prefix_len(expected, actual);
    let start = line_start(actual, at);
    let excerpt_of = |text: &[u8]| {
        let has_line = start < text.len();
        excerpt(text, has_line.then_some(at))
    };

    Difference {
        line: line_number(actual, at),
        token: token_number(actual, at),
        expected: excerpt_of(expected),
        actual: excerpt_of(actual),
    }
}

/// Where a token stands on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    First,
    Later,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a [u8],
    start: usize,
    place: Place,
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let gap_len = text[end..].iter().position(|byte| !is_whitespace(byte))?;
        let start = end + gap_len;
        let opens_line = end == 0 || text[end..start].find_byteset(b"\r\n").is_some();
        let place = if opens_line {
            Place::First
        } else {
            Place::Later
        };

        end = match text[start..].iter().position(is_whitespace) {
            Some(len) => start + len,
            None => text.len(),
        };
        Some(Token {
            text: &text[start..end],
            start,
            place,
        })
    })
}

fn is_whitespace(byte: &u8) -> bool {
    WHITESPACE.contains(byte)
}

/// One of two outputs, with its first token that the other does not match.
struct Side<'a> {
    text: &'a [u8],
    /// None if this output has ended.
    token: Option<Token<'a>>,
}

impl<'a> Side<'a> {
    fn new(text: &'a [u8], token: Option<Token<'a>>) -> Self {
        Self { text, token }
    }

    /// Where its token starts, if it has one in that `place`.
    fn token_start(&self, place: Place) -> Option<usize> {
        let token = self.token?;
        (token.place == place).then_some(token.start)
    }

    /// The byte to show the text around, for tokens that start with `shared_len` equal bytes.
    /// None stands for the end of the output.
    fn focus(&self, place: Place, shared_len: usize) -> Option<usize> {
        if let Some(start) = self.token_start(place) {
            return Some(start + shared_len);
        }
        match place {
            Place::First => None,
            // The other output's line goes on, so this shows where the same line ends here.
            Place::Later => self.end_of_previous_token(),
        }
    }

    fn end_of_previous_token(&self) -> Option<usize> {
        let next_start = self.token.map_or(self.text.len(), |token| token.start);
        let last_byte = self.text[..next_start].rfind_not_byteset(WHITESPACE)?;
        Some(last_byte + 1)
    }
}

/// Describes a mismatch. At least one side has a token.
fn locate(expected: Side, actual: Side) -> Difference {
    // If either output goes on with its line, that line differs, whatever the other does.
    let goes_on = |side: &Side| side.token_start(Place::Later).is_some();
    let place = if goes_on(&expected) || goes_on(&actual) {
        Place::Later
    } else {
        Place::First
    };

    let shared_len = match (expected.token, actual.token) {
        (Some(a), Some(b)) => common_prefix_len(a.text, b.text),
        _ => 0,
    };
    let expected_focus = expected.focus(place, shared_len);
    let actual_focus = actual.focus(place, shared_len);

    let line = match actual_focus {
        Some(at) => line_number(actual.text, at),
        None => line_number(expected.text, expected_focus.unwrap_or(0)),
    };
    let token = match actual.token_start(place) {
        Some(at) => token_number(actual.text, at),
        None => token_number(expected.text, expected.token_start(place).unwrap_or(0)),
    };
    Difference {
        line,
        token,
        expected: excerpt(expected.text, expected_focus),
        actual: excerpt(actual.text, actual_focus),
    }
}

fn common_prefix_len(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn line_number(text: &[u8], at: usize) -> usize {
    text[..at].find_iter("\n").count() + 1
}

/// The number that a token starting at `at` has on its line.
fn token_number(text: &[u8], at: usize) -> usize {
    tokens(&text[line_start(text, at)..at]).count() + 1
}

fn line_start(text: &[u8], at: usize) -> usize {
    match text[..at].rfind_byte(b'\n') {
        Some(newline) => newline + 1,
        None => 0,
    }
}

/// Where the line ends, after its line break.
fn line_end(text: &[u8], at: usize) -> usize {
    match text[at..].find_byte(b'\n') {
        Some(distance) => at + distance + 1,
        None => text.len(),
    }
}

/// The line around `at`, with its line break.
fn excerpt(text: &[u8], at: Option<usize>) -> String {
    let Some(at) = at else {
        return "the end of the output".into();
    };
    let start = line_start(text, at);
    let end = line_end(text, at);
    if end - start <= CONTEXT_BYTES {
        return quote(&text[start..end]);
    }

    let context_start = start.max(at.saturating_sub(CONTEXT_BYTES));
    let from = next_character_start(&text[..end], context_start);
    let to = next_character_start(&text[..end], at + CONTEXT_BYTES);

    let dots_before = if from > start { "..." } else { "" };
    let dots_after = if to < end { "..." } else { "" };
    format!("{dots_before}\"{}\"{dots_after}", escape(&text[from..to]))
}

/// Moves `from` on, so that a cut there splits no character. Invalid UTF-8 is cut anywhere.
fn next_character_start(text: &[u8], from: usize) -> usize {
    let is_continuation = |byte: u8| byte & 0xC0 == 0x80;
    let mut nearby = (from..text.len()).take(MAX_UTF8_CHARACTER_BYTES);
    let found = nearby.find(|&at| !is_continuation(text[at]));
    found.unwrap_or(from.min(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(expected: &str, actual: &str) -> String {
        let found = compare(expected.as_bytes(), actual.as_bytes()).expect("they differ");
        format!(
            "{}:{} {} {}",
            found.line, found.token, found.expected, found.actual
        )
    }

    #[test]
    fn whitespace_counts_only_as_a_line_break_or_not() {
        for actual in ["a b\nc\n", "a b\nc", "\n a\t b \r\n\n c\n\n", "a\x0Bb\rc"] {
            assert_eq!(compare(b"a b\nc\n", actual.as_bytes()), None);
        }
        assert_eq!(
            difference("a b\nc\n", "a b c\n"),
            r#"1:3 "a b\n" "a b c\n""#
        );
        assert_eq!(difference("a b\n", "a\nb\n"), r#"1:2 "a b\n" "a\n""#);
        assert_eq!(difference("a\nb\n", "a\nB\n"), r#"2:1 "b\n" "B\n""#);
        assert_eq!(
            difference("a\nb\n", "a\n"),
            r#"2:1 "b\n" the end of the output"#
        );
        assert_eq!(
            difference("", "\n\u{FEFF}a"),
            r#"2:1 the end of the output "\u{feff}a""#
        );
    }

    #[test]
    fn a_difference_in_whitespace_is_shown_on_its_line() {
        let shown = |actual: &str| {
            let found = whitespace_difference(b"a b\nc\n", actual.as_bytes());
            format!("{} {} {}", found.line, found.expected, found.actual)
        };
        assert_eq!(shown("a b \nc\n"), r#"1 "a b\n" "a b \n""#);
        assert_eq!(shown("a b\r\nc\r\n"), r#"1 "a b\n" "a b\r\n""#);
        assert_eq!(shown("a b\nc"), r#"2 "c\n" "c""#);
        assert_eq!(shown("a b\nc\n\n"), r#"3 the end of the output "\n""#);
    }

    /// Every text that is made of three pieces.
    fn awkward_texts() -> Vec<Vec<u8>> {
        let pieces: [&[u8]; 7] = [b"", b"a", b" ", b"\n", b"\r", b"\xC3", &[0xA9; 50]];
        let mut texts = Vec::new();
        for first in pieces {
            for second in pieces {
                texts.extend(pieces.map(|third| [first, second, third].concat()));
            }
        }
        texts
    }

    /// How many whole lines the two texts start with that are the same.
    fn equal_lines(a: &[u8], b: &[u8]) -> usize {
        let pairs = a.lines_with_terminator().zip(b.lines_with_terminator());
        let equal = pairs.take_while(|(a, b)| a == b && a.ends_with(b"\n"));
        equal.count()
    }

    #[test]
    fn any_bytes_can_be_compared() {
        let texts = awkward_texts();
        for expected in &texts {
            for actual in &texts {
                let is_accepted = compare(expected, actual).is_none();
                assert_eq!(is_accepted, compare(actual, expected).is_none());

                if is_accepted && expected != actual {
                    let found = whitespace_difference(expected, actual);
                    assert_eq!(found.line, equal_lines(expected, actual) + 1);
                }
            }
        }
    }

    #[test]
    fn a_long_line_is_shown_around_the_difference() {
        let line = |word: &str| format!("{0}{word} {0}\n", "é ".repeat(500));
        let found = difference(&line("right"), &line("wrong"));
        assert!(found.starts_with("1:501 ...\""));
        assert!(found.contains("é right é"));
        assert!(found.contains("é wrong é"));
        assert!(found.len() < 220);
        assert!(!found.contains("\\x"));
    }
}
