//! Whether an answer to a valid input is right, in whatever form that input was saved.
//!
//! An answer to fox or ball is checked in one pass and constant memory. quest's has to be worked
//! out again.

use super::saved::{read_line, TidyRows};
use super::{solve_as_bundle, winning_move, PHRASE};
use crate::puzzle::Puzzle;
use crate::Rules;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom};

/// These admit quest at 10^7 lines with words of 40 bytes, and keep its check to about 2 GB.
const MAX_BYTES: u64 = 1 << 30;
const MAX_WORDS: usize = 50_000_000;

#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "public only through `internal`")]
pub enum Finding {
    Right,
    Wrong,
    /// This leaves it open.
    TooLarge,
}

/// `input` is one that foxen accepts, decompressed and with no byte-order mark.
pub fn check(
    puzzle: Puzzle,
    rules: Rules,
    input: impl Read + Seek,
    mut answer: impl BufRead,
) -> io::Result<Finding> {
    let finding = match puzzle {
        Puzzle::Fox => fox(TidyRows::new(puzzle, input), &mut answer)?,
        Puzzle::Ball => ball(TidyRows::new(puzzle, input), &mut answer)?,
        Puzzle::Quest => quest(input, &mut answer, rules)?,
    };
    let goes_on = finding == Finding::Right && !answer.fill_buf()?.is_empty();
    Ok(if goes_on { Finding::Wrong } else { finding })
}

fn count(rows: &mut TidyRows<impl Read>) -> io::Result<Option<u64>> {
    Ok(rows.next()?.and_then(|row| row.parse().ok()))
}

fn fox(mut rows: TidyRows<impl Read>, answer: &mut impl BufRead) -> io::Result<Finding> {
    let Some(count) = count(&mut rows)? else {
        return Ok(Finding::Wrong);
    };
    for _ in 0..count {
        let played = rows.next()?.unwrap_or_default();
        match winning_move(&played) {
            None if played == "Foxen" => break,
            Some(reply) if read_line(answer)?.strip_suffix('\n') == Some(reply) => {}
            _ => return Ok(Finding::Wrong),
        }
    }
    Ok(Finding::Right)
}

/// The answer is right if it keeps the passers in order, and its passes are the input's turned
/// round. Sums of keyed hashes compare the two sets of passes, whatever their order.
fn ball(mut rows: TidyRows<impl Read>, answer: &mut impl BufRead) -> io::Result<Finding> {
    let Some(count) = count(&mut rows)? else {
        return Ok(Finding::Wrong);
    };
    let (key, mut balance) = (RandomState::new(), 0u64);
    for _ in 0..count {
        let (row, line) = (rows.next()?.unwrap_or_default(), read_line(answer)?);
        let Some((passer, receiver)) = row.split_once(PHRASE) else {
            return Ok(Finding::Wrong);
        };
        let rest = line
            .strip_prefix(passer)
            .and_then(|rest| rest.strip_prefix(PHRASE));
        let Some(source) = rest.and_then(|rest| rest.strip_suffix('\n')) else {
            return Ok(Finding::Wrong);
        };
        balance = balance
            .wrapping_add(key.hash_one((passer, receiver)))
            .wrapping_sub(key.hash_one((source, passer)));
    }
    Ok(if balance == 0 {
        Finding::Right
    } else {
        Finding::Wrong
    })
}

fn quest(
    mut input: impl Read + Seek,
    answer: &mut impl BufRead,
    rules: Rules,
) -> io::Result<Finding> {
    if exceeds(&mut input, MAX_BYTES, MAX_WORDS)? {
        return Ok(Finding::TooLarge);
    }

    input.rewind()?;
    let expected = match solve_as_bundle(input, rules) {
        Err(error) if error.kind() == ErrorKind::InvalidData => return Ok(Finding::Wrong),
        solved => solved?,
    };

    let mut found = Vec::new();
    answer.read_until(b'\n', &mut found)?;
    Ok(if found == expected {
        Finding::Right
    } else {
        Finding::Wrong
    })
}

fn exceeds(input: &mut (impl Read + Seek), max_bytes: u64, max_words: usize) -> io::Result<bool> {
    if input.seek(SeekFrom::End(0))? > max_bytes {
        return Ok(true);
    }

    input.rewind()?;
    let mut words = 0;
    let mut was_in_word = false;
    for byte in BufReader::new(input).bytes() {
        let is_in_word = !matches!(byte?, b' ' | b'\t' | b'\n');
        words += usize::from(is_in_word && !was_in_word);
        was_in_word = is_in_word;
    }
    Ok(words > max_words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_measured_in_bytes_and_in_words() {
        let mut input = io::Cursor::new("a  b\tc\n\nStop");
        assert!(!exceeds(&mut input, 12, 4).unwrap());
        assert!(exceeds(&mut input, 11, 4).unwrap());
        assert!(exceeds(&mut input, 12, 3).unwrap());
    }
}
