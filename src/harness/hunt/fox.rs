//! The trials for fox: short games in which Foxen comes early, late, twice or never.

use super::shrink::{ranges_to_remove, without};
use super::trial::{Topic, Trial};
use crate::reference::mistaken::mistake::Mistake::{AnswersFoxen, PlaysOn, SkipsLastMove};
use crate::reference::winning_move;
use crate::workload::random::Random;
use crate::Rules;
use std::fmt;

/// The moves that get an answer.
const ORDINARY: [&str; 4] = ["Fox", "Rock", "Paper", "Scissors"];
/// The move that ends the game.
const FOXEN: &str = "Foxen";
/// What a last `else` or a failed look-up prints for Foxen.
const STRAY_ANSWERS: [&str; 7] = [
    "Foxen",
    "Rock",
    "Paper",
    "Scissors",
    "None",
    "null",
    "undefined",
];
/// A random game takes one of these as its maximum length, so that most games are short.
const MAX_LENGTHS: [u64; 4] = [4, 8, 30, 300];

#[derive(Clone)]
pub(super) struct Game {
    moves: Vec<&'static str>,
}

impl Game {
    fn new(moves: Vec<&'static str>) -> Self {
        Self { moves }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.moves.len(), self.moves.join("\n"))
    }
}

impl Trial for Game {
    fn fixed() -> Vec<Topic<Self>> {
        let mut games = Vec::new();

        // Each move stands alone.
        games.extend(ORDINARY.map(|played| vec![played]));
        games.push(vec![FOXEN]);

        // Foxen comes at every place, and then not at all.
        for at in 0..=ORDINARY.len() {
            let mut moves = ORDINARY.to_vec();
            moves.insert(at, FOXEN);
            games.push(moves);
        }
        games.push(vec!["Rock", "Paper"]);

        // Each move follows each other one, in games whose counts have two and three digits.
        let mut pairs = Vec::new();
        for first in ORDINARY {
            for second in ORDINARY {
                pairs.extend([first, second]);
            }
        }
        games.push([&pairs[..], &[FOXEN, FOXEN], &ORDINARY, &[FOXEN], &ORDINARY].concat());
        games.push(pairs.clone());
        games.push(pairs.repeat(10));

        let mut suspects = vec![PlaysOn, SkipsLastMove];
        suspects.extend(STRAY_ANSWERS.map(AnswersFoxen));
        vec![Topic::new(&suspects, games.into_iter().map(Self::new))]
    }

    /// A game has one Foxen on average, whatever its length.
    fn random(random: &mut Random) -> Self {
        let max_length = random.pick(&MAX_LENGTHS);
        let length = 1 + random.below(max_length);

        let mut moves = Vec::new();
        for _ in 0..length {
            if random.one_in(length) {
                moves.push(FOXEN);
            } else {
                moves.push(random.pick(&ORDINARY));
            }
        }
        Self::new(moves)
    }

    fn is_valid(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Games with fewer moves, and then games in which one move has a shorter name.
    fn simpler(&self) -> Vec<Self> {
        let mut games = Vec::new();
        for range in ranges_to_remove(self.moves.len()) {
            games.push(Self::new(without(&self.moves, range)));
        }

        for at in 0..self.moves.len() {
            for short_move in ["Fox", "Rock"] {
                let mut game = self.clone();
                game.moves[at] = short_move;
                games.push(game);
            }
        }
        games
    }

    fn rule(&self, line: usize, _: Rules) -> String {
        let count = self.moves.len();
        let Some(played) = self.moves.get(line) else {
            return format!("Each move gets one line, so the output should end at line {count}.");
        };

        let number = line + 1;
        match winning_move(played) {
            Some(answer) => format!(
                "Each move before any Foxen gets a line with the move that beats it. Move {number} \
                 of {count} is {played}, so line {number} should be \"{answer}\"."
            ),
            None => format!(
                "Foxen ends the game unanswered. Move {number} of {count} is Foxen, so nothing \
                 should be printed for it or after it."
            ),
        }
    }
}
