//! A draft that has no name until it is complete. Only Linux has such files.

use crate::files::links::folder_of;
use crate::files::scratch::Scratch;
use crate::files::stamp::Stamp;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use twox_hash::XxHash3_64;

pub(super) use self::system::create;

/// Gives `draft` the name `target`, in the place of whatever has it.
pub(super) fn put_in_place(draft: &File, target: &Path) -> io::Result<()> {
    match system::link(draft, target) {
        // Only a rename replaces a file.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            name_beside(draft, target)?.rename(target)
        }
        linked => linked,
    }
}

/// Names an unnamed draft for the moment before its rename. `kill -9` in that moment leaves the name
/// behind, so each target has a usual one, and its next draft clears that away.
fn name_beside(draft: &File, target: &Path) -> io::Result<Scratch> {
    let link = |path: &Path| system::link(draft, path);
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

#[cfg(target_os = "linux")]
mod system {
    use crate::files::links::{entry_of, OPEN_FILES};
    use rustix::fs::{linkat, open, AtFlags, Mode, OFlags, CWD};
    use std::{fs::File, io, path::Path, sync::LazyLock};

    pub(crate) fn create(folder: &Path) -> io::Result<File> {
        static CAN_LINK: LazyLock<bool> = LazyLock::new(|| Path::new(OPEN_FILES).is_dir());
        if !*CAN_LINK {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(open(folder, flags, Mode::from(0o666))?.into())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let entry = entry_of(file);
        linkat(CWD, entry, CWD, path, AtFlags::SYMLINK_FOLLOW)?;
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::{fs::File, io, path::Path};

    pub(crate) fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::files::draft::Draft;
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
