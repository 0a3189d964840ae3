//! Cases in a folder and below it: `NAME.in` with `NAME.out` or `NAME.ans`, each of which may go on
//! with `.txt` and with a compression suffix.

use super::case::{Case, Content};
use crate::files::destination::Destination;
use crate::files::error::{Context, FileError};
use crate::files::names::name_in_role;
use crate::harness::error::{Error, Result};
use crate::printable::printable;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The cases below `folder`, with `2.in` before `10.in`. `pass_over` hears of each file that has
/// the name of an input or an answer, and is not a regular file.
pub(crate) fn cases(folder: &Path, mut pass_over: impl FnMut(&Path)) -> Result<Vec<Case>> {
    // The files that share a name, in each of the three roles.
    let mut by_name = BTreeMap::<OsString, [Vec<PathBuf>; 3]>::new();
    for path in files_below(folder)? {
        let below = path.strip_prefix(folder).unwrap_or(&path);
        for (at, role) in ["in", "out", "ans"].into_iter().enumerate() {
            let Some(name) = name_in_role(below, role) else {
                continue;
            };
            if is_special(&path) {
                pass_over(&path);
            } else {
                let files = by_name
                    .entry(below.with_file_name(name).into())
                    .or_default();
                files[at].push(path.clone());
            }
        }
    }

    let mut cases = Vec::new();
    for (name, [inputs, outs, anses]) in by_name {
        for input in &inputs {
            let whole_name = input.strip_prefix(folder).unwrap_or(input).as_os_str();
            let name = printable(if inputs.len() > 1 { whole_name } else { &name });
            let answers = outs.iter().chain(&anses);
            let answer = answers.min_by_key(|answer| answer.extension() != input.extension());
            let content = Content::Files {
                input: input.clone(),
                answer: answer.cloned(),
            };
            cases.push(Case { name, content });
        }
    }
    if cases.is_empty() {
        return Err(Error::NoCases {
            folder: printable(folder),
        });
    }
    cases.sort_by_cached_key(|case| {
        let stem = case
            .name
            .trim_end_matches(|last: char| last.is_ascii_digit());
        (stem.to_owned(), case.name.len())
    });
    Ok(cases)
}

/// Everything but folders, in the order of their names.
fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder).cannot("read the case folder", folder)?;

    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().unwrap_or(folder).to_owned() {
                // A dead link matters only if it is a case, and then opening it says so.
                path if path.is_symlink() && !path.exists() => files.push(path),
                path => return Err(FileError::new(path, "read", error.into()).into()),
            },
        }
    }
    Ok(files)
}

/// Whether it is there and is no regular file. Reading a FIFO or a device may never end.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Writes built-in cases as `NAME.in` and `NAME.out`, or nothing if that would lose a file.
pub(crate) fn save(cases: &[Case], folder: &Path) -> Result<()> {
    let files = Vec::from_iter(cases.iter().flat_map(|case| {
        let paths = ["in", "out"].map(|role| folder.join(format!("{}.{role}", case.name)));
        paths.into_iter().zip(case.texts().into_iter().flatten())
    }));
    for (path, text) in &files {
        if is_special(path) || fs::read(path).is_ok_and(|old| old != text.as_bytes()) {
            let cause = io::Error::new(ErrorKind::AlreadyExists, "a different file is there");
            return Err(FileError::new(path, "write", cause).into());
        }
    }

    fs::create_dir_all(folder).cannot("make the folder", folder)?;
    for (path, text) in &files {
        Destination::open(path)?.save(text)?;
    }
    Ok(())
}
