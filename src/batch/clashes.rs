//! No output may land on another, or on an input, under any spelling of its name.

use super::error::{Error, Result};
use crate::files::input::Input;
use crate::files::links::{folder_of, resolve};
use crate::files::scratch::Scratch;
use crate::files::stamp::{Identity, Stamp};
use crate::printable::printable;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

/// What a path leads to.
#[derive(PartialEq, Eq, Hash)]
enum Target {
    File(Identity),
    Missing(OsString),
}

impl Target {
    /// None for a device or a FIFO, which may be both read and written.
    fn of(path: &Path, metadata: &Metadata) -> Option<Self> {
        Stamp::found(path, metadata).map(|stamp| Self::File(stamp.identity()))
    }
}

/// Fails if `output` is one of the `inputs`.
pub(crate) fn refuse_overwriting(inputs: &[Input], output: &Path) -> Result<()> {
    let place = resolve(output);
    let file = Input::File(place.clone()).regular_file();
    let is_there = |input: &&Input| match input {
        Input::File(path) if !path.exists() => resolve(path) == place,
        _ => file.is_some() && input.regular_file() == file,
    };
    match inputs.iter().find(is_there) {
        Some(input) => Err(Error::OutputIsInput { output: printable(output), input: input.name() }),
        None => Ok(()),
    }
}

/// The inputs and outputs of a batch. A large one asks the system about each just once.
#[derive(Default)]
pub(super) struct Claims {
    pairs: Vec<Claim>,
    /// Places in `pairs`: by what the input is, and by where the output leads, in lower case.
    inputs: HashMap<Target, usize>,
    outputs: HashMap<String, Vec<usize>>,
    /// The latest output's folder, as it was given and resolved.
    folder: (OsString, PathBuf),
}

struct Claim {
    input: PathBuf,
    output: PathBuf,
    place: PathBuf,
    replaced: Option<Target>,
}

impl Claims {
    /// Fails if another input has this `output`. Returns what is there now.
    pub(super) fn add(
        &mut self,
        input: &Path,
        at_input: Option<&Metadata>,
        output: &Path,
    ) -> Result<Option<Metadata>> {
        let (place, at_output) = self.locate(output);
        let alike = self.outputs.entry(place.to_string_lossy().to_lowercase()).or_default();
        let mut others = alike.iter().map(|&at| &self.pairs[at]);
        if let Some(other) = others.find(|other| is_one_place(&other.place, &place)) {
            let (first, second) = (printable(&other.input), printable(input));
            return Err(Error::Clash { first, second, output: printable(output) });
        }
        alike.push(self.pairs.len());
        let read = match at_input {
            Some(metadata) => Target::of(input, metadata),
            None => Some(Target::Missing(resolve(input).into())),
        };
        self.inputs.extend(read.map(|target| (target, self.pairs.len())));
        let replaced = match &at_output {
            Some(metadata) => Target::of(&place, metadata),
            None => Some(Target::Missing(place.clone().into())),
        };
        self.pairs.push(Claim { input: input.into(), output: output.into(), place, replaced });
        Ok(at_output)
    }

    /// As `resolve`, and what is there.
    fn locate(&mut self, output: &Path) -> (PathBuf, Option<Metadata>) {
        let folder = folder_of(output);
        if self.folder.0 != folder.as_os_str() {
            self.folder = (folder.into(), resolve(folder));
        }
        let place = self.folder.1.join(output.file_name().unwrap_or_default());
        match fs::symlink_metadata(&place) {
            Ok(link) if link.is_symlink() => (resolve(&place), fs::metadata(&place).ok()),
            found => (place, found.ok()),
        }
    }

    /// Fails if an output is one of the inputs.
    pub(super) fn refuse_overwriting(self) -> Result<()> {
        for Claim { output, replaced, .. } in &self.pairs {
            if let Some(&at) = replaced.as_ref().and_then(|target| self.inputs.get(target)) {
                let (output, input) = (printable(output), printable(&self.pairs[at].input));
                return Err(Error::OutputIsInput { output, input });
            }
        }
        Ok(())
    }
}

/// For resolved paths that are alike in lower case.
fn is_one_place(a: &Path, b: &Path) -> bool {
    // Names that are not Unicode may be alike only in their stand-in characters.
    let differ_in_case = || a.to_string_lossy() != b.to_string_lossy();
    let shared = || a.ancestors().find(|folder| b.starts_with(folder) && folder.is_dir());
    a == b || differ_in_case() && shared().is_some_and(ignores_case)
}

/// Only trying tells: it goes by file system, and on some by folder.
fn ignores_case(folder: &Path) -> bool {
    Scratch::file_in(folder).is_ok_and(|(_, probe)| {
        let name = probe.path().file_name().unwrap_or_default();
        folder.join(name.to_ascii_uppercase()).exists()
    })
}
