//! Reads an input as people save it, and rewrites each line as the statement writes it.
//!
//! Each byte becomes the character of that number. So names and words that are not UTF-8 fit in a
//! string, and keep their order.

use super::{MOVES, PHRASE};
use crate::puzzle::Puzzle;
use std::io::{self, BufRead, BufReader, Read};

const BLANKS: [char; 2] = [' ', '\t'];
const KEYWORDS: [&str; 6] = ["Delete", "Put", "Swap", "Replace", "Sort", "Stop"];
/// Old DOS programs end a text file with Ctrl-Z.
const CTRL_Z: char = '\x1A';
/// `first_untidy_line` reads no more of an input than this.
const MAX_SCANNED_BYTES: u64 = 4 << 20;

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
        Self {
            puzzle,
            source: BufReader::new(input),
            lines_read: 0,
            has_begun: false,
            first_untidy_line: None,
        }
    }

    /// The next row, after any blank lines and titles. A row that breaks the rules stays wrong.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        loop {
            let line = read_line(&mut self.source)?;
            if line.is_empty() {
                return Ok(None);
            }
            self.lines_read += 1;

            let text = line.strip_suffix(['\n', CTRL_Z]).unwrap_or(&line);
            let trimmed = text.strip_suffix('\r').unwrap_or(text).trim_matches(BLANKS);
            let row = self.tidy(trimmed);

            if line.ends_with('\n') && row.as_deref() != Some(text) {
                self.first_untidy_line.get_or_insert(self.lines_read);
            }
            if row.is_some() {
                self.has_begun = true;
                return Ok(row);
            }
        }
    }

    /// The row that `text` stands for, or none if it is blank or a title.
    fn tidy(&self, text: &str) -> Option<String> {
        if text.is_empty() {
            return None;
        }

        match self.puzzle {
            Puzzle::Fox | Puzzle::Ball if !self.has_begun => {
                let is_count = text.starts_with(|first: char| first.is_ascii_digit());
                is_count.then(|| text.into())
            }
            Puzzle::Fox => Some(with_known_case(text, &MOVES).into()),
            Puzzle::Ball => Some(tidy_pass(text)),
            Puzzle::Quest => {
                let mut words = Vec::from_iter(words(text));
                if self.has_begun {
                    words[0] = with_known_case(words[0], &KEYWORDS);
                }
                Some(words.join(" "))
            }
        }
    }
}

/// The first line near the start of `input` that is not as the statement writes it.
pub(crate) fn first_untidy_line(puzzle: Puzzle, input: impl Read) -> Option<u64> {
    let mut rows = TidyRows::new(puzzle, input.take(MAX_SCANNED_BYTES));
    while rows.first_untidy_line.is_none() {
        let row = rows.next().ok()?;
        if row.is_none() {
            break;
        }
    }
    rows.first_untidy_line
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(BLANKS).filter(|word| !word.is_empty())
}

/// `word` in the statement's own letter case, if it is one of `known`.
fn with_known_case<'a>(word: &'a str, known: &[&'a str]) -> &'a str {
    let found = known.iter().find(|name| name.eq_ignore_ascii_case(word));
    found.copied().unwrap_or(word)
}

/// Rewrites the phrase between the two names of a row, and leaves the names as they are. It looks
/// for the phrase in lower case or, failing that, in any case.
fn tidy_pass(row: &str) -> String {
    let names = split_at_phrase(row, str::eq);
    match names.or_else(|| split_at_phrase(row, str::eq_ignore_ascii_case)) {
        Some((passer, receiver)) => [passer, PHRASE, receiver].concat(),
        None => row.into(),
    }
}

/// The text before and after the first phrase that has a word on each side.
fn split_at_phrase(row: &str, is_same: fn(&str, &str) -> bool) -> Option<(&str, &str)> {
    /// The four words of the phrase, and one word of each name.
    const WINDOW_WORDS: usize = 6;

    let row_words = Vec::from_iter(words(row));
    let window = row_words
        .windows(WINDOW_WORDS)
        .find(|window| words(PHRASE).zip(&window[1..]).all(|(a, b)| is_same(a, b)))?;
    let word_before = window[0];
    let word_after = window[WINDOW_WORDS - 1];

    // Each word is a slice of the row, so its address tells where in the row it starts.
    let start_of = |word: &str| word.as_ptr().addr() - row.as_ptr().addr();
    let passer = &row[..start_of(word_before) + word_before.len()];
    let receiver = &row[start_of(word_after)..];
    Some((passer, receiver))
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
