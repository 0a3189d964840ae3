//! Where answers go, a buffer at a time.

use super::error::{Error, Result};
use std::io::Write;

/// Flushes too, since the next read may block.
pub(crate) fn write(sink: &mut dyn Write, buffer: &[u8]) -> Result<()> {
    sink.write_all(buffer).map_err(Error::Write)?;
    sink.flush().map_err(Error::Write)
}
