//! A program outside the project that solves ball within 32 MiB, from a file or standard input.
//! `scripts/install-check.sh library` builds it as a crate of its own.

use foxen::{Error, Puzzle, Solver};
use std::io::{stdin, stdout};

fn main() -> Result<(), Error> {
    let solver = Solver::new(Puzzle::Ball).threads(4).memory(32 << 20);
    let warnings = match std::env::args_os().nth(1) {
        Some(path) => solver.solve_file(path, stdout().lock())?,
        None => solver.solve(stdin().lock(), stdout().lock())?,
    };

    for warning in warnings {
        eprintln!("{warning}");
    }
    Ok(())
}
