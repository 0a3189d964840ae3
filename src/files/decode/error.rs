//! Why bytes could not be turned into text.

use std::{fmt, io};

/// It crosses `Read` inside an `io::Error`, from which `downcast` takes it again.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("the {format} archive is damaged or cut short ({detail})")]
    Damaged { format: &'static str, detail: String },
    #[error("the zstd window of {mib} MiB is too large for --memory; give --memory {enough}M")]
    WindowTooLarge { mib: u64, enough: u64 },
    #[error("expected UTF-16, as the byte-order mark says, found half a character")]
    BrokenUtf16,
}

impl From<DecodeError> for io::Error {
    fn from(error: DecodeError) -> Self {
        Self::other(error)
    }
}

pub(super) fn damaged(format: &'static str, detail: &dyn fmt::Display) -> io::Error {
    DecodeError::Damaged { format, detail: detail.to_string() }.into()
}
