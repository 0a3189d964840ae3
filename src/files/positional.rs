//! Reads and writes at an offset, which several threads may do on one file at once.

use std::fs::File;
use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::FileExt;
#[cfg(windows)]
use std::os::windows::fs::FileExt;

struct At<'a>(&'a File, u64);

impl Read for At<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = self.0.read_at(buffer, self.1);
        #[cfg(windows)]
        let count = self.0.seek_read(buffer, self.1);
        count.inspect(|&count| self.1 += count as u64)
    }
}

impl Write for At<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = self.0.write_at(bytes, self.1);
        #[cfg(windows)]
        let count = self.0.seek_write(bytes, self.1);
        count.inspect(|&count| self.1 += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `file` from `offset` on. Its own position is not used, and on Windows it is not kept.
pub(crate) fn at(file: &File, offset: u64) -> impl Read + Write + '_ {
    At(file, offset)
}
