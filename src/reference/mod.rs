//! Solvers that are easy to believe, for checking the fast ones, with which they share no code.
//!
//! The plain ball and quest read only tidy input: exact keywords, single spaces, LF or CRLF.
//! `tidy` makes any other form tidy, and `audit` checks an answer that is too large to hold.

#[cfg(feature = "cli")]
pub(crate) mod audit;
#[path = "../bundle/programs/quest.rs"]
#[allow(dead_code, reason = "it is also a program, with a `main`")]
mod bundled_quest;
#[cfg(feature = "cli")]
pub(crate) mod mistaken;
pub(crate) mod quest;
#[cfg(feature = "cli")]
pub(crate) mod tidy;

use crate::puzzle::Puzzle;
use crate::Rules;
use std::collections::HashMap;
use std::io::{self, Read};

const PHRASE: &str = " passes the ball to ";
const MOVES: [&str; 5] = ["Rock", "Paper", "Scissors", "Fox", "Foxen"];

/// The answer to `input`, or none if it is not valid. quest takes quadratic time.
pub fn solve(puzzle: Puzzle, input: &str, rules: Rules) -> Option<String> {
    match puzzle {
        Puzzle::Fox => fox(input),
        Puzzle::Ball => ball(input),
        Puzzle::Quest => quest::solve(input, rules),
    }
}

/// Gives the same answer as `solve` for a valid input, but takes only seconds for a million lines.
pub fn solve_large(puzzle: Puzzle, input: &str, rules: Rules) -> Option<String> {
    if puzzle != Puzzle::Quest {
        return solve(puzzle, input, rules);
    }
    let answer = solve_as_bundle(input.as_bytes(), rules).ok()?;
    String::from_utf8(answer).ok()
}

/// The answer that quest's bundle gives. It reads untidy input too, and skips unknown lines.
pub fn solve_as_bundle(input: impl Read, rules: Rules) -> io::Result<Vec<u8>> {
    let rules = bundled_quest::Rules {
        dictionary_sort: rules.dictionary_sort,
        append_at_length: rules.append_at_length,
        no_negative_delete: rules.no_negative_delete,
    };
    let mut answer = Vec::new();
    bundled_quest::solve(input, &mut answer, &rules)?;
    Ok(answer)
}

fn fox(input: &str) -> Option<String> {
    let lines = input.lines().map(|line| line.trim_matches([' ', '\t']));
    let mut lines = lines.filter(|line| !line.is_empty());
    let count: u64 = lines.next()?.parse().ok()?;

    let mut answer = String::new();
    for _ in 0..count {
        let line = lines.next()?;
        let played = MOVES.iter().find(|name| name.eq_ignore_ascii_case(line))?;
        if *played == "Foxen" {
            break;
        }
        answer.extend([winning_move(played)?, "\n"]);
    }
    Some(answer)
}

/// The move that beats `played`. Nothing beats Foxen.
pub(crate) fn winning_move(played: &str) -> Option<&'static str> {
    match played {
        "Rock" => Some("Paper"),
        "Paper" => Some("Scissors"),
        "Scissors" => Some("Rock"),
        "Fox" => Some("Foxen"),
        _ => None,
    }
}

fn ball(input: &str) -> Option<String> {
    let mut lines = input.lines();
    let count: usize = lines.next()?.parse().ok()?;
    let mut rows = Vec::new();
    for _ in 0..count {
        rows.push(lines.next()?.split_once(PHRASE)?);
    }

    let mut passer_to: HashMap<_, _> = rows.iter().map(|&(from, to)| (to, from)).collect();
    let mut answer = String::new();
    for (passer, _) in rows {
        answer.extend([passer, PHRASE, passer_to.remove(passer)?, "\n"]);
    }
    Some(answer)
}
