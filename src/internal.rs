//! What the binary, the benchmarks, the tests and the fuzz targets need from inside the crate.
//! Any of it may change in any release.

use crate::solve::fox::{self, kernel::Kernel};
use crate::{solve, Error};
use std::io::{Read, Write};

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::workload::random::Random;
pub use crate::workload::{Shape, UnknownShape, DEFAULT_LINES, DEFAULT_SEED, SHAPES};

/// The slow solvers to check against.
pub mod reference {
    #[cfg(feature = "cli")]
    pub use crate::reference::audit::{check, Finding};
    pub use crate::reference::{solve, solve_as_bundle, solve_large};
}

/// Every reading of quest that can change the answer to a valid input, the default first.
pub fn readings() -> Vec<crate::Rules> {
    crate::Rules::readings()
}

/// Has `solver` plan for only `bytes`, so that a small input takes the paths of a huge one.
#[cfg(feature = "engine")]
pub fn scaled_down(solver: crate::Solver, bytes: usize) -> crate::Solver {
    solver.with_budget(solve::budget::Budget::scaled_down(bytes))
}

/// The text that `source` holds, in whatever form it was saved.
#[cfg(feature = "engine")]
pub fn decoded<'a>(source: impl Read + 'a) -> std::io::Result<impl Read + 'a> {
    crate::files::decode::Decoded::new(source, solve::budget::Budget::DEFAULT)
}

/// The lines that the reader hands out, with their numbers.
pub fn lines_of(mut input: impl Read) -> Result<Vec<(u64, Vec<u8>)>, Error> {
    let mut all = Vec::new();
    solve::alone(&mut input, |_, lines| {
        while lines.wait()? {
            if let Some(line) = lines.next_row() {
                all.push((line.number(), line.text().to_vec()));
            }
        }
        Ok(())
    })?;
    Ok(all)
}

/// Solves fox as it would on a processor without vector instructions.
pub fn portable_fox(mut input: impl Read, mut output: impl Write) -> Result<(), Error> {
    solve::alone(&mut input, |host, lines| {
        fox::solve(host, lines, &mut output, Kernel::Portable)
    })?;
    Ok(())
}
