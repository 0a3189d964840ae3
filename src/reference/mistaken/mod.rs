//! Solvers that make the mistakes that people's solutions make. Their input must be valid.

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
    let mut moves = Vec::from_iter(input.lines().skip(1));
    if mistakes.contains(&Mistake::SkipsLastMove) {
        moves.pop();
    }

    let mut answer = String::new();
    for played in moves {
        if let Some(reply) = winning_move(played).or(reply_to_foxen) {
            answer.extend([reply, "\n"]);
        }
        if played == "Foxen" && !mistakes.contains(&Mistake::PlaysOn) {
            break;
        }
    }
    answer
}

/// The passer and the receiver of each row.
fn passes(input: &str) -> Vec<(&str, &str)> {
    input
        .lines()
        .filter_map(|row| row.split_once(PHRASE))
        .collect()
}

fn ball(input: &str, mistakes: &[Mistake]) -> String {
    let mut passes = passes(input);
    if mistakes.contains(&Mistake::SplitsNames) {
        // Such a solution takes the first and the last word of a row for its two names.
        for (from, to) in &mut passes {
            *from = from.split(' ').next().unwrap_or(from);
            *to = to.rsplit(' ').next().unwrap_or(to);
        }
    }

    let mut lines = Vec::new();
    for &(passer, _) in &passes {
        let received = passes.iter().find(|&&(_, to)| to == passer);
        let source = received.map_or("", |&(from, _)| from);
        lines.push(format!("{passer}{PHRASE}{source}\n"));
    }

    if mistakes.contains(&Mistake::LosesLastRow) {
        lines.pop();
    }
    lines.concat()
}

/// Whether `output` looks like that of a solution that splits names at spaces.
///
/// Which pieces such a solution keeps, and what a failed look-up prints, vary too much to predict.
/// So an output shows the mistake if it lacks a name of several words, and either is empty or has a
/// piece of that name.
pub(crate) fn shows_split_names(input: &str, output: &str) -> bool {
    let printed_words = Vec::from_iter(output.split_whitespace());
    let is_in_pieces = |name: &str| {
        // A right answer has each name twice: as a passer and as a receiver.
        let is_lacking = output.matches(name).count() < 2;
        let has_piece = name.split(' ').any(|word| printed_words.contains(&word));
        is_lacking && (has_piece || printed_words.is_empty())
    };

    passes(input)
        .iter()
        .any(|(name, _)| name.contains(' ') && is_in_pieces(name))
}
