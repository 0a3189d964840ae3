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
//! [`fox`], [`ball`] and [`quest`] work in memory, on the calling thread. They accept CRLF, a UTF-8
//! byte-order mark, blank lines, stray spaces and keywords in any letter case. They return as soon
//! as they have the last line that they need, and may have taken up to 128 KiB more from the reader
//! by then.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | those three functions, on a few small crates |
//! | `engine` | `Solver`: decompression, UTF-16, no-break spaces, threads, and a limit on memory |
//! | `cli`, the default | the `foxen` command, and `engine` |
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "each layer also serves those above it")
)]

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod bundle;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "engine")]
mod files;
#[cfg(feature = "cli")]
mod harness;
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "cli")]
mod job;
mod printable;
mod puzzle;
mod reference;
#[cfg(all(unix, feature = "cli"))]
mod signals;
mod size;
mod solve;
#[allow(missing_docs, reason = "public only through `internal`")]
mod workload;

use std::io::{Read, Write};

#[cfg(feature = "engine")]
pub use engine::solver::Solver;
pub use puzzle::Puzzle;
pub use solve::error::{Error, Warning};
pub use solve::quest::rules::{Rules, UnknownRule};

/// Makes the examples on the library's page into tests.
#[cfg(all(doctest, feature = "engine"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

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
    solve_in_memory(Puzzle::Fox, input, output, Rules::default())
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
    solve_in_memory(Puzzle::Ball, input, output, Rules::default())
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
    solve_in_memory(Puzzle::Quest, input, output, rules)
}

fn solve_in_memory(
    puzzle: Puzzle,
    mut input: impl Read,
    mut output: impl Write,
    rules: Rules,
) -> Result<Vec<Warning>, Error> {
    solve::alone(&mut input, |host, lines| {
        puzzle.solve_on(host, lines, &mut output, rules)
    })
}
