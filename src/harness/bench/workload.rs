//! One input, how it reached the commands, and their figures on it.

use super::measured::{Measured, Role};
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_SEED};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Plumbing {
    /// From a file, with the output discarded
    File,
    /// From a pipe, with the output discarded
    Pipe,
    /// From a file to a file
    FileToFile,
}

/// Where an input comes from.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Generated { shape: Shape, lines: u64, seed: u64 },
    File(Puzzle, &'a Path),
}

impl Origin<'_> {
    pub(crate) fn puzzle(self) -> Puzzle {
        match self {
            Self::Generated { shape, .. } => shape.puzzle(),
            Self::File(puzzle, _) => puzzle,
        }
    }
}

/// The text that the commands read.
#[derive(Default)]
pub(super) struct Digest {
    pub bytes: u64,
    pub lines: u64,
    pub sha256: String,
}

/// A generated input has a shape and a seed, and a user's file has a name.
#[derive(Serialize, Deserialize)]
pub(crate) struct Workload {
    puzzle: Puzzle,
    shape: Option<String>,
    lines: u64,
    seed: Option<u64>,
    input: Option<String>,
    io: Plumbing,
    input_bytes: u64,
    input_sha256: String,
    /// Why the subject's answer was not verified, if it was not.
    unverified: Option<String>,
    /// The subject first.
    commands: Vec<Measured>,
}

impl Workload {
    pub(super) fn new(origin: Origin, digest: Digest, io: Plumbing) -> Self {
        let (shape, lines, seed, input) = match origin {
            Origin::Generated { shape, lines, seed } => {
                (Some(shape.name.into()), lines, Some(seed), None)
            }
            Origin::File(_, path) => (None, digest.lines, None, Some(path.display().to_string())),
        };
        Self {
            puzzle: origin.puzzle(),
            shape,
            lines,
            seed,
            input,
            io,
            input_bytes: digest.bytes,
            input_sha256: digest.sha256,
            unverified: None,
            commands: Vec::new(),
        }
    }

    pub(super) fn with_commands(self, commands: Vec<Measured>) -> Self {
        debug_assert!(matches!(commands[0].role(), Role::Foxen | Role::Subject));
        Self { commands, ..self }
    }

    pub(super) fn set_unverified(&mut self, why: &str) {
        self.unverified = Some(why.into());
    }

    /// `fox random`, `fox random, seed 7` or `fox moves.in`.
    pub(crate) fn name(&self) -> String {
        let source = printable(self.input.as_ref().or(self.shape.as_ref()).map_or("", |name| name));
        match self.seed {
            None | Some(DEFAULT_SEED) => format!("{} {source}", self.puzzle),
            Some(seed) => format!("{} {source}, seed {seed}", self.puzzle),
        }
    }

    /// Whether it is foxen on a generated input.
    pub(super) fn is_all_built_in(&self) -> bool {
        self.input.is_none() && self.commands.iter().all(|result| result.role() != Role::Subject)
    }

    pub(super) fn has_text_of(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle && self.input_sha256 == other.input_sha256
    }

    /// Whether both have one shape or one file name, whatever they hold.
    pub(super) fn has_origin_of(&self, other: &Self) -> bool {
        (self.puzzle, &self.shape, &self.input) == (other.puzzle, &other.shape, &other.input)
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    pub(crate) fn lines(&self) -> u64 {
        self.lines
    }

    pub(crate) fn io(&self) -> Plumbing {
        self.io
    }

    pub(crate) fn input_bytes(&self) -> u64 {
        self.input_bytes
    }

    pub(crate) fn unverified(&self) -> Option<&str> {
        self.unverified.as_deref()
    }

    pub(crate) fn commands(&self) -> &[Measured] {
        &self.commands
    }
}

#[cfg(test)]
impl Workload {
    /// The figures on a file whose digest is its name.
    pub(super) fn made_up(name: &str, commands: Vec<Measured>) -> Self {
        let digest = Digest { sha256: name.into(), ..Digest::default() };
        Self::new(Origin::File(Puzzle::Fox, name.as_ref()), digest, Plumbing::File)
            .with_commands(commands)
    }
}
