//! `.foxen-log`: what each answer in a folder was made from. docs/batch.md gives its format.
//!
//! A batch adds a record for each answer that it makes, and a later record replaces an earlier
//! one. Whatever is wrong with the log, the worst that follows is that files are solved again.

mod file;
pub(super) mod record;

use self::file::LogFile;
pub(super) use self::file::Records;
use self::record::Record;
use crate::files::error::FileError;
use std::io;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = ".foxen-log";
/// `scripts/machines.sh` keeps a log of its own.
const SCRIPT_FILE_NAME: &str = ".foxen-machines-log";

/// The log is rewritten when it has more than one needless line for this many answers. So it stays
/// small, and rewriting costs no more than the appending that led to it.
const ANSWERS_PER_NEEDLESS_LINE: usize = 2;

pub(super) fn is_log(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name == FILE_NAME || name == SCRIPT_FILE_NAME)
}

pub(crate) struct Log {
    folder: PathBuf,
    /// How many records the file holds, as far as this batch knows.
    lines: usize,
    is_sound: bool,
    /// The first failure to write it.
    failure: Option<io::Error>,
}

impl Log {
    /// A log that is missing, unreadable or of an unknown version holds no records.
    pub(super) fn read(folder: &Path) -> (Self, Records) {
        let contents = LogFile::open_to_read(&folder.join(FILE_NAME)).and_then(|file| file.read());
        let contents = contents.unwrap_or_default();

        let log = Self {
            folder: folder.into(),
            lines: contents.lines,
            is_sound: contents.is_sound,
            failure: None,
        };
        (log, contents.records)
    }

    /// The answers must be on the disk already.
    pub(super) fn append(&mut self, records: &[Record]) {
        if records.is_empty() {
            return;
        }
        self.lines += records.len();
        self.write(|file| file.append(records));
    }

    /// Rewrites the log if it is missing or damaged, or far longer than this many `answers` need.
    pub(super) fn tidy(&mut self, answers: usize) {
        if self.is_sound && self.lines <= answers + answers / ANSWERS_PER_NEEDLESS_LINE {
            return;
        }

        let folder = self.folder.clone();
        let mut lines = 0;
        self.write(|file| {
            // Another batch may have added records since this one read them.
            let latest = file.read()?.records.into_values();
            let mut records = Vec::from_iter(latest.map(|boxed| *boxed));
            records.retain(|record| !is_gone(&folder.join(record.answer().to_path())));
            records.sort_unstable_by(|a, b| a.answer().cmp(b.answer()));
            lines = records.len();
            file.rewrite(&records)
        });
        self.lines = lines;
        self.is_sound = true;
    }

    fn write(&mut self, change: impl FnOnce(LogFile) -> io::Result<()>) {
        let outcome = LogFile::open_to_write(&self.folder.join(FILE_NAME)).and_then(change);
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
        }
    }

    /// Why some records may be missing from it, if they may.
    pub(super) fn into_failure(self) -> Option<FileError> {
        let cause = self.failure?;
        Some(FileError::new(self.folder.join(FILE_NAME), "write", cause))
    }
}

/// True only if it is certain that nothing is at `path`.
pub(super) fn is_gone(path: &Path) -> bool {
    use io::ErrorKind::{NotADirectory, NotFound};
    path.metadata()
        .is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory))
}
