//! Checks that no output lands on another, or on an input, under any spelling of its name.
//!
//! A *place* is a path whose links have been resolved.

use super::error::{Error, Result};
use super::task::Task;
use crate::files::input::Input;
use crate::files::links::{folder_of, resolve};
use crate::files::scratch::Scratch;
use crate::printable::printable;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

/// Fails if `output` is one of the `inputs`.
pub(crate) fn refuse_overwriting(inputs: &[Input], output: &Path) -> Result<()> {
    let place = resolve(output);
    let file = Input::File(place.clone()).regular_file();

    for input in inputs {
        let is_output = match input {
            // An input that is missing has only its name to go by.
            Input::File(path) if !path.exists() => resolve(path) == place,
            _ => file.is_some() && input.regular_file() == file,
        };
        if is_output {
            return Err(Error::OutputIsInput {
                output: printable(output),
                input: input.name(),
            });
        }
    }
    Ok(())
}

/// Where the outputs of a batch lead. A large batch asks the system about each just once.
#[derive(Default)]
pub(super) struct Claims {
    claims: Vec<Claim>,
    /// The latest output's folder as it was given. The next output is likely to share it.
    latest_folder: OsString,
    latest_folder_place: PathBuf,
}

/// One task's claim on the place of its output.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    place_hash: u64,
    task_index: usize,
}

impl Claims {
    /// Adds the next task's output, and returns what is there now.
    pub(super) fn add(&mut self, output: &Path) -> Option<Metadata> {
        let folder = folder_of(output);
        if self.latest_folder != folder.as_os_str() {
            self.latest_folder = folder.into();
            self.latest_folder_place = resolve(folder);
        }

        let name = output.file_name().unwrap_or_default();
        let mut place = self.latest_folder_place.join(name);
        let mut found = fs::symlink_metadata(&place).ok();
        if found.as_ref().is_some_and(Metadata::is_symlink) {
            found = fs::metadata(&place).ok();
            place = resolve(&place);
        }

        let claim = Claim {
            place_hash: hash_of(&place),
            task_index: self.claims.len(),
        };
        self.claims.push(claim);
        found
    }

    /// Fails if two of the `tasks` have one output, or if an output is an input.
    pub(super) fn check(mut self, tasks: &[Task]) -> Result<()> {
        assert_eq!(self.claims.len(), tasks.len());
        self.claims.sort_unstable();

        self.refuse_shared_outputs(tasks)?;
        self.refuse_making_inputs(tasks)?;
        refuse_replacing_inputs(tasks)
    }

    fn refuse_shared_outputs(&self, tasks: &[Task]) -> Result<()> {
        for alike in self.claims.chunk_by(|a, b| a.place_hash == b.place_hash) {
            if alike.len() > 1 {
                refuse_shared_place(alike, tasks)?;
            }
        }
        Ok(())
    }

    /// An input that is missing has only its name to go by.
    fn refuse_making_inputs(&self, tasks: &[Task]) -> Result<()> {
        for reader in tasks {
            if reader.planned_input().is_some() || reader.input().exists() {
                continue;
            }

            let place = resolve(reader.input());
            for claim in self.with_hash(hash_of(&place)) {
                let writer = &tasks[claim.task_index];
                if resolve(writer.output()) == place {
                    return Err(output_is_input(writer, reader));
                }
            }
        }
        Ok(())
    }

    /// The claims must have been sorted.
    fn with_hash(&self, hash: u64) -> &[Claim] {
        let start = self.claims.partition_point(|claim| claim.place_hash < hash);
        let end = self
            .claims
            .partition_point(|claim| claim.place_hash <= hash);
        &self.claims[start..end]
    }
}

/// Fails if two of the `claims`, whose hashes are equal, really are on one place.
fn refuse_shared_place(claims: &[Claim], tasks: &[Task]) -> Result<()> {
    let mut earlier: Vec<(&Task, PathBuf)> = Vec::new();
    for claim in claims {
        let task = &tasks[claim.task_index];
        let place = resolve(task.output());

        for (earlier_task, earlier_place) in &earlier {
            if is_one_place(earlier_place, &place) {
                return Err(Error::Clash {
                    first: printable(earlier_task.input()),
                    second: printable(task.input()),
                    output: printable(task.output()),
                });
            }
        }
        earlier.push((task, place));
    }
    Ok(())
}

/// Only regular files count, since a device or a FIFO may be both read and written.
fn refuse_replacing_inputs(tasks: &[Task]) -> Result<()> {
    let mut readers = HashMap::with_capacity(tasks.len());
    for task in tasks {
        if let Some(input) = task.planned_input() {
            readers.insert(input.identity(), task);
        }
    }

    for writer in tasks {
        let Some(output) = writer.planned_output() else {
            continue;
        };
        if let Some(reader) = readers.get(&output.identity()) {
            return Err(output_is_input(writer, reader));
        }
    }
    Ok(())
}

fn output_is_input(writer: &Task, reader: &Task) -> Error {
    Error::OutputIsInput {
        output: printable(writer.output()),
        input: printable(reader.input()),
    }
}

fn in_lower_case(place: &Path) -> String {
    place.to_string_lossy().to_lowercase()
}

/// It ignores letter case, as some file systems do.
fn hash_of(place: &Path) -> u64 {
    XxHash3_64::oneshot(in_lower_case(place).as_bytes())
}

/// Whether two resolved paths are equal, or differ only in a letter case that their folder ignores.
fn is_one_place(a: &Path, b: &Path) -> bool {
    if a == b {
        return true;
    }

    // Names that are not Unicode may be alike only in their replacement characters.
    let differ_in_case =
        in_lower_case(a) == in_lower_case(b) && a.to_string_lossy() != b.to_string_lossy();
    if !differ_in_case {
        return false;
    }

    let is_shared = |folder: &&Path| b.starts_with(folder) && folder.is_dir();
    let shared_folder = a.ancestors().find(is_shared);
    shared_folder.is_some_and(ignores_case)
}

/// This has to be tried out, since it depends on the file system, and on some even on the folder.
fn ignores_case(folder: &Path) -> bool {
    let Ok((_, probe)) = Scratch::file_in(folder) else {
        return false;
    };
    let name = probe.path().file_name().unwrap_or_default();
    folder.join(name.to_ascii_uppercase()).exists()
}
