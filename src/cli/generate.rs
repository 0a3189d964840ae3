//! `foxen gen`, which writes a generated input to standard output.

use super::failure::{Result, Status};
use super::options::line_count;
use crate::files::destination::Destination;
use crate::files::error::{Context, STANDARD_OUTPUT};
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_LINES, DEFAULT_SEED};
use clap::Args;

const HELP: &str = "\
Shapes (the first is the default):
  fox    random, crlf, early, untidy
  ball   random, long, prefix
  quest  mixed, sorts, repeats, few, front, drain, churn, grow, ids, urls, prefix

Example:
  foxen gen quest --shape sorts --lines 100000 --seed 7 > sorts.in";

#[derive(Args)]
#[command(after_help = HELP)]
pub(super) struct Options {
    puzzle: Puzzle,
    /// The kind of input
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// The number of rows or commands
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LINES, value_parser = line_count)]
    lines: u64,
    /// The random seed; the same seed always gives the same input
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let shape = Shape::find(self.puzzle, self.shape.as_deref())?;

        let mut output = Destination::standard();
        let written = shape.write(self.lines, self.seed, output.writer());
        written.cannot("write", STANDARD_OUTPUT)?;
        Ok(Status::Success)
    }
}
