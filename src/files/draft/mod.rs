//! A file's next contents, which take its place in one step wherever the system allows that.

mod in_place;
mod unnamed;

use super::late_errors;
use super::links::folder_of;
use super::permissions;
use super::scratch::Scratch;
use super::temporary_folder::temporary_folder;
use crate::printable::printable;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(super) struct Draft {
    file: File,
    /// None where the system allows a file with no name, which vanishes even on `kill -9`.
    name: Option<Scratch>,
    target: PathBuf,
    /// False if it lies in another folder, or could not be given the old file's permissions.
    may_replace: bool,
}

/// The regular file that a draft is to replace.
pub(super) struct OldFile {
    pub file: File,
    pub metadata: Metadata,
}

impl Draft {
    /// `old` is the file at `target`, if there is one.
    pub(super) fn new(target: PathBuf, old: Option<OldFile>) -> io::Result<Self> {
        let folder = folder_of(&target);
        let (file, name) = match create_in(folder) {
            Ok(created) => created,
            Err(error) if is_refusal(&error) => return Self::elsewhere(target, old, error.kind()),
            Err(error) => return Err(error),
        };

        let may_replace = match old {
            Some(old) => permissions::copy(&old.file, &old.metadata, &file).is_ok(),
            None => true,
        };
        Ok(Self {
            file,
            name,
            target,
            may_replace,
        })
    }

    /// Makes a draft in the temporary folder, since the target's folder has refused one. That helps
    /// only if there is an old file to copy the draft into.
    fn elsewhere(target: PathBuf, old: Option<OldFile>, refusal: ErrorKind) -> io::Result<Self> {
        let folder = printable(folder_of(&target));
        let cause = format!("the folder {folder} is not writable");
        if old.is_none() {
            return Err(io::Error::new(refusal, format!("{cause} ({refusal})")));
        }

        let Ok(file) = tempfile::tempfile_in(temporary_folder()) else {
            return Err(io::Error::new(refusal, cause + ", and nor is TMPDIR"));
        };
        Ok(Self {
            file,
            name: None,
            target,
            may_replace: false,
        })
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

/// Creates a file in `folder`, and gives it a name only if it must have one.
fn create_in(folder: &Path) -> io::Result<(File, Option<Scratch>)> {
    match unnamed::create(folder) {
        Ok(file) => Ok((file, None)),
        // Another worker may make the folder meanwhile, and a draft in it would get a name.
        Err(error) if error.kind() == ErrorKind::NotFound => Err(error),
        Err(_) => {
            let (file, name) = Scratch::file_in(folder)?;
            Ok((file, Some(name)))
        }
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
