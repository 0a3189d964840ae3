//! How a command ends: an exit status, and the message that goes with it.

use crate::solve::bytes::escape;
use std::ffi::OsStr;
use std::{fmt, io};

/// In rising order of severity, which is also the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// Invalid input, a failed verdict or a counterexample.
    Rejected = 1,
    Usage = 2,
    Regression = 3,
    Io = 4,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Status::Usage, message)
    }

    /// `action` on the thing called `name` failed. A reader that went away is no fault.
    pub fn io(name: &str, action: &str, error: &io::Error) -> Self {
        let status = match error.kind() {
            io::ErrorKind::BrokenPipe => Status::Success,
            _ => Status::Io,
        };
        Self::new(status, format!("{name}: cannot {action}: {error}"))
    }

    /// Wraps the failure to cross a `Read` or a `Write`.
    pub fn into_io(self) -> io::Error {
        io::Error::other(self)
    }

    /// The failure that `into_io` wrapped, if any.
    pub fn inside(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

pub const STANDARD_OUTPUT: &str = "standard output";

/// Names what an `io::Error` was about.
pub trait Context<T> {
    fn cannot(self, action: &str, name: impl AsRef<OsStr>) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn cannot(self, action: &str, name: impl AsRef<OsStr>) -> Result<T> {
        self.map_err(|error| Failure::io(&printable(name), action, &error))
    }
}

/// A file name or an argument, with anything invisible spelled out.
pub fn printable(name: impl AsRef<OsStr>) -> String {
    // Quotes and Windows' separator read better as they are.
    escape(name.as_ref().as_encoded_bytes()).replace("\\\"", "\"").replace("\\\\", "\\")
}
