//! Which output each input gets, checked before any work is done.

use super::clashes::Claims;
use super::error::{Error, Result};
use super::include::Include;
use super::task::Task;
use super::walk;
use crate::files::error::FileError;
use crate::files::input::Input;
use crate::files::names::output_name;
use crate::printable::printable;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(crate) struct Plan {
    pub to_do: Vec<Task>,
    /// What a resumed batch skips.
    pub done: Vec<Task>,
    /// Folders whose inputs are unknown.
    pub unreadable: Vec<(PathBuf, FileError)>,
    /// How many files in the folders are not inputs.
    pub passed_over: usize,
}

impl Plan {
    /// A file's answer goes into `out_dir`, and a folder is mirrored there.
    pub(crate) fn new(
        inputs: &[Input],
        include: Include,
        out_dir: &Path,
        resumes: bool,
    ) -> Result<Self> {
        let (mut plan, mut claims) = (Self::default(), Claims::default());
        let mut add = |input: PathBuf, at_input: Option<Metadata>, folder: &Path| -> Result<()> {
            let output = folder.join(output_name(&input));
            let at_output = claims.add(&input, at_input.as_ref(), &output)?;
            let (task, is_done) =
                Task::new((input, at_input.as_ref()), (output, at_output.as_ref()));
            if resumes && is_done { &mut plan.done } else { &mut plan.to_do }.push(task);
            Ok(())
        };
        for input in inputs {
            let Input::File(path) = input else { return Err(Error::StandardInput) };
            let metadata = fs::metadata(path).ok();
            if !metadata.as_ref().is_some_and(Metadata::is_dir) {
                add(path.clone(), metadata, out_dir)?;
                continue;
            }
            let found = walk::inputs_below(path, include, out_dir);
            if found.inputs.is_empty() && found.unreadable.is_empty() {
                return Err(match found.others {
                    0 => Error::NoFiles(printable(path)),
                    _ => Error::NoInputs { folder: printable(path), names: include.to_string() },
                });
            }
            for input in found.inputs {
                let below = input.parent().and_then(|parent| parent.strip_prefix(path).ok());
                let folder = out_dir.join(below.unwrap_or(Path::new("")));
                let metadata = fs::metadata(&input).ok();
                add(input, metadata, &folder)?;
            }
            plan.passed_over += found.others;
            plan.unreadable.extend(found.unreadable.into_iter().map(|(folder, cause)| {
                let error = FileError::new(&folder, "read the folder", cause);
                (folder, error)
            }));
        }
        claims.refuse_overwriting()?;
        Ok(plan)
    }
}
