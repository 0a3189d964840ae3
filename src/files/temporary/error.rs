//! A failure of a temporary file.

use crate::printable::printable;
use std::io;

pub(super) type Result<T> = std::result::Result<T, TemporaryError>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TemporaryError {
    #[error("cannot use a temporary file in {folder}: {0}; {advice}", folder = folder(), advice = advice(.0))]
    Create(io::Error),
    #[error("cannot use a temporary file in {folder}: a write failed: {0}; {advice}", folder = folder(), advice = advice(.0))]
    Write(io::Error),
    #[error("cannot use a temporary file in {folder}: a read failed: {0}", folder = folder())]
    Read(io::Error),
}

fn advice(cause: &io::Error) -> &'static str {
    match cause.raw_os_error() {
        #[cfg(unix)]
        Some(libc::EMFILE) => "raise the limit on open files (ulimit -n), or --memory",
        #[cfg(unix)]
        Some(libc::EFBIG) => "raise the limit on file size (ulimit -f), or --memory",
        _ => "set TMPDIR to a folder with room, or raise --memory",
    }
}

fn folder() -> String {
    printable(std::env::temp_dir())
}
