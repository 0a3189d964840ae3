//! Why a batch, or one file of it, failed.

use super::ignored::Ignored;
use crate::files::error::FileError;
use crate::job::JobError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("--out-dir needs named files, not standard input; use -o FILE")]
    StandardInput,
    #[error("{0}: there is no file in this folder or below it")]
    NoFiles(String),
    #[error(
        "{folder}: no file in this folder or below it is named {names}, compressed or not; \
         use --include GLOB for other names ({others})"
    )]
    NoInputs {
        folder: String,
        names: String,
        others: Ignored,
    },
    #[error("{first} and {second} would both be written to {output}")]
    Clash {
        first: String,
        second: String,
        output: String,
    },
    #[error("the output {output} is also an input ({input})")]
    OutputIsInput { output: String, input: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Job(#[from] JobError),
}
