//! Why a benchmark could not be run or compared.

use crate::engine::error::JobError;
use crate::files::error::FileError;
use std::io;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Job(#[from] JobError),
    #[error(transparent)]
    Run(#[from] crate::harness::error::Error),
    #[error("{path}: {why}")]
    BadRecord { path: String, why: String },
    #[error("{input}: foxen did not give the right answer, which is a fault in foxen")]
    Refuted { input: String },
    #[error(
        "--instructions needs Valgrind, which cannot be started ({0}); install it with apt \
         install valgrind, dnf install valgrind or from valgrind.org"
    )]
    NoValgrind(io::Error),
    #[error(
        "--instructions cannot count {command}: it {why}; name the program that does the work, \
         with no shell or wrapper, or compare times"
    )]
    Uncountable { command: String, why: &'static str },
}
