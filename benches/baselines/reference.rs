//! `reference PUZZLE`: the solvers that share no code with the fast ones, as a program.

use clap::ValueEnum;
use foxen::puzzle::Puzzle;
use foxen::{reference, Rules};
use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::from_str(&std::env::args().nth(1).unwrap_or_default(), false)?;
    let input = io::read_to_string(io::stdin())?;
    let answer = reference::solve_large(puzzle, &input, Rules::default()).ok_or("invalid input")?;
    Ok(io::stdout().write_all(answer.as_bytes())?)
}
