//! `plain PUZZLE`: the plain Rust solvers as a program, for `foxen bench --against`.

mod plain;

use std::io::{self, BufReader};

fn main() -> io::Result<()> {
    let puzzle = std::env::args().nth(1).unwrap_or_default();
    plain::solve(
        &puzzle,
        BufReader::with_capacity(1 << 16, io::stdin()),
        io::stdout().lock(),
    )
}
