//! Output names such as `/dev/fd/3`, which stand for a file that is open already.

use super::links::folder_of;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::path::Path;

/// The folders that list this process's descriptors.
const OWN_FOLDERS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

/// Opens the descriptor that `path` names, for writing. Returns `None` if it names none.
pub(super) fn open(path: &Path) -> io::Result<Option<File>> {
    let Some(number) = number_in(path) else {
        return Ok(None);
    };
    let Ok(folder) = folder_of(path).canonicalize() else {
        return Ok(None);
    };

    if lists_own_descriptors(&folder) {
        // This fails unless the descriptor is open.
        path.metadata()?;
        // SAFETY: its entry shows that the descriptor is open, and it is only duplicated.
        let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
        // A duplicate shares the position and the mode that the shell gave it.
        let duplicate = descriptor.try_clone_to_owned()?;
        return Ok(Some(duplicate.into()));
    }

    if folder.starts_with("/proc") && folder.ends_with("fd") {
        // It belongs to another process, whose position cannot be shared.
        let file = File::options().append(true).open(path)?;
        return Ok(Some(file));
    }
    Ok(None)
}

fn number_in(path: &Path) -> Option<RawFd> {
    let name = path.file_name()?.to_str()?;
    let number = name.parse().ok()?;
    (number >= 0).then_some(number)
}

fn lists_own_descriptors(real_folder: &Path) -> bool {
    OWN_FOLDERS.iter().any(|own| {
        let own = Path::new(own).canonicalize();
        own.is_ok_and(|own| own == real_folder)
    })
}
