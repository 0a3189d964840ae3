//! Why a benchmark could not be run or compared.

use crate::files::error::FileError;
use std::io;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Run(#[from] crate::harness::error::Error),
    #[error("{path}: {why}")]
    BadRecord { path: String, why: String },
    #[error(
        "--instructions needs Valgrind, which cannot be started ({0}); install it with apt \
         install valgrind, dnf install valgrind or from valgrind.org"
    )]
    NoValgrind(io::Error),
}
