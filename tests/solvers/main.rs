//! The library: answers, errors and warnings, in process.

#[cfg(feature = "cli")]
mod audit;
mod ball;
mod bundled;
#[cfg(feature = "engine")]
mod decoding;
mod fox;
mod input_forms;
mod quest;
mod quest_structure;
mod reading;
#[cfg(feature = "engine")]
mod solver;
#[path = "../support/mod.rs"]
mod support;
#[cfg(feature = "engine")]
mod within_limits;
mod workloads;

use foxen::Puzzle;
use foxen::Rules;
use support::properties::{in_memory, solved};

#[track_caller]
fn answer(puzzle: Puzzle, input: &str) -> String {
    let (written, error) = solved(puzzle, input.as_bytes(), Rules::default());
    assert_eq!(error, None);
    String::from_utf8(written).unwrap()
}

#[track_caller]
fn error(puzzle: Puzzle, input: impl AsRef<[u8]>) -> String {
    let (written, error) = solved(puzzle, input.as_ref(), Rules::default());
    assert!(puzzle == Puzzle::Fox || written.is_empty());
    error.expect("the input is invalid")
}

fn warnings(puzzle: Puzzle, input: &str) -> Vec<String> {
    let warnings = in_memory(puzzle, input.as_bytes(), std::io::sink(), Rules::default()).unwrap();
    warnings.iter().map(ToString::to_string).collect()
}
