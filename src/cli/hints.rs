//! Pointers to the command that a user should type next.

use super::print::shell_word;
use crate::harness::language::SourceFile;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// Suggests giving a source file directly, if one of the words of `command` is such a file.
pub(super) fn source_form(verb: &str, puzzle: Puzzle, command: &[OsString]) -> Option<String> {
    let is_source = |path: &&Path| path.is_file() && SourceFile::new(path).is_ok();
    let source = command.iter().map(Path::new).find(is_source)?;
    let source = typed(source);
    Some(format!(
        "to build and run a source file as its judge would, leave out --: \
         foxen {verb} {puzzle} {source}"
    ))
}

/// What to say when a solution is accepted on every case. foxen itself needs no hunt.
pub(super) fn hunt_further(
    puzzle: Puzzle,
    sources: &[PathBuf],
    command: &[OsString],
) -> Option<String> {
    let solution = match (sources, command) {
        ([], []) => return None,
        ([], words) => {
            let words = Vec::from_iter(words.iter().map(typed));
            format!("-- {}", words.join(" "))
        }
        ([source], _) => typed(source),
        _ => "SOURCE".into(),
    };
    Some(format!(
        "These cases can miss a mistake. To look further, run: foxen hunt {puzzle} {solution}\n"
    ))
}

/// A word as it would be typed in a shell.
fn typed(word: impl AsRef<OsStr>) -> String {
    shell_word(&printable(word))
}

/// What to say of an MLE, if `command` starts Java.
pub(super) fn java_memory(puzzle: Puzzle, command: &[OsString]) -> Option<String> {
    let program = Path::new(command.first()?);
    if !program.ends_with("java") {
        return None;
    }
    Some(format!(
        "that MLE counts all of Java's memory, but DMOJ limits only its heap; to do the same, \
         give the source file: foxen judge {puzzle} Main.java"
    ))
}
