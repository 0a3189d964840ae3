//! What can go wrong, and what is only worth a warning.

use super::bytes::quote;
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { line, message } => write!(f, "line {line}: {message}"),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the answer: {error}"),
        }
    }
}

/// A way of saving or copying a file that explains an error.
#[derive(Clone, Copy)]
pub enum Cause {
    LostLineBreaks,
    OldMacLineEnds,
    UnmarkedUtf16,
}

impl Cause {
    /// The cause that shows in `line`, which comes without its line end.
    pub fn seen_in(line: &[u8]) -> Option<Self> {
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
