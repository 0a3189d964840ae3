//! Which output each input gets, checked before any work is done.

use super::error::{Error, Result};
use crate::files::destination::follow_links;
use crate::files::input::Input;
use crate::printable::printable;
use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Component, Path, PathBuf};

/// The output in `folder` for each of `inputs`.
pub(crate) fn outputs_in(folder: &Path, inputs: &[Input]) -> Result<Vec<PathBuf>> {
    let mut outputs = Vec::new();
    let mut claims = HashMap::new();
    for input in inputs {
        let Input::File(path) = input else {
            return Err(Error::StandardInput);
        };
        let output = folder.join(output_name(path));
        if let Some(other) = claims.insert(resolve(&output), input) {
            let (first, second, output) = (other.name(), input.name(), printable(output));
            return Err(Error::Clash { first, second, output });
        }
        outputs.push(output);
    }
    refuse_overwriting(inputs, &outputs)?;
    Ok(outputs)
}

/// The input's name, less `.gz` or `.zst` and one more extension, plus `.out`.
fn output_name(input: &Path) -> PathBuf {
    let is_archive = input
        .extension()
        .is_some_and(|last| ["gz", "zst"].iter().any(|known| last.eq_ignore_ascii_case(known)));
    let unpacked = if is_archive { input.with_extension("") } else { input.to_owned() };
    let mut name = unpacked.file_stem().unwrap_or_default().to_owned();
    name.push(".out");
    name.into()
}

/// One spelling for each place, even if nothing is there yet.
fn resolve(path: &Path) -> PathBuf {
    let target = follow_links(path);
    let mut resolved = PathBuf::new();
    // A part at a time, since `..` may follow a folder that is yet to be made.
    for part in std::path::absolute(&target).unwrap_or(target).components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
        resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
    }
    resolved
}

/// Fails if an output is one of the inputs, under any name.
pub(crate) fn refuse_overwriting(inputs: &[Input], outputs: &[PathBuf]) -> Result<()> {
    #[derive(PartialEq, Eq, Hash)]
    enum Identity {
        /// A digest, since a handle for each input would use up the open files.
        File(u64),
        Missing(PathBuf),
    }
    let hasher = RandomState::new();
    let identify = |input: &Input| match (input.regular_file(), input) {
        (Some(handle), _) => Some(Identity::File(hasher.hash_one(handle))),
        (None, Input::File(path)) if !path.exists() => Some(Identity::Missing(resolve(path))),
        (None, _) => None,
    };
    let known: HashMap<_, _> =
        inputs.iter().filter_map(|input| Some((identify(input)?, input))).collect();
    for output in outputs {
        if let Some(input) =
            identify(&Input::File(resolve(output))).and_then(|found| known.get(&found))
        {
            return Err(Error::OutputIsInput { output: printable(output), input: input.name() });
        }
    }
    Ok(())
}
