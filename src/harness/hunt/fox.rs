//! Short games, with Foxen early, late, twice or never.

use super::trial::{runs_to_remove, without, Topic, Trial};
use crate::reference::mistaken::mistake::Mistake::{AnswersFoxen, PlaysOn, SkipsLastMove};
use crate::reference::winning_move;
use crate::workload::random::Random;
use crate::Rules;
use std::fmt;

const MOVES: [&str; 5] = ["Fox", "Rock", "Paper", "Scissors", "Foxen"];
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

#[derive(Clone)]
pub(super) struct Game(Vec<&'static str>);

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.0.len(), self.0.join("\n"))
    }
}

impl Trial for Game {
    /// Each move alone and after each other, Foxen at every place, and counts of up to three digits.
    fn fixed() -> Vec<Topic<Self>> {
        let (plain, foxen) = MOVES.split_at(4);
        let pairs = Vec::from_iter(
            plain
                .iter()
                .flat_map(|&a| plain.iter().map(move |&b| [a, b])),
        );
        let pairs = pairs.concat();
        let mut games = Vec::from(MOVES.map(|played| vec![played]));
        games.extend((0..=4).map(|at| [&plain[..at], foxen, &plain[at..]].concat()));
        games.extend([
            plain[1..3].into(),
            [&pairs, foxen, foxen, plain, foxen, plain].concat(),
        ]);
        games.extend([pairs.clone(), pairs.repeat(10)]);
        let suspects = [
            &[PlaysOn, SkipsLastMove][..],
            &STRAY_ANSWERS.map(AnswersFoxen),
        ]
        .concat();
        vec![Topic {
            suspects,
            trials: games.into_iter().map(Self).collect(),
        }]
    }

    fn random(random: &mut Random) -> Self {
        let longest = random.pick(&[4, 8, 30, 300]);
        let count = 1 + random.below(longest);
        let mut play = || {
            if random.one_in(count) {
                "Foxen"
            } else {
                random.pick(&MOVES[..4])
            }
        };
        Self((0..count).map(|_| play()).collect())
    }

    fn keeps_to_the_statement(&self) -> bool {
        !self.0.is_empty()
    }

    fn simpler(&self) -> Vec<Self> {
        let shorter = runs_to_remove(self.0.len()).map(|run| without(&self.0, run));
        let with = |at: usize, plain| [&self.0[..at], &[plain], &self.0[at + 1..]].concat();
        let plainer = (0..self.0.len()).flat_map(|at| [with(at, "Fox"), with(at, "Rock")]);
        shorter.chain(plainer).map(Self).collect()
    }

    fn rule(&self, line: usize, _: Rules) -> String {
        let (number, count) = (line + 1, self.0.len());
        match self
            .0
            .get(line)
            .map(|&played| (played, winning_move(played)))
        {
            Some((played, Some(answer))) => format!(
                "Each move before any Foxen gets a line with the move that beats it. Move {number} \
                 of {count} is {played}, so line {number} should be \"{answer}\"."
            ),
            Some(_) => format!(
                "Foxen ends the game unanswered. Move {number} of {count} is Foxen, so nothing \
                 should be printed for it or after it."
            ),
            None => format!("Each move gets one line, so the output should end at line {count}."),
        }
    }
}
