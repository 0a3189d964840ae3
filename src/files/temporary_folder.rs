//! Where temporary files go.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub(crate) fn temporary_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(from_environment);
    &FOLDER
}

#[cfg(not(unix))]
fn from_environment() -> PathBuf {
    std::env::temp_dir()
}

#[cfg(unix)]
fn from_environment() -> PathBuf {
    let tmpdir = std::env::var_os("TMPDIR").unwrap_or_default();
    // `/tmp` is often in memory, where temporary files would defeat `--memory`.
    choose(tmpdir.as_ref(), "/var/tmp".as_ref(), "/tmp".as_ref()).to_owned()
}

/// A folder that the user named is always used, so that a fault in it is reported.
#[cfg(unix)]
fn choose<'a>(named: &'a Path, preferred: &'a Path, last_resort: &'a Path) -> &'a Path {
    if !named.as_os_str().is_empty() {
        named
    } else if can_hold_files(preferred) {
        preferred
    } else {
        last_resort
    }
}

/// This opens no file, so a brief lack of descriptors cannot affect the choice.
#[cfg(unix)]
fn can_hold_files(folder: &Path) -> bool {
    use rustix::fs::{access, statvfs, Access};

    let is_writable = access(folder, Access::WRITE_OK | Access::EXEC_OK).is_ok();
    // A file system of no fixed size reports no blocks at all.
    let is_full = statvfs(folder).is_ok_and(|space| space.f_blocks > 0 && space.f_bavail == 0);
    folder.is_dir() && is_writable && !is_full
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_named_folder_comes_first_then_the_preferred_one_if_it_can_be_used() {
        let folder = tempfile::tempdir().unwrap();
        let usable = folder.path();
        let missing = usable.join("missing");
        let file = usable.join("file");
        std::fs::write(&file, "").unwrap();
        let unset = Path::new("");
        let last_resort = Path::new("last resort");

        assert_eq!(choose(&missing, usable, last_resort), missing);
        assert_eq!(choose(unset, usable, last_resort), usable);
        assert_eq!(choose(unset, &missing, last_resort), last_resort);
        assert_eq!(choose(unset, &file, last_resort), last_resort);
    }
}
