//! Exact, streaming solvers for three judge puzzles. Each runs from any [`Read`] to any
//! [`Write`], and buffers both by itself.
//!
//! ```
//! let mut answer = Vec::new();
//! foxen::fox(&b"3\nRock\nFox\nFoxen\n"[..], &mut answer)?;
//! assert_eq!(answer, b"Paper\nFoxen\n");
//! # Ok::<(), foxen::Error>(())
//! ```
//!
//! The solvers accept CRLF, a UTF-8 byte-order mark, blank lines, stray spaces and keywords in any
//! letter case. They return as soon as they have the last line that they need, and may have taken
//! up to 128 KiB more from the reader by then. Decompression, UTF-16, no-break spaces, threads and
//! temporary files belong to the `foxen` command.
//!
//! The command is the default feature `cli`. With `default-features = false` the library depends
//! on memchr and bstr alone.
#![warn(missing_docs)]

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod budget;
#[cfg(feature = "cli")]
mod bundle;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod engine;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod harness;
#[doc(hidden)]
pub mod internal;
mod printable;
#[allow(missing_docs, reason = "public only through `internal`")]
mod puzzle;
mod reference;
#[cfg(all(unix, feature = "cli"))]
mod signals;
#[cfg(feature = "cli")]
mod size;
mod solve;
#[allow(missing_docs, reason = "public only through `internal`")]
mod workload;

use solve::io::lines::Lines;
use solve::store::blocks::InMemory;
use solve::{fox::kernel::Kernel, host::Alone};
use std::io::{Read, Write};

pub use solve::io::error::{Error, Warning};
pub use solve::quest::rules::{Rules, UnknownRule};

/// Solves Rock Paper Scissors Fox, in constant memory.
///
/// Answers are flushed before every read, so `input` may be a conversation.
///
/// ```
/// let mut answer = Vec::new();
/// let error = foxen::fox(&b"2\nPaper\nRok\n"[..], &mut answer).unwrap_err();
/// assert!(matches!(error, foxen::Error::Invalid { line: 3, .. }));
/// assert_eq!(answer, b"Scissors\n");
/// ```
///
/// # Errors
/// If the input is invalid, or reading or writing fails. Earlier moves have been answered.
pub fn fox(input: impl Read, output: impl Write) -> Result<Vec<Warning>, Error> {
    run(input, output, |lines, sink| {
        solve::fox::solve(lines, sink, &Alone, Kernel::fastest())
    })
}

/// Solves Round and round we go, in memory.
///
/// ```
/// let input = "2\nAnn passes the ball to Bo\nBo passes the ball to Ann\n";
/// let mut answer = Vec::new();
/// foxen::ball(input.as_bytes(), &mut answer)?;
/// assert!(answer.starts_with(b"Ann passes the ball to Bo\n"));
/// # Ok::<(), foxen::Error>(())
/// ```
///
/// # Errors
/// If the input is invalid, in which case nothing is written, or if reading or writing fails.
pub fn ball(input: impl Read, output: impl Write) -> Result<Vec<Warning>, Error> {
    run(input, output, |lines, sink| {
        solve::ball::solve(lines, sink, &Alone, &InMemory::default())
    })
}

/// Solves The Final Quest under one reading of its statement.
///
/// ```
/// let mut rules = foxen::Rules::default();
/// rules.dictionary_sort = true;
/// let mut answer = Vec::new();
/// foxen::quest(&b"apple Cherry\nPut banana 3\nSort\nStop\n"[..], &mut answer, rules)?;
/// assert_eq!(answer, b"Cherry banana apple\n");
/// # Ok::<(), foxen::Error>(())
/// ```
///
/// # Errors
/// If the input is invalid, in which case nothing is written, or if reading or writing fails.
pub fn quest(input: impl Read, output: impl Write, rules: Rules) -> Result<Vec<Warning>, Error> {
    let blocks = InMemory::default();
    run(input, output, |lines, sink| {
        solve::quest::solve(lines, sink, &Alone, &blocks, rules)
    })
}

fn run(
    mut input: impl Read,
    mut output: impl Write,
    solver: impl FnOnce(&mut Lines, &mut dyn Write) -> Result<(), Error>,
) -> Result<Vec<Warning>, Error> {
    let (mut source, mut warnings) = (&mut input as &mut dyn Read, Vec::new());
    solver(
        &mut Lines::new(&mut source, &mut |warning| warnings.push(warning)),
        &mut output,
    )?;
    Ok(warnings)
}
