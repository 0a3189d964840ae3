//! How a command ends. Only the command line knows which error gives which exit code.

use crate::files::error::FileError;
use crate::harness::bench::gate::Objection;
use crate::job::{Fault, JobError};
use crate::workload::UnknownShape;
use crate::{batch, harness, Error};
use std::io::ErrorKind;

/// In rising order of severity, which is also the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    /// Invalid input, a failed verdict, a counterexample, or a solution that exceeds a limit.
    Rejected = 1,
    Usage = 2,
    Regression = 3,
    Io = 4,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    status: Status,
    message: String,
}

pub(super) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub(super) fn new(status: Status, message: impl ToString) -> Self {
        Self {
            status,
            message: message.to_string(),
        }
    }

    pub(super) fn usage(message: impl ToString) -> Self {
        Self::new(Status::Usage, message)
    }

    /// Adds advice to the end of the message, if there is any.
    pub(super) fn with_hint(self, hint: Option<&str>) -> Self {
        match hint {
            Some(hint) => Self::new(self.status, format!("{}; {hint}", self.message)),
            None => self,
        }
    }

    pub(super) fn status(&self) -> Status {
        self.status
    }

    pub(super) fn message(&self) -> &str {
        &self.message
    }
}

impl From<UnknownShape> for Failure {
    fn from(error: UnknownShape) -> Self {
        Self::usage(error)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let status = if error.is_reader_gone() {
            Status::Success
        } else {
            Status::Io
        };
        Self::new(status, error)
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Self {
        let status = match error.fault() {
            Fault::Solve(Error::Invalid { .. } | Error::NotText { .. }) => Status::Rejected,
            Fault::Solve(Error::Write(cause)) if cause.kind() == ErrorKind::BrokenPipe => {
                Status::Success
            }
            _ => Status::Io,
        };
        Self::new(status, error)
    }
}

impl From<batch::error::Error> for Failure {
    fn from(error: batch::error::Error) -> Self {
        use batch::error::Error::{self, Clash, NoFiles, NoInputs, OutputIsInput, StandardInput};
        match error {
            Error::File(error) => error.into(),
            Error::Job(error) => error.into(),
            StandardInput | NoFiles(_) | NoInputs { .. } | Clash { .. } | OutputIsInput { .. } => {
                Self::usage(error)
            }
        }
    }
}

impl From<harness::error::Error> for Failure {
    fn from(error: harness::error::Error) -> Self {
        use harness::error::Error::*;
        let status = match error {
            Job(error) => return error.into(),
            BadRecord { .. } | Refuted { .. } => Status::Rejected,
            NoCases { .. } | NoSuchCase { .. } | UnknownLanguage { .. } | Uncountable { .. } => {
                Status::Usage
            }
            _ => Status::Io,
        };
        Self::new(status, error)
    }
}

impl From<Objection> for Failure {
    fn from(objection: Objection) -> Self {
        let status = match objection {
            Objection::WrongAnswer(_) | Objection::OverLimit(_) => Status::Rejected,
            Objection::Regression(_) => Status::Regression,
            Objection::NothingCompared(_) => Status::Usage,
        };
        Self::new(status, objection)
    }
}
