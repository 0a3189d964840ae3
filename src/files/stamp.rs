//! Telling that a file has changed, without reading it again.

use std::fs::{self, File, Metadata};
use std::path::Path;
use std::time::SystemTime;

/// A regular file's state. The time of its last change of status is left out: a rename moves that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub modified: Option<SystemTime>,
    pub bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Change {
    #[error("the file grew while it was read; the answer holds only if it was just appended to")]
    Grown,
    #[error("the file changed while it was read; run again when nothing is writing to it")]
    Rewritten,
}

impl Stamp {
    pub(crate) fn of(metadata: &Metadata) -> Option<Self> {
        metadata
            .is_file()
            .then(|| Self { modified: metadata.modified().ok(), bytes: metadata.len() })
    }

    pub(crate) fn at(path: &Path) -> Option<Self> {
        Self::of(&fs::metadata(path).ok()?)
    }

    /// What became of `file` since it had this stamp. An open file outlives a rename over its name.
    pub(crate) fn change_in(self, file: &File) -> Option<Change> {
        match file.metadata().ok().as_ref().and_then(Self::of) {
            Some(now) if now == self => None,
            Some(now) if now.bytes > self.bytes => Some(Change::Grown),
            _ => Some(Change::Rewritten),
        }
    }
}
