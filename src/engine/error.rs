//! Why an input got no complete answer.

use crate::files::decode::error::DecodeError;
use crate::files::input::OpenError;
use crate::files::input_file::Changed;
use crate::files::temporary::TemporaryError;
use crate::Error;
use std::fmt;

/// What went wrong, as the layer that met it says.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Changed(#[from] Changed),
    #[error(transparent)]
    Solve(#[from] Error),
    #[error(transparent)]
    Temporary(#[from] TemporaryError),
}

impl Fault {
    /// Tells a decoder's refusal, met on `line`, a change to the input and a temporary file's
    /// failure from a failure to read the input or to write the output.
    pub(super) fn placed_at(self, line: u64) -> Self {
        match self {
            Self::Solve(Error::Read(cause)) => match cause.downcast() {
                Ok(text @ DecodeError::BrokenUtf16) => {
                    Error::invalid(line, text.to_string()).into()
                }
                Ok(refusal) => Self::Decode(refusal),
                Err(cause) => cause
                    .downcast()
                    .map_or_else(|cause| Error::Read(cause).into(), Self::Changed),
            },
            Self::Solve(Error::Write(cause)) => cause
                .downcast()
                .map_or_else(|cause| Error::Write(cause).into(), Self::Temporary),
            other => other,
        }
    }
}

/// A fault, with the names that its message needs.
#[derive(Debug)]
pub(crate) struct JobError {
    pub input: String,
    pub output: String,
    pub fault: Fault,
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            input,
            output,
            fault,
        } = self;
        match fault {
            Fault::Open(error) => error.fmt(f),
            Fault::Solve(Error::Invalid { line, message }) => {
                write!(f, "{input}:{line}: {message}")
            }
            Fault::Solve(Error::Read(cause)) => write!(f, "{input}: cannot read: {cause}"),
            Fault::Solve(Error::Write(cause)) => write!(f, "{output}: cannot write: {cause}"),
            Fault::Solve(Error::OutOfMemory) => write!(
                f,
                "{input}: out of memory; a smaller --memory keeps more on disk, and each of -j \
                 files at once takes its own"
            ),
            other => write!(f, "{input}: {other}"),
        }
    }
}

impl std::error::Error for JobError {}
