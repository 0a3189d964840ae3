//! A regular file that is being read, and that notices if anything writes to it meanwhile.
//!
//! Its stamp settles nearly every case. What is left is a change of status alone, which a rename
//! causes, but so does a write whose time is put back. A digest of what was read decides that.

use super::digest::{Digest, Span};
use super::positional::at;
use super::stamp::Stamp;
use crate::solve::locks::lock;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::{Mutex, MutexGuard};

/// It crosses `Read` inside an `io::Error`.
#[derive(Debug, thiserror::Error)]
#[error("{}", crate::Error::Changed)]
pub(crate) struct Changed;

pub(crate) struct InputFile {
    file: File,
    /// This and the stamp are from before the first read.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    metadata: Metadata,
    stamp: Stamp,
    /// Whether every write since then is sure to have changed the stamp.
    was_settled: bool,
    digest: Mutex<Digest>,
}

impl InputFile {
    /// Hands `file` back if it is not a regular one.
    pub(super) fn new(file: File) -> io::Result<Result<Self, File>> {
        let metadata = file.metadata()?;
        let Some(stamp) = Stamp::of(&file, &metadata)? else {
            return Ok(Err(file));
        };
        let was_settled = stamp.time_to_settle().is_zero();
        Ok(Ok(Self {
            file,
            metadata,
            stamp,
            was_settled,
            digest: Mutex::default(),
        }))
    }

    /// The size that it had when it was opened.
    pub(crate) fn size(&self) -> u64 {
        self.stamp.bytes()
    }

    /// A stamp that the file keeps only for as long as it holds what was read from it.
    pub(crate) fn settled_stamp(&self) -> Option<Stamp> {
        self.was_settled.then_some(self.stamp)
    }

    /// Where the file stands. Standard input may have been read in part by another program.
    pub(crate) fn position(&self) -> io::Result<u64> {
        (&self.file).stream_position()
    }

    pub(crate) fn set_position(&self, offset: u64) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    /// Any thread may read, and in any order.
    pub(crate) fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let count = at(&self.file, offset).read(buffer)?;
        self.remember(offset, &buffer[..count]);
        Ok(count)
    }

    /// Fills `buffer` with lines, whose end `find_end_of_line` has found.
    pub(crate) fn read_lines(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        match at(&self.file, offset).read_exact(buffer) {
            Ok(()) if buffer.ends_with(b"\n") => {
                self.remember(offset, buffer);
                Ok(())
            }
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(error),
            _ => Err(io::Error::other(Changed)),
        }
    }

    /// The offset just after the last line break in the bytes at `offset` that fill `buffer`.
    pub(crate) fn find_end_of_line(&self, offset: u64, buffer: &mut [u8]) -> Option<u64> {
        // An ordinary read reports any failure.
        at(&self.file, offset).read_exact(buffer).ok()?;
        let last = memchr::memrchr(b'\n', buffer)?;
        Some(offset + last as u64 + 1)
    }

    fn remember(&self, offset: u64, bytes: &[u8]) {
        // The hashing comes before the lock, so that threads do it side by side.
        let span = Span::new(offset, bytes);
        self.digest().add(span);
    }

    fn digest(&self) -> MutexGuard<'_, Digest> {
        lock(&self.digest)
    }

    /// Whether anything has written to the file since it was opened.
    pub(crate) fn has_changed(&self) -> io::Result<bool> {
        let metadata = self.file.metadata()?;
        let Some(stamp) = Stamp::of(&self.file, &metadata)? else {
            return Ok(true);
        };
        if stamp.shows_write_since(&self.stamp) {
            return Ok(true);
        }

        if stamp == self.stamp && self.was_settled {
            return Ok(false);
        }
        if stamp != self.stamp && !self.may_have_changed_harmlessly(&metadata, &stamp) {
            return Ok(true);
        }

        let is_intact = self.digest().matches(|offset| at(&self.file, offset))?;
        Ok(!is_intact)
    }

    /// Whether something other than a write can account for the change of status. A digest alone
    /// would miss a write to a part that was not yet read.
    #[cfg(target_os = "linux")]
    fn may_have_changed_harmlessly(&self, metadata: &Metadata, stamp: &Stamp) -> bool {
        use super::links::{entry_of, folder_of};
        use rustix::fs::{access, Access};
        use std::os::unix::fs::MetadataExt;

        let status = |of: &Metadata| (of.mode(), of.uid(), of.gid(), of.nlink());
        if status(metadata) != status(&self.metadata) || metadata.nlink() != 1 {
            return true;
        }

        let Ok(path) = std::fs::read_link(entry_of(&self.file)) else {
            return true;
        };
        if metadata.permissions().readonly() || access(&path, Access::WRITE_OK).is_err() {
            return true;
        }

        // A rename dates the folder that the file ends up in.
        match folder_of(&path).metadata() {
            Ok(folder) => stamp.may_be_renamed_into(&folder, &self.stamp),
            Err(_) => true,
        }
    }

    /// Other systems do not say where an open file is now, so it may always have been renamed.
    #[cfg(not(target_os = "linux"))]
    fn may_have_changed_harmlessly(&self, _metadata: &Metadata, _stamp: &Stamp) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    fn opened(text: &str) -> (tempfile::NamedTempFile, InputFile) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let input = InputFile::new(file.reopen().unwrap())
            .unwrap()
            .ok()
            .unwrap();
        (file, input)
    }

    #[test]
    fn a_write_that_leaves_no_trace_in_a_fresh_stamp_is_noticed() {
        let (file, mut input) = opened("old\n");
        input.read(0, &mut [0; 4]).unwrap();
        input.was_settled = false;
        assert!(!input.has_changed().unwrap() && input.settled_stamp().is_none());

        // As if both writes had come within one step of the clock.
        std::fs::write(&file, "new\n").unwrap();
        input.stamp = Stamp::at(file.path()).unwrap();
        assert!(input.has_changed().unwrap());
    }

    #[test]
    fn lines_that_no_longer_end_where_they_did_are_refused() {
        for later in ["abcde", "a"] {
            let (file, input) = opened("ab\ncd");
            assert_eq!(input.find_end_of_line(0, &mut [0; 5]), Some(3));

            std::fs::write(&file, later).unwrap();
            let error = input.read_lines(0, &mut [0; 3]).unwrap_err();
            assert!(error.downcast::<Changed>().is_ok());
        }
    }
}
