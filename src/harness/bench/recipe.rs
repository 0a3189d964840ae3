//! What to run the commands on: a puzzle, an input, and how that input reaches them.

use crate::puzzle::Puzzle;
use crate::workload::Shape;
use crate::Rules;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The name of the input that is read from standard input.
pub(crate) const STANDARD_INPUT: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum IoMode {
    /// From a file, with the output discarded
    File,
    /// From a pipe, with the output discarded
    Pipe,
    /// From a file to a file
    FileToFile,
}

/// Where an input comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin<'a> {
    Generated { shape: Shape, lines: u64, seed: u64 },
    File(&'a Path),
}

impl<'a> Origin<'a> {
    pub(crate) fn file(self) -> Option<&'a Path> {
        match self {
            Self::Generated { .. } => None,
            Self::File(path) => Some(path),
        }
    }
}

/// All that it takes to run a workload.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe<'a> {
    pub puzzle: Puzzle,
    pub origin: Origin<'a>,
    pub rules: Rules,
    pub io: IoMode,
}

impl<'a> Recipe<'a> {
    /// A recipe with the default rules, whose input is read from a file.
    pub(crate) fn new(puzzle: Puzzle, origin: Origin<'a>) -> Self {
        Self {
            puzzle,
            origin,
            rules: Rules::default(),
            io: IoMode::File,
        }
    }

    /// The same recipe with `new_lines` lines, if its input is generated.
    pub(crate) fn resized(mut self, new_lines: u64) -> Self {
        if let Origin::Generated { lines, .. } = &mut self.origin {
            *lines = new_lines;
        }
        self
    }

    /// Whether `other` differs only in having more lines.
    pub(crate) fn grows_into(&self, other: &Self) -> bool {
        match (self.origin, other.origin) {
            (Origin::Generated { lines: own, .. }, Origin::Generated { lines, .. }) => {
                own < lines && self.resized(lines) == *other
            }
            _ => false,
        }
    }
}
