//! Reads and writes at an offset, which several threads may do on one file at once.

use std::fs::File;
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::FileExt;
#[cfg(windows)]
use std::os::windows::fs::FileExt;

struct At<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for At<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = self.file.read_at(buffer, self.offset)?;
        #[cfg(windows)]
        let count = self.file.seek_read(buffer, self.offset)?;

        self.offset += count as u64;
        Ok(count)
    }
}

impl Write for At<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = self.file.write_at(bytes, self.offset)?;
        #[cfg(windows)]
        let count = self.file.seek_write(bytes, self.offset)?;

        self.offset += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads or writes `file` from `offset` on. The file's own position is not used, though Windows
/// moves it.
pub(crate) fn at(file: &File, offset: u64) -> impl Read + Write + '_ {
    At { file, offset }
}
