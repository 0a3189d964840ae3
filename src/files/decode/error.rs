//! Why bytes could not be turned into text.

use crate::Error;
use std::{fmt, io};

/// It crosses `Read` inside an `io::Error`, from which `downcast` takes it again.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("the {format} data is damaged or cut short ({detail})")]
    Damaged {
        format: &'static str,
        detail: String,
    },
    #[error("the {format} window of {mib} MiB is too large for {limit_and_remedy}")]
    WindowTooLarge {
        format: &'static str,
        mib: usize,
        limit_and_remedy: String,
    },
    #[error("out of memory for the {0} window, which --memory cannot shrink; decompress it first")]
    OutOfMemory(&'static str),
    #[error("this zstd file needs a dictionary; pipe it through zstd -dc -D DICTIONARY")]
    NeedsDictionary,
    #[error("expected text, found an archive ({0}); unpack it, and give the files that it holds")]
    Archive(&'static str),
    #[error("expected text, found a binary file ({0})")]
    Binary(&'static str),
    #[error("expected UTF-16, as the byte-order mark says, found half a character")]
    BrokenUtf16,
}

impl DecodeError {
    pub(super) fn damaged(format: &'static str, detail: impl fmt::Display) -> Self {
        Self::Damaged {
            format,
            detail: detail.to_string(),
        }
    }

    /// Converts it to the library's error. `line` is the line that was being read.
    pub(crate) fn into_error(self, line: u64) -> Error {
        let message = self.to_string();
        match self {
            Self::Damaged { .. } | Self::NeedsDictionary => Error::Decompression { message },
            Self::WindowTooLarge { .. } | Self::OutOfMemory(_) => Error::MemoryLimit { message },
            Self::Archive(_) | Self::Binary(_) => Error::NotText { message },
            Self::BrokenUtf16 => Error::invalid(line, message),
        }
    }
}

impl From<DecodeError> for io::Error {
    fn from(error: DecodeError) -> Self {
        Self::other(error)
    }
}
