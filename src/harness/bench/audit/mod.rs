//! foxen's answer to an input that it has accepted, checked with none of `solve`'s code.
//!
//! An answer to fox or ball can be checked in one pass and constant memory. quest's has to be
//! worked out again, by the reference solver.

mod quest;
mod rows;

pub(super) use self::rows::first_untidy_line;

use self::rows::{words, Rows, MOVES, PHRASE};
use crate::puzzle::Puzzle;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Seek};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Right,
    Wrong,
    /// With the reason.
    Unknown(&'static str),
}

pub(super) fn check<R: Read + Seek>(puzzle: Puzzle, input: R, answer: R) -> io::Result<Finding> {
    let answer = BufReader::new(answer);
    let is_right = match puzzle {
        Puzzle::Fox => fox(Rows::new(input), answer)?,
        Puzzle::Ball => ball(Rows::new(input), answer)?,
        Puzzle::Quest => match quest::is_right(input, answer)? {
            Ok(is_right) => is_right,
            Err(why) => return Ok(Finding::Unknown(why)),
        },
    };
    Ok(if is_right { Finding::Right } else { Finding::Wrong })
}

fn fox(mut rows: Rows<impl Read>, mut answer: impl BufRead) -> io::Result<bool> {
    let Some(count) = rows.count()? else { return Ok(false) };
    let mut line = Vec::new();
    for _ in 0..count {
        let Some((_, played)) = rows.next()? else { return Ok(false) };
        let known = MOVES.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(played));
        let Some((_, winner)) = known else { return Ok(false) };
        if winner.is_empty() {
            break;
        }
        line.clear();
        answer.read_until(b'\n', &mut line)?;
        if line != winner.as_bytes() {
            return Ok(false);
        }
    }
    Ok(answer.fill_buf()?.is_empty())
}

/// The answer is right if it keeps the passers in order, and its passes are the input's turned
/// round. Sums of keyed hashes compare the two sets of passes, whatever their order.
fn ball(mut rows: Rows<impl Read>, mut answer: impl BufRead) -> io::Result<bool> {
    let Some(count) = rows.count()? else { return Ok(false) };
    let (key, mut balance, mut line) = (RandomState::new(), 0u64, Vec::new());
    for _ in 0..count {
        let pass = rows.next()?.and_then(|(_, row)| names(row));
        let Some((passer, receiver)) = pass else { return Ok(false) };
        line.clear();
        answer.read_until(b'\n', &mut line)?;
        let rest = line.strip_prefix(passer).and_then(|rest| rest.strip_prefix(PHRASE.as_bytes()));
        let Some(source) = rest.and_then(|rest| rest.strip_suffix(b"\n")) else { return Ok(false) };
        balance = balance
            .wrapping_add(key.hash_one((passer, receiver)))
            .wrapping_sub(key.hash_one((source, passer)));
    }
    Ok(balance == 0 && answer.fill_buf()?.is_empty())
}

/// Splits a row at the phrase in lower case or, failing that, in any case.
fn names(row: &[u8]) -> Option<(&[u8], &[u8])> {
    let all = Vec::from_iter(words(row));
    let find = |same: fn(&[u8], &[u8]) -> bool| {
        // The phrase, with the last word of one name and the first of the other.
        all.windows(6).find(|six| words(PHRASE.as_bytes()).zip(&six[1..]).all(|(a, b)| same(a, b)))
    };
    let six = find(<[u8]>::eq).or_else(|| find(<[u8]>::eq_ignore_ascii_case))?;
    let start = |word: &[u8]| word.as_ptr().addr() - row.as_ptr().addr();
    Some((&row[..start(six[0]) + six[0].len()], &row[start(six[5])..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;
    use crate::workload::{Shape, SHAPES};
    use crate::Rules;
    use std::io::Cursor;

    /// The solver's answer must pass, and must not once it is spoiled in any of several ways.
    #[track_caller]
    fn assert_checked(puzzle: Puzzle, input: &[u8]) {
        let mut answer = Vec::new();
        puzzle.solve(input, &mut answer, Rules::default()).unwrap();
        let finding = |answer| check(puzzle, Cursor::new(input), Cursor::new(answer)).unwrap();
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
        let pieces: [&[u8]; 16] = [
            b" ",
            b"\t",
            b"\n",
            b"\r",
            b"\r\n",
            b"\x1A",
            b"\x0B",
            b"\x0C",
            b"\xFF",
            b"\0",
            b"0",
            b"+",
            b"-",
            b"Sort\n",
            b"Foxen\n",
            b" PASSES the ball to ",
        ];
        let (mut random, mut accepted) = (Random::new(1), 0);
        for seed in 0..6000 {
            let puzzle = random.pick(&Puzzle::ALL);
            let mut input = Shape::find(puzzle, None).unwrap().generate(random.below(4), seed);
            for _ in 0..=random.index(3) {
                let gaps = (0..=input.len()).filter(|&at| {
                    at == 0 || at == input.len() || input[at - 1] <= b' ' || input[at] <= b' '
                });
                let at = random.pick(&Vec::from_iter(gaps));
                input.splice(at..at, random.pick(&pieces).iter().copied());
            }
            let mut answer = Vec::new();
            if puzzle.solve(&input[..], &mut answer, Rules::default()).is_ok() {
                let finding = check(puzzle, Cursor::new(&input), Cursor::new(&answer)).unwrap();
                assert_eq!(finding, Finding::Right, "{}", input.escape_ascii());
                accepted += 1;
            }
        }
        assert!(accepted > 600, "{accepted}");
    }

    #[test]
    fn a_circle_that_is_not_reversed_is_wrong() {
        let rows = ["A", PHRASE, "B\nB", PHRASE, "C\nC", PHRASE, "A\n"].concat();
        let (input, answer) = (Cursor::new(format!("3\n{rows}")), Cursor::new(rows));
        assert_eq!(check(Puzzle::Ball, input, answer).unwrap(), Finding::Wrong);
    }
}
