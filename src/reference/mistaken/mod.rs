//! The reference solvers again, with the mistakes that people's solutions make. Inputs are valid.

pub(crate) mod ball;
mod fox;
pub(crate) mod mistake;
mod quest;

use self::mistake::Mistake;
use crate::puzzle::Puzzle;
use crate::Rules;

/// What a solution prints if it follows `rules` and makes all of `mistakes`.
pub(crate) fn solve(puzzle: Puzzle, input: &str, rules: Rules, mistakes: &[Mistake]) -> String {
    match puzzle {
        Puzzle::Fox => fox::solve(input, mistakes),
        Puzzle::Ball => ball::solve(input, mistakes),
        Puzzle::Quest => quest::solve(input, rules, mistakes),
    }
}
