//! Checks whether an answer to a valid input is right, in whatever form that input was saved.
//!
//! An answer to fox or ball is checked in one pass and constant memory. An answer to quest has to
//! be worked out again.

use super::tidy::{read_line, TidyRows};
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
    /// The input is too large to check, so the answer may be right or wrong.
    TooLarge,
}

impl Finding {
    fn right_if(is_right: bool) -> Self {
        if is_right {
            Self::Right
        } else {
            Self::Wrong
        }
    }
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
    if finding != Finding::Right {
        return Ok(finding);
    }

    let is_at_end = answer.fill_buf()?.is_empty();
    Ok(Finding::right_if(is_at_end))
}

fn read_count(rows: &mut TidyRows<impl Read>) -> io::Result<Option<u64>> {
    Ok(rows.next()?.and_then(|row| row.parse().ok()))
}

fn fox(mut rows: TidyRows<impl Read>, answer: &mut impl BufRead) -> io::Result<Finding> {
    let Some(count) = read_count(&mut rows)? else {
        return Ok(Finding::Wrong);
    };

    for _ in 0..count {
        let played = rows.next()?.unwrap_or_default();
        if played == "Foxen" {
            break;
        }
        let Some(reply) = winning_move(&played) else {
            return Ok(Finding::Wrong);
        };
        if read_line(answer)?.strip_suffix('\n') != Some(reply) {
            return Ok(Finding::Wrong);
        }
    }
    Ok(Finding::Right)
}

/// The answer is right if it keeps the passers in order, and its passes are the input's turned
/// round. Sums of keyed hashes compare the two sets of passes, whatever their order.
fn ball(mut rows: TidyRows<impl Read>, answer: &mut impl BufRead) -> io::Result<Finding> {
    let Some(count) = read_count(&mut rows)? else {
        return Ok(Finding::Wrong);
    };

    let hasher = RandomState::new();
    let mut balance = 0u64;
    for _ in 0..count {
        let row = rows.next()?.unwrap_or_default();
        let line = read_line(answer)?;
        let Some((passer, receiver)) = row.split_once(PHRASE) else {
            return Ok(Finding::Wrong);
        };
        let Some(source) = receiver_in(&line, passer) else {
            return Ok(Finding::Wrong);
        };

        balance = balance.wrapping_add(hasher.hash_one((passer, receiver)));
        balance = balance.wrapping_sub(hasher.hash_one((source, passer)));
    }
    Ok(Finding::right_if(balance == 0))
}

/// Who gets the ball in `line` of an answer, if it is a whole line in which `passer` passes.
fn receiver_in<'a>(line: &'a str, passer: &str) -> Option<&'a str> {
    line.strip_prefix(passer)?
        .strip_prefix(PHRASE)?
        .strip_suffix('\n')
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
    Ok(Finding::right_if(found == expected))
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
