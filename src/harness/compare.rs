//! Answers compared as DMOJ does: token by token, where a line break is not a space.

use crate::solve::text::quote::{escape, quote};
use bstr::ByteSlice;
use serde::Serialize;

/// How much of a line is shown on each side of a difference.
const CONTEXT: usize = 40;

/// The first place where two outputs differ. The texts are quoted, escaped and cut short.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Difference {
    /// The line of the actual output, or of the expected one if the actual has ended.
    pub line: usize,
    pub token: usize,
    pub expected: String,
    pub actual: String,
}

const SPACES: &[u8] = b" \t\x0B\x0C\r\n";

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a [u8],
    start: usize,
    opens_line: bool,
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|byte| !SPACES.contains(byte))?;
        let opens_line = end == 0 || text[end..start].find_byteset(b"\r\n").is_some();
        end = text[start..]
            .iter()
            .position(|byte| SPACES.contains(byte))
            .map_or(text.len(), |at| start + at);
        Some(Token {
            text: &text[start..end],
            start,
            opens_line,
        })
    })
}

/// None if they differ in no more than spacing.
pub(crate) fn compare(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    if expected == actual {
        return None;
    }
    let (mut wanted, mut given) = (tokens(expected), tokens(actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if a.text == b.text && a.opens_line == b.opens_line => {}
            (a, b) => return Some(difference(expected, a, actual, b)),
        }
    }
}

fn difference(
    expected: &[u8],
    wanted: Option<Token>,
    actual: &[u8],
    given: Option<Token>,
) -> Difference {
    let shared = match wanted.zip(given) {
        Some((a, b)) => a
            .text
            .iter()
            .zip(b.text)
            .take_while(|(a, b)| a == b)
            .count(),
        None => 0,
    };
    // A token on a new line stands against one that goes on the line before: show that line.
    let goes_on = [wanted, given]
        .iter()
        .flatten()
        .any(|token| !token.opens_line);
    let focus = |text: &[u8], token: Option<Token>| match token {
        Some(token) if !(goes_on && token.opens_line) => Some(token.start + shared),
        _ if !goes_on => None,
        token => text[..token.map_or(text.len(), |token| token.start)]
            .rfind_not_byteset(SPACES)
            .map(|at| at + 1),
    };
    let (in_expected, in_actual) = (focus(expected, wanted), focus(actual, given));
    let before = in_actual.map_or(&expected[..in_expected.unwrap_or(0)], |at| &actual[..at]);
    let (text, longer) = match (wanted, given) {
        (_, Some(token)) if token.opens_line != goes_on => (actual, token.start),
        (token, _) => (expected, token.map_or(0, |token| token.start)),
    };
    Difference {
        line: before.find_iter("\n").count() + 1,
        token: tokens(&text[line_start(text, longer)..longer]).count() + 1,
        expected: excerpt(expected, in_expected),
        actual: excerpt(actual, in_actual),
    }
}

/// The first byte that differs, for outputs whose tokens are the same.
pub(crate) fn whitespace_difference(expected: &[u8], actual: &[u8]) -> Difference {
    let at = expected
        .iter()
        .zip(actual)
        .take_while(|(a, b)| a == b)
        .count();
    let start = line_start(actual, at);
    let around = |text: &[u8]| excerpt(text, (start < text.len()).then_some(at));
    Difference {
        line: actual[..at].find_iter("\n").count() + 1,
        token: tokens(&actual[start..at]).count() + 1,
        expected: around(expected),
        actual: around(actual),
    }
}

impl Difference {
    /// Its place, and then its texts.
    pub(crate) fn details(&self) -> Vec<String> {
        let place = format!(
            "first difference on line {}, token {}",
            self.line, self.token
        );
        [place].into_iter().chain(self.texts()).collect()
    }

    /// The two texts, one above the other.
    pub(crate) fn texts(&self) -> [String; 2] {
        [
            format!("expected {}", self.expected),
            format!("actual   {}", self.actual),
        ]
    }
}

fn line_start(text: &[u8], at: usize) -> usize {
    text[..at]
        .rfind_byte(b'\n')
        .map_or(0, |newline| newline + 1)
}

/// The line around `at`, with its line end.
fn excerpt(text: &[u8], at: Option<usize>) -> String {
    let Some(at) = at else {
        return "the end of the output".into();
    };
    let (start, end) = (
        line_start(text, at),
        text[at..]
            .find_byte(b'\n')
            .map_or(text.len(), |end| at + end + 1),
    );
    if end - start <= CONTEXT {
        return quote(&text[start..end]);
    }
    let is_boundary = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let widened = |from: usize| {
        (from..end)
            .take(4)
            .find(is_boundary)
            .unwrap_or(from.min(end))
    };
    let (from, to) = (
        widened(start.max(at.saturating_sub(CONTEXT))),
        widened(at + CONTEXT),
    );
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!(
        "{}\"{}\"{}",
        dots(from > start),
        escape(&text[from..to]),
        dots(to < end)
    )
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

    #[test]
    fn any_bytes_can_be_compared() {
        let pieces: [&[u8]; 7] = [b"", b"a", b" ", b"\n", b"\r", b"\xC3", &[0xA9; 50]];
        let text = |number: usize| [1, 7, 49].map(|place| pieces[number / place % 7]).concat();
        for (expected, actual) in (0..343 * 343).map(|pair| (text(pair / 343), text(pair % 343))) {
            let is_accepted = |a, b| compare(a, b).is_none();
            assert_eq!(
                is_accepted(&expected, &actual),
                is_accepted(&actual, &expected)
            );
            if expected != actual && is_accepted(&expected, &actual) {
                let is_break = |&byte: &u8| byte == b'\n';
                let pairs = expected
                    .split_inclusive(is_break)
                    .zip(actual.split_inclusive(is_break));
                let same_lines = pairs
                    .take_while(|(a, b)| a == b && a.ends_with(b"\n"))
                    .count();
                assert_eq!(
                    whitespace_difference(&expected, &actual).line,
                    same_lines + 1
                );
            }
        }
    }

    #[test]
    fn a_long_line_is_shown_around_the_difference() {
        let line = |word: &str| format!("{0}{word} {0}\n", "é ".repeat(500));
        let found = difference(&line("right"), &line("wrong"));
        assert!(
            found.starts_with("1:501 ...\"")
                && found.contains("é right é")
                && found.contains("é wrong é")
        );
        assert!(found.len() < 220 && !found.contains("\\x"));
    }
}
