//! Two answers of any size, compared as `judge` compares them but in little memory.

use crate::harness::compare::{compare, Comparison};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

const BUFFER: usize = 1 << 17;
/// More than any right token. A longer one is read in pieces, and the first of them differs.
const LONGEST_TOKEN: usize = 1 << 21;
/// On a long line, the text that is read again to show a difference starts at most this far back.
const LOOK_BACK: u64 = 1 << 16;

/// Lines that say where `actual` first differs from `expected`, in more than spacing.
pub(super) fn difference<R: Read + Seek>(
    expected: R,
    actual: R,
) -> io::Result<Option<Vec<String>>> {
    let (mut wanted, mut given) = (Tokens::new(expected), Tokens::new(actual));
    if are_identical(&mut wanted.reader, &mut given.reader)? {
        return Ok(None);
    }
    wanted.reader.rewind()?;
    given.reader.rewind()?;
    let mut agreed = (Place::default(), Place::default());
    loop {
        match (wanted.next()?, given.next()?) {
            (None, None) => return Ok(None),
            (Some(a), Some(b)) if wanted.text == given.text && a.column == b.column => {
                if b.column == 0 || b.offset - agreed.1.offset > LOOK_BACK {
                    agreed = (a, b);
                }
            }
            _ => break,
        }
    }
    let (line, column) = (agreed.1.line, agreed.1.column);
    Ok(Some(match compare(&wanted.text_from(agreed.0)?, &given.text_from(agreed.1)?) {
        Comparison::Different(found) => {
            let token = found.token + if found.line == 1 { column } else { 0 };
            vec![
                format!("first difference on line {}, token {token}", line + found.line),
                format!("expected {}", found.expected),
                format!("actual   {}", found.actual),
            ]
        }
        _ => vec![format!("first difference after line {}", line + 1)],
    }))
}

pub(super) fn are_identical(mut a: impl BufRead, mut b: impl BufRead) -> io::Result<bool> {
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let count = left.len().min(right.len());
        if count == 0 || left[..count] != right[..count] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(count);
        b.consume(count);
    }
}

/// How many bytes and line feeds come before a token, and how many tokens on its line.
#[derive(Clone, Copy, Default)]
struct Place {
    offset: u64,
    line: usize,
    column: usize,
}

struct Tokens<R> {
    reader: BufReader<R>,
    /// The last token read.
    text: Vec<u8>,
    ahead: Place,
}

impl<R: Read + Seek> Tokens<R> {
    fn new(source: R) -> Self {
        let reader = BufReader::with_capacity(BUFFER, source);
        Self { reader, text: Vec::new(), ahead: Place::default() }
    }

    fn next(&mut self) -> io::Result<Option<Place>> {
        self.text.clear();
        while let Some(&byte) = self.reader.fill_buf()?.first() {
            match byte {
                b' ' | b'\t'..=b'\r' if !self.text.is_empty() => break,
                b'\n' => self.ahead = Place { line: self.ahead.line + 1, column: 0, ..self.ahead },
                b'\r' => self.ahead.column = 0,
                b' ' | b'\t'..=b'\r' => {}
                _ if self.text.len() == LONGEST_TOKEN => break,
                _ => self.text.push(byte),
            }
            self.reader.consume(1);
            self.ahead.offset += 1;
        }
        let place = Place { offset: self.ahead.offset - self.text.len() as u64, ..self.ahead };
        self.ahead.column += 1;
        Ok((!self.text.is_empty()).then_some(place))
    }

    fn text_from(mut self, place: Place) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        self.reader.seek(SeekFrom::Start(place.offset))?;
        self.reader.take(2 * LONGEST_TOKEN as u64).read_to_end(&mut text)?;
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;
    use std::io::Cursor;

    fn streamed(expected: &str, actual: &str) -> Option<Vec<String>> {
        difference(Cursor::new(expected), Cursor::new(actual)).unwrap()
    }

    #[test]
    fn the_verdict_is_that_of_a_comparison_in_memory() {
        let mut random = Random::new(1);
        let mut text = || {
            let pieces = ["a", "a ", "b", " ", "\n", "\r\n", "\r", "\x0B"];
            String::from_iter((0..random.index(6)).map(|_| pieces[random.index(pieces.len())]))
        };
        for _ in 0..5000 {
            let (expected, actual) = (text(), text());
            let whole = compare(expected.as_bytes(), actual.as_bytes());
            let differs = streamed(&expected, &actual).is_some();
            assert_eq!(
                differs,
                matches!(whole, Comparison::Different(_)),
                "{expected:?} {actual:?}"
            );
        }
    }

    #[test]
    fn a_difference_is_placed_however_far_in_it_lies() {
        let lines =
            streamed(&("a b\n".repeat(50_000) + "c d\n"), &("a b\r\n".repeat(50_000) + "c e"));
        let expected =
            ["first difference on line 50001, token 2", r#"expected "c d\n""#, r#"actual   "c e""#];
        assert_eq!(lines.unwrap(), expected);
        let line = |last: &str| format!("{}{last}\n", "word ".repeat(100_000));
        let lines = streamed(&line("right"), &line("wrong")).unwrap();
        assert_eq!(lines[0], "first difference on line 1, token 100001");
        assert!(lines[1].contains("word right") && lines[2].contains("word wrong"));
        assert!(streamed("a\n", &"a".repeat(3 * LONGEST_TOKEN)).is_some());
    }
}
