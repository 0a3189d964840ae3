//! The three puzzles: their names, and the solver of each.

use crate::solve::fox::kernel::Kernel;
use crate::solve::input::lines::Lines;
use crate::solve::schedule::Host;
use crate::solve::{ball, fox, quest};
use crate::{Error, Rules};
use std::fmt;
use std::io::Write;

/// One of the three puzzles. It is shown as its subcommand is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "cli",
    derive(clap::ValueEnum, serde::Serialize, serde::Deserialize)
)]
#[cfg_attr(feature = "cli", serde(rename_all = "lowercase"))]
pub enum Puzzle {
    /// Rock Paper Scissors Fox.
    #[cfg_attr(feature = "cli", value(help = None))]
    Fox,
    /// Round and round we go.
    #[cfg_attr(feature = "cli", value(help = None))]
    Ball,
    /// The Final Quest.
    #[cfg_attr(feature = "cli", value(help = None))]
    Quest,
}

impl Puzzle {
    /// All three puzzles.
    pub const ALL: [Self; 3] = [Self::Fox, Self::Ball, Self::Quest];

    /// The name of its subcommand.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fox => "fox",
            Self::Ball => "ball",
            Self::Quest => "quest",
        }
    }

    /// Runs the puzzle's solver. Only quest uses `rules`.
    pub(crate) fn solve_on(
        self,
        host: Host,
        lines: &mut Lines,
        sink: &mut dyn Write,
        rules: Rules,
    ) -> Result<(), Error> {
        match self {
            Self::Fox => fox::solve(host, lines, sink, Kernel::fastest()),
            Self::Ball => ball::solve(host, lines, sink),
            Self::Quest => quest::solve(host, lines, sink, rules),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
