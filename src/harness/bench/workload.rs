//! One input, how it reached the commands, and their figures on it.

use super::measured::Measured;
use super::recipe::{IoMode, Origin, Recipe, STANDARD_INPUT};
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::size::KIB;
use crate::workload::{Shape, DEFAULT_SEED, MAX_LINES};
use crate::Rules;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::io::{self, Read};

/// An input is read in pieces of this size, so that it is never whole in memory.
const READ_BYTES: usize = 128 * KIB;

/// A generated input has a `shape` and a `seed`, and a user's file has its name in `input`.
///
/// The names and the order of the fields are those of the saved JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Workload {
    puzzle: Puzzle,
    shape: Option<String>,
    lines: u64,
    seed: Option<u64>,
    input: Option<String>,
    /// The reading of quest, unless that is the default.
    rule: Option<String>,
    io: IoMode,
    input_bytes: u64,
    input_sha256: String,
    /// Why the subject's answer was not verified, if it was not.
    unverified: Option<String>,
    /// The subject is first.
    commands: Vec<Measured>,
    #[serde(skip)]
    is_named_by_size: bool,
}

impl Workload {
    /// A workload whose text has not been read, and that has no figures yet.
    pub(super) fn new(recipe: Recipe) -> Self {
        let mut workload = Self {
            puzzle: recipe.puzzle,
            shape: None,
            lines: 0,
            seed: None,
            input: None,
            rule: None,
            io: recipe.io,
            input_bytes: 0,
            input_sha256: String::new(),
            unverified: None,
            commands: Vec::new(),
            is_named_by_size: false,
        };

        match recipe.origin {
            Origin::Generated { shape, lines, seed } => {
                workload.shape = Some(shape.name().into());
                workload.lines = lines;
                workload.seed = Some(seed);
            }
            Origin::File(path) => workload.input = Some(path.display().to_string()),
        }
        if recipe.rules != Rules::default() {
            workload.rule = Some(recipe.rules.to_string());
        }
        workload
    }

    /// Notes the size and the digest of the text that the commands read.
    pub(super) fn describe_text(&mut self, mut text: impl Read) -> io::Result<()> {
        let mut buffer = vec![0; READ_BYTES];
        let mut hasher = Sha256::new();
        let mut line_feeds = 0;
        let mut ends_inside_line = false;
        while let count @ 1.. = text.read(&mut buffer)? {
            let piece = &buffer[..count];
            hasher.update(piece);
            self.input_bytes += count as u64;
            line_feeds += memchr::memchr_iter(b'\n', piece).count() as u64;
            ends_inside_line = !piece.ends_with(b"\n");
        }

        // A generated input keeps its `--lines`, which counts only the rows or the commands.
        if self.input.is_some() {
            self.lines = line_feeds + u64::from(ends_inside_line);
        }
        let digest = hasher.finalize();
        self.input_sha256 = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(())
    }

    pub(super) fn mark_unverified(&mut self, why: &str) {
        self.unverified = Some(why.into());
    }

    /// Makes its name tell it from other sizes of the same input.
    pub(super) fn name_by_size(&mut self) {
        self.is_named_by_size = true;
    }

    /// The subject must be the first of `commands`.
    pub(super) fn with_commands(self, commands: Vec<Measured>) -> Self {
        assert!(commands[0].role().is_subject());
        Self { commands, ..self }
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    pub(crate) fn lines(&self) -> u64 {
        self.lines
    }

    pub(super) fn rule(&self) -> &str {
        self.rule.as_deref().unwrap_or("default")
    }

    pub(crate) fn io(&self) -> IoMode {
        self.io
    }

    pub(crate) fn input_bytes(&self) -> u64 {
        self.input_bytes
    }

    /// Why the subject's answer was not verified, if it was not.
    pub(crate) fn unverified(&self) -> Option<&str> {
        self.unverified.as_deref()
    }

    /// The subject is first.
    pub(crate) fn commands(&self) -> &[Measured] {
        &self.commands
    }

    /// Only for a workload that this run has measured, since a saved one may have no commands.
    pub(crate) fn subject(&self) -> &Measured {
        &self.commands[0]
    }

    pub(super) fn has_same_text(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle && self.input_sha256 == other.input_sha256
    }

    /// Whether both have the same shape, or were read from files of the same name.
    pub(super) fn has_same_origin(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle && self.shape == other.shape && self.input == other.input
    }

    /// How to run it again, or why that cannot be done.
    pub(crate) fn recipe(&self) -> Result<Recipe<'_>, String> {
        let origin = self.origin()?;
        let rules = self.rule().parse::<Rules>();
        let rules = rules.map_err(|unknown| unknown.to_string())?;
        Ok(Recipe {
            puzzle: self.puzzle,
            origin,
            rules,
            io: self.io,
        })
    }

    fn origin(&self) -> Result<Origin<'_>, String> {
        let lines = self.lines;
        match (self.input.as_deref(), self.seed) {
            (Some(STANDARD_INPUT), _) => Err("it was standard input; give it with --input".into()),
            (Some(path), _) => Ok(Origin::File(path.as_ref())),
            (None, Some(seed)) if lines <= MAX_LINES => {
                let shape = Shape::find(self.puzzle, self.shape.as_deref());
                let shape = shape.map_err(|unknown| unknown.to_string())?;
                Ok(Origin::Generated { shape, lines, seed })
            }
            _ => Err("foxen gen cannot generate that input".into()),
        }
    }

    /// What messages call it: its title, with its size if the run has several.
    pub(crate) fn name(&self) -> String {
        if self.is_named_by_size {
            return format!("{} at {} lines", self.title(), self.lines);
        }
        self.title()
    }

    /// `fox random`, `fox random, seed 7`, `fox moves.in` or `quest few, rule skip-unknown`.
    pub(crate) fn title(&self) -> String {
        let source = self.input.as_deref().or(self.shape.as_deref());
        let mut title = format!("{} {}", self.puzzle, printable(source.unwrap_or_default()));
        if let Some(seed) = self.seed.filter(|&seed| seed != DEFAULT_SEED) {
            title += &format!(", seed {seed}");
        }
        if let Some(rule) = &self.rule {
            title += &format!(", rule {}", printable(rule));
        }
        title
    }
}
