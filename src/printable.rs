//! Makes file names and arguments safe to show in messages.

use crate::solve::text::quote::escape;
use std::ffi::OsStr;

/// A file name or an argument, with anything invisible spelled out.
pub(crate) fn printable(name: impl AsRef<OsStr>) -> String {
    printable_bytes(name.as_ref().as_encoded_bytes())
}

pub(crate) fn printable_bytes(text: &[u8]) -> String {
    // Quotes and Windows' separator read better as they are.
    escape(text).replace("\\\"", "\"").replace("\\\\", "\\")
}
