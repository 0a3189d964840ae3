//! Short games, with Foxen early, late, twice or never.

use super::trial::{runs_to_remove, without, Trial};
use crate::workload::random::Random;
use std::fmt;

const MOVES: [&str; 5] = ["Fox", "Rock", "Paper", "Scissors", "Foxen"];

/// At least one move.
#[derive(Clone)]
pub(super) struct Game(Vec<&'static str>);

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.0.len(), self.0.join("\n"))
    }
}

impl Trial for Game {
    fn of_probe(moves: &str) -> Self {
        let known = |played| MOVES.into_iter().find(|&known| known == played);
        Self(moves.split(' ').map(|played| known(played).expect("probes are valid")).collect())
    }

    fn random(random: &mut Random) -> Self {
        let longest = random.pick(&[1, 4, 8, 8, 30, 300]);
        let mut moves =
            Vec::from_iter((0..=random.index(longest)).map(|_| random.pick(&MOVES[..4])));
        for _ in 0..random.pick(&[0, 1, 1, 2]) {
            let anywhere = random.index(moves.len());
            let at = random.pick(&[0, moves.len() - 1, anywhere, anywhere]);
            moves[at] = "Foxen";
        }
        Self(moves)
    }

    fn simpler(&self) -> Vec<Self> {
        let shorter = runs_to_remove(self.0.len()).map(|run| without(&self.0, run));
        let plainer = (0..self.0.len()).flat_map(|at| {
            MOVES[..2]
                .iter()
                .map(move |&plain| [&self.0[..at], &[plain], &self.0[at + 1..]].concat())
        });
        shorter.chain(plainer).filter(|moves| !moves.is_empty()).map(Self).collect()
    }
}
