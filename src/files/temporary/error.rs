//! A failure of a temporary file.

use crate::printable::printable;
use std::io;

pub(super) type Result<T> = std::result::Result<T, TemporaryError>;

const ADVICE: &str = "set TMPDIR to a folder with room, or raise --memory";

#[derive(Debug, thiserror::Error)]
pub(crate) enum TemporaryError {
    #[error("cannot use a temporary file in {folder}: {0}; {ADVICE}", folder = folder())]
    Create(io::Error),
    #[error("cannot use a temporary file in {folder}: a write failed: {0}; {ADVICE}", folder = folder())]
    Write(io::Error),
    #[error("cannot use a temporary file in {folder}: a read failed: {0}", folder = folder())]
    Read(io::Error),
}

fn folder() -> String {
    printable(std::env::temp_dir())
}
