//! Cases in a folder and below it: `NAME.in` with `NAME.out` or `NAME.ans`, each of which may be
//! followed by `.txt` and by a compression suffix.

use super::case::Case;
use crate::files::destination::Destination;
use crate::files::error::{Context, FileError};
use crate::files::names::name_in_role;
use crate::harness::error::{Error, Result};
use crate::printable::printable;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What a file is to its case.
#[derive(Clone, Copy)]
enum Role {
    In,
    Out,
    Ans,
}

impl Role {
    const ALL: [Self; 3] = [Self::In, Self::Out, Self::Ans];

    fn extension(self) -> &'static str {
        match self {
            Self::In => "in",
            Self::Out => "out",
            Self::Ans => "ans",
        }
    }
}

/// The files that share one name. A role can have several, such as `a.in` and `a.in.gz`.
#[derive(Default)]
struct CaseFiles {
    inputs: Vec<PathBuf>,
    out_files: Vec<PathBuf>,
    ans_files: Vec<PathBuf>,
}

impl CaseFiles {
    fn add(&mut self, role: Role, path: PathBuf) {
        match role {
            Role::In => self.inputs.push(path),
            Role::Out => self.out_files.push(path),
            Role::Ans => self.ans_files.push(path),
        }
    }

    /// One case for each input. If there are several, their whole file names tell them apart.
    fn cases(&self, shared_name: &OsStr, folder: &Path) -> Vec<Case> {
        let mut cases = Vec::new();
        for input in &self.inputs {
            let name = match self.inputs.len() {
                1 => printable(shared_name),
                _ => printable(relative_to(folder, input)),
            };
            cases.push(Case::in_files(name, input.clone(), self.answer_for(input)));
        }
        cases
    }

    /// Prefers an answer that is saved in the same form as `input`, and then `.out` to `.ans`.
    fn answer_for(&self, input: &Path) -> Option<PathBuf> {
        let answers = || self.out_files.iter().chain(&self.ans_files);
        let in_same_form = answers().find(|answer| answer.extension() == input.extension());
        in_same_form.or(answers().next()).cloned()
    }
}

/// The cases below `folder`, with `2.in` before `10.in`. `on_skipped` is called for each file that
/// is named like an input or an answer, but is not a regular file.
pub(crate) fn cases(folder: &Path, on_skipped: impl FnMut(&Path)) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (name, files) in files_by_name(folder, on_skipped)? {
        cases.extend(files.cases(&name, folder));
    }
    if cases.is_empty() {
        return Err(Error::NoCases {
            folder: printable(folder),
        });
    }

    // Among names that differ only in a final number, the shorter number is the smaller.
    cases.sort_by_cached_key(|case| {
        let name = case.name();
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        (stem.to_owned(), name.len())
    });
    Ok(cases)
}

fn files_by_name(
    folder: &Path,
    mut on_skipped: impl FnMut(&Path),
) -> Result<BTreeMap<OsString, CaseFiles>> {
    let mut by_name = BTreeMap::<OsString, CaseFiles>::new();
    for path in files_below(folder)? {
        let relative = relative_to(folder, &path);
        for role in Role::ALL {
            let Some(name) = name_in_role(relative, role.extension()) else {
                continue;
            };
            if is_special(&path) {
                on_skipped(&path);
                continue;
            }
            let name = relative.with_file_name(name).into_os_string();
            by_name.entry(name).or_default().add(role, path.clone());
        }
    }
    Ok(by_name)
}

fn relative_to<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).unwrap_or(path)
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
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let is_dead_link = path.is_symlink() && !path.exists();
                if !is_dead_link {
                    return Err(FileError::new(path, "read", error.into()).into());
                }
                // A dead link matters only if it is a case, and then opening it says so.
                files.push(path);
            }
        }
    }
    Ok(files)
}

/// Whether it exists and is not a regular file. Reading a FIFO or a device may never end.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Writes built-in cases as `NAME.in` and `NAME.out`, or nothing if that would lose a file.
pub(crate) fn save(cases: &[Case], folder: &Path) -> Result<()> {
    let mut files = Vec::new();
    for case in cases {
        let Some((input, answer)) = case.texts() else {
            continue;
        };
        let name = case.name();
        files.push((folder.join(format!("{name}.in")), input));
        files.push((folder.join(format!("{name}.out")), answer));
    }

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
