//! A file's next contents, which take its place in one step.

use super::links::folder_of;
use super::scratch::Scratch;
use crate::printable::printable;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(super) struct Draft {
    file: File,
    /// None where the system allows a file with no name, which not even `kill -9` leaves behind.
    name: Option<Scratch>,
    target: PathBuf,
}

impl Draft {
    /// `old` describes the file at `target`, if there is one.
    pub(super) fn new(target: PathBuf, old: Option<&Metadata>) -> io::Result<Self> {
        let folder = folder_of(&target);
        let (file, name) = match unnamed::create(folder) {
            Some(file) => (file, None),
            None => match Scratch::file_in(folder) {
                Ok((file, name)) => (file, Some(name)),
                Err(error) => return Err(blame_folder(folder, error)),
            },
        };
        old.map_or(Ok(()), |old| take_after(&file, old))?;
        Ok(Self { file, name, target })
    }

    pub(super) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub(super) fn commit(self) -> io::Result<()> {
        let Self { file, name, target } = self;
        let name = match name {
            Some(name) => name,
            None => match unnamed::link(&file, &target) {
                // Only a rename replaces a file.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    Scratch::make_in(folder_of(&target), |path| unnamed::link(&file, path))?.1
                }
                linked => return linked,
            },
        };
        drop(file);
        name.rename(&target)
    }
}

/// The output itself may well be writable, and then a bare refusal would puzzle.
fn blame_folder(folder: &Path, error: io::Error) -> io::Error {
    match error.kind() {
        kind @ (ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) => {
            let cause = format!("the folder {} is not writable ({kind})", printable(folder));
            io::Error::new(kind, cause)
        }
        _ => error,
    }
}

/// Gives `file` the old one's permissions, and its owner and group as far as that is allowed.
#[cfg(unix)]
fn take_after(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{fchown, MetadataExt, PermissionsExt};
    const SET_USER: u32 = 0o4000;
    const SET_GROUP: u32 = 0o2000;
    let set_mode = |mode| file.set_permissions(PermissionsExt::from_mode(mode));
    let plain = old.mode() & !(SET_USER | SET_GROUP);
    set_mode(plain)?;
    let user = fchown(file, Some(old.uid()), None).map_or(0, |()| SET_USER);
    let group = fchown(file, None, Some(old.gid())).map_or(0, |()| SET_GROUP);
    // Last, since a change of owner clears these bits.
    match old.mode() & (user | group) {
        0 => Ok(()),
        kept => set_mode(plain | kept),
    }
}

#[cfg(not(unix))]
fn take_after(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use rustix::fs::{linkat, open, AtFlags, Mode, OFlags, CWD};
    use std::os::fd::AsRawFd;
    use std::{fs::File, io, path::Path, sync::LazyLock};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub(super) fn create(folder: &Path) -> Option<File> {
        static CAN_LINK: LazyLock<bool> = LazyLock::new(|| Path::new(OPEN_FILES).is_dir());
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        CAN_LINK.then(|| open(folder, flags, Mode::from(0o666)))?.ok().map(File::from)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let entry = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(linkat(CWD, entry, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, io::Write};

    #[test]
    fn a_named_draft_replaces_its_target_or_leaves_no_trace() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        fs::write(&target, "old").unwrap();
        for (commits, expected) in [(false, "old"), (true, "new")] {
            let (file, name) = Scratch::file_in(folder.path()).unwrap();
            let mut draft = Draft { file, name: Some(name), target: target.clone() };
            draft.file().write_all(b"new").unwrap();
            if commits {
                draft.commit().unwrap();
            } else {
                drop(draft);
            }
            assert_eq!(fs::read_to_string(&target).unwrap(), expected);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
