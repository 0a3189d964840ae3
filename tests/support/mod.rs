//! Helpers for both test programs.
#![allow(dead_code, unreachable_pub)]

#[cfg(feature = "engine")]
pub mod forms;
pub mod properties;

use foxen::internal::Shape;
use foxen::Puzzle;
use std::path::{Path, PathBuf};

pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The published inputs of a puzzle, with their answers.
pub fn samples(puzzle: Puzzle) -> Vec<(String, String)> {
    let paths = std::fs::read_dir(project_path(&format!("data/samples/{puzzle}"))).unwrap();
    let inputs = paths
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "in");
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let samples =
        Vec::from_iter(inputs.map(|input| (read(&input), read(&input.with_extension("out")))));
    assert!(!samples.is_empty());
    samples
}

pub fn workload(puzzle: Puzzle, shape: &str, lines: u64) -> String {
    String::from_utf8(Shape::find(puzzle, Some(shape)).unwrap().generate(lines, 7)).unwrap()
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
