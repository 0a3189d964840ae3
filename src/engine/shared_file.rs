//! A regular file that the line reader and fox's two threads take turns at.
//!
//! A read ends at a line feed where it can, and the line feeds are counted. That shows when the
//! layers above have used all that they were given, so that the threads may go on from there.

use crate::files::progress::Progress;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

pub(crate) struct SharedFile<'a> {
    file: &'a File,
    size: u64,
    progress: &'a Progress,
    position: Cell<u64>,
    /// The line feeds before `position`, and whether one is just before it.
    line_feeds: Cell<u64>,
    starts_a_line: Cell<bool>,
    /// The first byte that was read.
    first: Cell<Option<u8>>,
}

impl<'a> SharedFile<'a> {
    /// Goes on from where `file` stands.
    pub(super) fn new(mut file: &'a File, size: u64, progress: &'a Progress) -> io::Result<Self> {
        let position = Cell::new(file.stream_position()?);
        let (line_feeds, starts_a_line, first) = Default::default();
        Ok(Self { file, size, progress, position, line_feeds, starts_a_line, first })
    }

    pub(super) fn file(&self) -> &File {
        self.file
    }

    pub(super) fn position(&self) -> u64 {
        self.position.get()
    }

    pub(super) fn left(&self) -> u64 {
        self.size.saturating_sub(self.position())
    }

    /// Whether the next byte starts line `number`. Never in UTF-16, which its mark gives away.
    pub(super) fn stands_at(&self, number: u64) -> bool {
        let is_utf16 = matches!(self.first.get(), Some(0xFE | 0xFF));
        !is_utf16 && self.starts_a_line.get() && self.line_feeds.get() + 1 == number
    }

    /// Counts `bytes` as read, which hold that many line feeds.
    pub(super) fn pass_over(&self, bytes: u64, line_feeds: u64) {
        self.progress.advance(bytes);
        self.position.set(self.position() + bytes);
        self.line_feeds.set(self.line_feeds.get() + line_feeds);
    }
}

impl Read for &SharedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file;
        file.seek(SeekFrom::Start(self.position()))?;
        let count = file.read(buffer)?;
        let whole_lines = memchr::memrchr(b'\n', &buffer[..count]).map(|at| at + 1);
        let taken = &buffer[..whole_lines.unwrap_or(count)];
        self.first.set(self.first.get().or(taken.first().copied()));
        self.starts_a_line.set(whole_lines.is_some());
        self.pass_over(taken.len() as u64, memchr::memchr_iter(b'\n', taken).count() as u64);
        Ok(taken.len())
    }
}

impl Drop for SharedFile<'_> {
    /// What was never needed counts as done.
    fn drop(&mut self) {
        self.progress.advance(self.left());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    #[test]
    fn it_stands_at_a_line_only_after_all_the_lines_before_it() {
        let (mut file, progress) = (tempfile::tempfile().unwrap(), Progress::default());
        file.write_all(b"seen\na\nb\ncccccccc\nd\ne")
            .and_then(|()| file.seek(SeekFrom::Start(5)))
            .unwrap();
        let (shared, mut buffer) = (SharedFile::new(&file, 21, &progress).unwrap(), [0; 6]);
        let mut read = || {
            let count = (&shared).read(&mut buffer).unwrap();
            (buffer[..count].to_vec(), (1..9).find(|&line| shared.stands_at(line)))
        };
        assert_eq!([read(), read()], [(b"a\nb\n".into(), Some(3)), (b"cccccc".into(), None)]);
        assert_eq!(read(), (b"cc\nd\n".into(), Some(5)));
        shared.pass_over(1, 0);
        assert_eq!((read(), shared.left()), ((Vec::new(), None), 0));
    }
}
