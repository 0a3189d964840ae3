//! Why a batch, or one file of it, failed.

use crate::engine::error::JobError;
use crate::files::error::FileError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("--out-dir needs named files, not standard input; use -o FILE")]
    StandardInput,
    #[error("{0}: no file in this folder or below it is named *.in, compressed or not")]
    NoInputs(String),
    #[error("{first} and {second} would both be written to {output}")]
    Clash { first: String, second: String, output: String },
    #[error("the output {output} is also an input ({input})")]
    OutputIsInput { output: String, input: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Job(#[from] JobError),
}
