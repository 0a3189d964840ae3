//! `reference PUZZLE`: the solvers that share no code with the fast ones, as a program.

use foxen::internal::reference;
use foxen::internal::Puzzle;
use foxen::Rules;
use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_default();
    let puzzle =
        Puzzle::ALL.into_iter().find(|puzzle| puzzle.name() == name).ok_or("no such puzzle")?;
    let input = io::read_to_string(io::stdin())?;
    let answer = reference::solve_large(puzzle, &input, Rules::default()).ok_or("invalid input")?;
    Ok(io::stdout().write_all(answer.as_bytes())?)
}
