//! Cases from a folder: `NAME.in` with `NAME.out` or `NAME.ans`.

use super::{Case, CaseInput};
use crate::engine::job::Job;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::harness::error::{Error, Result};
use crate::printable::printable;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The inputs in `folder`, with `2.in` before `10.in`.
pub(crate) fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let paths =
        entries.cannot("read the case folder", folder)?.into_iter().map(|entry| entry.path());
    let mut inputs = Vec::from_iter(
        paths.filter(|path| path.extension().is_some_and(|last| last == "in") && !path.is_dir()),
    );
    if inputs.is_empty() {
        return Err(Error::NoCases { folder: printable(folder) });
    }
    inputs.sort_by_cached_key(|path| {
        let name = name(path);
        (name.trim_end_matches(|last: char| last.is_ascii_digit()).to_owned(), name.len(), name)
    });
    Ok(inputs)
}

pub(crate) fn name(input: &Path) -> String {
    printable(input.file_stem().unwrap_or_default())
}

/// The case of `input`. With no answer beside it, `solver` supplies one.
pub(crate) fn load(input: &Path, solver: &Job) -> Result<Case> {
    let expected = match saved_answer(input)? {
        Some(answer) => answer,
        None => {
            let mut answer = Vec::new();
            solver.run(&Input::File(input.into()), &mut answer, "the answer").result?;
            answer
        }
    };
    Ok(Case { name: name(input), input: CaseInput::File(input.into()), expected })
}

fn saved_answer(input: &Path) -> Result<Option<Vec<u8>>> {
    for path in ["out", "ans"].map(|extension| input.with_extension(extension)) {
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            // An editor's byte-order mark is no part of the answer.
            Ok(answer) if answer.starts_with("\u{FEFF}".as_bytes()) => {
                return Ok(Some(answer[3..].into()))
            }
            outcome => return Ok(Some(outcome.cannot("read", path)?)),
        }
    }
    Ok(None)
}
