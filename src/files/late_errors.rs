//! Write errors that come late. NFS and some quotas accept every write, and fail only at the close.
//!
//! Dropping a `File` discards that error, so whoever relies on what was written asks here first.

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::fd::{AsFd, IntoRawFd};

/// Fails if something that was written to `file` has been lost. The file stays open.
#[cfg(unix)]
pub(crate) fn check(file: &impl AsFd) -> io::Result<()> {
    // Linux flushes, and reports, at the close of any descriptor of a file.
    let copy = file.as_fd().try_clone_to_owned()?;
    close(copy.into())
}

/// Closes `file`, and fails if something that was written to it has been lost.
#[cfg(unix)]
pub(crate) fn close(file: File) -> io::Result<()> {
    #[cfg(target_vendor = "apple")]
    flush_if_remote(&file)?;

    // SAFETY: the file gives up its descriptor, so nothing uses it after this.
    match unsafe { libc::close(file.into_raw_fd()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// macOS flushes only when the last descriptor is closed. A local disk has reported all by now.
#[cfg(target_vendor = "apple")]
fn flush_if_remote(file: &File) -> io::Result<()> {
    use rustix::fs::{fstat, fstatfs, fsync, FileType};

    let is_regular = FileType::from_raw_mode(fstat(file)?.st_mode).is_file();
    if is_regular && fstatfs(file)?.f_flags & libc::MNT_LOCAL as u32 == 0 {
        fsync(file)?;
    }
    Ok(())
}

/// Windows claims the room for a write as it is made, and reports nothing at the close.
#[cfg(not(unix))]
pub(crate) fn check<T>(_file: &T) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn close(_file: File) -> io::Result<()> {
    Ok(())
}
