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

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Right,
    Wrong,
    TooLarge,
    TooSlow,
}

pub(crate) fn check(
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
    use crate::workload::random::Random;
    use crate::workload::{Shape, SHAPES};
    use std::io::Cursor;

    fn finding(puzzle: Puzzle, rules: Rules, input: &[u8], answer: &[u8]) -> Finding {
        check(puzzle, rules, Cursor::new(input), answer).unwrap()
    }

    /// The solver's answer must pass, and must not once it is spoiled in any of several ways.
    #[track_caller]
    fn assert_checked(puzzle: Puzzle, input: &[u8]) {
        let (mut answer, rules) = (Vec::new(), Rules::default());
        puzzle.solve(input, &mut answer, rules).unwrap();
        let finding = |answer| finding(puzzle, rules, input, answer);
        assert_eq!(finding(&answer), Finding::Right, "{}", input.escape_ascii());
        let mut changed = answer.clone();
        changed[answer.len().saturating_sub(2)] ^= 1;
        for spoiled in [&changed[..], &answer[..answer.len() - 1], &answer.repeat(2)] {
            assert_eq!(finding(spoiled), Finding::Wrong);
        }
    }

    #[test]
    fn every_shape_is_checked() {
        SHAPES.iter().for_each(|shape| assert_checked(shape.puzzle(), &shape.generate(300, 5)));
    }

    #[test]
    fn untidy_inputs_are_checked() {
        assert_checked(Puzzle::Fox, b"Sample 1\n\n 03\r\n\trock \n\n FOX\r\npaPer\r\x1A");
        assert_checked(Puzzle::Fox, b"9\nRock\nfoxen\nanything");
        assert_checked(
            Puzzle::Ball,
            b"Title\n2\n A  \xFF PASSES\tthe ball  To B\nB passes the ball to A  \xFF \r\nmore",
        );
        let name = "A Passes The Ball To B";
        assert_checked(Puzzle::Ball, format!("1\n{name} passes the ball to {name}").as_bytes());
        for input in [
            &b" a\t\xFF  \xC3\xA9 z\r\r\n\n put  \x80 +01\nSORT\nswap a z\r \nstop\nanything"[..],
            b"\n\nPut a 1\nPut b 1\nDelete -99999999999999999999999999999999999999999999\nStop",
            b"\nput a 1\nReplace b a\nStop\x1A",
            b"\nPut a b\nStop",
            b"\nStop",
        ] {
            assert_checked(Puzzle::Quest, input);
        }
    }

    /// The audit reads input in its own way, and must never blame foxen for what foxen accepts.
    #[test]
    fn whatever_the_solver_accepts_is_found_right() {
        let pieces =
            b" |\t|\n|\r|\r\n|\x1A|\x0B|\x0C|\xFF|\0|0|+|-|Sort\n|Foxen\n| PASSES the ball to ";
        let pieces = Vec::from_iter(pieces.split(|&byte| byte == b'|'));
        let (mut random, mut accepted) = (Random::new(1), 0);
        for seed in 0..6000 {
            let (puzzle, mut rules) = (random.pick(&Puzzle::ALL), random.pick(&Rules::readings()));
            rules.skip_unknown = seed % 2 == 0;
            let mut input = Shape::find(puzzle, None).unwrap().generate(random.below(4), seed);
            for _ in 0..=random.index(3) {
                let gaps = (0..=input.len()).filter(|&at| {
                    at == 0 || at == input.len() || input[at - 1] <= b' ' || input[at] <= b' '
                });
                let at = random.pick(&Vec::from_iter(gaps));
                input.splice(at..at, random.pick(&pieces).iter().copied());
            }
            let mut answer = Vec::new();
            if puzzle.solve(&input[..], &mut answer, rules).is_ok() {
                let found = finding(puzzle, rules, &input, &answer);
                assert_eq!(found, Finding::Right, "{rules}: {}", input.escape_ascii());
                accepted += 1;
            }
        }
        assert!(accepted > 600, "{accepted}");
    }

    #[test]
    fn a_circle_that_is_not_reversed_is_wrong() {
        let rows = ["A", PHRASE, "B\nB", PHRASE, "C\nC", PHRASE, "A\n"].concat();
        let input = format!("3\n{rows}");
        let found = finding(Puzzle::Ball, Rules::default(), input.as_bytes(), rows.as_bytes());
        assert_eq!(found, Finding::Wrong);
    }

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
