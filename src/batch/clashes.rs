//! No output may land on another, or on an input, under any spelling of its name.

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
    let is_there = |input: &&Input| match input {
        Input::File(path) if !path.exists() => resolve(path) == place,
        _ => file.is_some() && input.regular_file() == file,
    };
    match inputs.iter().find(is_there) {
        Some(input) => Err(Error::OutputIsInput {
            output: printable(output),
            input: input.name(),
        }),
        None => Ok(()),
    }
}

/// Where the outputs of a batch lead. A large batch asks the system about each just once.
#[derive(Default)]
pub(super) struct Claims {
    /// The [`likeness`] of each output's place, and the number of its task.
    places: Vec<(u64, usize)>,
    /// The latest output's folder, as it was given and resolved.
    folder: (OsString, PathBuf),
}

impl Claims {
    /// Adds the next task's output, and returns what is there now.
    pub(super) fn add(&mut self, output: &Path) -> Option<Metadata> {
        let folder = folder_of(output);
        if self.folder.0 != folder.as_os_str() {
            self.folder = (folder.into(), resolve(folder));
        }

        let mut place = self.folder.1.join(output.file_name().unwrap_or_default());
        let mut found = fs::symlink_metadata(&place).ok();
        if found.as_ref().is_some_and(Metadata::is_symlink) {
            found = fs::metadata(&place).ok();
            place = resolve(&place);
        }

        self.places.push((likeness(&place), self.places.len()));
        found
    }

    /// Fails if two of the `tasks` have one output, or if an output is an input.
    pub(super) fn check(mut self, tasks: &[Task]) -> Result<()> {
        assert_eq!(self.places.len(), tasks.len());
        self.places.sort_unstable();
        self.refuse_shared_outputs(tasks)?;
        self.refuse_making_inputs(tasks)?;
        refuse_replacing_inputs(tasks)
    }

    fn refuse_shared_outputs(&self, tasks: &[Task]) -> Result<()> {
        for alike in self
            .places
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|alike| alike.len() > 1)
        {
            let mut earlier: Vec<(&Task, PathBuf)> = Vec::new();
            for &(_, number) in alike {
                let task = &tasks[number];
                let place = resolve(task.output());
                if let Some((first, _)) = earlier.iter().find(|it| is_one_place(&it.1, &place)) {
                    return Err(Error::Clash {
                        first: printable(first.input()),
                        second: printable(task.input()),
                        output: printable(task.output()),
                    });
                }
                earlier.push((task, place));
            }
        }
        Ok(())
    }

    /// An input that is missing has only its name to go by.
    fn refuse_making_inputs(&self, tasks: &[Task]) -> Result<()> {
        let is_missing = |task: &&Task| task.planned_input().is_none() && !task.input().exists();
        for reader in tasks.iter().filter(is_missing) {
            let place = resolve(reader.input());
            let wanted = likeness(&place);

            let start = self.places.partition_point(|it| it.0 < wanted);
            for &(_, number) in self.places[start..].iter().take_while(|it| it.0 == wanted) {
                if resolve(tasks[number].output()) == place {
                    return Err(output_is_input(&tasks[number], reader));
                }
            }
        }
        Ok(())
    }
}

/// Only regular files count, since a device or a FIFO may be both read and written.
fn refuse_replacing_inputs(tasks: &[Task]) -> Result<()> {
    let mut readers = HashMap::with_capacity(tasks.len());
    for task in tasks {
        readers.extend(task.planned_input().map(|stamp| (stamp.identity(), task)));
    }

    for writer in tasks {
        let reader = writer
            .planned_output()
            .and_then(|stamp| readers.get(&stamp.identity()));
        if let Some(reader) = reader {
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

/// A number that resolved paths share if they may be one place.
fn likeness(place: &Path) -> u64 {
    XxHash3_64::oneshot(in_lower_case(place).as_bytes())
}

/// For resolved paths.
fn is_one_place(a: &Path, b: &Path) -> bool {
    if a == b {
        return true;
    }

    // Names that are not Unicode may be alike only in their stand-in characters.
    let differ_in_case =
        in_lower_case(a) == in_lower_case(b) && a.to_string_lossy() != b.to_string_lossy();
    let shared = || {
        a.ancestors()
            .find(|folder| b.starts_with(folder) && folder.is_dir())
    };
    differ_in_case && shared().is_some_and(ignores_case)
}

/// Only trying tells: it goes by file system, and on some by folder.
fn ignores_case(folder: &Path) -> bool {
    Scratch::file_in(folder).is_ok_and(|(_, probe)| {
        let name = probe.path().file_name().unwrap_or_default();
        folder.join(name.to_ascii_uppercase()).exists()
    })
}
