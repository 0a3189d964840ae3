//! Why another program could not be run or compared.

use crate::engine::error::JobError;
use crate::files::error::FileError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Job(#[from] JobError),
    /// As the supervising process worded it.
    #[error("{0}")]
    Supervisor(String),
    #[error("{folder}: no cases found; expected files named NAME.in")]
    NoCases { folder: String },
}
