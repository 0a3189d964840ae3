//! Lines as people save them, read in the plainest way.

use crate::puzzle::Puzzle;
use bstr::ByteSlice;
use std::io::{self, BufRead, BufReader, Read};

pub(super) const PHRASE: &str = " passes the ball to ";
/// Each move, and the line that beats it.
pub(super) const MOVES: [(&str, &str); 5] = [
    ("Rock", "Paper\n"),
    ("Paper", "Scissors\n"),
    ("Scissors", "Rock\n"),
    ("Fox", "Foxen\n"),
    ("Foxen", ""),
];
/// Each command, and how many words follow it.
pub(super) const COMMANDS: [(&str, usize); 6] =
    [("Delete", 1), ("Put", 2), ("Swap", 2), ("Replace", 2), ("Sort", 0), ("Stop", 0)];

pub(super) struct Rows<R> {
    source: BufReader<R>,
    line: Vec<u8>,
    lines_read: u64,
}

impl<R: Read> Rows<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source: BufReader::new(source), line: Vec::new(), lines_read: 0 }
    }

    /// The number of the next line that is not blank, and its text without blanks around it.
    pub(super) fn next(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        loop {
            self.line.clear();
            if self.source.read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
            self.lines_read += 1;
            self.line.pop_if(|last| matches!(last, b'\n' | b'\x1A'));
            self.line.pop_if(|last| *last == b'\r');
            while self.line.pop_if(|last| is_blank(last)).is_some() {}
            if let Some(start) = self.line.iter().position(|byte| !is_blank(byte)) {
                return Ok(Some((self.lines_read, &self.line[start..])));
            }
        }
    }

    /// The count, past any titles.
    pub(super) fn count(&mut self) -> io::Result<Option<u64>> {
        while let Some((_, text)) = self.next()? {
            if text[0].is_ascii_digit() {
                return Ok(text.to_str_lossy().parse().ok());
            }
        }
        Ok(None)
    }
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// The first line near the start of `input` that is not as the statement writes it.
pub(crate) fn first_untidy_line(puzzle: Puzzle, input: impl Read) -> Option<usize> {
    let mut start = Vec::new();
    input.take(1 << 22).read_to_end(&mut start).ok()?;
    let is_tidy = |number: usize, line: &[u8]| {
        let mut words = line.split(|&byte| byte == b' ');
        let first = words.clone().next().unwrap_or_default();
        let is_spelled_right = match (puzzle, number) {
            (Puzzle::Quest, 1) => true,
            (Puzzle::Quest, _) => COMMANDS.iter().any(|(name, _)| name.as_bytes() == first),
            (_, 1) => line.iter().all(u8::is_ascii_digit),
            (Puzzle::Fox, _) => MOVES.iter().any(|(name, _)| name.as_bytes() == line),
            (Puzzle::Ball, _) => line.contains_str(PHRASE),
        };
        is_spelled_right && line.find_byteset("\t\r").is_none() && !words.any(<[u8]>::is_empty)
    };
    let whole_lines = start.lines_with_terminator().filter_map(|line| line.strip_suffix(b"\n"));
    (1..).zip(whole_lines).find(|&(number, line)| !is_tidy(number, line)).map(|(number, _)| number)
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
            assert_eq!(first_untidy_line(puzzle, input.as_bytes()), line, "{input:?}");
        }
    }
}
