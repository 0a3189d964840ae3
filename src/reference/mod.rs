//! Slow solvers that are easy to believe, for checking the fast ones. They share no code with
//! `solve`, and for ball and quest read only tidy input: exact keywords, single spaces, LF or CRLF.
//! `saved` makes any other form tidy, and `audit` checks an answer that is too large to hold.

#[cfg(feature = "cli")]
pub(crate) mod audit;
mod labelled;
#[cfg(feature = "cli")]
pub(crate) mod mistaken;
pub(crate) mod quest;
#[cfg(feature = "cli")]
pub(crate) mod saved;

use crate::puzzle::Puzzle;
use crate::Rules;
use std::collections::HashMap;

const PHRASE: &str = " passes the ball to ";
const MOVES: [&str; 5] = ["Rock", "Paper", "Scissors", "Fox", "Foxen"];

/// The answer to `input`, or none if it is not valid. quest takes quadratic time.
pub fn solve(puzzle: Puzzle, input: &str, rules: Rules) -> Option<String> {
    match puzzle {
        Puzzle::Fox => fox(input),
        Puzzle::Ball => ball(input),
        Puzzle::Quest => quest::play::<Vec<&str>>(input, input.lines(), rules),
    }
}

/// As `solve`, but in seconds for a million lines.
pub fn solve_large(puzzle: Puzzle, input: &str, rules: Rules) -> Option<String> {
    match puzzle {
        Puzzle::Quest => quest::play::<labelled::LabelledList>(input, input.lines(), rules),
        _ => solve(puzzle, input, rules),
    }
}

fn fox(input: &str) -> Option<String> {
    let lines = input.lines().map(|line| line.trim_matches([' ', '\t']));
    let mut lines = lines.filter(|line| !line.is_empty());
    let mut answer = String::new();
    for _ in 0..lines.next()?.parse::<u64>().ok()? {
        let line = lines.next()?;
        match MOVES.into_iter().find(|name| name.eq_ignore_ascii_case(line))? {
            "Foxen" => break,
            played => answer.extend([winning_move(played)?, "\n"]),
        }
    }
    Some(answer)
}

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
    let rows = (0..count).map(|_| lines.next()?.split_once(PHRASE)).collect::<Option<Vec<_>>>()?;
    let mut passer_to: HashMap<_, _> = rows.iter().map(|&(from, to)| (to, from)).collect();
    let mut answer = String::new();
    for (passer, _) in rows {
        answer.extend([passer, PHRASE, passer_to.remove(passer)?, "\n"]);
    }
    Some(answer)
}
