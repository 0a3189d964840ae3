//! Seeded inputs of any size, byte-identical on every platform and in every release.

mod ball;
mod fox;
mod quest;
pub(crate) mod random;

use self::random::Random;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::size::KIB;
use std::fmt;
use std::io::{self, BufWriter, Write};

pub const DEFAULT_LINES: u64 = 1_000_000;
pub const DEFAULT_SEED: u64 = 1;
/// ball has enough different names for this many rows.
#[cfg(feature = "cli")]
pub(crate) const MAX_LINES: u64 = 100_000_000_000;

const WRITE_BUFFER_BYTES: usize = 128 * KIB;

#[derive(Clone, Copy, Debug)]
enum Content {
    Fox(fox::Shape),
    Ball(ball::Shape),
    Quest(quest::Shape),
}

/// One kind of input for one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    name: &'static str,
    content: Content,
}

/// Each puzzle's default comes first.
pub const SHAPES: [Shape; 18] = {
    use Content::{Ball, Fox, Quest};
    const fn shape(name: &'static str, content: Content) -> Shape {
        Shape { name, content }
    }
    [
        shape("random", Fox(fox::Shape::Random)),
        shape("crlf", Fox(fox::Shape::Crlf)),
        shape("early", Fox(fox::Shape::Early)),
        shape("untidy", Fox(fox::Shape::Untidy)),
        shape("random", Ball(ball::Shape::Random)),
        shape("long", Ball(ball::Shape::Long)),
        shape("prefix", Ball(ball::Shape::Prefix)),
        shape("mixed", Quest(quest::Shape::Mixed)),
        shape("sorts", Quest(quest::Shape::Sorts)),
        shape("repeats", Quest(quest::Shape::Vocabulary(1000))),
        shape("few", Quest(quest::Shape::Vocabulary(8))),
        shape("front", Quest(quest::Shape::Front)),
        shape("drain", Quest(quest::Shape::Drain)),
        shape("churn", Quest(quest::Shape::Churn)),
        shape("grow", Quest(quest::Shape::Grow)),
        shape("ids", Quest(quest::Shape::Ids)),
        shape("urls", Quest(quest::Shape::Urls)),
        shape("prefix", Quest(quest::Shape::Prefix)),
    ]
};

impl Shape {
    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn puzzle(self) -> Puzzle {
        match self.content {
            Content::Fox(_) => Puzzle::Fox,
            Content::Ball(_) => Puzzle::Ball,
            Content::Quest(_) => Puzzle::Quest,
        }
    }

    pub fn of(puzzle: Puzzle) -> impl Iterator<Item = Self> {
        SHAPES
            .into_iter()
            .filter(move |shape| shape.puzzle() == puzzle)
    }

    /// Finds the puzzle's shape of that name. Without a name, it gives the puzzle's default.
    pub fn find(puzzle: Puzzle, name: Option<&str>) -> Result<Self, UnknownShape> {
        let mut shapes = Self::of(puzzle);
        let Some(name) = name else {
            return Ok(shapes.next().expect("every puzzle has a shape"));
        };

        let found = shapes.find(|shape| shape.name == name);
        found.ok_or_else(|| UnknownShape {
            puzzle,
            name: printable(name),
        })
    }

    pub fn write(self, lines: u64, seed: u64, sink: &mut dyn Write) -> io::Result<()> {
        let mut sink = BufWriter::with_capacity(WRITE_BUFFER_BYTES, sink);
        let random = Random::new(seed);
        match self.content {
            Content::Fox(shape) => fox::write(shape, lines, random, &mut sink)?,
            Content::Ball(shape) => ball::write(shape, lines, random, &mut sink)?,
            Content::Quest(shape) => quest::write(shape, lines, random, &mut sink)?,
        }
        sink.flush()
    }

    pub fn generate(self, lines: u64, seed: u64) -> Vec<u8> {
        let mut input = Vec::new();
        self.write(lines, seed, &mut input)
            .expect("a vector takes every write");
        input
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle() == other.puzzle() && self.name == other.name
    }
}

#[derive(Debug)]
pub struct UnknownShape {
    puzzle: Puzzle,
    name: String,
}

impl fmt::Display for UnknownShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, name } = self;
        let names = Vec::from_iter(Shape::of(*puzzle).map(|shape| shape.name)).join(", ");
        write!(
            f,
            "{puzzle} has no shape \"{name}\"; its shapes are {names}"
        )
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.puzzle(), self.name)
    }
}
