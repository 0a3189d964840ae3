//! The log as a file, which several batches may use at once.
//!
//! A lock keeps them from losing each other's records. No answer's rightness rests on it: a record
//! that is lost or garbled only has its file solved again.

use super::record::{Name, Record};
use crate::files::positional::at;
use crate::files::{durable, late_errors, lock};
use std::collections::HashMap;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

/// The first line. A log that starts otherwise is of an unknown version, and holds no records.
const HEADER: &[u8] = b"foxen-log 1\n";
/// Far more than two paths and a file's few warnings take.
const MAX_LINE_BYTES: u64 = 1 << 20;
const READ_BYTES: usize = 1 << 16;

/// The latest record of each answer, by its name. A box spares the map moving a record as it grows.
pub(crate) type Records = HashMap<Name, Box<Record<'static>>>;

#[derive(Default)]
pub(super) struct Contents {
    pub records: Records,
    /// The lines that hold a record, replaced ones too.
    pub lines: usize,
    /// Whether it has the header, and nothing but records after that.
    pub is_sound: bool,
}

/// The log, open and locked.
pub(super) struct LogFile(File);

impl LogFile {
    pub(super) fn open_to_read(path: &Path) -> io::Result<Self> {
        Self::open(path, File::options().read(true), File::try_lock_shared)
    }

    pub(super) fn open_to_write(path: &Path) -> io::Result<Self> {
        Self::open(
            path,
            File::options().read(true).write(true).create(true),
            File::try_lock,
        )
    }

    fn open(
        path: &Path,
        options: &OpenOptions,
        try_lock: fn(&File) -> Result<(), TryLockError>,
    ) -> io::Result<Self> {
        // A FIFO would hold the batch up, and a link would have another file overwritten.
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = options.open(path)?;
        lock::take_turn(&file, try_lock);
        Ok(Self(file))
    }

    pub(super) fn read(&self) -> io::Result<Contents> {
        let mut contents = Contents {
            is_sound: self.has_header(),
            ..Contents::default()
        };
        if !contents.is_sound {
            return Ok(contents);
        }

        let mut text = BufReader::with_capacity(READ_BYTES, at(&self.0, HEADER.len() as u64));
        let mut line = Vec::new();
        loop {
            line.clear();
            let mut limited = text.by_ref().take(MAX_LINE_BYTES);
            if limited.read_until(b'\n', &mut line)? == 0 {
                return Ok(contents);
            }

            match Record::parse(&line) {
                Some(record) => {
                    let answer = record.answer().clone();
                    contents.records.insert(answer, Box::new(record));
                    contents.lines += 1;
                }
                None => contents.is_sound = false,
            }
        }
    }

    fn has_header(&self) -> bool {
        let mut start = [0; HEADER.len()];
        at(&self.0, 0).read_exact(&mut start).is_ok() && start == HEADER
    }

    pub(super) fn append(self, records: &[Record]) -> io::Result<()> {
        if !self.has_header() {
            return self.rewrite(records);
        }

        // A batch that was killed may have left half a line.
        let end = self.0.metadata()?.len();
        let mut last_byte = [0];
        at(&self.0, end.saturating_sub(1)).read_exact(&mut last_byte)?;
        let mut text = Vec::new();
        if last_byte != *b"\n" {
            text.push(b'\n');
        }

        for record in records {
            record.write(&mut text);
        }
        at(&self.0, end).write_all(&text)?;
        self.close()
    }

    /// Writes in place, so that another batch's lock is still on the same file afterwards.
    pub(super) fn rewrite(self, records: &[Record]) -> io::Result<()> {
        let mut text = HEADER.to_vec();
        for record in records {
            record.write(&mut text);
        }

        // Lines of another version must never stand under this one's header.
        if !self.has_header() {
            self.0.set_len(0)?;
        }
        at(&self.0, 0).write_all(&text)?;
        self.0.set_len(text.len() as u64)?;
        self.close()
    }

    fn close(self) -> io::Result<()> {
        durable::sync(&self.0)?;
        late_errors::close(self.0)
    }
}
