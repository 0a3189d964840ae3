//! Where a path leads, whether or not anything is there yet.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Where Linux keeps a link to each file that this process has open.
#[cfg(target_os = "linux")]
pub(super) const OPEN_FILES: &str = "/proc/self/fd";

/// A link that leads to `file`, whatever name it has now, or if it has none.
#[cfg(target_os = "linux")]
pub(super) fn entry_of(file: &fs::File) -> String {
    use std::os::fd::AsRawFd;
    format!("{OPEN_FILES}/{}", file.as_raw_fd())
}

/// `path`, then each place that a symbolic link sends it on to.
pub(super) fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| {
        let target = fs::read_link(link).ok()?;
        Some(folder_of(link).join(target))
    };
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS + 1)
}

/// Like `fs::canonicalize`, but it also works for a path that does not exist yet.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let target = chain(path).last().unwrap_or_default();
    let target = std::path::absolute(&target).unwrap_or(target);

    // It goes one component at a time, since `..` may follow a folder that is yet to be made.
    let mut resolved = PathBuf::new();
    for component in target.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }

        // A drive's letter alone would mean the current folder on it.
        if !matches!(component, Component::Prefix(_)) {
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}
