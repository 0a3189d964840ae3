//! Pointers from `-- CMD` to the source form.

use crate::cli::failure::Failure;
use crate::harness::language::SourceFile;
use crate::puzzle::Puzzle;
use std::ffi::OsString;
use std::path::Path;

/// If one of the words of `command` is a source file.
pub(in crate::cli) fn source_form(
    verb: &str,
    puzzle: Puzzle,
    command: &[OsString],
) -> Option<String> {
    let mut files = command.iter().map(Path::new).filter(|path| path.is_file());
    let name = files.find_map(|path| SourceFile::new(path).ok())?.name();
    let word = shlex::try_quote(&name).ok()?;
    Some(format!("to build and run a source file as its judge would, leave out --: foxen {verb} {puzzle} {word}"))
}

pub(in crate::cli) fn added_to(failure: Failure, hint: Option<&str>) -> Failure {
    match hint {
        Some(hint) => Failure::new(failure.status, format!("{}; {hint}", failure.message)),
        None => failure,
    }
}

/// What to say of an MLE, if `command` starts Java.
pub(super) fn java_memory(puzzle: Puzzle, command: &[OsString]) -> Option<String> {
    Path::new(command.first()?).ends_with("java").then(|| {
        format!(
            "that MLE counts all of Java's memory, but DMOJ limits only its heap; to do the same, \
             give the source file: foxen judge {puzzle} Main.java"
        )
    })
}
