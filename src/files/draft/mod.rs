//! A file's next contents, which take its place in one step wherever the system allows that.

mod in_place;
mod unnamed;

use super::late_errors;
use super::links::folder_of;
use super::permissions::take_after;
use super::scratch::Scratch;
use super::temporary_folder::temporary_folder;
use crate::printable::printable;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

pub(super) struct Draft {
    file: File,
    /// None where the system allows a file with no name, which vanishes even on `kill -9`.
    name: Option<Scratch>,
    target: PathBuf,
    /// False if it lies in another folder, or could not be given the old file's permissions.
    may_replace: bool,
}

impl Draft {
    /// `old` is the file at `target`, if there is one.
    pub(super) fn new(target: PathBuf, old: Option<(File, Metadata)>) -> io::Result<Self> {
        let folder = folder_of(&target);
        let beside = match unnamed::create(folder) {
            Ok(file) => Ok((file, None)),
            // Another worker may make the folder meanwhile, and a draft in it would get a name.
            Err(error) if error.kind() == ErrorKind::NotFound => Err(error),
            Err(_) => Scratch::file_in(folder).map(|(file, name)| (file, Some(name))),
        };
        match beside {
            Ok((file, name)) => {
                let may_replace = old.is_none_or(|old| take_after(&file, &old.0, &old.1).is_ok());
                Ok(Self {
                    file,
                    name,
                    target,
                    may_replace,
                })
            }
            Err(error) if is_refusal(&error) => {
                let cause = format!("the folder {} is not writable", printable(folder));
                let file = match old {
                    Some(_) => tempfile::tempfile_in(temporary_folder())
                        .map_err(|_| cause + ", and nor is TMPDIR"),
                    None => Err(format!("{cause} ({})", error.kind())),
                };
                let file = file.map_err(|cause| io::Error::new(error.kind(), cause))?;
                Ok(Self {
                    file,
                    name: None,
                    target,
                    may_replace: false,
                })
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Returns the file that is now in place.
    pub(super) fn commit(self) -> io::Result<File> {
        let Self {
            file,
            name,
            target,
            may_replace,
        } = self;
        late_errors::check(&file)?;

        if may_replace {
            let replaced = match name {
                Some(name) => name.rename(&target),
                None => unnamed::put_in_place(&file, &target),
            };
            match replaced {
                Ok(()) => return Ok(file),
                Err(error) if is_refusal(&error) && target.is_file() => {}
                Err(error) => return Err(error),
            }
        }

        in_place::copy(&file, &target)
    }
}

/// Whether the folder forbids the change: it is read-only or sticky, or the name is a mount point.
fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(
        error.kind(),
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy
    )
}
