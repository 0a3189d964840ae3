//! The reference solvers again, with the mistakes that people's solutions make. Inputs are valid.

pub(crate) mod mistake;
mod quest;

use self::mistake::Mistake;
use super::{winning_move, PHRASE};
use crate::puzzle::Puzzle;
use crate::Rules;

/// What a solution prints if it follows `rules` and makes all of `mistakes`.
pub(crate) fn solve(puzzle: Puzzle, input: &str, rules: Rules, mistakes: &[Mistake]) -> String {
    match puzzle {
        Puzzle::Fox => fox(input, mistakes),
        Puzzle::Ball => ball(input, mistakes),
        Puzzle::Quest => quest::solve(input, rules, mistakes),
    }
}

fn fox(input: &str, mistakes: &[Mistake]) -> String {
    let reply_to_foxen = mistakes.iter().find_map(|mistake| match mistake {
        Mistake::AnswersFoxen(word) => Some(*word),
        _ => None,
    });
    let mut answer = String::new();
    let skipped = usize::from(mistakes.contains(&Mistake::SkipsLastMove));
    for played in input.lines().take(input.lines().count() - skipped).skip(1) {
        answer.extend(
            winning_move(played)
                .or(reply_to_foxen)
                .map(|reply| format!("{reply}\n")),
        );
        if played == "Foxen" && !mistakes.contains(&Mistake::PlaysOn) {
            break;
        }
    }
    answer
}

fn rows(input: &str) -> Vec<(&str, &str)> {
    input
        .lines()
        .filter_map(|row| row.split_once(PHRASE))
        .collect()
}

/// A solution that splits names takes a row's first and last words for them.
fn ball(input: &str, mistakes: &[Mistake]) -> String {
    let mut rows = rows(input);
    for (from, to) in rows
        .iter_mut()
        .filter(|_| mistakes.contains(&Mistake::SplitsNames))
    {
        *from = from.split(' ').next().unwrap_or(from);
        *to = to.rsplit(' ').next().unwrap_or(to);
    }
    let passer_to = |name| {
        rows.iter()
            .find(|row| row.1 == name)
            .map_or("", |row| row.0)
    };
    let printed = rows.len() - usize::from(mistakes.contains(&Mistake::LosesLastRow));
    rows[..printed]
        .iter()
        .flat_map(|row| [row.0, PHRASE, passer_to(row.0), "\n"])
        .collect()
}

/// Which pieces a solution keeps, and what a failed look-up prints, varies too much to foretell. So
/// an output shows the mistake if it lacks a name of several words, and is empty or has a piece.
pub(crate) fn shows_split_names(input: &str, output: &str) -> bool {
    let is_in_pieces = |name: &str| {
        let has_piece = output
            .split_whitespace()
            .any(|word| name.split(' ').any(|own| own == word));
        output.matches(name).count() < 2 && (has_piece || output.trim().is_empty())
    };
    rows(input)
        .iter()
        .any(|(name, _)| name.contains(' ') && is_in_pieces(name))
}
