//! Whether an answer to a valid input is right, in whatever form that input was saved.
//!
//! An answer to fox or ball is checked in one pass and constant memory. quest's has to be worked
//! out again.

use super::labelled::LabelledList;
use super::saved::{read_line, TidyRows};
use super::{quest, winning_move, PHRASE};
use crate::puzzle::Puzzle;
use crate::Rules;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::time::{Duration, Instant};

/// These admit every shape of quest at 10^6 lines. The list takes about 200 bytes for a word.
const MOST_BYTES: u64 = 400_000_000;
const MOST_WORDS: usize = 8_000_000;
/// Many insertions at one place take the list quadratic time.
const PATIENCE: Duration = Duration::from_secs(60);

/// The last two leave it open: the reference solver could not work the answer out.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "public only through `internal`")]
pub enum Finding {
    Right,
    Wrong,
    TooLarge,
    TooSlow,
}

/// `input` is one that foxen accepts, decompressed and with no byte-order mark.
pub fn check(
    puzzle: Puzzle,
    rules: Rules,
    mut input: impl Read + Seek,
    mut answer: impl BufRead,
) -> io::Result<Finding> {
    let bytes = input.seek(SeekFrom::End(0))?;
    input.rewind()?;
    let rows = TidyRows::new(puzzle, input);
    let finding = match puzzle {
        Puzzle::Fox => fox(rows, &mut answer)?,
        Puzzle::Ball => ball(rows, &mut answer)?,
        Puzzle::Quest if bytes > MOST_BYTES => Finding::TooLarge,
        Puzzle::Quest => quest(rows, &mut answer, rules, PATIENCE)?,
    };
    let goes_on = finding == Finding::Right && !answer.fill_buf()?.is_empty();
    Ok(if goes_on { Finding::Wrong } else { finding })
}

fn count(rows: &mut TidyRows<impl Read>) -> io::Result<Option<u64>> {
    Ok(rows.next()?.and_then(|row| row.parse().ok()))
}

fn fox(mut rows: TidyRows<impl Read>, answer: &mut impl BufRead) -> io::Result<Finding> {
    let Some(count) = count(&mut rows)? else { return Ok(Finding::Wrong) };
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
    let Some(count) = count(&mut rows)? else { return Ok(Finding::Wrong) };
    let (key, mut balance) = (RandomState::new(), 0u64);
    for _ in 0..count {
        let (row, line) = (rows.next()?.unwrap_or_default(), read_line(answer)?);
        let Some((passer, receiver)) = row.split_once(PHRASE) else { return Ok(Finding::Wrong) };
        let rest = line.strip_prefix(passer).and_then(|rest| rest.strip_prefix(PHRASE));
        let Some(source) = rest.and_then(|rest| rest.strip_suffix('\n')) else {
            return Ok(Finding::Wrong);
        };
        balance = balance
            .wrapping_add(key.hash_one((passer, receiver)))
            .wrapping_sub(key.hash_one((source, passer)));
    }
    Ok(if balance == 0 { Finding::Right } else { Finding::Wrong })
}

fn quest(
    mut rows: TidyRows<impl Read>,
    answer: &mut impl BufRead,
    rules: Rules,
    patience: Duration,
) -> io::Result<Finding> {
    let (mut text, mut words) = (String::new(), 0);
    while let Some(row) = rows.next()? {
        words += row.split(' ').count();
        if words > MOST_WORDS {
            return Ok(Finding::TooLarge);
        }
        // After a lone LF, a CR that ends a word would pass for part of the line end.
        text.extend([&row, "\r\n"]);
    }
    let start = Instant::now();
    let in_time = text.lines().take_while(|_| start.elapsed() < patience);
    Ok(match quest::play::<LabelledList>(&text, in_time, rules) {
        Some(expected) if read_line(answer)? == expected => Finding::Right,
        None if start.elapsed() >= patience => Finding::TooSlow,
        _ => Finding::Wrong,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quest_is_spared_what_it_cannot_do() {
        let within = |input: &str, patience| {
            let rows = TidyRows::new(Puzzle::Quest, input.as_bytes());
            quest(rows, &mut &b"b a\n"[..], Rules::default(), patience).unwrap()
        };
        assert_eq!(within(&("a ".repeat(MOST_WORDS) + "\nStop"), PATIENCE), Finding::TooLarge);
        assert_eq!(within("a b\nSort\nStop", PATIENCE), Finding::Right);
        assert_eq!(within("a b\nSort\nStop", Duration::ZERO), Finding::TooSlow);
    }
}
