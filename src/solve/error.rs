//! What can go wrong, and what is only worth a warning.

use super::buffer::OutOfMemory;
use super::text::quote::quote;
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
    /// The system gave no more memory.
    OutOfMemory,
    /// The input cannot be solved within a firm limit on memory. Only a `Solver` has one.
    #[non_exhaustive]
    MemoryLimit {
        /// What did not fit, and the remedy. The wording may change between releases.
        message: String,
    },
    /// A `Solver` could not make, write or read a temporary file.
    Temporary(io::Error),
    /// A `Solver` was given an archive of files, or another binary format.
    #[non_exhaustive]
    NotText {
        /// What it was given. The wording may change between releases.
        message: String,
    },
    /// A `Solver` could not decompress the input, as when that is damaged or cut short.
    #[non_exhaustive]
    Decompression {
        /// What is wrong with it. The wording may change between releases.
        message: String,
    },
    /// Something wrote to the file while a `Solver` read it.
    Changed,
}

impl Error {
    #[cold]
    pub(crate) fn invalid(line: u64, message: String) -> Self {
        Self::Invalid { line, message }
    }

    /// The line has `found` in place of `wanted`. A cause that shows in those bytes overrules
    /// `guess`.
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

    /// The input has no line that is not blank.
    #[cold]
    pub(crate) fn empty_input(wanted: &str) -> Self {
        Self::expected(1, wanted, "an empty input", None)
    }

    /// The message "expected ..., found ...", with advice if the `cause` is known.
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
            Self::MemoryLimit { message }
            | Self::NotText { message }
            | Self::Decompression { message } => f.write_str(message),
            Self::Temporary(error) => error.fmt(f),
            Self::Changed => f.write_str(
                "the file changed while it was read; run again when nothing is writing to it, or \
                 pipe it in if it is only being appended to",
            ),
        }
    }
}

impl std::error::Error for Error {}

/// A failed read or write comes back as it was. Invalid input is [`io::ErrorKind::InvalidData`].
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Read(cause) | Error::Write(cause) | Error::Temporary(cause) => cause,
            Error::Invalid { .. } | Error::NotText { .. } | Error::Decompression { .. } => {
                Self::new(io::ErrorKind::InvalidData, error)
            }
            Error::OutOfMemory => io::ErrorKind::OutOfMemory.into(),
            Error::MemoryLimit { .. } => Self::new(io::ErrorKind::OutOfMemory, error),
            Error::Changed => Self::other(error),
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
        } else if line.contains(&b'\r') {
            Some(Self::OldMacLineEnds)
        } else {
            None
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::LostLineBreaks => " (were line breaks lost in copying?)",
            Self::OldMacLineEnds => {
                " (does the file have old Mac line ends, CR alone? save it with LF or CRLF)"
            }
            Self::UnmarkedUtf16 => {
                " (NUL bytes: is it binary, or UTF-16 with no byte-order mark? save it as UTF-8)"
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

/// Hears of each warning as it arises.
pub(crate) type Warn<'a> = &'a (dyn Fn(Warning) + Sync);

impl Warning {
    pub(crate) fn new(line: u64, message: String) -> Self {
        Self { line, message }
    }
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

        let exhausted = io::Error::from(Error::OutOfMemory);
        assert_eq!(exhausted.kind(), io::ErrorKind::OutOfMemory);
    }
}
