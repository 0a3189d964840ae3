//! A failure of the system, with the file that it concerns.

use crate::printable::printable;
use std::ffi::OsStr;
use std::io;

pub(crate) const STANDARD_OUTPUT: &str = "standard output";

pub(crate) type Result<T> = std::result::Result<T, FileError>;

#[derive(Debug, thiserror::Error)]
#[error("{name}: cannot {action}: {cause}")]
pub(crate) struct FileError {
    name: String,
    action: &'static str,
    cause: io::Error,
}

impl FileError {
    pub(crate) fn new(name: impl AsRef<OsStr>, action: &'static str, cause: io::Error) -> Self {
        Self {
            name: printable(name),
            action,
            cause,
        }
    }

    pub(crate) fn is_reader_gone(&self) -> bool {
        self.cause.kind() == io::ErrorKind::BrokenPipe
    }
}

/// Names what an `io::Error` was about.
pub(crate) trait Context<T> {
    fn cannot(self, action: &'static str, name: impl AsRef<OsStr>) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn cannot(self, action: &'static str, name: impl AsRef<OsStr>) -> Result<T> {
        self.map_err(|cause| FileError::new(name, action, cause))
    }
}
