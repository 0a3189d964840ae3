//! What can go wrong, and what is only worth a warning.

use crate::solve::support::{allocation::OutOfMemory, bytes::quote};
use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a solver gave no complete answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input breaks the puzzle's rules.
    #[non_exhaustive]
    Invalid {
        /// The line at fault, counted from 1.
        line: u64,
        /// What was expected and what was found. The wording may change between releases.
        message: String,
    },
    /// Reading the input failed.
    Read(io::Error),
    /// Writing the answer failed.
    Write(io::Error),
    /// The system gave no more memory for ball's names or quest's list.
    OutOfMemory,
}

impl Error {
    #[cold]
    pub(crate) fn invalid(line: u64, message: String) -> Self {
        Self::Invalid { line, message }
    }

    /// `found` stands where `wanted` should. A cause that shows in its bytes overrules `guess`.
    #[cold]
    pub(crate) fn unexpected(line: u64, wanted: &str, found: &[u8], guess: Option<Cause>) -> Self {
        let cause = Cause::seen_in(found).or(guess);
        Self::expected(line, wanted, &quote(found), cause)
    }

    /// The input ended where `wanted` should stand.
    #[cold]
    pub(crate) fn ended(line: u64, wanted: &str, cause: Option<Cause>) -> Self {
        Self::expected(line, wanted, "the end of the input", cause)
    }

    #[cold]
    pub(crate) fn expected(line: u64, wanted: &str, found: &str, cause: Option<Cause>) -> Self {
        let advice = cause.map_or("", Cause::advice);
        Self::invalid(line, format!("expected {wanted}, found {found}{advice}"))
    }
}

impl From<OutOfMemory> for Error {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { line, message } => write!(f, "line {line}: {message}"),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the answer: {error}"),
            Self::OutOfMemory => f.write_str("out of memory"),
        }
    }
}

impl std::error::Error for Error {}

/// A failed read or write comes back as it was. Invalid input is [`io::ErrorKind::InvalidData`].
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Read(cause) | Error::Write(cause) => cause,
            Error::Invalid { .. } => Self::new(io::ErrorKind::InvalidData, error),
            Error::OutOfMemory => io::ErrorKind::OutOfMemory.into(),
        }
    }
}

/// A way of saving or copying a file that explains an error.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    LostLineBreaks,
    OldMacLineEnds,
    UnmarkedUtf16,
}

impl Cause {
    /// The cause that shows in `line`, which comes without its line end.
    pub(crate) fn seen_in(line: &[u8]) -> Option<Self> {
        if line.contains(&0) {
            Some(Self::UnmarkedUtf16)
        } else {
            line.contains(&b'\r').then_some(Self::OldMacLineEnds)
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::LostLineBreaks => " (were line breaks lost in copying?)",
            Self::OldMacLineEnds => " (old Mac line ends, CR alone? save it with LF or CRLF)",
            Self::UnmarkedUtf16 => {
                " (NUL bytes: binary, or UTF-16 with no byte-order mark? save it as UTF-8)"
            }
        }
    }
}

/// Something odd about an input that was answered all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line that it concerns, counted from 1.
    pub line: u64,
    /// What was odd. The wording may change between releases.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_converts_to_an_io_error_of_its_kind() {
        let invalid = io::Error::from(Error::invalid(3, "bad".into()));
        assert_eq!(invalid.kind(), io::ErrorKind::InvalidData);
        assert!(matches!(
            invalid.downcast(),
            Ok(Error::Invalid { line: 3, .. })
        ));
        let full = Error::Write(io::Error::from_raw_os_error(28));
        assert_eq!(io::Error::from(full).raw_os_error(), Some(28));
        assert_eq!(
            io::Error::from(Error::OutOfMemory).kind(),
            io::ErrorKind::OutOfMemory
        );
    }
}
