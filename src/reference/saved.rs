//! An input as people save it, rewritten line by line as the statement writes it.
//!
//! Each byte becomes the character of that number. So names and words that are not UTF-8 fit in a
//! string, and keep their order.

use super::{MOVES, PHRASE};
use crate::puzzle::Puzzle;
use std::io::{self, BufRead, BufReader, Read};

const BLANKS: [char; 2] = [' ', '\t'];
const KEYWORDS: [&str; 6] = ["Delete", "Put", "Swap", "Replace", "Sort", "Stop"];

/// The next line with its line feed, or nothing at the end.
pub(super) fn read_line(source: &mut impl BufRead) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.read_until(b'\n', &mut bytes)?;
    Ok(encoding_rs::mem::decode_latin1(&bytes).into_owned())
}

pub(super) struct TidyRows<R> {
    puzzle: Puzzle,
    source: BufReader<R>,
    lines_read: u64,
    /// Whether the count, or quest's list, has been read.
    has_begun: bool,
    first_untidy_line: Option<u64>,
}

impl<R: Read> TidyRows<R> {
    pub(super) fn new(puzzle: Puzzle, input: R) -> Self {
        let source = BufReader::new(input);
        Self {
            puzzle,
            source,
            lines_read: 0,
            has_begun: false,
            first_untidy_line: None,
        }
    }

    /// Skips blank lines and titles. A row that breaks the rules stays wrong.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        loop {
            let line = read_line(&mut self.source)?;
            if line.is_empty() {
                return Ok(None);
            }
            self.lines_read += 1;
            let text = line.strip_suffix(['\n', '\x1A']).unwrap_or(&line);
            let row = self.tidy(text.strip_suffix('\r').unwrap_or(text).trim_matches(BLANKS));
            if line.ends_with('\n') && row.as_deref() != Some(text) {
                self.first_untidy_line.get_or_insert(self.lines_read);
            }
            if row.is_some() {
                self.has_begun = true;
                return Ok(row);
            }
        }
    }

    fn tidy(&self, text: &str) -> Option<String> {
        let is_count = text.chars().next()?.is_ascii_digit();
        Some(match (self.puzzle, self.has_begun) {
            (Puzzle::Fox | Puzzle::Ball, false) => is_count.then_some(text)?.into(),
            (Puzzle::Fox, true) => spelled(text, &MOVES).into(),
            (Puzzle::Ball, true) => pass(text).unwrap_or_else(|| text.into()),
            (Puzzle::Quest, _) => {
                let (mut first, rest) = text.split_once(BLANKS).unwrap_or((text, ""));
                if self.has_begun {
                    first = spelled(first, &KEYWORDS);
                }
                joined(first, rest)
            }
        })
    }
}

/// The first line near the start of `input` that is not as the statement writes it.
pub(crate) fn first_untidy_line(puzzle: Puzzle, input: impl Read) -> Option<u64> {
    let mut rows = TidyRows::new(puzzle, input.take(1 << 22));
    while rows.first_untidy_line.is_none() && rows.next().ok()?.is_some() {}
    rows.first_untidy_line
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(BLANKS).filter(|word| !word.is_empty())
}

fn joined(first: &str, rest: &str) -> String {
    words(rest).fold(first.into(), |row, word| row + " " + word)
}

/// `word` in the statement's own letter case, if it is one of `known`.
fn spelled<'a>(word: &'a str, known: &[&'a str]) -> &'a str {
    known
        .iter()
        .find(|name| name.eq_ignore_ascii_case(word))
        .map_or(word, |name| name)
}

/// Splits a row at the phrase in lower case or, failing that, in any case.
fn pass(row: &str) -> Option<String> {
    let all = Vec::from_iter(words(row));
    let find = |same: fn(&str, &str) -> bool| {
        // The phrase, with the last word of one name and the first of the other.
        all.windows(6)
            .find(|six| words(PHRASE).zip(&six[1..]).all(|(a, b)| same(a, b)))
    };
    let six = find(str::eq).or_else(|| find(str::eq_ignore_ascii_case))?;
    let start = |word: &str| word.as_ptr().addr() - row.as_ptr().addr();
    Some(
        [
            &row[..start(six[0]) + six[0].len()],
            PHRASE,
            &row[start(six[5])..],
        ]
        .concat(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_untidy_line_is_found() {
        for (puzzle, input, line) in [
            (Puzzle::Fox, "2\nRock\nFox\n", None),
            (Puzzle::Fox, "2\nRock\nfox\n", Some(3)),
            (Puzzle::Fox, "Sample\n1\nRock\n", Some(1)),
            (Puzzle::Ball, "1\nA passes the ball to A\n", None),
            (Puzzle::Ball, "1\nA passes the ball to A\r\n", Some(2)),
            (Puzzle::Quest, "a b\nPut c 1\nStop\n", None),
            (Puzzle::Quest, "a b\nPut  c 1\nStop\n", Some(2)),
        ] {
            assert_eq!(
                first_untidy_line(puzzle, input.as_bytes()),
                line,
                "{input:?}"
            );
        }
    }
}
