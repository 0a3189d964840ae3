//! The names of the puzzles.

use crate::{Error, Rules, Warning};
use std::fmt;
use std::io::{Read, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "cli",
    derive(clap::ValueEnum, serde::Serialize, serde::Deserialize)
)]
#[cfg_attr(feature = "cli", serde(rename_all = "lowercase"))]
pub enum Puzzle {
    Fox,
    Ball,
    Quest,
}

impl Puzzle {
    pub const ALL: [Self; 3] = [Self::Fox, Self::Ball, Self::Quest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fox => "fox",
            Self::Ball => "ball",
            Self::Quest => "quest",
        }
    }

    /// Runs the library's solver. Only quest heeds `rules`.
    pub fn solve(
        self,
        input: impl Read,
        output: impl Write,
        rules: Rules,
    ) -> Result<Vec<Warning>, Error> {
        match self {
            Self::Fox => crate::fox(input, output),
            Self::Ball => crate::ball(input, output),
            Self::Quest => crate::quest(input, output, rules),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
