//! One input, how it reached the commands, and their figures on it.

use super::measured::{Measured, Role};
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_SEED, MAX_LINES};
use crate::Rules;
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

impl<'a> Origin<'a> {
    pub(crate) fn file(self) -> Option<&'a Path> {
        match self {
            Self::Generated { .. } => None,
            Self::File(_, path) => Some(path),
        }
    }

    pub(crate) fn puzzle(self) -> Puzzle {
        match self {
            Self::Generated { shape, .. } => shape.puzzle(),
            Self::File(puzzle, _) => puzzle,
        }
    }
}

/// All that it takes to run a workload.
#[derive(Clone, Copy)]
pub(crate) struct Recipe<'a> {
    pub origin: Origin<'a>,
    pub rules: Rules,
    pub io: Plumbing,
}

impl Recipe<'_> {
    pub(crate) fn reading(self) -> (Puzzle, Rules) {
        (self.origin.puzzle(), self.rules)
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
    /// The reading of quest, unless that is the default.
    rule: Option<String>,
    io: Plumbing,
    input_bytes: u64,
    input_sha256: String,
    /// Why the subject's answer was not verified, if it was not.
    unverified: Option<String>,
    /// The subject first.
    commands: Vec<Measured>,
}

impl Workload {
    pub(super) fn new(Recipe { origin, rules, io }: Recipe, digest: Digest) -> Self {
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
            rule: (rules != Rules::default()).then(|| rules.to_string()),
            io,
            input_bytes: digest.bytes,
            input_sha256: digest.sha256,
            unverified: None,
            commands: Vec::new(),
        }
    }

    /// How to run it again, or why that cannot be done.
    pub(crate) fn recipe(&self) -> Result<Recipe<'_>, String> {
        let origin = match (self.input.as_deref(), self.seed) {
            (Some("-"), _) => return Err("it was standard input; give it with --input".into()),
            (Some(path), _) => Origin::File(self.puzzle, path.as_ref()),
            (None, Some(seed)) if self.lines <= MAX_LINES => {
                let shape = Shape::find(self.puzzle, self.shape.as_deref());
                let shape = shape.map_err(|unknown| unknown.to_string())?;
                Origin::Generated { shape, lines: self.lines, seed }
            }
            _ => return Err("gen writes no such input".into()),
        };
        let rules = self.rule().parse::<Rules>().map_err(|unknown| unknown.to_string())?;
        Ok(Recipe { origin, rules, io: self.io })
    }

    pub(super) fn with_commands(self, commands: Vec<Measured>) -> Self {
        debug_assert!(matches!(commands[0].role(), Role::Foxen | Role::Subject));
        Self { commands, ..self }
    }

    pub(super) fn set_unverified(&mut self, why: &str) {
        self.unverified = Some(why.into());
    }

    /// `fox random`, `fox random, seed 7`, `fox moves.in` or `quest few, rule skip-unknown`.
    pub(crate) fn name(&self) -> String {
        let source = printable(self.input.as_ref().or(self.shape.as_ref()).map_or("", |name| name));
        let seed = self.seed.filter(|&seed| seed != DEFAULT_SEED);
        let seed = seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let rule = self.rule.iter().map(|rule| format!(", rule {}", printable(rule)));
        format!("{} {source}{seed}{}", self.puzzle, String::from_iter(rule))
    }

    /// The earliest format that holds it, so that as many releases as possible can open it.
    pub(super) fn format_version(&self) -> u32 {
        let has_subject = self.commands.iter().any(|result| result.role() == Role::Subject);
        match self.rule {
            Some(_) => 3,
            None if has_subject || self.input.is_some() => 2,
            None => 1,
        }
    }

    pub(super) fn rule(&self) -> &str {
        self.rule.as_deref().unwrap_or("default")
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
        let origin = Origin::File(Puzzle::Fox, name.as_ref());
        let recipe = Recipe { origin, rules: Rules::default(), io: Plumbing::File };
        Self::new(recipe, digest).with_commands(commands)
    }
}
