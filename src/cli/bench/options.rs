//! The options of `foxen bench`, and the inputs and commands that they name.

use super::command::Template;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{line_count, seconds};
use crate::files::error::Context;
use crate::harness::bench::gate::Gate;
use crate::harness::bench::measured::Role;
use crate::harness::bench::runner::Contender;
use crate::harness::bench::workload::{Origin, Plumbing};
use crate::harness::process::Program;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_LINES, DEFAULT_SEED, SHAPES};
use crate::Rules;
use clap::Args;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const HELP: &str = "\
The subject is what is saved, compared and gated: the CMD after \"--\", or else foxen.

A CMD is split into words as a shell would, but no shell runs it. {puzzle} in it stands for the
puzzle's name. It reads standard input and writes standard output.

Examples:
  foxen bench fox --lines 10000000 --against 'python3 fox.py' --yardstick 'wc -l'
  foxen bench fox --input moves.in.gz --against ./old --fail-over 10 -- ./new
  foxen bench fox --json -- ./mine > before.json
  foxen bench fox --baseline before.json --fail-over 25 --fail-over-memory 10 -- ./mine";

#[derive(Args)]
#[command(after_help = HELP)]
pub(in crate::cli) struct Options {
    /// With none, all three
    puzzle: Option<Puzzle>,
    /// The kind of input, as in "foxen gen" [default: the puzzle's first]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many rows or commands
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LINES, value_parser = line_count)]
    lines: u64,
    /// Picks another generated input
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Your own input, in place of a generated one. Commands get it decompressed, as UTF-8
    #[arg(long, value_name = "FILE", requires = "puzzle")]
    #[arg(conflicts_with_all = ["shape", "lines", "seed"])]
    input: Vec<PathBuf>,
    /// Another solution to verify and compare with
    #[arg(long, value_name = "CMD", value_parser = Template::parse)]
    against: Vec<Template>,
    /// A program to time beside them that gives no answer, such as "wc -l"
    #[arg(long, value_name = "CMD", value_parser = Template::parse)]
    yardstick: Vec<Template>,
    /// Compare with an earlier result of --json
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Exit 3 if the subject is surely slower than --against or --baseline by more than this
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_over: Option<f64>,
    /// Exit 3 if its peak memory is above theirs by more than this, and by more than 1 MiB
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_over_memory: Option<f64>,
    /// The limit on one run
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) time: Duration,
    /// Where input comes from and output goes
    #[arg(long, value_name = "MODE", default_value = "file")]
    pub(super) io: Plumbing,
    /// Count instructions under Valgrind in place of time
    #[arg(long)]
    pub(super) instructions: bool,
    /// Write the results as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Write the results as Markdown, for a pull request or a CI summary
    #[arg(long, conflicts_with = "json")]
    pub(super) markdown: bool,
    /// What a user of `judge` would try.
    #[arg(hide = true, value_name = "SOURCE", value_parser = refuse_source)]
    _source: Option<()>,
    /// The subject and its arguments [default: foxen itself]
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

fn refuse_source(_: &str) -> std::result::Result<(), &'static str> {
    Err("bench builds nothing; give a command after --, as in -- python3 mine.py, or use --input")
}

fn percent(text: &str) -> std::result::Result<f64, String> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    number
        .filter(|number| (0.0..1e9).contains(number))
        .ok_or_else(|| "expected a percentage, such as 10".into())
}

impl Options {
    pub(super) fn gate(&self) -> Result<Gate> {
        let gate = Gate::new(self.fail_over, self.fail_over_memory);
        match gate.option() {
            Some(option) if self.against.is_empty() && self.baseline.is_none() => {
                Err(Failure::usage(format!(
                    "{option} has nothing to compare with; give --against or --baseline"
                )))
            }
            _ => Ok(gate),
        }
    }

    pub(super) fn origins(&self) -> Result<Vec<Origin<'_>>> {
        if let (Some(puzzle), [_, ..]) = (self.puzzle, &self.input[..]) {
            // A mistyped name should not wait for the timings before it.
            for path in self.input.iter().filter(|path| path.as_os_str() != "-") {
                path.metadata().cannot("open", path)?;
            }
            return Ok(self.input.iter().map(|path| Origin::File(puzzle, path)).collect());
        }
        let shapes = self.shapes()?;
        if shapes.len() > 1 && self.subject()?.is_some_and(|subject| !subject.takes_puzzle()) {
            return Err(Failure::usage(
                "name the puzzle that the command solves, or put {puzzle} in the command",
            ));
        }
        let (lines, seed) = (self.lines, self.seed);
        Ok(shapes.into_iter().map(|shape| Origin::Generated { shape, lines, seed }).collect())
    }

    fn shapes(&self) -> Result<Vec<Shape>> {
        match (self.puzzle, self.shape.as_deref()) {
            (Some(puzzle), name) => Ok(vec![Shape::find(puzzle, name)?]),
            (None, None) => {
                Puzzle::ALL.iter().map(|&puzzle| Ok(Shape::find(puzzle, None)?)).collect()
            }
            (None, Some(name)) => {
                match Vec::from_iter(SHAPES.into_iter().filter(|shape| shape.name == name)) {
                    found if found.is_empty() => Err(Failure::usage(format!(
                        "no puzzle has a shape \"{}\"; see foxen gen --help",
                        printable(name)
                    ))),
                    found => Ok(found),
                }
            }
        }
    }

    fn subject(&self) -> Result<Option<Template>> {
        let given = (!self.command.is_empty()).then(|| Template::of_words(&self.command));
        given.transpose().map_err(Failure::usage)
    }

    /// The subject first.
    pub(super) fn contenders(&self, puzzle: Puzzle) -> Result<Vec<Contender>> {
        let mut all = vec![match self.subject()? {
            Some(subject) => subject.contender(puzzle, Role::Subject),
            None => {
                let program = Program::foxen(puzzle, Rules::default())?;
                Contender { label: "foxen".into(), role: Role::Foxen, program }
            }
        }];
        all.extend(self.against.iter().map(|other| other.contender(puzzle, Role::Against)));
        all.extend(self.yardstick.iter().map(|other| other.contender(puzzle, Role::Yardstick)));
        Ok(all)
    }
}
