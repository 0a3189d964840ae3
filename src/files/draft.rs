//! A file's next contents, which take its place in one step wherever the system allows that.

use super::links::folder_of;
use super::permissions::take_after;
use super::scratch::{uninterrupted, Scratch};
use super::stamp::{self, Stamp};
use super::temporary_folder::temporary_folder;
use super::{late_errors, lock};
use crate::printable::printable;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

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
                Ok(Self { file, name, target, may_replace })
            }
            Err(error) if is_refusal(&error) => {
                let cause = format!("the folder {} is not writable", printable(folder));
                let file = match old {
                    Some(_) => tempfile::tempfile_in(temporary_folder())
                        .map_err(|_| cause + ", and nor is TMPDIR"),
                    None => Err(format!("{cause} ({})", error.kind())),
                };
                let file = file.map_err(|cause| io::Error::new(error.kind(), cause))?;
                Ok(Self { file, name: None, target, may_replace: false })
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Returns the file that is now in place.
    pub(super) fn commit(self) -> io::Result<File> {
        let Self { file, name, target, may_replace } = self;
        late_errors::check(&file)?;

        if may_replace {
            match replace(&file, name, &target) {
                Ok(()) => return Ok(file),
                Err(error) if is_refusal(&error) && target.is_file() => {}
                Err(error) => return Err(error),
            }
        }

        let old = open_to_copy_over(&target)?;
        uninterrupted(|| copy_over(&file, &old))?;
        Ok(old)
    }
}

/// Whether the folder forbids the change: it is read-only or sticky, or the name is a mount point.
fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

fn replace(file: &File, name: Option<Scratch>, target: &Path) -> io::Result<()> {
    let name = match name {
        Some(name) => name,
        None => match unnamed::link(file, target) {
            // Only a rename replaces a file.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => name_beside(file, target)?,
            linked => return linked,
        },
    };
    name.rename(target)
}

/// Names an unnamed draft for the moment before its rename. `kill -9` in that moment leaves the name
/// behind, so each target has a usual one, and its next draft clears that away.
fn name_beside(draft: &File, target: &Path) -> io::Result<Scratch> {
    let link = |path: &Path| unnamed::link(draft, path);
    let usual = usual_name_beside(target);

    // The lock shows that the draft is not abandoned.
    if draft.try_lock().is_ok() {
        let _ = remove_if_abandoned(&usual);
        if let Ok(name) = Scratch::make_at(usual, link) {
            return Ok(name);
        }
    }
    let ((), name) = Scratch::make_in(folder_of(target), link)?;
    Ok(name)
}

fn usual_name_beside(target: &Path) -> PathBuf {
    let hash = XxHash3_64::oneshot(target.file_name().unwrap_or_default().as_encoded_bytes());
    folder_of(target).join(format!(".foxen-{hash:016x}.tmp"))
}

fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_file() {
        return Ok(());
    }

    // Its owner may have renamed it and ended just now, and another draft may have the name.
    let draft = File::open(path)?;
    if draft.try_lock().is_ok() && Stamp::at(path) == Stamp::of_file(&draft) {
        std::fs::remove_file(path)?;
    }
    Ok(())
}

/// The file stays locked until it is closed, so that two answers are never mixed in it.
fn open_to_copy_over(target: &Path) -> io::Result<File> {
    let old = File::options().write(true).open(target)?;
    if name_count(&old)? > 1 {
        let cause = "it cannot be replaced, and writing into it would change its hard links too";
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }

    lock::take_turn(&old, File::try_lock);
    // Whoever had the last turn may have recorded its stamp, which must not fit this answer too.
    stamp::wait_until_settled(Stamp::of_file(&old).into_iter());
    Ok(old)
}

#[cfg(unix)]
fn name_count(file: &File) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?))
}

#[cfg(windows)]
fn name_count(file: &File) -> io::Result<u64> {
    Ok(winapi_util::file::information(file)?.number_of_links())
}

/// What goes past the old end is written first, so that a full disk still leaves the old contents.
fn copy_over(draft: &File, old: &File) -> io::Result<()> {
    let new_end = draft.metadata()?.len();
    let old_end = old.metadata()?.len();

    if let Err(error) = copy_range(draft, old, old_end..new_end.max(old_end)) {
        old.set_len(old_end)?;
        return Err(error);
    }

    copy_range(draft, old, 0..old_end)?;
    old.set_len(new_end)
}

fn copy_range(mut from: &File, mut to: &File, range: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(range.start))?;
    to.seek(SeekFrom::Start(range.start))?;
    io::copy(&mut from.take(range.end - range.start), &mut to)?;
    late_errors::check(to)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use rustix::fs::{linkat, open, AtFlags, Mode, OFlags, CWD};
    use std::os::fd::AsRawFd;
    use std::{fs::File, io, path::Path, sync::LazyLock};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        static CAN_LINK: LazyLock<bool> = LazyLock::new(|| Path::new(OPEN_FILES).is_dir());
        if !*CAN_LINK {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(open(folder, flags, Mode::from(0o666))?.into())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let entry = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(linkat(CWD, entry, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::fs;
    use std::io::Write;

    #[test]
    fn a_draft_that_a_kill_left_behind_is_cleared_away_but_a_live_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.out");
        let leftover = usual_name_beside(&target);
        fs::write(&target, "old").unwrap();
        fs::write(&leftover, "another's").unwrap();
        let save = |text: &str| {
            let mut draft = Draft::new(target.clone(), None).unwrap();
            let is_unnamed = draft.name.is_none();
            draft.file().write_all(text.as_bytes()).unwrap();
            draft.commit().unwrap();
            assert_eq!(fs::read_to_string(&target).unwrap(), text);
            is_unnamed
        };

        let owner = File::open(&leftover).unwrap();
        owner.lock().unwrap();
        save("first");
        assert_eq!(fs::read_to_string(&leftover).unwrap(), "another's");

        owner.unlock().unwrap();
        let was_unnamed = save("second");
        assert_eq!(leftover.exists(), !was_unnamed);
    }
}
